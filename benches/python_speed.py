"""How fast is the Python package, beside the command line and jieba, and how fast on Spark?

The package must be installed from the same source as the binary, and both built for release.
"""

import itertools
import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import jieba.analyse
from pyspark.sql import SparkSession

import keyforest
from harness import Bench, Record, print_table, records
from keyforest import analyse
from keyforest.spark import with_keywords

# Each set, and the megabytes of it that take about as long as the others'.
SETS = {"abstracts": ("csl-train", 5), "news": ("sohu-unique", 10), "papers": ("fudan-train", 20)}
# Spark gets this many times as much, so that starting its tasks is a small part of the time.
SPARK_SCALE = 3
# jieba is slow, so it gets only every so many documents.
JIEBA_STEP = 59
# The jobs on a set are repeated for this long.
SECONDS = 15

Job = Callable[[], object]


def size(article: Record) -> int:
    return len((article["title"] + article["text"]).encode())


def sample(bench: Bench, name: str, megabytes: int) -> list[Record]:
    """That much title and text, going round the set again if it is short. Nothing is cached between documents."""
    source, left = itertools.cycle(records(bench.file(name))), megabytes * 10**6
    articles = []
    while left > 0:
        record = next(source)
        articles.append({"title": record["title"], "text": record["text"]})
        left -= size(record)
    return articles


def best_seconds(jobs: dict[str, Job]) -> dict[str, float]:
    """The jobs take turns, so that a busy spell of the machine does not fall on one alone."""
    best, rounds, end = dict.fromkeys(jobs, float("inf")), 0, time.perf_counter() + SECONDS
    # The first round also loads the models.
    while (rounds := rounds + 1) <= 2 or time.perf_counter() < end:
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def command(bench: Bench, path: Path, *options: str) -> Job:
    return lambda: subprocess.run([bench.binary, "extract", path, *options], stdout=subprocess.DEVNULL, check=True)


def call_rates(bench: Bench, articles: list[Record]) -> list[str]:
    titles, texts = [article["title"] for article in articles], [article["text"] for article in articles]
    joined = [f"{title}\n{text}" for title, text in zip(titles, texts, strict=True)]
    few, whole = joined[::JIEBA_STEP], bench.save("all.jsonl", articles)
    jobs: dict[str, Job] = {
        "start": command(bench, bench.save("one.jsonl", articles[:1])),
        "one thread": command(bench, whole, "--threads", "1"),
        "loop": lambda: [keyforest.extract(text, title=title, k=5) for text, title in zip(texts, titles, strict=True)],
        "all cores": command(bench, whole),
        "many": lambda: keyforest.extract_many(texts, titles, k=5),
        "tags": lambda: [analyse.extract_tags(text, 5) for text in joined],
        "jieba": lambda: [jieba.analyse.extract_tags(text, 5) for text in few],
    }
    seconds = best_seconds(jobs)
    # Python's best round has no start-up in it, so the command line's is taken off.
    one, cores = ((len(articles) - 1) / (seconds[name] - seconds["start"]) for name in ("one thread", "all cores"))
    loop, many, tags = (len(articles) / seconds[name] for name in ("loop", "many", "tags"))
    peer = len(articles) * sum(map(len, few)) / sum(map(len, joined)) / seconds["jieba"]
    return [
        f"{one:,.0f}",
        f"{loop:,.0f} ({loop / one:.0%}; {loop / peer:.1f} × jieba)",
        f"{cores:,.0f}",
        f"{many:,.0f} ({many / cores:.0%})",
        f"{tags:,.0f} ({tags / peer:.1f} × jieba)",
        f"{peer:,.0f}",
    ]


def calls(bench: Bench) -> None:
    jieba.setLogLevel(logging.ERROR)
    header = [
        "Documents a second",
        "command, one thread",
        "loop of `extract`",
        "command, all cores",
        "`extract_many`",
        "`keyforest.analyse.extract_tags`",
        "`jieba.analyse.extract_tags`",
    ]
    rows = ([kind, *call_rates(bench, sample(bench, *source))] for kind, source in SETS.items())
    print_table("Python", header, rows)


def spark_rates(bench: Bench, session: SparkSession, articles: list[Record]) -> list[str]:
    cores, source = session.sparkContext.defaultParallelism, str(bench.scratch / "articles.parquet")
    frame = session.read.schema("title string, text string").json(str(bench.save("all.jsonl", articles)))
    # With its dictionary, Parquet would store a repeated text once.
    frame.repartition(cores).write.option("parquet.enable.dictionary", "false").parquet(source, mode="overwrite")
    found = with_keywords(session.read.parquet(source), "text", "title").drop("title", "text")
    jobs: dict[str, Job] = {"spark": lambda: found.write.parquet(str(bench.scratch / "out.parquet"), mode="overwrite")}
    core_seconds, total = cores * best_seconds(jobs)["spark"], sum(map(size, articles))
    return [
        f"{total / len(articles):,.0f}",
        f"{len(articles) / core_seconds:,.0f}",
        f"{total / 1e6 / core_seconds:.1f}",
        f"{1e9 / len(articles) * core_seconds / 3600:,.0f}",
    ]


def spark(bench: Bench) -> None:
    """With a task on every core, the JVM and the Python workers share the cores as they do on a full cluster."""

    def rows() -> Iterator[list[str]]:
        settings = {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false", "spark.log.level": "ERROR"}
        with SparkSession.builder.master("local[*]").config(map=dict(settings)).getOrCreate() as session:
            for kind, (name, megabytes) in SETS.items():
                yield [kind, *spark_rates(bench, session, sample(bench, name, megabytes * SPARK_SCALE))]

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    header = ["On each core", "bytes a document", "documents a second", "MB a second", "hours for a billion"]
    print_table("Spark, from Parquet to Parquet", header, rows())


SPEED_PARTS: dict[str, Callable[[Bench], None]] = {"python": calls, "spark": spark}

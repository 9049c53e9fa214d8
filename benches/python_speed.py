#!/usr/bin/env python3
"""Time the Python package beside the command line and jieba, in one run, on the same documents.

DATA holds zh/{csl,fudan}-train.jsonl and zh/sohu-unique.jsonl. Install the package and build BINARY with the same
profile. Start-up is left out of every rate: the command line's time on one document is taken from its time on all.
"""

import argparse
import json
import logging
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import jieba.analyse

import keyforest
from keyforest import analyse

SETS = {"abstracts": "zh/csl-train.jsonl", "news": "zh/sohu-unique.jsonl", "papers": "zh/fudan-train.jsonl"}
MEGABYTES = 16.0
# jieba is slow, so it gets only every so many documents.
JIEBA_STEP = 31

Article = dict[str, str]


@dataclass(frozen=True)
class Rates:
    """Documents a second."""

    command_one_thread: float
    extract: float
    command_all_cores: float
    extract_many: float
    extract_tags: float
    jieba: float


def load(path: Path, megabytes: float) -> list[Article]:
    """That much title and text, going round the file again if it is short. Nothing is cached between documents."""
    lines, size = path.read_bytes().splitlines(), 0
    articles: list[Article] = []
    while size < megabytes * 1e6:
        record = json.loads(lines[len(articles) % len(lines)])
        articles.append({"title": record["title"], "text": record["text"]})
        size += len((record["title"] + record["text"]).encode())
    return articles


def write(articles: Iterable[Article], path: Path) -> Path:
    path.write_text("".join(json.dumps(article, ensure_ascii=False) + "\n" for article in articles), encoding="utf-8")
    return path


def best_seconds(jobs: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """The jobs take turns, so that a busy spell of the machine does not fall on one alone."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def command(binary: Path, path: Path, *options: str) -> Callable[[], object]:
    return lambda: subprocess.run([binary, "extract", path, *options], stdout=subprocess.DEVNULL, check=True)


def measure(binary: Path, articles: list[Article], rounds: int = 3) -> Rates:
    """Everything returns five keywords. The two `extract_tags` get the title and the text as one string."""
    titles, texts = [article["title"] for article in articles], [article["text"] for article in articles]
    joined = [f"{title}\n{text}" for title, text in zip(titles, texts, strict=True)]
    few = joined[::JIEBA_STEP]
    jieba.setLogLevel(logging.WARNING)
    jieba.initialize()
    keyforest.extract_many(articles[:1])
    with tempfile.TemporaryDirectory() as folder:
        whole, one = write(articles, Path(folder, "all.jsonl")), write(articles[:1], Path(folder, "one.jsonl"))
        jobs: dict[str, Callable[[], object]] = {
            "start": command(binary, one),
            "one": command(binary, whole, "--threads", "1"),
            "extract": lambda: [keyforest.extract(text, title) for text, title in zip(texts, titles, strict=True)],
            "all": command(binary, whole),
            "many": lambda: keyforest.extract_many(texts, titles),
            "tags": lambda: [analyse.extract_tags(text, 5) for text in joined],
            "jieba": lambda: [jieba.analyse.extract_tags(text, 5) for text in few],
        }
        seconds = best_seconds(jobs, rounds)
    count = len(articles)
    share = sum(map(len, few)) / sum(map(len, joined))
    return Rates(
        command_one_thread=(count - 1) / (seconds["one"] - seconds["start"]),
        extract=count / seconds["extract"],
        command_all_cores=(count - 1) / (seconds["all"] - seconds["start"]),
        extract_many=count / seconds["many"],
        extract_tags=count / seconds["tags"],
        jieba=count * share / seconds["jieba"],
    )


def measure_spark(binary: Path, articles: list[Article], copies: int = 8, rounds: int = 2) -> tuple[float, float]:
    """Documents a second on one core: the command line's, and a Spark executor's from Parquet to Parquet."""
    from pyspark.sql import SparkSession

    from keyforest.spark import with_keywords

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    cores = os.sched_getaffinity(0)
    # The JVM and the Python worker would otherwise each have a core, which they do not on a full cluster.
    builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    with tempfile.TemporaryDirectory() as folder:
        whole, one = write(articles * copies, Path(folder, "all.jsonl")), write(articles[:1], Path(folder, "one.jsonl"))
        os.sched_setaffinity(0, {min(cores)})
        try:
            with builder.getOrCreate() as spark:
                # Parquet would store a repeated text once.
                frame = spark.read.schema("title string, text string").json(str(whole))
                frame.write.option("parquet.enable.dictionary", "false").parquet(f"{folder}/in")
                found = with_keywords(spark.read.parquet(f"{folder}/in"), "text", "title").drop("title", "text")
                jobs = {
                    "start": command(binary, one),
                    "one": command(binary, whole, "--threads", "1"),
                    "spark": lambda: found.write.parquet(f"{folder}/out", mode="overwrite"),
                }
                seconds = best_seconds(jobs, rounds)
        finally:
            os.sched_setaffinity(0, cores)
    count = len(articles) * copies
    return (count - 1) / (seconds["one"] - seconds["start"]), count / seconds["spark"]


def table(rates: dict[str, Rates]) -> str:
    """Markdown: documents a second, and each rate against the one that it should match."""
    rows: dict[str, Callable[[Rates], str]] = {
        "command line, one thread": lambda r: f"{r.command_one_thread:,.0f}",
        "loop of `extract`": lambda r: f"{r.extract:,.0f} ({r.extract / r.command_one_thread:.0%})",
        "command line, all cores": lambda r: f"{r.command_all_cores:,.0f}",
        "`extract_many`": lambda r: f"{r.extract_many:,.0f} ({r.extract_many / r.command_all_cores:.0%})",
        "`jieba.analyse.extract_tags`": lambda r: f"{r.jieba:,.0f}",
        "`keyforest.analyse.extract_tags`": lambda r: f"{r.extract_tags:,.0f} ({r.extract_tags / r.jieba:.1f}×)",
    }
    lines = [["Documents a second", *rates], ["---", *["---:"] * len(rates)]]
    lines += [[name, *map(cell, rates.values())] for name, cell in rows.items()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", action="append", choices=SETS, help="may be repeated [default: all]")
    parser.add_argument("--megabytes", type=float, default=MEGABYTES, help="the text of each set")
    parser.add_argument("--spark", action="store_true", help="time Spark instead (Linux only)")
    given = parser.parse_args()
    binary = given.binary.resolve()
    sets = {name: load(given.data / SETS[name], given.megabytes) for name in given.set or SETS}
    if not given.spark:
        print(table({name: measure(binary, articles) for name, articles in sets.items()}))
        return
    for name, articles in sets.items():
        alone, spark = measure_spark(binary, articles)
        print(f"{name}: command line {alone:,.0f}, Spark {spark:,.0f} documents a second a core ({spark / alone:.0%})")


if __name__ == "__main__":
    main()

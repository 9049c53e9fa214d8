"""How fast do the command and the Rust library extract, beside jieba-rs, jieba and yake?"""

import json
import logging
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import jieba.analyse
import yake

from harness import Bench, Row, peak_megabytes, print_table, records, seconds

CHINESE = {"news": "sohu-1000", "abstracts": "csl-test", "papers": "fudan-test"}
ENGLISH = {"news": "duc-test", "abstracts": "inspec-test", "papers": "krapivin-test"}
LEAST_BYTES = 20_000_000
# The Python peers are slow, so they get only this much.
PEER_BYTES = 300_000
# These infer each document's topics or vector, and get an eighth of the input.
SLOW_METHODS = ("lda", "phrase-topic-rank")
METHODS = ("forest", "tfidf", "textrank", "weighted-textrank", "topicrank")


def bulk(bench: Bench, name: str, least: int = LEAST_BYTES) -> Path:
    """The set, over and over up to that size. No result is kept from one document to the next."""
    whole, path = bench.file(name).read_bytes(), bench.scratch / f"{name}-{least}.jsonl"
    repeated = whole * (least // len(whole) + 1)
    path.write_bytes(repeated[: repeated.index(b"\n", least) + 1])
    return path


def rate(path: Path, taken: float) -> float:
    return path.stat().st_size / 1e6 / taken


def python_rate(path: Path, extract: Callable[[str], object]) -> float:
    """Without start-up, which favours the peer."""
    texts = [f"{document['title']}\n{document['text']}" for document in records(path)]
    extract(texts[0][:200])
    start = time.perf_counter()
    for text in texts:
        extract(text)
    return rate(path, time.perf_counter() - start)


def extraction(bench: Bench, sets: dict[str, str], peers: dict[str, list[float]], topics_from: str) -> Iterator[Row]:
    """Each method's rate on one thread, and its ratio to the peer of its name or else to the first."""
    for name, figures in peers.items():
        yield [name, *(f"{figure:.2f}" for figure in figures)]
    topics = bench.train("--corpus", bench.file(topics_from))
    for method in (*METHODS, *SLOW_METHODS):
        is_slow, cells = method in SLOW_METHODS, []
        for name, peer in zip(sets.values(), peers.get(f"jieba-rs {method}", next(iter(peers.values()))), strict=True):
            path = bulk(bench, name, LEAST_BYTES // (8 if is_slow else 1))
            options = ["--threads", "1", "--method", method, *(["--model", str(topics)] if is_slow else [])]
            figure = rate(path, seconds(bench.binary, "extract", path, *options))
            cells.append(
                f"{figure:.1f} ({figure / peer:.2f} ×)"
                if figure < 10 * peer
                else f"{figure:.1f} ({figure / peer:.0f} ×)"
            )
        yield [f"`{method}`", *cells]


def chinese(bench: Bench) -> None:
    jieba.setLogLevel(logging.ERROR)
    paths, peer = [bulk(bench, name) for name in CHINESE.values()], bench.example("jieba-peer")
    peers = {
        f"jieba-rs {method}": [rate(path, seconds(peer, method, path)) for path in paths]
        for method in ("tfidf", "textrank")
    }
    samples = (bulk(bench, name, PEER_BYTES) for name in CHINESE.values())
    peers["jieba (Python)"] = [python_rate(path, lambda text: jieba.analyse.extract_tags(text, 5)) for path in samples]
    print_table("Chinese, on one thread", ["MB a second", *CHINESE], extraction(bench, CHINESE, peers, "csl-train"))


def english(bench: Bench) -> None:
    peer = yake.KeywordExtractor(top=10).extract_keywords
    peers = {"yake": [python_rate(bulk(bench, name, PEER_BYTES), peer) for name in ENGLISH.values()]}
    print_table("English, on one thread", ["MB a second", *ENGLISH], extraction(bench, ENGLISH, peers, "inspec-train"))


def interfaces(bench: Bench) -> None:
    def rows() -> Iterator[Row]:
        for kind, name in CHINESE.items():
            path = bulk(bench, name, 3 * LEAST_BYTES)
            one, two = (seconds(bench.binary, "extract", path, "--threads", count, runs=2) for count in "12")
            library = json.loads(subprocess.check_output([bench.example("library-speed"), path]))
            yield [
                kind,
                rate(path, one),
                f"{rate(path, two):.1f} ({one / two:.2f} ×)",
                *(rate(path, taken) for taken in library.values()),
            ]

    header = ["MB a second", "command, one thread", "two threads", "`Extractor::extract`", "`extract_many`, all cores"]
    print_table("The forest on 60 MB of Chinese, by interface", header, rows())


def one_article(bench: Bench) -> None:
    def rows() -> Iterator[Row]:
        chinese, english = (
            bench.save(f"{name}.jsonl", records(bench.file(name))[:1]) for name in ("sohu-test", "inspec-test")
        )
        for name, command in [
            ("Chinese", (bench.binary, "extract", chinese)),
            ("Chinese, jieba-rs tfidf", (bench.example("jieba-peer"), "tfidf", chinese)),
            ("English", (bench.binary, "extract", english)),
        ]:
            yield [name, f"{1000 * seconds(*command, runs=10):.0f}"]

    print_table("One short article", ["From start to exit", "ms"], rows())


def gigabyte(bench: Bench) -> None:
    path = bulk(bench, CHINESE["news"], 10**9)
    taken, megabytes = peak_megabytes(bench.binary, "extract", path)
    path.unlink()
    print_table(
        "A gigabyte of news", ["All cores", "seconds", "peak memory, MB"], [["`extract`", taken, f"{megabytes:.0f}"]]
    )


SPEED_PARTS: dict[str, Callable[[Bench], None]] = {
    "chinese": chinese,
    "english": english,
    "interfaces": interfaces,
    "one-article": one_article,
    "gigabyte": gigabyte,
}

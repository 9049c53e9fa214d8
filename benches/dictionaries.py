#!/usr/bin/env python3
"""Measure what dictionaries do for keyforest: mining, keyword quality and speed.

DATA holds zh/{csl,fudan,sohu}-{train,test}.jsonl. DICTIONARIES holds THUOCL_*.txt and computing.scel.
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
import unicodedata
from dataclasses import dataclass
from pathlib import Path

LARGE_DICTIONARY_TERMS = 500_000
SETS = ("csl", "fudan", "sohu")


def plain(keyword: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", keyword).lower().split())


def labels(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line)["keywords"] for line in lines]


def terms(dictionary: str) -> list[str]:
    return [line.split("\t")[0] for line in dictionary.splitlines() if not line.startswith("# ")]


@dataclass
class Bench:
    binary: Path
    data: Path
    dictionaries: Path
    scratch: Path
    split: str
    model: list[str]

    def run(self, *arguments: str | Path) -> str:
        return subprocess.run([self.binary, *arguments], check=True, capture_output=True, encoding="utf-8").stdout

    def file(self, name: str) -> Path:
        return self.data / "zh" / f"{name}.jsonl"

    def save(self, name: str, lines: list[str]) -> Path:
        path = self.scratch / name
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    def documents(self, name: str) -> tuple[Path, Path]:
        """What to learn from and what to measure on. For tuning, both are parts of the train file."""
        if self.split == "test":
            return self.file(f"{name}-train"), self.file(f"{name}-test")
        lines = self.file(f"{name}-train").read_text(encoding="utf-8").rstrip("\n").split("\n")
        rest = [line for number, line in enumerate(lines) if number % 4]
        return self.save(f"{name}-rest.jsonl", rest), self.save(f"{name}-held.jsonl", lines[::4])

    def f1(self, documents: Path, *options: str | Path) -> float:
        """F1@5 in percent, as the mean over the documents."""
        results = self.run("extract", documents, "-k", "5", *options).rstrip("\n").split("\n")
        scores = []
        for result, keywords in zip(results, labels(documents), strict=True):
            gold = {plain(keyword) for keyword in keywords}
            hits = len(gold & {plain(keyword["text"]) for keyword in json.loads(result)["keywords"]})
            scores.append(200 * hits / (5 + len(gold)))
        return sum(scores) / len(scores)

    def compare(self, title: str, documents: Path, dictionaries: list[Path], *options: str | Path) -> None:
        before = self.f1(documents, *options)
        for dictionary in dictionaries:
            after = self.f1(documents, *options, "--dict", dictionary)
            print(f"{title}, {documents.stem}, {dictionary.name}: {before:.1f} -> {after:.1f} ({after - before:+.1f})")

    def mining(self) -> None:
        train, test = self.documents("fudan")
        mined = self.run("dict", "mine", train, "--top", "3000")
        gold = {plain(keyword) for keywords in labels(train) for keyword in keywords}
        hits = sum(plain(term) in gold for term in terms(mined)[:200])
        print(f"author keywords among the first 200 mined terms: {hits / 2:.1f}%")
        self.compare("TF-IDF", test, [self.save("mined.txt", mined.splitlines())], "--method", "tfidf", *self.model)

    def model_without_fudan(self) -> Path:
        model = self.scratch / "without-fudan.model"
        if not model.exists():
            self.run("train", self.documents("csl")[0], self.documents("sohu")[0], "--base", "none", "-o", model)
        return model

    def tag_list(self) -> None:
        train, test = self.documents("fudan")
        tags = self.save("tags.txt", sorted({" ".join(tag.split()) for keywords in labels(train) for tag in keywords}))
        self.compare("model without Fudan", test, [tags], "--model", self.model_without_fudan())

    def general_files(self) -> list[Path]:
        return [*sorted(self.dictionaries.glob("THUOCL_*.txt")), self.dictionaries / "computing.scel"]

    def general(self) -> None:
        merged = self.save("all.txt", self.run("dict", "import", *self.general_files()).splitlines())
        for name in SETS:
            self.compare("forest", self.documents(name)[1], [*self.general_files(), merged], *self.model)

    def seconds(self, *arguments: str | Path) -> float:
        times = []
        for _ in range(3):
            start = time.perf_counter()
            self.run("extract", "--threads", "1", *self.model, *arguments)
            times.append(time.perf_counter() - start)
        return min(times)

    def speed(self) -> None:
        """The general dictionaries, filled up with compounds of their terms, which share prefixes as real terms do."""
        real = terms(self.run("dict", "import", *self.general_files()))
        large, chance = dict.fromkeys(real), random.Random(1)
        while len(large) < LARGE_DICTIONARY_TERMS:
            large[chance.choice(real)[:4] + chance.choice(real)[-2:]] = None
        option: list[str | Path] = ["--dict", self.save("large.txt", list(large))]
        documents = self.file("fudan-train")
        start, loaded = self.seconds("--text", "工业"), self.seconds("--text", "工业", *option)
        without, with_it = self.seconds(documents) - start, self.seconds(documents, *option) - loaded
        megabytes = documents.stat().st_size / 1e6
        print(f"loading {len(large)} terms: {loaded - start:.2f} s")
        print(f"one thread: {megabytes / without:.1f} -> {megabytes / with_it:.1f} MB/s ({without / with_it - 1:+.0%})")


def main() -> None:
    parts = {"mining": Bench.mining, "tag-list": Bench.tag_list, "general": Bench.general, "speed": Bench.speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("dictionaries", type=Path)
    parser.add_argument("--only", choices=parts, action="append", help="run these parts only")
    parser.add_argument("--model", help="use this model in place of the built-in one")
    parser.add_argument("--split", choices=["test", "train"], default="test", help="train: measure on held-out quarters")
    options = parser.parse_args()
    model = ["--model", options.model] if options.model else []
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.binary.resolve(), options.data, options.dictionaries, Path(scratch), options.split, model)
        for name in options.only or parts:
            parts[name](bench)


if __name__ == "__main__":
    main()

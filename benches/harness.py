"""What every benchmark needs: the binary, the data, a scorer of its own, a clock and tables."""

import argparse
import functools
import json
import re
import subprocess
import tempfile
import time
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nltk.stem import PorterStemmer

Argument = str | Path
Record = dict[str, Any]
Row = list[str | float]

stem = functools.cache(PorterStemmer().stem)


def plain(keyword: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", keyword).lower().split())


def stemmed(keyword: str) -> str:
    return " ".join(stem(word) for word in re.findall(r"[^\W_]+", plain(keyword)))


def parse(lines: str) -> list[Record]:
    return [json.loads(line) for line in lines.split("\n") if line]


def records(path: Path) -> list[Record]:
    return parse(path.read_text(encoding="utf-8"))


def texts(results: Iterable[Record]) -> list[list[str]]:
    return [[keyword["text"] for keyword in result["keywords"]] for result in results]


def score(documents: Path, predictions: Iterable[Sequence[str]], english: bool = False) -> float:
    """The documents' mean F1 in percent: of 5 keywords in Chinese, and of 10 stemmed ones in English."""
    k, key = (10, stemmed) if english else (5, plain)
    scores = []
    for document, predicted in zip(records(documents), predictions, strict=True):
        gold = set(map(key, document["keywords"]))
        scores.append(200 * len(gold.intersection(map(key, predicted[:k]))) / (k + len(gold)))
    return sum(scores) / len(scores)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> None:
    """Prints Markdown, each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        cells = (cell if isinstance(cell, str) else f"{cell:.1f}" for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def seconds(*command: Argument, runs: int = 3) -> float:
    """The shortest of a few runs of the whole process."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(*command: Argument) -> tuple[float, float]:
    """Seconds and memory, by GNU time. A child of this process would count this one's memory as its own."""
    done = subprocess.run(
        ["time", "-f", "%e %M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
    )
    taken, kilobytes = done.stderr.split()[-2:]
    return float(taken), int(kilobytes) / 1024


@dataclass
class Bench:
    binary: Path
    data: Path
    scratch: Path
    # A folder of THUOCL_*.txt and computing.scel, if there is one.
    dictionaries: Path | None = None
    models: dict[tuple[Argument, ...], Path] = field(default_factory=dict)

    def run(self, *arguments: Argument) -> str:
        done = subprocess.run([self.binary, *arguments], capture_output=True, encoding="utf-8")
        if done.returncode:
            raise SystemExit(f"keyforest {' '.join(map(str, arguments))} failed:\n{done.stderr}")
        return done.stdout

    def example(self, name: str) -> Path:
        program = self.binary.parent / "examples" / name
        if not program.exists():
            raise SystemExit(f"there is no {program}; run `cargo build --release --bins --examples`")
        return program

    def file(self, name: str) -> Path:
        """A data set by its name, such as csl-train."""
        for path in self.data.glob(f"*/{name}.jsonl"):
            return path
        raise SystemExit(f"{self.data} has no zh/{name}.jsonl or en/{name}.jsonl")

    def save(self, name: str, lines: Iterable[str | Record]) -> Path:
        path = self.scratch / name
        written = (line if isinstance(line, str) else json.dumps(line, ensure_ascii=False) for line in lines)
        path.write_text("".join(f"{line}\n" for line in written), encoding="utf-8")
        return path

    def train(self, *arguments: Argument) -> Path:
        """A model that knows only what these arguments give it, trained once."""
        if arguments not in self.models:
            model = self.scratch / f"{len(self.models)}.model"
            self.run("train", *arguments, *([] if "--base" in arguments else ["--base", "none"]), "-o", model)
            self.models[arguments] = model
        return self.models[arguments]

    def f1(self, documents: Path, *options: Argument, english: bool = False) -> float:
        results = parse(self.run("extract", documents, "-k", "10" if english else "5", *options))
        return score(documents, texts(results), english)


def main(description: str | None, parts: dict[str, Callable[[Bench], None]]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("binary", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--dictionaries", type=Path, help="a folder of THUOCL_*.txt and computing.scel")
    parser.add_argument("--only", choices=parts, action="append", help="run these parts only")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.binary.resolve(), options.data, Path(scratch), options.dictionaries)
        for name in options.only or parts:
            parts[name](bench)

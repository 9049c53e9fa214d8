"""What do dictionaries do for the keywords, and what do they cost?"""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from chinese import SETS, model_without
from harness import Argument, Bench, Row, plain, print_table, records, seconds

LARGE_TERMS = 500_000


def terms(dictionary: str) -> list[str]:
    return [line.split("\t")[0] for line in dictionary.splitlines() if not line.startswith("# ")]


def labels(documents: Path) -> set[str]:
    return {plain(keyword) for document in records(documents) for keyword in document["keywords"]}


def general_files(bench: Bench) -> list[Path]:
    """Says so if there are none."""
    if bench.dictionaries is None:
        print("\nSkipped what needs the general dictionaries; give --dictionaries.")
        return []
    return [*sorted(bench.dictionaries.glob("THUOCL_*.txt")), bench.dictionaries / "computing.scel"]


def own_terms(bench: Bench) -> None:
    train, test = bench.file("fudan-train"), bench.file("fudan-test")
    mined, keywords = bench.run("dict", "mine", train, "--top", "3000"), labels(train)

    def row(name: str, dictionary: Path, *options: Argument) -> Row:
        return [name, bench.f1(test, *options), bench.f1(test, *options, "--dict", dictionary)]

    def rows() -> Iterator[Row]:
        base = model_without(bench, "fudan")
        proposals = bench.save("mined.txt", mined.splitlines())
        yield row("`tfidf`, 3,000 mined terms", proposals, "--method", "tfidf")
        yield row("a model without Fudan, 3,000 mined terms", proposals, "--model", base)
        yield row(
            "a model without Fudan, the file's keywords", bench.save("tags.txt", sorted(keywords)), "--model", base
        )

    print_table("Dictionaries from `fudan-train`, on `fudan-test`", ["F1@5", "without", "with `--dict`"], rows())
    hits = sum(plain(term) in keywords for term in terms(mined)[:200])
    print(f"\nOf the first 200 mined terms, {hits / 200:.1%} are authors' keywords somewhere in `fudan-train`.")


def general(bench: Bench) -> None:
    if not (files := general_files(bench)):
        return

    def row(name: str, dictionaries: list[Path]) -> Row:
        options = [f"--dict={dictionary}" for dictionary in dictionaries]
        return [name, *(bench.f1(bench.file(f"{data}-test"), *options) for data in SETS)]

    choices = {"none": [], **{f"`{file.name}`": [file] for file in files}, "all of them": files}
    header = ["F1@5", *(f"`{data}-test`" for data in SETS)]
    print_table("General dictionaries, with the built-in model", header, (row(*choice) for choice in choices.items()))


def large_dictionary(bench: Bench, files: list[Path]) -> Path:
    """The general dictionaries, filled up with compounds of their terms, which share prefixes as real terms do."""
    real = terms(bench.run("dict", "import", *files))
    large, chance = dict.fromkeys(real), random.Random(1)
    while len(large) < LARGE_TERMS:
        large[chance.choice(real)[:4] + chance.choice(real)[-2:]] = None
    return bench.save("large.txt", large)


def speed(bench: Bench) -> None:
    if not (files := general_files(bench)):
        return
    documents = bench.file("fudan-train")

    def row(name: str, *options: Argument) -> Row:
        command = (bench.binary, "extract", "--threads", "1", *options)
        start_up, whole = seconds(*command, "--text", "工业"), seconds(*command, documents)
        return [name, f"{start_up:.2f}", documents.stat().st_size / 1e6 / (whole - start_up)]

    rows = [row("none"), row(f"{LARGE_TERMS:,} terms", "--dict", large_dictionary(bench, files))]
    print_table("A large dictionary, on one thread", ["Dictionary", "start-up, s", "`fudan-train`, MB/s"], rows)


PARTS: dict[str, Callable[[Bench], None]] = {"own-terms": own_terms, "general-dictionaries": general}
SPEED_PARTS: dict[str, Callable[[Bench], None]] = {"large-dictionary": speed}

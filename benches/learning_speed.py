"""How long do training, evaluation and mining take, and how does that grow?"""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import Argument, Bench, Record, Row, peak_megabytes, print_table, records


def many_articles(bench: Bench, count: int) -> Path:
    """Training counts a repeat once, so each is a real article's title and opening, then sentences of any others."""
    articles, chance = records(bench.file("sohu-unique")), random.Random(1)
    sentences = [sentence for paper in records(bench.file("fudan-train")) for sentence in paper["text"].split("。")]

    def article() -> Record:
        source = chance.choice(articles)
        return {**source, "text": source["text"][:200] + "。".join(chance.choices(sentences, k=40))[:700]}

    return bench.save(f"{count}-articles.jsonl", (article() for _ in range(count)))


def learning(bench: Bench) -> None:
    abstracts, papers = bench.file("csl-train"), bench.file("fudan-train")
    train: list[Argument] = ["train", "-o", bench.scratch / "timed.model"]
    anew = [*train, "--base", "none"]

    def jobs() -> Iterator[tuple[str, list[Argument]]]:
        yield "`train` on `csl-train`", [*anew, abstracts]
        yield "the same with `--preset classic`", [*anew, abstracts, "--preset", "classic"]
        yield "`train` on `csl-test`, on the built-in model", [*train, bench.file("csl-test")]
        yield "`train` on `fudan-train`", [*anew, papers]
        yield "`train` on `semeval-train`", [*anew, bench.file("semeval-train")]
        yield "`train --corpus` on `csl-train`, with 50 topics", [*train, "--corpus", abstracts]
        for count in (500, 5_000, 50_000):
            yield f"`train` on {count:,} news-sized documents", [*anew, many_articles(bench, count)]
        yield "`evaluate` on `fudan-test`", ["evaluate", bench.file("fudan-test")]
        yield "the same with `--report`", ["evaluate", bench.file("fudan-test"), "--report", bench.scratch / "a.html"]
        yield "`dict mine` on `fudan-train`", ["dict", "mine", papers]

    def rows() -> Iterator[Row]:
        for name, arguments in jobs():
            taken, megabytes = peak_megabytes(bench.binary, *arguments)
            yield [name, taken, f"{megabytes:,.0f}"]

    print_table("Training, evaluation and mining", ["All cores", "seconds", "peak memory, MB"], rows())


SPEED_PARTS: dict[str, Callable[[Bench], None]] = {"learning": learning}

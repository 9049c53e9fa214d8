"""How good are the English forest and the label-free methods?"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import yake

from harness import Argument, Bench, Row, print_table, records, score

TRAINED_SETS = ("semeval", "inspec", "krapivin")
PAPER_SETS = ("semeval", "krapivin")
TOPICS = "50"
# α, β, γ, and the F1@5 that the paper reports.
PAPER_WEIGHTS = {"1,0,0": 25.4, "0,0,1": 27.8, "0.33,0.34,0.33": 37.3, "0,1,0": 44.2, "0.1,0.9,0": 44.3}


def yake_f1(documents: Path) -> float:
    extractor = yake.KeywordExtractor(lan="en", n=3, top=10)
    found = (extractor.extract_keywords(f"{document['title']}\n{document['text']}") for document in records(documents))
    return score(documents, ([keyword for keyword, _ in keywords] for keywords in found), english=True)


def corpus_model(bench: Bench, name: str, topics: str = TOPICS) -> Path:
    return bench.train("--corpus", bench.file(name), "--topics", topics)


def weighted_textrank(bench: Bench) -> None:
    def rows() -> Iterator[Row]:
        news = bench.file("sohu-1000")
        for weights, paper in PAPER_WEIGHTS.items():
            figure = bench.f1(news, "--method", "weighted-textrank", "--weights", weights)
            yield [f"`weighted-textrank` {weights}", figure, paper]
        # As in the paper, the topics are those of the documents themselves, without their labels.
        model = corpus_model(bench, "sohu-1000", topics="113")
        yield ["`lda`, 113 topics", bench.f1(news, "--method", "lda", "--model", model), 25.1]

    print_table("Weighted TextRank on `sohu-1000`", ["F1@5", "keyforest", "the paper"], rows())


def english(bench: Bench) -> None:
    def figure(name: str, *options: Argument) -> float:
        return bench.f1(bench.file(f"{name}-test"), *options, english=True)

    def rows() -> Iterator[Row]:
        every_set = (*TRAINED_SETS, "duc")
        own = (figure(name, "--model", bench.train(bench.file(f"{name}-train"))) for name in TRAINED_SETS)
        yield ["`forest`, trained on the train file", *own, "–"]
        yield ["`forest`, built-in", *(figure(name) for name in every_set)]
        for method in ("textrank", "weighted-textrank", "topicrank"):
            yield [f"`{method}`", *(figure(name, "--method", method) for name in every_set)]
        models = {name: corpus_model(bench, f"{name}-train") for name in TRAINED_SETS}
        for method in ("tfidf", "lda", "phrase-topic-rank"):
            figures = (figure(name, "--method", method, "--model", model) for name, model in models.items())
            yield [f"`{method}`, with the train file as its corpus", *figures, "–"]
        yield ["yake", *(yake_f1(bench.file(f"{name}-test")) for name in every_set)]

    print_table("English", ["F1@10, stemmed", *(f"`{name}-test`" for name in (*TRAINED_SETS, "duc"))], rows())


def sweeps(bench: Bench) -> None:
    def figure(name: str, option: str, value: str) -> float:
        model = corpus_model(bench, name, value if option == "--topics" else TOPICS)
        parameter = [] if option == "--topics" else [option, value]
        return bench.f1(bench.file(name), "--method", "phrase-topic-rank", "--model", model, *parameter, english=True)

    def sweep(option: str, values: Sequence[str]) -> None:
        names = [f"{name}-train" for name in PAPER_SETS]
        rows: Iterator[Row] = ([f"`{name}`", *(figure(name, option, value) for value in values)] for name in names)
        print_table(f"Phrase topic rank by `{option}`", ["F1@10, stemmed", *values], rows)

    sweep("--min-word-count", ("1", "10", "25", "50", "100", "200"))
    sweep("--damping", ("0.2", "0.5", "0.7", "0.8", "0.9"))
    sweep("--topics", ("10", TOPICS, "100"))


PARTS: dict[str, Callable[[Bench], None]] = {
    "weighted-textrank": weighted_textrank,
    "english": english,
    "sweeps": sweeps,
}

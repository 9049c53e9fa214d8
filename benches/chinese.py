"""How good are the forest's Chinese keywords?"""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

import jieba.analyse

from harness import Argument, Bench, Row, parse, plain, print_table, records, score, texts

SETS = ("csl", "fudan", "sohu")
SEEDS = ("1", "2", "3", "4", "5")
# Far enough under the usual figure for chance not to reach it, and above what a broken feature leaves.
QUICK_FLOOR = 31.0

jieba.setLogLevel(logging.ERROR)


def jieba_f1(documents: Path) -> float:
    whole = (f"{document['title']}\n{document['text']}" for document in records(documents))
    return score(documents, (jieba.analyse.extract_tags(text, topK=5) for text in whole))


def folded_f1(bench: Bench, documents: Path, *options: Argument) -> float:
    predictions = bench.scratch / "predictions.jsonl"
    bench.run("evaluate", documents, "--folds", "5", "--base", "none", "--predictions", predictions, *options)
    return score(documents, texts(records(predictions)))


def trained(bench: Bench) -> None:
    def rows() -> Iterator[Row]:
        presets = (["--preset", "default"], ["--preset", "classic"])
        few = bench.save("few.jsonl", records(bench.file("csl-train"))[:175])
        for name, train, test in [
            ("`csl-train` → `csl-test`", bench.file("csl-train"), bench.file("csl-test")),
            ("the first 175 of `csl-train` → `csl-test`", few, bench.file("csl-test")),
            ("`fudan-train` → `fudan-test`", bench.file("fudan-train"), bench.file("fudan-test")),
        ]:
            yield [
                name,
                *(bench.f1(test, "--model", bench.train(train, *preset)) for preset in presets),
                jieba_f1(test),
            ]
        news = bench.file("sohu-unique")
        figures = (mean(folded_f1(bench, news, "--seed", seed, *preset) for seed in SEEDS) for preset in presets)
        yield ["`sohu-unique`, 5 folds, mean of seeds 1 to 5", *figures, jieba_f1(news)]

    print_table("Trained on the user's documents", ["F1@5", "default", "classic", "jieba"], rows())


def builtin(bench: Bench) -> None:
    def rows() -> Iterator[Row]:
        for name in SETS:
            whole = records(bench.file(f"{name}-test"))
            for form, documents in [
                ("whole", whole),
                ("no title", [{**document, "title": ""} for document in whole]),
                ("headline alone", [{**document, "title": "", "text": document["title"]} for document in whole]),
            ]:
                test = bench.save("form.jsonl", documents)
                yield [f"`{name}-test`, {form}", bench.f1(test), bench.f1(test, "--method", "tfidf"), jieba_f1(test)]

    print_table("The built-in model", ["F1@5", "forest", "tfidf", "jieba"], rows())


def model_without(bench: Bench, left_out: str) -> Path:
    return bench.train(*(bench.file(f"{name}-train") for name in SETS if name != left_out))


def new_genre(bench: Bench) -> None:
    def rows() -> Iterator[Row]:
        for name in SETS:
            base, test = model_without(bench, name), bench.file(f"{name}-test")
            thirty = bench.save(f"{name}-30.jsonl", records(bench.file(f"{name}-train"))[:30])
            models = [base, bench.train(thirty), bench.train(thirty, "--base", base)]
            tfidf = bench.f1(test, "--model", base, "--method", "tfidf")
            yield [f"`{name}-test`", tfidf, *(bench.f1(test, "--model", model) for model in models)]

    header = ["F1@5", "tfidf", "trained on the other two sets", "on 30 of its own", "on both, with `--base`"]
    print_table("A genre that the model has not seen", header, rows())


def calibration(bench: Bench) -> None:
    def rows() -> Iterator[Row]:
        for name in SETS:
            test = bench.file(f"{name}-test")
            results = parse(bench.run("extract", test, "--threshold", "0.1"))
            outcomes = [
                (keyword["score"], plain(keyword["text"]) in map(plain, document["keywords"]))
                for document, result in zip(records(test), results, strict=True)
                for keyword in result["keywords"]
            ]
            bands = ([right for given, right in outcomes if abs(given - near) < 0.1] for near in (0.2, 0.4, 0.6, 0.8))
            yield [f"`{name}-test`", *(f"{mean(band):.0%} of {len(band)}" if band else "none" for band in bands)]

    print_table("Right keywords, by the built-in model's score", ["± 0.1", "0.2", "0.4", "0.6", "0.8"], rows())


def quick(bench: Bench) -> None:
    figure = bench.f1(bench.file("csl-test"), "--model", bench.train(bench.file("csl-train"), "--preset", "default"))
    print(f"csl-train → csl-test: F1@5 {figure:.1f}")
    if figure < QUICK_FLOOR:
        raise SystemExit(f"accuracy has fallen below {QUICK_FLOOR}")


PARTS: dict[str, Callable[[Bench], None]] = {
    "quick": quick,
    "trained": trained,
    "builtin": builtin,
    "new-genre": new_genre,
    "calibration": calibration,
}

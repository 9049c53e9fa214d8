"""Do the classic preset's vectors mean something, and how fast are they learned?"""

import random
import re
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import jieba
import numpy as np
from gensim.models import Doc2Vec, KeyedVectors, Word2Vec
from gensim.models.doc2vec import TaggedDocument
from sklearn.metrics import roc_auc_score

from harness import Bench, parse, plain, print_table, records

# The classic preset's settings. It reads a corpus of WORDS words EPOCHS times.
SETTINGS: dict[str, Any] = {"vector_size": 96, "window": 5, "min_count": 2, "negative": 5, "sample": 1e-3, "workers": 1}
WORDS, EPOCHS = 1_000_000, 20
OTHER_KEYWORDS = 20


def meaning(bench: Bench) -> None:
    """Sets each paper's keywords against some of other papers', by their cosine with the paper's vector."""
    program, test = bench.example("document-vectors"), bench.file("fudan-test")
    model, exported = bench.train(bench.file("fudan-train"), "--preset", "classic"), bench.scratch / "words.bin"
    bench.run("info", model, "--export-vectors", exported)
    words = KeyedVectors.load_word2vec_format(exported, binary=True)
    results = parse(subprocess.check_output([program, model, test], encoding="utf-8"))
    labels = [sorted(set(map(plain, document["keywords"]))) for document in records(test)]
    every_label, chance = [label for own in labels for label in own], random.Random(1)

    def cosine(keyword: str, document: list[float] | None) -> float:
        """As the feature has it: a phrase is the mean of its known words, and without any the cosine is 0."""
        known = [words[word] for word in jieba.cut(keyword) if word in words]
        return float(words.cosine_similarities(document, [np.mean(known, axis=0)])[0]) if known and document else 0.0

    outcomes = [
        (keyword in own, cosine(keyword, result["vector"]))
        for own, result in zip(labels, results, strict=True)
        for keyword in own + [other for other in chance.sample(every_label, OTHER_KEYWORDS) if other not in own]
    ]
    area = roc_auc_score(*zip(*outcomes, strict=True))
    print_table("The classic cosine alone", ["Own keywords over others'", "AUC"], [["`fudan-test`", f"{area:.3f}"]])


def numbered_words(bench: Bench) -> list[list[str]]:
    """Real papers with a number for each word, so that no tokeniser or stop list changes what is learned from."""
    papers, room = [], WORDS
    for document in records(bench.file("krapivin-train")):
        papers.append(re.findall(r"[a-z]+", document["text"].lower())[:room])
        room -= len(papers[-1])
    counts = Counter(word for paper in papers for word in paper)
    names = {word: f"w{number}" for number, word in enumerate(counts)}
    return [[names[word] for word in paper] for paper in papers if paper]


def speed(bench: Bench) -> None:
    papers = numbered_words(bench)
    corpus = bench.save("numbered.jsonl", ({"text": " ".join(paper)} for paper in papers))
    tagged = [TaggedDocument(paper, [number]) for number, paper in enumerate(papers)]
    doc2vec, word2vec = Doc2Vec(dm=0, dbow_words=1, **SETTINGS), Word2Vec(sg=1, **SETTINGS)
    doc2vec.build_vocab(tagged)
    word2vec.build_vocab(papers)

    def rate(epochs: int, work: Callable[..., object], /, *arguments: object, **options: object) -> str:
        start = time.perf_counter()
        work(*arguments, **options)
        return f"{epochs * WORDS / (time.perf_counter() - start):,.0f}"

    def rows() -> Iterator[list[str]]:
        options = ("--corpus", corpus, "--preset", "classic", "--topics", "0", "--threads", "1")
        yield ["keyforest, words and documents, whole process", rate(EPOCHS, bench.train, *options)]
        once = {"total_examples": len(papers), "epochs": 1}
        yield ["gensim, words and documents, training alone", rate(1, doc2vec.train, tagged, **once)]
        yield ["gensim, words only, training alone", rate(1, word2vec.train, papers, **once)]

    print_table("Learning vectors, on one thread", ["Skip-gram", "words a second"], rows())


PARTS: dict[str, Callable[[Bench], None]] = {"vectors": meaning}
SPEED_PARTS: dict[str, Callable[[Bench], None]] = {"vectors": speed}

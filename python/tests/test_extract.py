import re
import subprocess

import numpy as np
import pandas as pd
import pytest

import keyforest
from keyforest import Dictionary, Documents, Entry, Extractor
from keyforest._options import Options


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"k": np.int64(3), "spans": True}, ["-k", 3, "--spans"]),
        ({"threshold": 0.1, "dedup": "off"}, ["--threshold", 0.1, "--dedup", "off"]),
        ({"method": "tfidf"}, ["--method", "tfidf"]),
        (
            {"method": "weighted-textrank", "weights": (0, 0, 1)},
            ["--method", "weighted-textrank", "--weights", "0,0,1"],
        ),
    ],
)
def test_results_are_the_command_lines(articles, articles_file, cli_keywords, options, flags):
    expected = cli_keywords(articles_file, *flags)
    assert any(expected)
    assert [keyforest.extract(row["text"], title=row["title"], **options) for row in articles] == expected
    assert Extractor(**options).extract_many(articles) == expected


def test_every_kind_of_batch_gives_the_same(articles, articles_file, cli_keywords):
    expected, frame = cli_keywords(articles_file), pd.DataFrame(articles)
    assert keyforest.extract_many(frame["text"], frame["title"]) == expected
    assert keyforest.extract_many((row["text"] for row in articles), list(frame["title"]), threads=1) == expected
    assert keyforest.extract_many(frame) == expected
    assert keyforest.extract_many(articles_file) == expected
    unusual = frame.rename(columns={"title": "标题", "text": "正文"}).assign(when=pd.Timestamp(0), share=np.inf)
    assert keyforest.extract_many(unusual) == expected
    assert keyforest.extract_many(Documents(frame.rename(columns={"text": "story"}), text_column="story")) == expected
    assert keyforest.extract_many([]) == keyforest.extract_many(frame[:0]) == []


def test_a_long_batch_keeps_its_order(articles):
    texts = [row["text"] for row in articles]
    assert keyforest.extract_many(texts * 100, threads=3) == [keyforest.extract(text) for text in texts] * 100


def test_a_model_and_dictionaries_act_as_on_the_command_line(articles_file, model_file, cli_keywords, tmp_path):
    terms, stops = tmp_path / "terms.txt", tmp_path / "stop.txt"
    terms.write_text("产线\n数字孪生体\talias=数字孪生\n", encoding="utf-8")
    stops.write_text("传感器\n", encoding="utf-8")
    found = Extractor(model=str(model_file), dicts=[terms], stopwords=stops).extract_many(articles_file)
    assert found == cli_keywords(articles_file, "--model", model_file, "--dict", terms, "--stopwords", stops)
    assert "数字孪生体" in {keyword.name for keywords in found for keyword in keywords}


@pytest.mark.parametrize("missing", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT, "", " "])
def test_a_missing_cell_gives_an_empty_list(missing):
    text = "边缘计算降低了时延。"
    expected = keyforest.extract(text)
    assert expected
    assert keyforest.extract(missing, title=missing) == []
    assert keyforest.extract_many([missing, text], [missing, missing]) == [[], expected]
    assert keyforest.extract_many(pd.DataFrame({"title": missing, "text": [missing, text]})) == [[], expected]


@pytest.mark.parametrize("opening", ["", "😀𠀀 ", "\ud83d。", "\ud83d\ude00。", "<p>Ａ&amp;\r\n"])
def test_offsets_index_python_strings(opening):
    fields = {"title": opening + "边缘计算", "text": opening + "车间部署了边缘计算。😀边缘计算很快。"}
    extractor = Extractor(dicts=Dictionary.from_terms(["边缘计算"]), only_dict=True, spans=True)
    for [keyword] in (extractor.extract(**fields), *extractor.extract_many([fields])):
        assert [fields[span.field][span.start : span.end] for span in keyword.spans] == ["边缘计算"] * 3


def test_extractors_never_affect_each_other(articles):
    before = keyforest.extract_many(articles)
    stopping = Extractor(stopwords=Dictionary.from_terms([before[0][0].text]))
    naming = Extractor(dicts=[Entry("MEC", aliases=("边缘计算",))], k=1)
    assert before[0][0].text not in [keyword.text for keyword in stopping.extract_many(articles)[0]]
    assert naming.extract("边缘计算", k=2, spans=True)[0].name == "MEC"
    assert naming.extract("边缘计算")[0].spans == ()
    assert keyforest.extract_many(articles) == Extractor().extract_many(articles) == before


def test_explain_agrees_with_extract(articles):
    text, title = articles[0]["text"], articles[0]["title"]
    explanation = Extractor().explain(text, title, term="量子通信")
    returned = [(row["text"], row["score"]) for row in explanation["candidates"] if row["fate"] == "returned"]
    assert returned == [keyword[:2] for keyword in keyforest.extract(text, title)]
    assert explanation["verdict"]["kind"] == "absent"


def test_a_model_on_the_other_language_warns(model_file, english):
    with pytest.warns(keyforest.KeyforestWarning, match="built-in English model"):
        assert Extractor(model_file).extract(english) == keyforest.extract(english) != []


def test_bytes_are_read_as_utf8_and_others_fail_alone():
    text = "边缘计算降低了时延。"
    assert keyforest.extract_many([{"text": text.encode(), "picture": b"\xff"}]) == [keyforest.extract(text)]
    first, bad, last = Extractor().try_extract_many([text.encode(), text, text], [None, text.encode("gbk"), None])
    assert first == last == keyforest.extract(text.encode()) == keyforest.extract(text) != []
    assert isinstance(bad, keyforest.InputError)


def test_the_typed_options_are_the_librarys():
    with pytest.raises(keyforest.OptionsError) as raised:
        Extractor(unknown=1)
    assert set(re.findall(r"`(\w+)`", str(raised.value))) == {"unknown", *Options.__annotations__}


def test_a_document_over_the_limit_fails_alone():
    texts = ["边缘计算", "a" * (65 << 20)]
    good, bad = Extractor().try_extract_many(texts)
    assert good == keyforest.extract("边缘计算")
    assert isinstance(bad, keyforest.InputError)
    with pytest.raises(keyforest.InputError, match="document 1: .*limit"):
        keyforest.extract_many(texts)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Extractor("no.model"), FileNotFoundError, "no.model"),
        (lambda: Extractor(__file__), keyforest.ModelError, "not a keyforest model"),
        (lambda: Extractor(stopwords=["本文"]), keyforest.MissingFileError, "from_terms"),
        (lambda: Extractor(dicts=[{"thing": "边缘计算"}]), keyforest.DictionaryError, "call it `term`"),
        (lambda: Extractor(topK=3), keyforest.OptionsError, "topK"),
        (lambda: Extractor(method="best"), keyforest.OptionsError, "method='best'.*forest"),
        (lambda: Extractor(weights=(0, 0, 1)), keyforest.OptionsError, "only to --method weighted-textrank"),
        (lambda: keyforest.extract("文", k=-1), keyforest.OptionsError, "k=-1"),
        (lambda: keyforest.extract("文", k=0), keyforest.OptionsError, "at least 1"),
        (lambda: keyforest.extract(["文"]), keyforest.InputError, "extract_many"),
        (lambda: keyforest.extract(b"\xff"), keyforest.InputError, "decode"),
        (lambda: keyforest.extract_many(["文", ["文"]]), keyforest.InputError, "document 1: .*not list"),
        (lambda: keyforest.extract_many("文"), keyforest.InputError, "takes lists"),
        (lambda: keyforest.extract_many(["文"], []), keyforest.InputError, "1 texts and 0 titles"),
        (lambda: keyforest.extract_many(["文"], threads=0), keyforest.OptionsError, "threads"),
        (lambda: keyforest.extract_many([{"text": b"\xff"}]), keyforest.InputError, "must be a string"),
        (lambda: keyforest.train([]), keyforest.TrainingError, "documents"),
        (lambda: keyforest.train(preset="new"), keyforest.OptionsError, "default, classic"),
        (lambda: keyforest.mine(["边缘计算很快。"]), keyforest.MissingFileError, "give texts as dicts"),
    ],
)
def test_errors_have_a_class_and_name_their_cause(call, error, message):
    with pytest.raises(error, match=message) as raised:
        call()
    assert isinstance(raised.value, keyforest.KeyforestError)


def test_the_installed_command_has_the_version_and_the_exit_status(cli, command):
    assert cli("--version").split() == ["keyforest", keyforest.__version__]
    failure = subprocess.run([command, "extract", "no.jsonl"], capture_output=True, text=True)
    assert failure.returncode == 1
    assert "no.jsonl" in failure.stderr

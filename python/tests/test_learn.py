import json
import pickle

import numpy as np
import pandas as pd
import pytest

import keyforest
from keyforest import Dictionary, Documents, Entry, Extractor, KeyforestWarning, Model


def test_training_on_a_file_gives_the_command_lines_bytes(articles_file, model_file, tmp_path):
    keyforest.train(articles_file, base="none", seed=3).save(tmp_path / "own.model")
    assert (tmp_path / "own.model").read_bytes() == model_file.read_bytes()


@pytest.mark.parametrize("labels", [list, np.array, "；".join])
def test_training_on_rows_gives_the_same_model(articles, model_file, labels):
    rows = [{"标题": row["title"], "正文": row["text"], "关键词": labels(row["keywords"])} for row in articles]
    model = keyforest.train(rows if labels is list else pd.DataFrame(rows), base="none", seed=3)
    assert Extractor(model).extract_many(articles) == Extractor(model_file).extract_many(articles)


def test_a_corpus_alone_serves_the_label_free_methods(articles):
    model = keyforest.train(corpus=pd.DataFrame(articles)["text"], topics=2)
    assert Extractor(model, method="lda").extract(articles[0]["text"])
    assert keyforest.evaluate(articles, model, methods=["tfidf"])["methods"][0]["f1"] > 0
    with pytest.raises(keyforest.OptionsError, match="without labels"):
        Extractor(model)


def test_a_model_describes_itself_as_on_the_command_line(model_file, cli):
    assert Model.load(model_file).info().items() <= json.loads(cli("info", model_file, "--json")).items()
    assert Model.builtin("en").info()["language"] == "en"


def test_evaluation_gives_the_command_lines_figures(articles, articles_file, cli):
    assert keyforest.evaluate(articles, k=3) == json.loads(cli("evaluate", articles_file, "-k", 3, "--json"))
    expected = json.loads(cli("evaluate", articles_file, "--folds", 2, "--base", "none", "--json"))
    assert keyforest.cross_validate(pd.DataFrame(articles), 2, base="none") == expected


def test_evaluation_on_the_training_data_warns(articles, model_file):
    with pytest.warns(KeyforestWarning, match="figures are too high"):
        keyforest.evaluate(articles, model_file)


def test_a_bad_record_stops_the_work_unless_it_is_skipped(articles_file, tmp_path):
    damaged = tmp_path / "damaged.jsonl"
    damaged.write_text(articles_file.read_text() + '{"text": true}\n')
    with pytest.raises(keyforest.InputError, match="damaged.jsonl:41"):
        keyforest.evaluate(damaged)
    with pytest.warns(KeyforestWarning, match="damaged.jsonl:41"):
        assert keyforest.evaluate(Documents(damaged, skip_bad=True))["documents"] == 40


def test_mining_gives_the_command_lines_terms(articles, articles_file, cli, tmp_path):
    cli("dict", "mine", articles_file, "--top", 10, "-o", tmp_path / "expected.txt")
    mined = keyforest.mine(pd.DataFrame(articles), top=10)
    mined.save(tmp_path / "mined.txt")
    assert len(mined) > 0
    assert (tmp_path / "mined.txt").read_bytes() == (tmp_path / "expected.txt").read_bytes()
    assert pickle.loads(pickle.dumps(mined)) == Dictionary(pd.DataFrame(mined)) == mined
    assert {entry.term for entry in mined}.isdisjoint(entry.term for entry in keyforest.mine(articles, dicts=mined))


def test_importing_gives_the_command_lines_dictionary(cli, tmp_path):
    (tmp_path / "jieba.txt").write_text("云计算 5 nz\n边缘计算 3 n\n", encoding="gbk")
    cli("dict", "import", tmp_path / "jieba.txt", "industrial-internet", "-o", tmp_path / "expected.txt")
    Dictionary([tmp_path / "jieba.txt", "industrial-internet"]).save(tmp_path / "own.txt")
    assert (tmp_path / "own.txt").read_bytes() == (tmp_path / "expected.txt").read_bytes()


def test_rows_are_read_as_a_table_of_terms():
    frame = pd.DataFrame({"术语": ["工业物联网", "OPC UA"], "别名": [["IIoT", "工业互联"], None], "词频": [7, None]})
    expected = [Entry("工业物联网", ("IIoT", "工业互联"), count=7), Entry("OPC UA")]
    assert list(Dictionary(frame)) == list(Dictionary(frame.to_dict("records"))) == expected
    assert [item in Dictionary(frame) for item in ("OPC UA", expected[0], "OPC")] == [True, True, False]
    terms = ["term", "# 1", "a,b", 'say "x" now', "ISO 9001", "9001"]
    assert [entry.term for entry in Dictionary.from_terms([*terms, None, ""])] == terms


def test_saving_keeps_a_files_lines_and_rejections(tmp_path):
    path = tmp_path / "terms.txt"
    path.write_text("# mine\n相关研究\tstatus=rejected\n", encoding="utf-8")
    Dictionary.from_terms(["相关研究", "边缘计算"]).save(path)
    assert path.read_text(encoding="utf-8") == "# mine\n相关研究\tstatus=rejected\n边缘计算\n"

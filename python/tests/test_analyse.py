import importlib
import inspect
import io

import jieba.analyse
import pytest

import keyforest
import keyforest.analyse

TEXT = "李明在北京研究边缘计算。边缘计算把数据处理放在工厂，工厂的传感器深夜产生大量数据。李明称赞蓝鲸网关很可靠。"


@pytest.fixture
def analyse():
    """The module, without what earlier tests have set."""
    return importlib.reload(keyforest.analyse)


def shape(value):
    if hasattr(value, "flag"):
        word, flag = value
        return ("pair", str(value) == f"{value.word}/{value.flag}" == f"{word}/{flag}")
    return tuple(map(shape, value)) if isinstance(value, tuple) else type(value)


@pytest.mark.parametrize("name", ["extract_tags", "tfidf", "textrank", "set_stop_words", "set_idf_path"])
def test_arguments_are_jiebas(analyse, name):
    def arguments(module):
        return [(p.name, p.default) for p in inspect.signature(getattr(module, name)).parameters.values()]

    assert arguments(analyse) == arguments(jieba.analyse)


@pytest.mark.parametrize("name", ["extract_tags", "textrank"])
@pytest.mark.parametrize("tags", [{}, {"allowPOS": ("n", "ns", "nr", "v")}])
@pytest.mark.parametrize("weight", [False, True])
@pytest.mark.parametrize("flag", [False, True])
def test_shapes_are_jiebas(analyse, name, tags, weight, flag):
    ours, theirs = (
        getattr(module, name)(TEXT, 3, weight, withFlag=flag, **tags) for module in (analyse, jieba.analyse)
    )
    assert list(map(shape, ours)) == list(map(shape, theirs))
    assert len(ours) == 3


def test_tags_are_the_forests_keywords(analyse):
    assert analyse.extract_tags(TEXT.encode(), 4) == [keyword.text for keyword in keyforest.extract(TEXT, k=4)]
    everything = analyse.extract_tags(TEXT, None)
    assert analyse.extract_tags(TEXT, 0) == everything
    assert analyse.extract_tags(TEXT, -1) == everything[:-1] != []
    assert analyse.extract_tags(None) == analyse.textrank("") == []


@pytest.mark.parametrize("tag", ["nr", "ns", "t", "v"])
def test_a_tag_selects_the_words_that_it_does_in_jieba(analyse, tag):
    def found(module):
        return {tuple(pair) for pair in module.extract_tags(TEXT, None, allowPOS=[tag], withFlag=True)}

    assert found(analyse) == found(jieba.analyse) != set()


def test_english_words_have_tags_too(analyse, english):
    assert "sensors" in analyse.extract_tags(english, allowPOS=("n",))
    assert "smart" not in analyse.extract_tags(english, allowPOS=("n",))
    assert ("smart", "eng") in analyse.extract_tags(english, allowPOS=("eng",), withFlag=True)


def test_textranks_best_weight_is_one(analyse):
    weights = [weight for _, weight in analyse.textrank(TEXT, withWeight=True)]
    assert weights == sorted(weights, reverse=True)
    assert weights[0] == 1 > weights[-1] > 0


def test_user_terms_keep_their_tags_and_touch_no_extractor(analyse):
    before = keyforest.extract(TEXT, k=99)
    analyse.load_userdict(io.StringIO("蓝鲸网关 3 brand\n边缘计算\n"))
    assert analyse.extract_tags(TEXT, allowPOS=("brand",), withFlag=True) == [("蓝鲸网关", "brand")]
    assert {"蓝鲸网关", "边缘计算"} & set(analyse.extract_tags(TEXT, allowPOS=("n",))) == {"边缘计算"}
    assert {"蓝鲸网关", "边缘计算"} <= set(analyse.textrank(TEXT))
    assert keyforest.extract(TEXT, k=99) == before


def test_stop_words_add_up(analyse, tmp_path):
    assert {"工厂", "传感器"} <= set(analyse.textrank(TEXT))
    for word in ("工厂", "传感器"):
        (tmp_path / "stop.txt").write_text(word, encoding="utf-8")
        analyse.set_stop_words(str(tmp_path / "stop.txt"))
    assert {"工厂", "传感器"}.isdisjoint(analyse.textrank(TEXT) + analyse.extract_tags(TEXT))


def test_an_idf_table_ranks_words_as_in_jieba(analyse, tmp_path):
    path = tmp_path / "idf.txt"
    path.write_text("传感器 90\n北京 50\n工厂 20\n甲 1\n乙 1\n丙 1\n丁 1\n", encoding="utf-8")
    analyse.set_idf_path(path)
    assert analyse.extract_tags(TEXT, 3) == jieba.analyse.TFIDF(str(path)).extract_tags(TEXT, 3)
    assert analyse.extract_tags(TEXT, 3) == ["传感器", "北京", "工厂"]
    path.write_text("传感器 90\n北京 nan\n", encoding="utf-8")
    with pytest.raises(keyforest.DictionaryError, match="idf.txt:2"):
        analyse.set_idf_path(path)

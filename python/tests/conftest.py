"""Made-up articles, and the installed command whose results the package must match."""

import json
import random
import subprocess
import sysconfig
from pathlib import Path

import pytest

import keyforest

TERMS = """边缘计算 数字孪生 预测性维护 工业机器人 机器视觉 传感器 供应链 神经网络 数据采集 故障诊断 知识图谱 区块链
数控机床 能源管理 质量检测 智能仓储"""
SENTENCES = [
    "本文研究了{0}在{1}中的应用。",
    "{0}可以明显降低{2}的成本。",
    "车间引入{1}以后，效率有所提高。",
    "实验表明，{0}与{1}结合的效果最好。",
    "第{3}号产线去年完成了改造。",
    "工程师认为{2}还需要进一步观察。",
]
ENGLISH = "Edge computing moves data processing near the sensors. Edge computing cuts latency in smart factories."


@pytest.fixture(scope="session")
def command():
    return Path(sysconfig.get_path("scripts"), "keyforest")


@pytest.fixture(scope="session")
def cli(command):
    def run(*arguments):
        return subprocess.run([command, *map(str, arguments)], check=True, stdout=subprocess.PIPE).stdout.decode()

    return run


@pytest.fixture(scope="session")
def cli_keywords(cli):
    """The command's keywords for each document, as the package's tuples."""

    def keyword(found):
        spans = tuple(keyforest.Span(**span) for span in found.pop("spans", ()))
        return keyforest.Keyword(**found, spans=spans)

    return lambda *arguments: [
        list(map(keyword, json.loads(line)["keywords"])) for line in cli("extract", *arguments).splitlines()
    ]


@pytest.fixture(scope="session")
def articles():
    chance = random.Random(1)

    def article(number):
        terms = chance.sample(TERMS.split(), 3)
        text = "".join(chance.choice(SENTENCES).format(*terms, chance.randrange(999)) for _ in range(8))
        return {"id": str(number), "title": f"面向{terms[1]}的{terms[0]}", "text": text, "keywords": terms[:2]}

    return [article(number) for number in range(40)]


@pytest.fixture(scope="session")
def articles_file(articles, tmp_path_factory):
    path = tmp_path_factory.mktemp("articles") / "articles.jsonl"
    path.write_text("".join(json.dumps(article) + "\n" for article in articles))
    return path


@pytest.fixture(scope="session")
def model_file(articles_file, cli):
    path = articles_file.with_name("articles.model")
    cli("train", articles_file, "--base", "none", "--seed", 3, "-o", path)
    return path


@pytest.fixture
def english():
    return ENGLISH

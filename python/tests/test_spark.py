"""Real Spark, with two executor processes on loopback."""

import importlib
import os
import sys
from collections import Counter

import pytest
from pyspark.sql import SparkSession, functions

import keyforest
from keyforest import Extractor, Keyword, Span
from keyforest.spark import with_keywords

# An extractor that notes which process builds it, and under which executor.
NOTING_MODULE = """
import os, keyforest

class Noting(keyforest.Extractor):
    def __setstate__(self, state):
        with open({log!r}, "a") as log:
            print(os.getpid(), os.getppid(), file=log)
        super().__setstate__(state)
"""


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "7",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        with SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings).getOrCreate() as session:
            yield session


def as_tuples(keywords):
    return [Keyword(*row[:3], tuple(Span(*span) for span in row.spans)) for row in keywords]


def test_parquet_gets_the_command_lines_keywords(spark, articles, articles_file, model_file, cli_keywords, tmp_path):
    terms = tmp_path / "terms.txt"
    terms.write_text("数字孪生体\talias=数字孪生\n", encoding="utf-8")
    expected = cli_keywords(articles_file, "--model", model_file, "--dict", terms, "--spans")
    extractor = Extractor(model_file, dicts=terms, spans=True)
    terms.unlink()
    spark.read.json(str(articles_file)).repartition(4).write.parquet(str(tmp_path / "in"))
    frame = spark.read.parquet(str(tmp_path / "in"))
    with_keywords(frame, "text", "title", extractor=extractor, output="found").write.parquet(str(tmp_path / "out"))
    written = spark.read.parquet(str(tmp_path / "out"))
    rows = sorted(written.collect(), key=lambda row: int(row.id))
    assert written.columns == [*frame.columns, "found", "found_error"]
    assert [as_tuples(row.found) for row in rows] == expected
    assert [(row.keywords, row.found_error) for row in rows] == [(row["keywords"], None) for row in articles]


def test_a_bad_row_gets_an_error_and_the_job_goes_on(spark):
    cells = [(0, "边缘计算".encode()), (1, None), (2, "边缘计算".encode("gbk"))]
    frame = spark.createDataFrame(cells, "id int, raw binary").select("id", functions.col("raw").cast("string"))
    huge = spark.range(3, 4, numPartitions=1).select("id", functions.expr(f"repeat('a', id - 3 + {65 << 20})"))
    good, missing, garbled, large = sorted(with_keywords(frame.union(huge), "raw").drop("raw").collect())
    assert (as_tuples(good.keywords), good.keywords_error) == (keyforest.extract("边缘计算"), None)
    assert (missing.keywords, missing.keywords_error) == ([], None)
    assert garbled.keywords is large.keywords is None
    assert "not UTF-8" in garbled.keywords_error
    assert "limit" in large.keywords_error


def test_each_worker_builds_the_extractor_once(spark, tmp_path):
    log = tmp_path / "built.log"
    (tmp_path / "noting.py").write_text(NOTING_MODULE.format(log=str(log)))
    spark.sparkContext.addPyFile(str(tmp_path / "noting.py"))
    extractor = importlib.import_module("noting").Noting()
    frame = spark.range(200, numPartitions=10).withColumn("text", functions.format_string("边缘计算%d", "id"))
    assert all(row.keywords for row in with_keywords(frame, extractor=extractor).collect())
    builds = [tuple(map(int, line.split())) for line in log.read_text().splitlines()]
    workers = Counter(worker for worker, _ in builds if worker != os.getpid())
    assert list(workers.values()) == [1, 1]
    assert len({parent for worker, parent in builds if worker in workers}) == 2


def test_wrong_columns_are_refused_before_the_job(spark):
    frame = spark.createDataFrame([(["a"], "b")], "text array<string>, Keywords string")
    with pytest.raises(keyforest.OptionsError, match="already has a column"):
        with_keywords(frame)
    with pytest.raises(keyforest.OptionsError, match="array<string>"):
        with_keywords(frame, output="found")

"""Add keywords to articles with Spark: `spark-submit spark_job.py ARTICLES OUTPUT [MODEL]`."""

import sys

from pyspark.sql import SparkSession

import keyforest
from keyforest.spark import with_keywords

source, output, *model = sys.argv[1:]
extractor = keyforest.Extractor(*model, dicts="industrial-internet", k=5)

with SparkSession.builder.appName("keywords").getOrCreate() as spark:
    articles = spark.read.load(source, format="json" if source.endswith(".jsonl") else "parquet")
    found = with_keywords(articles.select("id", "title", "text"), "text", "title", extractor=extractor)
    found.drop("title", "text").write.parquet(output)
    failed = spark.read.parquet(output).where("keywords_error is not null").count()
    print(f"wrote {output}; {failed} rows failed")

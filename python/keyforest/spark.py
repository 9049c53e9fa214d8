"""How does a Spark DataFrame get a column of keywords? Needs `pip install keyforest[spark]`."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from pyspark import TaskContext
from pyspark.sql import Column, DataFrame, functions
from pyspark.sql.pandas.functions import pandas_udf
from pyspark.sql.types import BinaryType, NullType, StringType

from ._errors import InputError, KeyforestError, OptionsError
from ._extractor import Extractor

__all__ = ["with_keywords"]

_SPANS = "spans:array<struct<field:string,start:int,end:int>>"
_RESULT = f"keywords array<struct<text:string,score:double,name:string,{_SPANS}>>, error string"


def with_keywords(
    frame: DataFrame,
    text: str | Column = "text",
    title: str | Column | None = None,
    *,
    extractor: Extractor | None = None,
    output: str = "keywords",
) -> DataFrame:
    """The frame with two more columns: `output`, a row's keywords, and `output + "_error"`, why it has none.

    One of the two is null in each row. `extractor` holds the model, dictionaries and options; it is broadcast once,
    and each Python worker builds it once, when it first reads the broadcast.
    """
    error, both = f"{output}_error", f"{output}_and_error"
    if taken := {name.lower() for name in frame.columns} & {name.lower() for name in (output, error, both)}:
        raise OptionsError(f"the frame already has a column `{taken.pop()}`; give another name as output=")
    fields = _as_bytes(frame, functions.lit(None) if title is None else title), _as_bytes(frame, text)
    shared = frame.sparkSession.sparkContext.broadcast(extractor or Extractor())

    def keywords(batches: Iterator[tuple[pd.Series, pd.Series]]) -> Iterator[pd.DataFrame]:
        task = TaskContext.get()
        for titles, texts in batches:
            yield _extract(shared.value, titles, texts, threads=task.cpus() if task else 1)

    # Otherwise Spark may run it again for each filter on its results.
    function = pandas_udf(keywords, _RESULT).asNondeterministic()  # type: ignore[call-overload]
    result = functions.col("`" + both.replace("`", "``") + "`")
    columns = {output: result["keywords"], error: result["error"]}
    return frame.withColumn(both, function(*fields)).withColumns(columns).drop(both)


def _as_bytes(frame: DataFrame, column: str | Column) -> Column:
    """Spark's strings may hold any bytes, and one that is not UTF-8 would fail its whole Arrow batch."""
    field = frame.select(column).schema[0]
    if not isinstance(field.dataType, StringType | BinaryType | NullType):
        raise OptionsError(f"`{field.name}` holds {field.dataType.simpleString()}; make it a string column")
    return (functions.col(column) if isinstance(column, str) else column).cast("binary")


def _extract(extractor: Extractor, titles: pd.Series, texts: pd.Series, threads: int) -> pd.DataFrame:
    faults: dict[int, KeyforestError] = {}

    def decode(row: int, cell: bytes | None) -> str | None:
        try:
            return cell.decode() if cell else None
        except UnicodeDecodeError as error:
            faults[row] = InputError(f"the row is not UTF-8 ({error}); read it with its real encoding")
            return None

    decoded = [[decode(row, cell) for row, cell in enumerate(cells)] for cells in (texts, titles)]
    results = extractor.try_extract_many(decoded[0], decoded[1], threads=threads)
    rows: list[tuple[Any, str | None]] = []
    for row, result in enumerate(results):
        outcome = faults.get(row, result)
        rows.append((None, str(outcome)) if isinstance(outcome, KeyforestError) else (outcome, None))
    return pd.DataFrame(rows, columns=["keywords", "error"], dtype=object)

"""How does a Spark DataFrame get a column of keywords? Needs `pip install keyforest[spark]`."""

from collections.abc import Iterator

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import Column, DataFrame, functions
from pyspark.sql.pandas.functions import arrow_udf
from pyspark.sql.pandas.types import from_arrow_type
from pyspark.sql.types import BinaryType, NullType, StringType

from ._errors import KeyforestError, OptionsError
from ._extractor import Extractor

__all__ = ["with_keywords"]

# The fields are in the order of the package's tuples, which Arrow takes as they are.
_SPAN = pa.struct({"field": pa.string(), "start": pa.int32(), "end": pa.int32()})
_KEYWORD = pa.struct({"text": pa.string(), "score": pa.float64(), "name": pa.string(), "spans": pa.list_(_SPAN)})
_RESULT = pa.struct({"keywords": pa.list_(_KEYWORD), "error": pa.string()})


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

    def keywords(batches: Iterator[tuple[pa.Array, pa.Array]]) -> Iterator[pa.Array]:
        task = TaskContext.get()
        extractor, threads = shared.value, task.cpus() if task else 1
        for titles, texts in batches:
            results = extractor.try_extract_many(texts.to_pylist(), titles.to_pylist(), threads=threads)
            rows = [(None, str(result)) if isinstance(result, KeyforestError) else (result, None) for result in results]
            yield pa.array(rows, _RESULT)

    # Otherwise Spark may run it again for each filter on its results.
    function = arrow_udf(keywords, from_arrow_type(_RESULT)).asNondeterministic()  # type: ignore[call-overload]
    result = functions.col("`" + both.replace("`", "``") + "`")
    columns = {output: result["keywords"], error: result["error"]}
    return frame.withColumn(both, function(*fields)).withColumns(columns).drop(both)


def _as_bytes(frame: DataFrame, column: str | Column) -> Column:
    """Spark's strings may hold any bytes, and one that is not UTF-8 would fail its whole Arrow batch."""
    field = frame.select(column).schema[0]
    if not isinstance(field.dataType, StringType | BinaryType | NullType):
        raise OptionsError(f"`{field.name}` holds {field.dataType.simpleString()}; make it a string column")
    return (functions.col(column) if isinstance(column, str) else column).cast("binary")

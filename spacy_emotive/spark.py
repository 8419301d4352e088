"""Tagging a Spark DataFrame."""

import pickle
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from spacy_emotive.posts.columns import TEXT, candidates, listed, plain_name, unused_name
from spacy_emotive.tagging.arrow import result_batch
from spacy_emotive.util.extras import require

from .analyzer import Analyzer
from .errors import EmotiveError

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

_BATCH_TEXTS = 2000


def tag_dataframe(
    frame: "DataFrame",
    text_column: str | None = None,
    *,
    analyzer: Analyzer | None = None,
    cues: bool = False,
) -> "DataFrame":
    """Add the columns of `Analyzer.table` to a DataFrame, lazily.

    text_column: by default, the one with a usual name, such as "text".
    analyzer: by default, the bundled one. It travels with the job, so executors need this
        package, but not your model's files.
    cues: also add the evidence, as an array of structs.
    """
    functions = require("pyspark.sql.functions", extra="spark")
    require("pyarrow", extra="spark")
    from pyarrow import Array
    from pyspark.sql.pandas.types import from_arrow_schema

    text = functions.col(_quoted(_find_text(frame.columns, text_column)))
    analyzer = Analyzer() if analyzer is None else analyzer
    schema = result_batch(analyzer.table([""], cues=cues)).schema
    pickled = pickle.dumps(analyzer)

    # Spark reads the kind of function from these annotations.
    def analyze(batches: Iterator[Array]) -> Iterator[Array]:
        return _analyze(batches, pickled, cues)

    # Only the text goes to Python, and as bytes, since Spark's strings need not be valid UTF-8.
    udf = functions.arrow_udf(analyze, from_arrow_schema(schema))
    taken = {column.lower() for column in frame.columns}  # Spark's names ignore case
    result = unused_name("result", taken)
    tagged = frame.withColumn(result, udf(text.cast("string").cast("binary")))
    added = [tagged[result][name].alias(unused_name(name, taken)) for name in schema.names]
    return tagged.select("*", *added).drop(result)


def _find_text(columns: list[str], given: str | None) -> str:
    if given in columns:
        return given
    found = candidates(columns, TEXT if given is None else [{plain_name(given)}])
    if len(found) != 1:
        raise EmotiveError(f"Set text_column to one of the columns: {listed(columns)}.")
    return found[0]


def _quoted(column: str) -> str:
    return "`" + column.replace("`", "``") + "`"


def _analyze(batches: Iterator[Any], pickled: bytes, cues: bool) -> Iterator[Any]:
    analyzer = _load(pickled)
    for batch in batches:
        for start in range(0, len(batch), _BATCH_TEXTS):
            encoded = batch[start : start + _BATCH_TEXTS].to_pylist()
            texts = [(text or b"").decode("utf-8", "replace") for text in encoded]
            yield result_batch(analyzer.table(texts, cues=cues)).to_struct_array()


@lru_cache(maxsize=2)
def _load(pickled: bytes) -> Analyzer:
    """Spark reuses its Python workers, so the analyzer and its word cache outlive a task."""
    return pickle.loads(pickled)

"""Tagging a Spark DataFrame."""

import pickle
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from spacy_emotive.posts.columns import TEXT, candidates, listed, unused_name
from spacy_emotive.posts.paths import first_step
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

    text_column: a column, or a path into a struct such as "post.text". By default, the one with
        a usual name.
    analyzer: by default, the bundled one. It travels with the job, so executors need this
        package, but not your model's files.
    cues: also add the evidence, as an array of structs.
    """
    functions = require("pyspark.sql.functions", extra="spark")
    require("pyarrow", extra="spark")
    from pyarrow import Array
    from pyspark.sql.pandas.types import from_arrow_schema

    text = _column(_find_text(frame.schema, text_column))
    analyzer = Analyzer() if analyzer is None else analyzer
    schema = result_batch(analyzer.table([""], cues=cues)).schema
    pickled = pickle.dumps(analyzer)

    # Spark reads the kind of function from these annotations.
    def analyze(batches: Iterator[Array]) -> Iterator[Array]:
        return _analyze(batches, pickled, cues)

    # Spark copies a deterministic function into each filter on its result, and so runs it twice.
    udf = functions.arrow_udf(analyze, from_arrow_schema(schema)).asNondeterministic()
    taken = {column.lower() for column in frame.columns}  # Spark's names ignore case
    result = unused_name("result", taken)
    # Only the text goes to Python, and as bytes, since Spark's strings need not be valid UTF-8.
    tagged = frame.withColumn(result, udf(text.cast("string").cast("binary")))
    added = [tagged[result][name].alias(unused_name(name, taken)) for name in schema.names]
    return tagged.select("*", *added).drop(result)


def _find_text(schema: Any, given: str | None) -> list[str]:
    """The names that lead to the text: a column's, and then those of fields in structs."""
    from pyspark.sql.types import ArrayType, MapType, StructType

    path: list[str] = []
    kind = schema
    while isinstance(kind, StructType):
        name, given = _find_field(kind.names, given)
        if name is None:
            choices = (".".join([*path, field]) for field in kind.names)
            raise EmotiveError(f"Set text_column to one of the columns: {listed(choices)}.")
        path.append(name)
        kind = kind[name].dataType
    if isinstance(kind, MapType) and given:
        path.append(given)
        kind, given = kind.valueType, None
    if given or isinstance(kind, ArrayType | MapType | StructType):
        raise EmotiveError(
            f"The column {'.'.join(path)!r} is of the type {kind.simpleString():.100}. Set "
            "text_column to a string, such as post.text in a struct, and explode an array first."
        )
    return path


def _find_field(names: list[str], given: str | None) -> tuple[str | None, str | None]:
    """The field that a path starts with, and the rest of the path. Without one, the usual field."""
    if given:
        return first_step(dict.fromkeys(names), given.replace("`", ""))
    found = candidates(names, TEXT)
    return found[0] if len(found) == 1 else None, None


def _column(path: list[str]) -> Any:
    from pyspark.sql.functions import col

    return col(".".join("`" + name.replace("`", "``") + "`" for name in path))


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

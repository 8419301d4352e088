"""Tagging a Spark DataFrame."""

import pickle
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from spacy_emotive.posts.columns import LANGUAGE, TEXT, candidates, listed, unused_name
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
    fast: bool = False,
    own_only: bool | None = None,
    cues: bool = False,
    feelings: bool = False,
    all_languages: bool = False,
) -> "DataFrame":
    """Add the columns of `Analyzer.table` to a DataFrame, lazily.

    text_column: a column, or a path into a struct such as "post.text". By default, the one with
        a usual name.
    analyzer: by default, the bundled one. It travels with the job, so executors need this
        package, but not your model's files.
    fast, own_only: as for an `Analyzer`.
    cues, feelings: also add these, as arrays of structs.
    all_languages: score the texts that are clearly in another language, too. A column such as
        "lang" is believed, and a text with none is identified.
    """
    functions = require("pyspark.sql.functions", extra="spark")
    require("pyarrow", extra="spark")
    from pyarrow import Array
    from pyspark.sql.pandas.types import from_arrow_schema

    text = _find_text(frame.schema, text_column)
    language = _find_language(frame.schema, text)
    analyzer = Analyzer(fast=fast) if analyzer is None else analyzer
    # Spark runs a task on every core, so more threads would only get in each other's way.
    model = analyzer.model.configured(fast=fast, own_only=own_only)
    analyzer = Analyzer.from_model(model, analyzer.threads or 1)
    settings = {"cues": cues, "feelings": feelings, "all_languages": all_languages}
    schema = result_batch(analyzer.table([], cues=cues, feelings=feelings)).schema
    pickled = pickle.dumps(analyzer)

    # Spark reads the kind of function from these annotations.
    def analyze(batches: Iterator[tuple[Array, Array]]) -> Iterator[Array]:
        return _analyze(batches, pickled, settings)

    # Spark copies a deterministic function into each filter on its result, and so runs it twice.
    udf = functions.arrow_udf(analyze, from_arrow_schema(schema)).asNondeterministic()
    taken = {column.lower() for column in frame.columns}  # Spark's names ignore case
    result = unused_name("result", taken)
    # Only these go to Python, and as bytes, since Spark's strings need not be valid UTF-8.
    inputs = (_column(text), _column(language) if language else functions.lit(""))
    tagged = frame.withColumn(result, udf(*(x.cast("string").cast("binary") for x in inputs)))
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


def _find_language(schema: Any, text: list[str]) -> list[str] | None:
    """The usual column of languages: the one beside the text, or else one further out."""
    found = None
    for depth, name in enumerate(text):
        if not hasattr(schema, "names"):  # a map
            break
        if names := candidates(schema.names, LANGUAGE):
            found = [*text[:depth], names[0]]
        schema = schema[name].dataType
    return found


def _find_field(names: list[str], given: str | None) -> tuple[str | None, str | None]:
    """The field that a path starts with, and the rest of the path. Without one, the usual field."""
    if given:
        return first_step(dict.fromkeys(names), given.replace("`", ""))
    found = candidates(names, TEXT)
    return found[0] if len(found) == 1 else None, None


def _column(path: list[str]) -> Any:
    from pyspark.sql.functions import col

    return col(".".join("`" + name.replace("`", "``") + "`" for name in path))


def _analyze(batches: Iterator[Any], pickled: bytes, settings: dict[str, bool]) -> Iterator[Any]:
    analyzer = _load(pickled)
    for batch in batches:
        for start in range(0, len(batch[0]), _BATCH_TEXTS):
            texts, languages = (_decoded(column[start : start + _BATCH_TEXTS]) for column in batch)
            table = analyzer.table(texts, languages=languages, **settings)
            yield result_batch(table).to_struct_array()


def _decoded(column: Any) -> list[str]:
    return [(value or b"").decode("utf-8", "replace") for value in column.to_pylist()]


@lru_cache(maxsize=2)
def _load(pickled: bytes) -> Analyzer:
    """Spark reuses its Python workers, so the analyzer and its word cache outlive a task."""
    return pickle.loads(pickled)

"""The analyzer's columns in Arrow, for Parquet and Spark."""

from typing import Any

from spacy_emotive.util.extras import require


def result_type(column: str) -> Any:
    """Types are stated, since those of a batch with no emotion in it cannot be inferred."""
    arrow = require("pyarrow", extra="parquet")
    text, number, flag = arrow.string(), arrow.float64(), arrow.bool_()
    if column == "emotion":
        return text
    if column == "emotions":
        return arrow.list_(text)
    if column != "cues":
        return flag if column.startswith("is_") else number
    stretch = {"text": text, "start_char": arrow.int64(), "end_char": arrow.int64()}
    cue = stretch | {"term": text, "emotion": text, "strength": number}
    cue |= dict.fromkeys(("negated", "optional", "slang", "interjection"), flag)
    cue |= {"source": text}
    modifiers = arrow.list_(arrow.struct(stretch))
    cue |= dict.fromkeys(("intensifiers", "negators", "conjunctions"), modifiers)
    return arrow.list_(arrow.struct(cue))


def result_batch(table: dict[str, list[Any]]) -> Any:
    arrow = require("pyarrow", extra="parquet")
    schema = arrow.schema({column: result_type(column) for column in table})
    return arrow.record_batch(table, schema=schema)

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
    if column not in ("cues", "feelings"):
        return number if column.startswith(("score_", "strength_")) else flag
    stretch = {"text": text, "start_char": arrow.int64(), "end_char": arrow.int64()}
    stretches = arrow.list_(arrow.struct(stretch))
    if column == "feelings":
        feeling = {"emotion": text, "score": number, "evidence": stretches, "own": flag}
        return arrow.list_(arrow.struct(feeling | {"target": arrow.struct(stretch)}))
    cue = stretch | {"term": text, "emotion": text, "strength": number}
    cue |= dict.fromkeys(("negated", "optional", "slang", "interjection"), flag)
    cue |= {"source": text}
    cue |= dict.fromkeys(("intensifiers", "negators", "conjunctions"), stretches)
    return arrow.list_(arrow.struct(cue))


def result_batch(table: dict[str, list[Any]]) -> Any:
    arrow = require("pyarrow", extra="parquet")
    schema = arrow.schema({column: result_type(column) for column in table})
    return arrow.record_batch(table, schema=schema)

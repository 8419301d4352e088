"""The `doc._` and `span._` attributes. Each is None where no component has run.

The getters are module-level functions, because spaCy pickles them for other processes.
"""

from spacy.tokens import Doc, Span

from spacy_emotive.colors import target_label
from spacy_emotive.engine.analysis import emotionality, total_strengths
from spacy_emotive.engine.results import Cue, Feeling

from .doc_records import (
    EXTENSION,
    emotions_about,
    emotions_shown,
    labelled_spans,
    merged_cues,
    merged_emotions,
    merged_feelings,
    merged_labels,
    merged_scores,
    records_of,
)


def get_emotions(doc: Doc) -> list[str] | None:
    records = records_of(doc)
    return merged_emotions(records) if records else None


def get_emotion(doc: Doc) -> str | None:
    return next(iter(get_emotions(doc) or ()), None)


def get_scores(doc: Doc) -> dict[str, float] | None:
    records = records_of(doc)
    return merged_scores(records) if records else None


def get_feelings(doc: Doc) -> list[Feeling] | None:
    records = records_of(doc)
    return merged_feelings(records) if records else None


def get_feeling_spans(doc: Doc) -> list[Span] | None:
    """The evidence and the targets, labelled for displaCy."""
    if (feelings := get_feelings(doc)) is None:
        return None
    marks = [(*part[1:], feeling.label) for feeling in feelings for part in feeling.evidence]
    marks += [(*f.target[1:], target_label(f.emotion)) for f in feelings if f.target]
    return labelled_spans(doc, sorted(set(marks)))


def get_span_emotions(span: Span) -> list[str] | None:
    records = records_of(span.doc)
    return emotions_shown(records, span.start_char, span.end_char) if records else None


def get_emotions_about(span: Span) -> list[str] | None:
    records = records_of(span.doc)
    return emotions_about(records, span.start_char, span.end_char) if records else None


def get_cues(text: Doc | Span) -> list[Cue] | None:
    if not (records := records_of(text.doc)):
        return None
    if isinstance(text, Doc):
        return merged_cues(records)
    return merged_cues(records, text.start_char, text.end_char)


def get_strengths(text: Doc | Span) -> dict[str, float] | None:
    cues = get_cues(text)
    return None if cues is None else total_strengths(cues, merged_labels(records_of(text.doc)))


def get_emotionality(text: Doc | Span) -> dict[str, float] | None:
    strengths = get_strengths(text)
    return None if strengths is None else emotionality(strengths)


def register_extensions() -> None:
    # Named so that `Doc.to_json` can be asked for what the other attributes are made from.
    Doc.set_extension(EXTENSION, default=None, force=True)
    Doc.set_extension("emotions", getter=get_emotions, force=True)
    Doc.set_extension("emotion", getter=get_emotion, force=True)
    Doc.set_extension("emotion_scores", getter=get_scores, force=True)
    Doc.set_extension("feelings", getter=get_feelings, force=True)
    Doc.set_extension("feeling_spans", getter=get_feeling_spans, force=True)
    Span.set_extension("emotions", getter=get_span_emotions, force=True)
    Span.set_extension("emotions_about", getter=get_emotions_about, force=True)
    for owner in (Doc, Span):
        owner.set_extension("emotion_cues", getter=get_cues, force=True)
        owner.set_extension("emotion_strengths", getter=get_strengths, force=True)
        owner.set_extension("emotionality", getter=get_emotionality, force=True)

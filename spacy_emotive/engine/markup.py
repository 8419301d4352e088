"""A text as HTML, with its cues, intensifiers and negators marked. The text itself is escaped.

Styles are inline, because a notebook keeps no style sheet of ours.
"""

from collections.abc import Iterable, Mapping
from html import escape
from typing import TYPE_CHECKING

from spacy_emotive.colors import palette

if TYPE_CHECKING:
    from .analysis import Analysis, Cue

_BOX = "display:inline-block;line-height:1.35;padding:0 .3em;border-radius:.3em"
_LABEL = "font-size:.68em;font-weight:600;margin-left:.4em;white-space:nowrap;user-select:none"
_MODIFIER_STYLES = {
    "intensifier": "font-weight:700;text-decoration:underline;text-underline-offset:.2em",
    "negator": "font-weight:700;text-decoration:underline wavy;text-underline-offset:.2em",
}


def mark_up(
    text: str,
    cues: Iterable["Cue"],
    colors: Mapping[str, str],
    first: int = 0,
    last: int | None = None,
) -> str:
    """`text[first:last]` as HTML. Characters that two marks share go to the earlier one."""
    text = text[:last]
    marks: list[tuple[int, int, Cue | str]] = []
    for cue in cues:
        marks.append((cue.start_char, cue.end_char, cue))
        marks += [(word.start_char, word.end_char, "negator") for word in cue.negators]
        marks += [(word.start_char, word.end_char, "intensifier") for word in cue.intensifiers]
    marks.sort(key=lambda mark: (mark[0], isinstance(mark[2], str), -mark[1]))
    parts, reached = [], first
    for start, end, kind in marks:
        if end <= first or start >= len(text):
            continue
        parts.append(escape(text[reached:start]))
        inner = text[max(start, reached) : end]
        reached = max(reached, end)
        if not isinstance(kind, str):
            parts.append(cue_mark(inner, kind.emotion, colors[kind.emotion], negated=kind.negated))
        elif inner:
            parts.append(modifier_mark(inner, kind))
    return "".join(parts) + escape(text[reached:])


def cue_mark(text: str, emotion: str, color: str, *, negated: bool = False) -> str:
    if negated:
        kind, label = "cue negated", f"not {emotion}"
        style = f"background:none;color:inherit;border:2px dashed {color}"
    else:
        kind, label, style = "cue", emotion, f"background:{color};color:#000"
    return (
        f'<mark class="{kind}" style="{style};{_BOX}">{escape(text)}'
        f'<small style="{_LABEL}">{escape(label)}</small></mark>'
    )


def modifier_mark(text: str, kind: str) -> str:
    style = _MODIFIER_STYLES[kind]
    return f'<span class="{kind}" title="{kind}" style="{style}">{escape(text)}</span>'


def notebook_view(analysis: "Analysis") -> str:
    text = mark_up(analysis.text, analysis.cues, palette(analysis.labels))
    scores = analysis.scores
    found = ", ".join(f"{label} {scores[label]:.2f}" for label in analysis.emotions)
    # The classes keep Jupyter from setting the text between two dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f'<div dir="auto" style="line-height:1.9;white-space:pre-wrap">{text}</div>'
        f'<div style="font-size:.85em;opacity:.75">{escape(found or "no emotion")}</div></div>'
    )

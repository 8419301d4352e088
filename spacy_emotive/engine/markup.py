"""A text as HTML, with its cues or its feelings marked. The text itself is escaped.

Styles are inline, because a notebook keeps no style sheet of ours.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from html import escape

from spacy_emotive.colors import palette

from .results import Cue, Feeling

# Where a mark starts and ends, and what makes HTML of its text.
Mark = tuple[int, int, Callable[[str], str]]

_BOX = "display:inline-block;line-height:1.35;padding:0 .3em;border-radius:.3em"
_LABEL = "font-size:.68em;font-weight:600;margin-left:.4em;white-space:nowrap;user-select:none"
_MODIFIER_STYLES = {
    "intensifier": "font-weight:700;text-decoration:underline;text-underline-offset:.2em",
    "negator": "font-weight:700;text-decoration:underline wavy;text-underline-offset:.2em",
}


def mark_up(
    text: str,
    cues: Iterable[Cue],
    colors: Mapping[str, str],
    first: int = 0,
    last: int | None = None,
    *,
    feelings: Sequence[Feeling] | None = None,
) -> str:
    """`text[first:last]` as HTML. Characters that two marks share go to the earlier one.

    feelings: mark their evidence and targets, and of the cues only those that are negated.
    """
    text = text[:last]
    labelled: list[Mark] = []
    plain: list[Mark] = []
    for cue in cues:
        if feelings is None or cue.negated:
            draw = partial(cue_mark, emotion=cue.emotion, color=colors[cue.emotion])
            labelled.append((cue.start_char, cue.end_char, partial(draw, negated=cue.negated)))
            for kind, words in (("negator", cue.negators), ("intensifier", cue.intensifiers)):
                plain += [(a, b, partial(modifier_mark, kind=kind)) for _, a, b in words]
    for feeling in feelings or ():
        color = colors[feeling.emotion]
        draw = partial(cue_mark, emotion=feeling.label, color=color)
        labelled += [(start, end, draw) for _, start, end in feeling.evidence]
        if target := feeling.target:
            draw = partial(target_mark, emotion=feeling.emotion, color=color)
            plain.append((target.start_char, target.end_char, draw))
    parts, reached = [], first
    for start, end, draw_text in sorted(labelled + plain, key=lambda mark: mark[0]):
        if end > first and start < len(text):
            parts.append(escape(text[reached:start]) + draw_text(text[max(start, reached) : end]))
            reached = max(reached, end)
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
    return text and f'<span class="{kind}" title="{kind}" style="{style}">{escape(text)}</span>'


def target_mark(text: str, emotion: str, color: str) -> str:
    title, style = escape(f"what the {emotion} is about"), f"border-bottom:3px solid {color}"
    return text and f'<span class="target" title="{title}" style="{style}">{escape(text)}</span>'


def notebook_view(
    text: str, cues: Iterable[Cue], feelings: Sequence[Feeling], labels: Sequence[str]
) -> str:
    text = mark_up(text, cues, palette(labels), feelings=feelings)
    found = "; ".join(dict.fromkeys(map(_summary, feelings)))
    # The classes keep Jupyter from setting the text between two dollar signs as a formula.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f'<div dir="auto" style="line-height:1.9;white-space:pre-wrap">{text}</div>'
        f'<div style="font-size:.85em;opacity:.75">{escape(found or "no emotion")}</div></div>'
    )


def _summary(feeling: Feeling) -> str:
    whose = feeling.whose and f", {feeling.whose}"
    about = feeling.target and f", about “{feeling.target.text}”"
    return f"{feeling.emotion} {feeling.score:.2f}{whose or ''}{about or ''}"

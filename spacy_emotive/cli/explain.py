"""`emotive explain`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_emotive.ontology.entries import FROM_ONTOLOGY

from .options import Fast, HashtagList, Model, Ontology, OwnOnly, Threshold, open_analyzer

if TYPE_CHECKING:
    from spacy_emotive.engine.results import Cue, Feeling


def explain(
    text: Annotated[str, typer.Argument(help="The text, in quotes.")],
    model: Model = None,
    fast: Fast = False,
    own_only: OwnOnly = None,
    ontology: Ontology = None,
    hashtag_list: HashtagList = None,
    threshold: Threshold = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show a text's emotions: where each shows, whose it is and what it is about."""
    from spacy_emotive.engine import explanation

    analyzer = open_analyzer(
        model,
        fast=fast,
        own_only=own_only,
        ontology=ontology,
        hashtag_list=hashtag_list,
        threshold=threshold,
    )
    # An ASCII locale hands over an emoji as undecoded bytes.
    text = text.encode(errors="surrogateescape").decode(errors="replace")
    analysis, words = explanation.explain(analyzer.engine, analyzer(text))
    if as_json:
        record = {
            "emotions": analysis.emotions,
            "scores": analysis.scores,
            "strengths": analysis.strengths,
            "feelings": [feeling.to_dict() for feeling in analysis.feelings],
            "cues": [cue.to_dict() for cue in analysis.cues],
            "words": {label: [word._asdict() for word in found] for label, found in words.items()},
        }
        typer.echo(json.dumps(record, indent=2))
        return
    print(f"Emotions: {', '.join(analysis.emotions) or 'none'}")
    for label in dict.fromkeys([*analysis.emotions, *(cue.emotion for cue in analysis.cues)]):
        verdict = "" if label in analysis.emotions else ", below the threshold"
        score, strength = analysis.scores[label], analysis.strengths[label]
        print(f"\n{label}: score {score:.2f}{verdict}, strength {strength:g}")
        for feeling in analysis.feelings:
            if feeling.emotion == label:
                print(f"  evidence: {_describe_feeling(feeling)}")
        for cue in analysis.cues:
            if cue.emotion == label:
                print(f"  cue: {_describe(cue)}")
        if words.get(label):
            print("  words: " + ", ".join(f"{w.text!r} {w.weight:+.2f}" for w in words[label]))


def _describe_feeling(feeling: "Feeling") -> str:
    evidence = ", ".join(repr(part.text) for part in feeling.evidence)
    notes = [feeling.whose, feeling.target and f"about {feeling.target.text!r}"]
    return f"{evidence} ({'; '.join(filter(None, notes))})" if any(notes) else evidence


def _describe(cue: "Cue") -> str:
    notes = [f"strength {cue.strength:g}"]
    if cue.source != FROM_ONTOLOGY:
        notes.append("from a hashtag list")
    elif cue.term.lower() != cue.text.lower():
        notes.append(f"term {cue.term!r}")
    notes += [name for name in ("optional", "slang", "interjection") if getattr(cue, name)]
    for verb, modifiers in (
        ("negated", cue.negators),
        ("modified", cue.intensifiers),
        ("joined", cue.conjunctions),
    ):
        if modifiers:
            notes.append(f"{verb} by {', '.join(repr(item.text) for item in modifiers)}")
    return f"{cue.text!r} ({'; '.join(notes)})"

"""Sheets and posts in, findings out."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace

import numpy as np

from spacy_emotive.analyzer import Analyzer
from spacy_emotive.census import Scope, take_census
from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import PostReader
from spacy_emotive.util.atomic import PathLike

from .coding import Coding, match_sheets
from .correction import Votes, label_findings, more_to_halve
from .empty_rows import check_empty_rows
from .findings import Coder, Difference, Validation
from .keys import Key
from .methods import methods_paragraph
from .scored import Progress, Scored, score_census
from .sheets import Sheet, read_sheets

# For each coded post, the labels that each sheet gives it.
_Answers = dict[Key, dict[str, set[str]]]


def validate(
    reader: PostReader,
    coded: Iterable[PathLike] | PathLike,
    analyzer: Analyzer,
    scope: Scope | None = None,
    *,
    model_name: str = "bundled",
    workers: int | None = None,
    on_progress: Progress | None = None,
) -> Validation:
    """Check the model against filled sheets, one for each coder, and correct its shares.

    reader, scope: as they were for `draw_sample`. The analyzer may be another.
    model_name: what the methods paragraph calls the model.
    """
    scope = scope or Scope()
    sheets = read_sheets(coded, analyzer)
    _check_coded(sheets)
    with closing(take_census(reader, scope, lang=analyzer.lang)) as census:
        coding = match_sheets(sheets, census)
        scored = score_census(census, analyzer, workers, on_progress)
    return validate_scores(coding, scored, analyzer, scope, model_name=model_name)


def validate_scores(
    coding: Coding, scored: Scored, analyzer: Analyzer, scope: Scope, *, model_name: str = "bundled"
) -> Validation:
    """As `validate`, from the answers that `analyzer` has already given."""
    _check_coded(coding.sheets)
    labels, posts = analyzer.labels, len(scored.found)
    sheets = dict(zip(_names(coding.sheets), coding.sheets, strict=True))
    notes = []
    for name, sheet in sheets.items():
        scores = scored.scores[[coding.places[row.key] for row in sheet.rows]]
        notes += [note.replace(str(sheet.path), name) for note in sheet.notes]
        notes += [f"{name}: {note}" for note in check_empty_rows(sheet, scores)]
    answers = _answers(sheets)
    votes = _votes(answers, coding, labels)
    by_label = {label: label_findings(votes, scored, n) for n, label in enumerate(labels)}
    if unused := [label for label in labels if not by_label[label].labelled]:
        notes.append(
            f"No coder used {', '.join(unused)}. A label that they were not asked to code has "
            "no corrected share: disregard it."
        )
    if unseen := votes.unseen(posts):
        notes.append(
            f"No post was coded in strata that hold {unseen:.1%} of the posts. The intervals "
            "allow for any answer there, and will narrow when more are coded."
        )
    validation = Validation(
        by_label=by_label,
        posts=posts,
        coded=len(answers),
        coded_twice=int((votes.coders > 1).sum()),
        coders=[Coder(name, len(sheet.rows), _coded(sheet)) for name, sheet in sheets.items()],
        more_to_halve=more_to_halve(len(answers), posts),
        differences=_differences(answers, votes, coding, scored, labels),
        notes=notes,
    )
    return replace(
        validation, methods=methods_paragraph(validation, analyzer.model, scope, model_name)
    )


def _coded(sheet: Sheet) -> int:
    return sum(row.labels is not None for row in sheet.rows)


def _check_coded(sheets: Sequence[Sheet]) -> None:
    if not sheets:
        raise EmotiveError("There is no sheet to validate with.")
    for sheet in sheets:
        if not _coded(sheet):
            raise EmotiveError(
                f"No row of {sheet.path} is coded. Type each post's emotions, or none, "
                "in the column 'labels'."
            )


def _names(sheets: Sequence[Sheet]) -> list[str]:
    """Without folders, since findings are passed around and a path can be private."""
    names = [sheet.path.name for sheet in sheets]
    return [name if names.count(name) == 1 else f"{name} ({n})" for n, name in enumerate(names, 1)]


def _answers(sheets: dict[str, Sheet]) -> _Answers:
    answers: _Answers = {}
    for name, sheet in sheets.items():
        for row in sheet.rows:
            if row.labels is not None:
                answers.setdefault(row.key, {})[name] = row.labels
    # So that the order of a sheet's rows changes no digit.
    return {key: answers[key] for key in sorted(answers)}


def _votes(answers: _Answers, coding: Coding, labels: Sequence[str]) -> Votes:
    given = [list(by_sheet.values()) for by_sheet in answers.values()]
    return Votes(
        posts=np.array([coding.places[key] for key in answers]),
        strata=np.array([key.stratum for key in answers]),
        stratum_posts=np.array([key.stratum_posts for key in answers]),
        coders=np.array(list(map(len, given))),
        for_label=np.array([[sum(x in one for one in sets) for x in labels] for sets in given]),
    )


def _differences(
    answers: _Answers, votes: Votes, coding: Coding, scored: Scored, labels: Sequence[str]
) -> list[Difference]:
    truth, found = votes.for_label / votes.coders[:, None], scored.found[votes.posts]
    gaps = abs(truth - scored.scores[votes.posts]).max(axis=1)
    keys = list(answers)
    return [
        Difference(
            key=keys[row].spelt(),
            text=coding.texts[keys[row]],
            model=[label for label, has in zip(labels, found[row], strict=True) if has],
            coders={name: sorted(given) for name, given in answers[keys[row]].items()},
        )
        for row in np.argsort(-gaps, kind="stable")
        if (truth[row] != found[row]).any()
    ]

"""Posts in, findings out."""

from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from pathlib import Path

import numpy as np

from spacy_emotive import __version__
from spacy_emotive.analyzer import Analyzer
from spacy_emotive.census import take_census
from spacy_emotive.census.spool import Spool
from spacy_emotive.colors import palette
from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import PostReader
from spacy_emotive.posts.sources import STDIN
from spacy_emotive.util.label_names import plain_label
from spacy_emotive.util.wording import suggestion
from spacy_emotive.validation import (
    Coding,
    Scored,
    Validation,
    match_sheets,
    read_sheets,
    validate_scores,
)

from .contents import Report
from .counting import Corpus, read_corpus
from .groups import MAX_OVER_TIME, MAX_SHOWN, Groups, compare_groups
from .jumps import find_jumps, other_thresholds
from .quotes import Room, Sample, Sampler
from .report_options import ReportOptions
from .stats import Array, count_by
from .stories import Narrator, Story
from .timeline import Timeline, choose_step, make_timeline


def build_report(
    reader: PostReader,
    analyzer: Analyzer,
    options: ReportOptions | None = None,
    *,
    workers: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Read and analyse the posts. There is a timeline only if `reader` reads times.

    `workers` is the number of processes that analyse; by default, one a core on large input.
    `on_progress` is given the size of each batch that is analysed, and how many posts count.
    """
    options = options or ReportOptions()
    shown = _shown_labels(options.emotions, analyzer)
    sheets = read_sheets(options.coded, analyzer) if options.coded else None
    census = take_census(reader, options, lang=analyzer.lang, by=options.by)
    with closing(census), closing(Spool()) as marks:
        step = choose_step(census.times, options)
        coding = match_sheets(sheets, census) if sheets else None
        corpus = read_corpus(census, analyzer, marks, workers, on_progress)
        emotions, threshold = corpus.emotions, analyzer.model.threshold
        sampler = Sampler(corpus, options.examples, palette(analyzer.labels), options.timezone)
        narrator = Narrator(corpus, sampler, anonymous=not options.examples)
        timeline = make_timeline(step, census.times, emotions, options)
        groups = compare_groups(census.groups, census.group_names, emotions) if options.by else None
        return Report(
            options=options,
            settings=_settings(reader, analyzer, options, timeline),
            files=reader.files,
            labels=analyzer.labels,
            shown=shown,
            threshold=threshold,
            own_only=analyzer.model.own_only,
            has_targets=corpus.own is not None,
            read=reader.tally.posts,
            broken_lines=reader.tally.broken,
            left_out=census.left_out,
            posts=len(census),
            posts_without_time=int(np.isnan(census.times).sum()),
            hits=emotions.sum(axis=0),
            period=_period(census.times, options),
            subject=narrator.subject(),
            accounts={label: narrator.overall(label) for label in shown},
            posts_with_cue={label: narrator.cues.posts_with_cue(label) for label in shown},
            neutral=sampler.draw(np.flatnonzero(~emotions.any(axis=1)), Room.SHARES),
            negated=sampler.draw(np.flatnonzero(corpus.has_negated_cue), Room.SHARES),
            timeline=timeline,
            step_samples=_step_samples(corpus, timeline, sampler, shown) if timeline else {},
            stories=_stories(corpus, timeline, narrator, threshold, shown) if timeline else [],
            groups=groups,
            group_accounts=[
                {label: narrator.in_group(label, groups.group_of == group) for label in shown}
                for group in range(len(groups.names[:MAX_SHOWN]))
            ]
            if groups
            else [],
            group_timelines=_group_timelines(corpus, groups, options) if groups else [],
            validation=_validation(coding, corpus, analyzer, options) if coding else None,
            quotes=sampler.finish(),  # last, when every sample has been drawn
        )


def _shown_labels(wanted: tuple[str, ...], analyzer: Analyzer) -> list[int]:
    labels, other_names = analyzer.labels, analyzer.model.emotion_names
    names = [other_names.get(name, name) for name in map(plain_label, wanted)]
    for name in names:
        if name not in labels:
            raise EmotiveError(
                f"--emotions: the model has no {name!r}{suggestion(name, labels)}. "
                f"It has {', '.join(labels)}."
            )
    return [number for number, label in enumerate(labels) if label in names or not names]


def _stories(
    corpus: Corpus, timeline: Timeline, narrator: Narrator, threshold: float, shown: list[int]
) -> list[Story]:
    is_found = ((corpus.scores >= t) & (corpus.scores > 0) for t in other_thresholds(threshold))
    others = [find_jumps(count_by(timeline.step_of, len(timeline), found)) for found in is_found]
    return [
        narrator.story(jump, timeline, holds=all(any(map(jump.overlaps, o)) for o in others))
        for jump in find_jumps(timeline.counts)
        if jump.label in shown
    ]


def _step_samples(
    corpus: Corpus, timeline: Timeline, sampler: Sampler, shown: list[int]
) -> dict[int, list[Sample]]:
    samples = {}
    for label in shown:
        posts = np.flatnonzero(corpus.emotions[:, label] & (timeline.step_of >= 0))
        posts = posts[np.argsort(timeline.step_of[posts], kind="stable")]
        by_step = np.split(posts, timeline.counts.hits[:-1, label].cumsum())
        samples[label] = [sampler.draw(part, Room.STEPS) for part in by_step]
    return samples


def _group_timelines(corpus: Corpus, groups: Groups, options: ReportOptions) -> list[Timeline]:
    """One for each of the largest groups, in steps that suit their fewer posts."""
    parts = len(groups.names[:MAX_OVER_TIME])
    if parts < 2:
        return []
    times = corpus.census.times
    whole = make_timeline(choose_step(times, options, parts), times, corpus.emotions, options)
    members = (groups.group_of == group for group in range(parts))
    return [whole.of_some(is_member, corpus.emotions) for is_member in members] if whole else []


def _validation(
    coding: Coding, corpus: Corpus, analyzer: Analyzer, options: ReportOptions
) -> Validation:
    scored = Scored(corpus.scores.astype(np.float32), corpus.emotions)
    return validate_scores(coding, scored, analyzer, options, model_name=options.model_name)


def _period(times: Array, options: ReportOptions) -> tuple[datetime, datetime] | None:
    if np.isnan(times).all():
        return None
    return (
        datetime.fromtimestamp(np.nanmin(times), options.timezone),
        datetime.fromtimestamp(np.nanmax(times), options.timezone),
    )


def _settings(
    reader: PostReader, analyzer: Analyzer, options: ReportOptions, timeline: Timeline | None
) -> dict[str, str]:
    """Files go by their last name alone: a report is passed around, and a path can be private."""
    model = analyzer.model
    files = ("standard input" if file == STDIN else Path(file).name for file in reader.files)
    detectors = {"hashtag lists": model.hashtags, "classifier": model.classifier}
    settings = {
        "Version": f"spacy-emotive {__version__}",
        "Files": ", ".join(files),
        "Text column": reader.options.text_column,
        "Time column": reader.options.time_column,
        "Sheet": reader.options.sheet,
        "Model": options.model_name,
        "Kind of model": model.classifier and ("context" if model.reads_context else "fast"),
        "Feelings": "only the writer's own" if model.own_only else "anyone's",
        "Detectors": ", ".join(["ontology", *(name for name, used in detectors.items() if used)]),
        "Ontology file": model.ontology_file and Path(model.ontology_file).name,
        "Hashtag list": model.hashtag_file and Path(model.hashtag_file).name,
        "Language": analyzer.lang or "not stated, so no post is left out for its language",
        "Other languages": "counted" if options.all_languages else None,
        "Threshold": f"{model.threshold:g}",
        "Reposts and copies": "all counted" if options.keep_duplicates else "counted once",
        "Time zone": options.timezone,
        "Step": timeline and f"{timeline.step}{'' if options.every else ', fitted to the posts'}",
        "Since": options.since and options.since.isoformat(" "),
        "Until, not including": options.until and options.until.isoformat(" "),
        "Groups": options.by,
        "Emotions shown": ", ".join(options.emotions),
    }
    return {name: str(value) for name, value in settings.items() if value}

"""Posts in, findings out."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import numpy as np

from spacy_emotive import __version__
from spacy_emotive.analyzer import Analyzer
from spacy_emotive.census import LeftOut, take_census
from spacy_emotive.measures.intervals import Shares, wilson
from spacy_emotive.posts import PostReader
from spacy_emotive.posts.sources import STDIN

from .counting import read_corpus
from .groups import Groups, compare_groups
from .jumps import find_jumps
from .report_options import ReportOptions
from .stats import Array
from .stories import CommonCue, Evidence, Example, Story
from .timeline import Timeline, make_timeline


@dataclass
class Report:
    """All that a report says. Arrays and lists by emotion are in the order of `labels`.

    posts: how many count, which is the denominator of the overall shares.
    hits: how many of those have each emotion.
    period: the times of the first and last post.
    """

    options: ReportOptions
    settings: dict[str, str]
    files: list[str]
    labels: tuple[str, ...]
    read: int
    broken_lines: int
    left_out: Counter[LeftOut]
    posts: int
    posts_with_emotion: int
    posts_without_time: int
    hits: Array
    period: tuple[datetime, datetime] | None
    timeline: Timeline | None
    stories: list[Story]
    groups: Groups | None
    cues: list[list[CommonCue]]
    posts_with_cue: list[int]
    examples: list[Example]

    @property
    def shares(self) -> Shares:
        return wilson(self.hits, self.posts)

    @property
    def ranking(self) -> list[int]:
        """The numbers of the labels, commonest first."""
        return np.argsort(-self.hits, kind="stable").tolist()

    @property
    def found(self) -> list[int]:
        """`ranking`, without the emotions that no post has."""
        return [label for label in self.ranking if self.hits[label]]


def build_report(
    reader: PostReader,
    analyzer: Analyzer,
    options: ReportOptions | None = None,
    *,
    workers: int | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Report:
    """Read and analyse the posts. There is a timeline only if `reader` reads times.

    `workers` is the number of processes that analyse; by default, one a core on large input.
    `on_progress` is given the size of each batch read.
    """
    options = options or ReportOptions()
    census = take_census(
        reader, options, lang=analyzer.lang, by=options.by, on_progress=on_progress
    )
    with closing(census):
        corpus = read_corpus(census, analyzer, workers)
        timeline = make_timeline(census.times, corpus.emotions, options)
        evidence = Evidence(corpus, analyzer, options.timezone)
        stories, groups = [], None
        if timeline:
            jumps = find_jumps(timeline.counts)
            stories = [evidence.story(jump, timeline, quote=options.examples > 0) for jump in jumps]
        if options.by:
            groups = compare_groups(census.groups, census.group_names, corpus.emotions)
        labels = range(len(analyzer.labels))
        return Report(
            options=options,
            settings=_settings(reader, analyzer, options, timeline),
            files=reader.files,
            labels=analyzer.labels,
            read=reader.tally.posts,
            broken_lines=reader.tally.broken,
            left_out=census.left_out,
            posts=len(census),
            posts_with_emotion=int(corpus.emotions.any(axis=1).sum()),
            posts_without_time=int(np.isnan(census.times).sum()),
            hits=corpus.emotions.sum(axis=0),
            period=_period(census.times, options),
            timeline=timeline,
            stories=stories,
            groups=groups,
            cues=[evidence.cues(label) for label in labels],
            posts_with_cue=[evidence.posts_with_cue(label) for label in labels],
            examples=evidence.examples(options.examples),
        )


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
    }
    return {name: str(value) for name, value in settings.items() if value}

"""Reads posts with whatever is stated about them: labels, cues or a rating."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec

from spacy_emotive.errors import EmotiveError
from spacy_emotive.measures.gold import gold_label, post_labels
from spacy_emotive.posts import Post, PostReader, ReadOptions, Tally, columns
from spacy_emotive.posts.post import column_names
from spacy_emotive.posts.tally import BrokenRecord
from spacy_emotive.training.labelled_files import DocReader, is_of_sheet, with_any_labels
from spacy_emotive.util.atomic import PathLike

from . import sentistrength
from .selection import Conditions, plain_value, select

Span = tuple[int, int]

_RATING: columns.Ranks = ({"rating"},)
_NO_RATING = columns.NO_VALUE | {"none"}


class LabelledCue(msgspec.Struct):
    """emotions: every fair reading, the best first. optional: readers differ on this cue."""

    start: int
    end: int
    emotions: list[str]
    optional: bool = False
    intensifiers: list[Span] = []
    negators: list[Span] = []
    conjunctions: list[Span] = []


class Example(NamedTuple):
    """What the post's file does not state is None.

    garbled_text: the text before it was mended, in which the offsets of `cues` count.
    """

    text: str
    labels: set[str] | None = None
    cues: list[LabelledCue] | None = None
    rating: float | None = None
    garbled_text: str | None = None


class _Columns(NamedTuple):
    cues: str | None
    ratings: Sequence[str]


class ExampleReader:
    """Reads whole files. `readers` then holds the account of each, broken lines included."""

    def __init__(
        self,
        options: ReadOptions,
        emotion_names: Mapping[str, str],
        *,
        rating_column: str | None = None,
        on_broken: Callable[[str], None] | None = None,
    ) -> None:
        self._options = options
        self._names = emotion_names
        self._rating_column = rating_column
        self._on_broken = on_broken
        self.readers: list[PostReader] = []

    def read(self, files: Sequence[PathLike], where: Conditions | None = None) -> list[Example]:
        read = [self._posts(str(file)) for file in files]
        every = [post for posts, _ in read for post in posts]
        if not every:
            raise EmotiveError(f"There is no post with a text in {', '.join(map(str, files))}.")
        chosen = set(map(id, select(every, where or {})))
        examples: list[Example] = []
        for posts, tally in read:
            if wanted := [post for post in posts if id(post) in chosen]:
                examples += self._examples(wanted, tally)
        if not examples:
            raise EmotiveError("No post could be read: every line is broken.")
        return examples

    def _posts(self, file: str) -> tuple[list[Post], Tally]:
        options = sentistrength.options_for(file, self._options)
        reader = DocReader(file, options, on_broken=self._on_broken)
        self.readers.append(reader)
        posts = [post for post in reader if post.text]
        if posts and sentistrength.is_headerless(posts[0]):
            posts = sentistrength.split_lines(posts, reader.tally)
        return posts, reader.tally

    def _examples(self, posts: list[Post], tally: Tally) -> Iterator[Example]:
        names = column_names(posts)
        found = _Columns(_cue_column(posts, names), self._rating_columns(names, posts[0].file))
        given = self._options.label_column
        if is_of_sheet(posts[0]):
            tally.notes.append(
                f"{posts[0].file} is a sheet, which holds more than their share of rare emotions. "
                "For figures that stand for all its posts, use `emotive validate`."
            )
        try:
            posts = self._with_labels_where_given(posts, tally)
        except EmotiveError as error:
            if given or len(columns.candidates(names, columns.LABELS)) > 1:
                raise
            if not any(found):
                raise EmotiveError(f"{error} It has no 'cues' or 'rating' either.") from None
        for post in posts:
            try:
                yield Example(
                    post.text,
                    None if post.labels is None else post_labels(post, self._names),
                    self._cues(post, found.cues) if found.cues else None,
                    _rating(post, found.ratings),
                    post.garbled_text,
                )
            except BrokenRecord as error:
                tally.add_broken(post.file, post.line, error)

    def _with_labels_where_given(self, posts: list[Post], tally: Tally) -> list[Post]:
        """A post with a missing label stays, as it may have cues or a rating. A broken one goes."""
        # Reading passes over both kinds, but sets the labels to None only for the first.
        copies = [msgspec.structs.replace(post, labels=[]) for post in posts]
        column = self._options.label_column
        labelled = set(map(id, with_any_labels(copies, column, self._names, tally)))
        return [post for post in copies if id(post) in labelled or post.labels is None]

    def _rating_columns(self, names: list[str], file: str) -> Sequence[str]:
        given = self._rating_column
        if column := columns.choose(names, _RATING, given, role="rating", file=file):
            return [column]
        if given:
            raise columns.missing(names, given, role="rating", file=file)
        both = sentistrength.STRENGTH_COLUMNS
        has_both = set(map(columns.plain_name, both)) <= set(map(columns.plain_name, names))
        return both if has_both else []

    def _cues(self, post: Post, column: str) -> list[LabelledCue]:
        value = post.get(column)
        if value is None and column not in post.fields:
            raise BrokenRecord(f"the record has no {column!r}; a post without any needs []")
        try:
            if isinstance(value, str):  # a table's cell
                value = msgspec.json.decode(value.strip() or "[]")
            cues = msgspec.convert(value or [], list[LabelledCue], strict=False)
        except msgspec.DecodeError as error:
            raise BrokenRecord(f"{column!r} is not a list of cues in JSON: {error}") from None
        length = len(post.garbled_text or post.text)
        for cue in cues:
            spans = [(cue.start, cue.end), *cue.intensifiers, *cue.negators, *cue.conjunctions]
            for start, end in spans:
                if not 0 <= start < end <= length:
                    raise BrokenRecord(
                        f"{column!r} has a span from {start} to {end}, "
                        f"in a text of {length:,} characters"
                    )
            cue.emotions = [gold_label(plain_value(name), self._names) for name in cue.emotions]
        return cues


def _cue_column(posts: list[Post], names: list[str]) -> str | None:
    """The cues that we found are written under the same name, and are no labels."""
    column = next(iter(columns.candidates(names, [{"cues"}])), None)
    is_tagged = "is_repost" in names and "emotive_cues" not in names
    if not column or is_tagged or any("start_char" in str(post.get(column)) for post in posts):
        return None
    return column


def _rating(post: Post, names: Sequence[str]) -> float | None:
    """The one rating, or the stronger of a positive and a negative one."""
    ratings = [_number(post, name) for name in names]
    stated = [rating for rating in ratings if rating is not None]
    if not stated or len(stated) < len(ratings):
        return None
    return stated[0] if len(stated) == 1 else max(map(abs, stated))


def _number(post: Post, column: str) -> float | None:
    spelling = str(post.get(column)).strip()
    if spelling.lower() in _NO_RATING:
        return None
    try:
        # A spreadsheet may have saved it with a decimal comma.
        number = float(spelling.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise BrokenRecord(f"{column!r} should be a number, not {spelling[:60]!r}")
    return number

"""One pass over the posts, which keeps those that count."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import isnan, nan

import numpy as np

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import Post, PostReader, columns, to_text
from spacy_emotive.text.language import in_other_language

from . import duplicates
from .authors import author_of
from .duplicates import Array, stable_hash
from .scope import LeftOut, Scope
from .spool import Spool

NO_GROUP = "(none)"
_BATCH_POSTS = 2000
_BATCH_CHARACTERS = 1_000_000
# 1900 to 2200. Other times are placeholders, such as 0001-01-01, that calendars overflow on.
_REAL_TIMES = (-2_208_988_800, 7_258_118_400)


@dataclass
class Census:
    """The posts that count, in a scrambled order, so that the first few of any kind are a sample.

    The same files and scope give the same order. Close it, to remove the file of its texts.

    numbers: each post's place in `spool`, which is in the order of reading.
    times: Unix seconds, or NaN.
    wordings: a hash of each post's words, without case, punctuation, handles and links.
    authors: a hash of each post's author, or 0 where its record names none.
    groups: each post's place in `group_names`.
    """

    spool: Spool
    numbers: Array
    times: Array
    wordings: Array
    authors: Array
    groups: Array
    group_names: list[str]
    left_out: Counter[LeftOut]

    def __len__(self) -> int:
        return len(self.numbers)

    def text(self, post: int) -> str:
        return self.spool[self.numbers[post]]

    def batches(self) -> Iterator[list[str]]:
        """All the texts, in order."""
        return _in_batches(map(self.text, range(len(self))))

    def close(self) -> None:
        self.spool.close()


def take_census(
    reader: PostReader,
    scope: Scope,
    *,
    lang: str | None,
    by: str | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> Census:
    """Read the posts, and choose those that count. If none does, that is an error.

    reader: must read times, since the earliest of a set of copies is the one that counts.
    lang: the language of the posts that count, such as `Analyzer.lang`.
    by: the column, or path in a record, that names each post's group.
    on_progress: is given the size of each batch read.
    """
    spool, intake = Spool(), _Intake(scope, lang, by)
    try:
        prints = bytearray()
        for texts in _in_batches(intake.texts(reader)):
            spool.extend(texts)
            prints += duplicates.fingerprints(texts).tobytes()
            if on_progress:
                on_progress(len(texts))
        return _counted(intake, np.frombuffer(prints, duplicates.FINGERPRINT), spool, scope)
    except BaseException:
        spool.close()
        raise


def _counted(intake: "_Intake", prints: Array, spool: Spool, scope: Scope) -> Census:
    records = np.rec.fromarrays(
        [intake.times, intake.ids, intake.authors, intake.is_repost], dtype=duplicates.RECORD
    )
    kept = np.arange(len(records))
    if not scope.keep_duplicates:
        kept = duplicates.originals(prints, records, spool)
    kept = kept[np.argsort(prints["key"][kept] ^ records["id"][kept], kind="stable")]
    return Census(
        spool=spool,
        numbers=kept,
        times=records["time"][kept],
        wordings=prints["key"][kept],
        authors=records["author"][kept],
        groups=np.asarray(intake.groups)[kept],
        group_names=list(intake.group_numbers),
        left_out=intake.left_out + Counter({LeftOut.COPY: len(records) - len(kept)}),
    )


def _in_batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    characters = 0
    for text in texts:
        batch.append(text)
        characters += len(text)
        if len(batch) == _BATCH_POSTS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


class _Intake:
    """Chooses the posts that are in scope, and keeps what their records say about them."""

    def __init__(self, scope: Scope, lang: str | None, by: str | None) -> None:
        self.times = array("d")
        self.ids = array("Q")
        self.authors = array("Q")
        self.is_repost = array("b")
        self.groups = array("i")
        self.group_numbers: dict[str, int] = {}
        self.left_out: Counter[LeftOut] = Counter()
        self._lang = None if scope.all_languages else lang
        self._by = by
        self._period = scope.period if scope.since or scope.until else None
        self._first: Post | None = None
        self._has_group_column = False

    def texts(self, reader: PostReader) -> Iterator[str]:
        for post in reader:
            time = post.time.timestamp() if post.time else nan
            time = time if _REAL_TIMES[0] < time < _REAL_TIMES[1] else nan
            if reason := self._reason_to_leave_out(post, time):
                self.left_out[reason] += 1
                continue
            self._keep(post, time)
            # A table's first rows show all its columns, so a wrong name need not wait.
            is_only_table = not post.is_json and len(reader.files) == 1
            if post is self._first and is_only_table and not self._may_have_group(post):
                self._check()
            yield post.text
        self._check()

    def _check(self) -> None:
        if self._first is None:
            reasons = "".join(f" Posts {why}: {n:,}." for why, n in self.left_out.items())
            raise EmotiveError(f"There is no post to report on.{reasons}")
        if self._by and not self._has_group_column:
            raise EmotiveError(
                f"--by: no post has a value for {self._by!r}. "
                f"The columns of {self._first.file} are {columns.listed(self._first.fields)}."
            )

    def _may_have_group(self, row: Post) -> bool:
        """By the names of the columns, since a Parquet file's first values may all be null."""
        by = self._by or ""
        names = {columns.plain_name(by), columns.plain_name(by.partition(".")[0])}
        return bool(columns.candidates(row.fields, [names]))

    def _reason_to_leave_out(self, post: Post, time: float) -> LeftOut | None:
        if not post.text or post.text.isspace():
            return LeftOut.NO_TEXT
        if self._period and not self._period[0] <= time < self._period[1]:
            return LeftOut.NO_TIME if isnan(time) else LeftOut.OUTSIDE_PERIOD
        if in_other_language([post.text], self._lang, [post.langs])[0]:
            return LeftOut.OTHER_LANGUAGE
        return None

    def _keep(self, post: Post, time: float) -> None:
        self._first = self._first or post
        self.ids.append(stable_hash(post.id or f"post {len(self.ids)}"))
        self.authors.append(stable_hash(f"by {author}") if (author := author_of(post)) else 0)
        self.times.append(time)
        self.is_repost.append(post.is_repost)
        group = post.get(self._by) if self._by else None
        name = NO_GROUP
        if group is not None:
            self._has_group_column = True
            name = " ".join(to_text(group).split()) or NO_GROUP
        self.groups.append(self.group_numbers.setdefault(name, len(self.group_numbers)))

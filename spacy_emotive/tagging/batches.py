"""Posts in, batches through the analyzer, records out, in order."""

from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import Post, PostReader
from spacy_emotive.text.surrogates import without_surrogates
from spacy_emotive.util.atomic import PathLike, refuse_to_replace_input
from spacy_emotive.util.wording import counted

from .csv_writer import CsvWriter
from .destination import OutputFormat, choose_format, open_output
from .json_writer import JsonLinesWriter
from .layout import analyzed_text
from .parquet_writer import ParquetWriter
from .workers import Workers
from .writers import Render, Writer

if TYPE_CHECKING:
    from spacy_emotive.analyzer import Analyzer

BATCH_POSTS = 2000
# The context model takes seconds over even this many.
BATCH_POSTS_IN_CONTEXT = 500
BATCH_BYTES = 2_000_000


def tag_posts(
    reader: PostReader,
    analyzer: "Analyzer",
    output: PathLike | None = None,
    *,
    output_format: OutputFormat | None = None,
    escape: bool = True,
    all_languages: bool = False,
    workers: int | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> list[str]:
    """Write the tagged posts to a file, or to standard output. Return notes for the user.

    `all_languages` also scores the posts that are clearly not in the model's language.
    `workers` is the number of processes that analyse; by default, one a core on large input.
    `on_progress` is given the size of each batch written.
    """
    output = None if str(output) == "-" else output
    refuse_to_replace_input(output or "/dev/stdout", reader.files)
    output_format = output_format or choose_format(output)
    columns = [*analyzer.table([], cues=True, feelings=True), "is_repost"]
    with open_output(output, output_format) as stream:
        writer = _make_writer(output_format, stream, reader, columns, escape=escape)
        with closing(writer), closing(Workers(analyzer, workers)) as pool:
            batches = _Batches(reader, all_languages, writer, pool, on_progress)
            batches.tag_all(BATCH_POSTS_IN_CONTEXT if analyzer.model.reads_context else BATCH_POSTS)
            if output and not reader.tally.posts:
                _refuse_empty_result(Path(output), reader)
            writer.finish()
    notes = writer.notes()
    if batches.in_other_language:
        notes.append(
            f"Left without scores, as not in the model's language ({analyzer.lang}): "
            f"{counted(batches.in_other_language, 'post')} (see --all-languages)."
        )
    return notes


def _refuse_empty_result(output: Path, reader: PostReader) -> None:
    """No posts, as from a pipe whose first command failed, must not cost an earlier result."""
    if output.is_file() and output.stat().st_size:
        problem = f"There is no post to tag, so {output} was left as it was."
        raise EmotiveError("\n".join([problem, *reader.tally.messages()]))


def _make_writer(
    form: OutputFormat, stream: BinaryIO, reader: PostReader, columns: list[str], *, escape: bool
) -> Writer:
    if form == OutputFormat.JSONL:
        return JsonLinesWriter(stream, columns, reader)
    if form == OutputFormat.PARQUET:
        return ParquetWriter(stream, columns, reader)
    return CsvWriter(stream, columns, reader, "\t" if form == OutputFormat.TSV else ",", escape)


@dataclass
class _Job:
    texts: list[str]
    languages: list[str]
    is_repost: list[bool]
    all_languages: bool
    render: Render

    def __call__(self, analyzer: "Analyzer") -> tuple[Any, int]:
        """The rendered results, and how many posts are in another language."""
        # Results quote the text, and half an emoji has no form in UTF-8.
        texts = [text if text.isascii() else without_surrogates(text) for text in self.texts]
        table = analyzer.table(
            texts,
            cues=True,
            feelings=True,
            languages=self.languages,
            all_languages=self.all_languages,
        )
        return self.render(table | {"is_repost": self.is_repost}), sum(table["other_language"])


class _Batches:
    """Only texts go to the workers. The records wait here to be joined with the results."""

    def __init__(
        self,
        reader: PostReader,
        all_languages: bool,
        writer: Writer,
        pool: Workers,
        on_progress: Callable[[int], object] | None,
    ) -> None:
        self.in_other_language = 0
        self._reader = reader
        self._all_languages = all_languages
        self._writer = writer
        self._pool = pool
        self._on_progress = on_progress
        self._posts: list[Post] = []
        self._waiting: deque[tuple[int, Any]] = deque()

    def tag_all(self, batch_posts: int) -> None:
        reader, posts = self._reader, self._posts
        reader.on_wait = self._flush
        full_at = BATCH_BYTES
        for post in reader:
            posts.append(post)
            if len(posts) == batch_posts or reader.tally.bytes_read > full_at:
                self._submit()
                full_at = reader.tally.bytes_read + BATCH_BYTES
        self._flush()

    def _submit(self) -> None:
        posts = self._posts
        records, render = self._writer.prepare(posts)
        self._waiting.append((len(posts), records))
        job = _Job(
            texts=list(map(analyzed_text, posts)),
            languages=[",".join(post.langs) for post in posts],
            is_repost=[post.is_repost for post in posts],
            all_languages=self._all_languages,
            render=render,
        )
        posts.clear()
        self._write(self._pool.submit(job))

    def _flush(self) -> None:
        if self._posts:
            self._submit()
        self._write(self._pool.drain())

    def _write(self, results: list[Any]) -> None:
        for result, in_other_language in results:
            self.in_other_language += in_other_language
            size, records = self._waiting.popleft()
            self._writer.write(records, result)
            if self._on_progress:
                self._on_progress(size)

"""Posts in, batches through the analyzer, records out, in order."""

from collections import deque
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import Post, PostReader
from spacy_emotive.util.atomic import PathLike, refuse_to_replace_input
from spacy_emotive.util.wording import counted

from .csv_writer import CsvWriter
from .destination import OutputFormat, choose_format, open_output
from .json_writer import JsonLinesWriter
from .parquet_writer import ParquetWriter
from .workers import Workers
from .writers import Job, Writer

if TYPE_CHECKING:
    from spacy_emotive.analyzer import Analyzer

BATCH_POSTS = 2000
BATCH_BYTES = 2_000_000


def tag_posts(
    reader: PostReader,
    analyzer: "Analyzer",
    output: PathLike | None = None,
    *,
    output_format: OutputFormat | None = None,
    escape: bool = True,
    workers: int | None = None,
    on_progress: Callable[[int], object] | None = None,
) -> list[str]:
    """Write the tagged posts to a file, or to standard output. Return notes for the user.

    `workers` is the number of processes that analyse; by default, one a core on large input.
    `on_progress` is given the size of each batch written.
    """
    output = None if str(output) == "-" else output
    refuse_to_replace_input(output or "/dev/stdout", reader.files)
    output_format = output_format or choose_format(output)
    columns = list(analyzer.table([""], cues=True))
    with open_output(output, output_format) as stream:
        writer = _make_writer(output_format, stream, reader, columns, escape=escape)
        with closing(writer), closing(Workers(analyzer, workers)) as pool:
            batches = _Batches(reader, analyzer.lang, writer, pool, on_progress)
            batches.tag_all()
            if output and not reader.tally.posts:
                _refuse_empty_result(Path(output), reader)
            writer.finish()
    notes = writer.notes()
    if batches.in_other_language:
        notes.append(
            f"Marked as in a language other than the model's ({analyzer.lang}): "
            f"{counted(batches.in_other_language, 'post')}. "
            "For these, finding no emotion does not mean neutral."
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


class _Batches:
    """Only texts go to the workers. The records wait here to be joined with the results."""

    def __init__(
        self,
        reader: PostReader,
        lang: str | None,
        writer: Writer,
        pool: Workers,
        on_progress: Callable[[int], object] | None,
    ) -> None:
        self.in_other_language = 0
        self._reader = reader
        self._lang = lang
        self._writer = writer
        self._pool = pool
        self._on_progress = on_progress
        self._posts: list[Post] = []
        self._waiting: deque[tuple[int, Any]] = deque()

    def tag_all(self) -> None:
        reader, posts = self._reader, self._posts
        reader.on_wait = self._flush
        full_at = BATCH_BYTES
        for post in reader:
            posts.append(post)
            if len(posts) == BATCH_POSTS or reader.tally.bytes_read > full_at:
                self._submit()
                full_at = reader.tally.bytes_read + BATCH_BYTES
        self._flush()

    def _submit(self) -> None:
        posts = self._posts
        self.in_other_language += sum(p.in_other_language(self._lang) for p in posts if p.langs)
        records, render = self._writer.prepare(posts)
        self._waiting.append((len(posts), records))
        job = Job([post.text for post in posts], [post.is_repost for post in posts], render)
        posts.clear()
        self._write(self._pool.submit(job))

    def _flush(self) -> None:
        if self._posts:
            self._submit()
        self._write(self._pool.drain())

    def _write(self, results: list[Any]) -> None:
        for result in results:
            size, records = self._waiting.popleft()
            self._writer.write(records, result)
            if self._on_progress:
                self._on_progress(size)

"""The one reader of posts."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from spacy_emotive.errors import EmotiveError
from spacy_emotive.text.garbled import mended
from spacy_emotive.util.atomic import PathLike

from .formats import Schema, read_records
from .given_labels import with_labels
from .platforms import is_nested
from .post import Post
from .read_options import ReadOptions
from .shapes import PostMaker
from .sources import STDIN, open_sources
from .tally import Tally
from .times import with_times

_POSTS_FOR_ESTIMATE = 50_000


class PostReader:
    """The posts of some files, in order, read as they are asked for. "-" is standard input.

    tally: the account of the latest pass over the files.
    schemas: the columns of each file opened so far; None for JSON, which states none.
    on_broken: is given the message about each broken line at once.
    on_wait: is called while a pipe is slow to send more.
    """

    def __init__(
        self,
        files: Iterable[PathLike] | PathLike,
        options: ReadOptions | None = None,
        *,
        on_broken: Callable[[str], None] | None = None,
    ) -> None:
        paths = [files] if isinstance(files, str | os.PathLike) else files
        self.files = [os.fspath(path) for path in paths]
        self.options = options or ReadOptions()
        self.on_broken = on_broken
        self.on_wait: Callable[[], None] | None = None
        self.tally = Tally()
        self.schemas: dict[str, Schema | None] = {}
        for file in self.files:
            if os.path.isdir(file):
                raise EmotiveError(f"{file} is a folder. Name the files in it.")
            if file != STDIN and not os.path.exists(file):
                raise EmotiveError(f"Cannot read {file}: there is no such file.")

    def __iter__(self) -> Iterator[Post]:
        tally = self.tally = Tally(on_broken=self.on_broken)
        for file in self.files:
            for post in self._read(file, tally):
                tally.posts += 1
                if not post.text:
                    tally.add_textless(post.file, post.line)
                elif (text := mended(post.text)) != post.text:
                    post.text, post.garbled_text = text, post.text
                yield post
        all_empty = all(schema == {} for schema in self.schemas.values())
        if not tally.posts and (tally.broken or (all_empty and STDIN not in self.files)):
            raise EmotiveError("\n".join(["No post could be read.", *tally.messages()]))

    def preview(self, *, all_json: bool = False) -> Iterator[Post]:
        """Look ahead at the first post of each file, pipes aside, and fill in `schemas`.

        A file that cannot be read at all thus fails before hours are spent on the others.
        `all_json` goes on through JSON, up to a post in a platform's nested shape.
        """
        for file in filter(can_reread, self.files):
            with closing(self._read(file, Tally())) as posts:
                for post in posts:
                    yield post
                    if not all_json or is_nested(post) or self.schemas[file] is not None:
                        break

    def estimate_posts(self) -> int | None:
        """How many posts the files hold, judged by the first of them. None if one is a pipe."""
        if not all(map(can_reread, self.files)):
            return None
        sizes = list(map(os.path.getsize, self.files))
        posts = 0
        for number, file in enumerate(self.files):
            for source in open_sources(file):
                records = read_records(source, self.options, Tally())
                options = replace(self.options, **records.settings)
                for post in PostMaker(file, options, Tally()).posts(records):
                    posts += 1
                    if posts == _POSTS_FOR_ESTIMATE:
                        last = records.last_line
                        done = sizes[number] * post.line / last if last else source.file.tell()
                        return round(posts * sum(sizes) / (sum(sizes[:number]) + done))
        return posts

    def _read(self, file: str, tally: Tally) -> Generator[Post, None, None]:
        for source in open_sources(file, self.on_wait):
            records = read_records(source, self.options, tally)
            options = replace(self.options, **records.settings)
            self.schemas[file] = records.schema
            posts = PostMaker(source.name, options, tally).posts(records)
            if options.times:
                posts = with_times(posts, options, tally)
            if options.labels:
                posts = with_labels(posts, options.label_column, tally)
            yield from posts


def can_reread(file: str) -> bool:
    return file != STDIN and os.path.isfile(file) and not file.startswith(("/dev/std", "/dev/fd"))

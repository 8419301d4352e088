"""Files of labelled posts: all that the reader takes, `.spacy` files, and coders' sheets."""

import itertools
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from typing import Any

from spacy_emotive.engine.model import Model
from spacy_emotive.measures.coder_labels import KEY_COLUMN, coder_labels
from spacy_emotive.measures.gold import post_labels
from spacy_emotive.posts import Post, PostReader, Tally, columns, with_labels
from spacy_emotive.posts.writing import unescape
from spacy_emotive.util.wording import counted

from .doc_bins import is_doc_bin, read_doc_bin
from .labelled import Labelled


class DocReader(PostReader):
    """Reads `.spacy` files too. It leaves the labels to `with_any_labels`."""

    def _read(self, file: str, tally: Tally) -> Generator[Post, None, None]:
        if is_doc_bin(file):
            self.schemas[file] = None
            yield from read_doc_bin(file, self.options.label_column)
        else:
            yield from super()._read(file, tally)


def is_of_sheet(post: Post) -> bool:
    return post.get(KEY_COLUMN) is not None


def with_any_labels(
    posts: Sequence[Post], column: str | None, names: Mapping[str, str], tally: Tally
) -> Iterator[Post]:
    """As `with_labels`, but a sheet is read as `emotive validate` reads it."""
    if not (posts and is_of_sheet(posts[0])):
        yield from with_labels(iter(posts), column, tally)
        return
    file, headings = posts[0].file, list(posts[0].fields)
    if not (heading := columns.choose(headings, columns.LABELS, column, role="label", file=file)):
        raise columns.missing(headings, column, role="label", file=file)
    tally.add_columns(file, "labels", heading)
    for post in posts:
        labels = coder_labels(str(post.get(heading) or ""), names)
        post.text, post.labels = unescape(post.text), None if labels is None else sorted(labels)
    if uncoded := sum(post.labels is None for post in posts):
        tally.notes.append(f"{file}: left out {counted(uncoded, 'post')} that nobody coded.")
    yield from (post for post in posts if post.labels is not None)


def read_labelled(reader: DocReader, base: Model, parse_key: Callable[[str], Any]) -> Labelled:
    """The posts that have text and were labelled.

    parse_key: gives the `validation` key in a sheet's cell, or None.
    """
    posts: list[Post] = []
    for _, own in itertools.groupby(reader, key=lambda post: post.file):
        with_text = [post for post in own if post.text.strip()]
        column = reader.options.label_column
        posts += with_any_labels(with_text, column, base.emotion_names, reader.tally)
    labelled = Labelled([post.text for post in posts], [post_labels(post, {}) for post in posts])
    if not any(map(is_of_sheet, posts)):
        return labelled
    # The coding guide asks for all the model's labels, so a sheet speaks of the unused ones too.
    return labelled._replace(
        weights=_design_weights(parse_key(str(post.get(KEY_COLUMN)).strip()) for post in posts),
        looked_for=base.labels if all(map(is_of_sheet, posts)) else (),
    )


def _design_weights(keys: Iterable[Any]) -> list[float]:
    """A sheet holds more than their share of rare emotions, so those rows stand for fewer posts.

    The weights of each sample have a mean of 1, which is the weight of a row without a key.
    """
    strata = [key and (key.all_posts, key.stratum, key.stratum_posts) for key in keys]
    coded = Counter(filter(None, strata))
    rows: Counter[int] = Counter()
    covered: Counter[int] = Counter()
    for (sample, _, size), count in coded.items():
        rows[sample] += count
        covered[sample] += size
    weights = {
        (sample, stratum, size): size / count * rows[sample] / covered[sample]
        for (sample, stratum, size), count in coded.items()
    }
    return [weights.get(stratum, 1.0) for stratum in strata]

"""SentiStrength's files, which rate a text for positive and for negative strength."""

import re
from dataclasses import replace

from spacy_emotive.posts import InputFormat, Post, PostReader, ReadOptions, Tally
from spacy_emotive.posts.reader import can_reread
from spacy_emotive.training.doc_bins import is_doc_bin

# As the published files name them, where they have a header.
STRENGTH_COLUMNS = ("mean pos", "mean neg")

_STRENGTH = r'[ "]*(-?[1-5](?:[.,]\d+)?)[ "]*'
_split_line = re.compile(rf"{_STRENGTH}\t{_STRENGTH}\t(.*)").fullmatch


def options_for(file: str, options: ReadOptions) -> ReadOptions:
    """A file with no header has to be read as lines, whatever its name ends with."""
    if options.input_format or options.text_column or is_doc_bin(file) or not can_reread(file):
        return options
    as_lines = replace(options, input_format=InputFormat.TEXT)
    first = next((post for post in PostReader(file, as_lines) if post.text), None)
    return as_lines if first and is_headerless(first) else options


def is_headerless(first: Post) -> bool:
    return list(first.fields) == ["text"] and bool(_split_line(first.text))


def split_lines(lines: list[Post], tally: Tally) -> list[Post]:
    tally.notes.append(f"{lines[0].file}: read as positive strength, negative strength and text.")
    posts = []
    for line in lines:
        if match := _split_line(line.text):
            *strengths, text = match.groups()
            fields = dict(zip(STRENGTH_COLUMNS, strengths, strict=True), text=text)
            if text:
                posts.append(Post(text, fields, line.file, line.line))
            else:
                tally.add_textless(line.file, line.line)
        elif line.text.strip():
            problem = "it should hold two strengths from 1 to 5 and a text, with tabs between"
            tally.add_broken(line.file, line.line, problem)
    return posts

"""Users' files, in and out.

Every command reads posts the same way, lazily and in order:

    reader = PostReader(["a.csv", "b.jsonl.gz", "-"], ReadOptions(times=True, labels=True))
    for post in reader:
        post.text, post.id, post.is_repost, post.file, post.line
        post.time                      # aware datetime or None; only with times=True
        post.labels                    # list[str] as the user spelt them; only with labels=True,
                                       # which leaves out posts whose label is NA or null
        post.in_other_language("en")   # by the post's own field; post.lang is the code or None
        post.fields                    # the record as read
        post.get("Area"), post.get("user.location")    # a field in any case, or None
    reader.tally.posts, reader.tally.events, reader.tally.broken    # counts
    reader.tally.columns_taken()       # which columns gave the text, times and labels
    reader.tally.messages()            # all that the user should be told, one line each

A fault of a whole file (missing, no text column, no label column, dates that can be read two
ways) raises EmotiveError. A broken line is counted and passed over; a command then shows
both lists and exits with a failure, which `cli.options.finish_reading` does.

Small tables that are not posts, such as terms and seeds, share the decoding and dialects:

    for row in read_table("terms.xlsx", {"term": ["word"], "emotion": []}, {"strength": []}):
        row.line, row.cells["term"], row.cells["strength"]    # stripped; "" where absent

    write_table(path, ["term", "emotion"], rows)    # CSV in which no text runs as a formula
"""

from .given_labels import with_labels
from .post import Post, column_names
from .read_options import InputFormat, ReadOptions
from .reader import PostReader, can_reread
from .small_tables import Row, read_table
from .sources import STDIN
from .tally import BrokenRecord, Tally
from .writing import CsvFormatter, to_json, to_text, write_table

__all__ = [
    "STDIN",
    "BrokenRecord",
    "CsvFormatter",
    "InputFormat",
    "Post",
    "PostReader",
    "ReadOptions",
    "Row",
    "Tally",
    "can_reread",
    "column_names",
    "read_table",
    "to_json",
    "to_text",
    "with_labels",
    "write_table",
]

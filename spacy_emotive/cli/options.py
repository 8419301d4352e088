"""Arguments and options that several commands share, and what they do with them.

def command(files: Files, model: Model = None, text_column: TextColumn = None) -> None:
    analyzer = open_analyzer(model)
    reader = open_posts(files, text_column=text_column)
    ...
    finish_reading(reader)
"""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_emotive import posts
from spacy_emotive.errors import UnreadWarning

if TYPE_CHECKING:
    from spacy_emotive.analyzer import Analyzer
    from spacy_emotive.census import Scope


def _model_option(flag: str, metavar: str | None, help: str, **settings: Any) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel="Model", **settings)


def _input_option(flag: str, metavar: str | None, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel="Input")


def _time_option(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel="Time")


_FILES = typer.Argument(
    metavar="FILE...",
    help="Posts as text, CSV, Excel, JSON, JSON Lines or Parquet. - is standard input.",
)
Files = Annotated[list[Path], _FILES]
FilesOrPipe = Annotated[list[Path] | None, _FILES]
PipelineOutput = Annotated[
    Path, typer.Option("--output", "-o", metavar="DIR", help="The pipeline folder to write.")
]
Workers = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Processes. By default, one a core on large input."),
]
Model = Annotated[
    Path | None, _model_option("--model", "DIR", "A saved pipeline, instead of the bundled one.")
]
Fast = Annotated[
    bool, _model_option("--fast", None, "The fast model: many times as quick, and less accurate.")
]
OwnOnly = Annotated[
    bool | None, _model_option("--own-only", None, "Count only what the writer feels.")
]
Ontology = Annotated[
    Path | None, _model_option("--ontology", "FILE", "Terms to add, change or remove.")
]
HashtagList = Annotated[
    Path | None, _model_option("--hashtag-list", "FILE", "Your own lists of hashtags.")
]
Threshold = Annotated[
    float | None,
    _model_option("--threshold", "SCORE", "The score that an emotion must reach.", min=0, max=1),
]
TextColumn = Annotated[
    str | None, _input_option("--text-column", "NAME", "The column of text, or a path: post.body.")
]
TimeColumn = Annotated[str | None, _input_option("--time-column", "NAME", "The column of times.")]
LabelColumn = Annotated[
    str | None,
    _input_option("--label-column", "NAME", "The column of labels, or 0/1 columns: joy,fear."),
]
DayFirst = Annotated[
    bool | None, _input_option("--day-first/--month-first", None, "How to read 01/02/2024.")
]
AllLanguages = Annotated[
    bool, _input_option("--all-languages", None, "Score posts in other languages too.")
]
Encoding = Annotated[
    str | None,
    _input_option("--encoding", "NAME", "Needed unless it is UTF-8, UTF-16 or Windows-1252."),
]
InputFormat = Annotated[
    posts.InputFormat | None,
    _input_option("--input-format", None, "Overrides the guess from a file's name and start."),
]
Sheet = Annotated[str | None, _input_option("--sheet", "NAME", "The sheet of a workbook.")]
KeepDuplicates = Annotated[
    bool, typer.Option("--keep-duplicates", help="Count every repost and copy.")
]
Timezone = Annotated[
    str,
    _time_option(
        "--timezone", "ZONE", "Such as Europe/London. Also that of times that state none."
    ),
]
Since = Annotated[
    str | None, _time_option("--since", "TIME", "Only posts from this time on: '2024-03-31 18:30'.")
]
Until = Annotated[str | None, _time_option("--until", "TIME", "Only posts before this time.")]


def open_analyzer(model: Path | None, **settings: Any) -> "Analyzer":
    """The saved model, or the bundled one. A setting that is None keeps the model's own."""
    from spacy_emotive.analyzer import Analyzer

    given = {name: value for name, value in settings.items() if value is not None}
    with warnings.catch_warnings():
        warnings.simplefilter("always", UnreadWarning)
        warnings.showwarning = lambda message, *_: tell(str(message))
        return Analyzer(**given) if model is None else Analyzer.from_disk(model, **given)


def open_posts(files: list[Path], **settings: Any) -> posts.PostReader:
    """A reader with these `ReadOptions`, which tells the user of each broken line at once."""
    return posts.PostReader(files, posts.ReadOptions(**settings), on_broken=_tell_above_bars)


def open_timed_posts(
    files: list[Path],
    timezone: str,
    period: tuple[str | None, str | None],
    *,
    keep_duplicates: bool,
    all_languages: bool,
    **settings: Any,
) -> tuple[posts.PostReader, "Scope"]:
    """A reader of posts with their times, and which of them count. `period` is since and until."""
    from spacy_emotive.census import Scope, parse_moment, parse_timezone

    zone = parse_timezone(timezone)
    scope = Scope(
        since=parse_moment(period[0], zone, "--since"),
        until=parse_moment(period[1], zone, "--until"),
        keep_duplicates=keep_duplicates,
        all_languages=all_languages,
    )
    return open_posts(files, times=True, timezone=zone, **settings), scope


def finish_reading(*readers: posts.PostReader) -> None:
    """Say what was taken and passed over, and fail if a line was broken. Call this last."""
    for reader in readers:
        for message in [*reader.tally.columns_taken(), *reader.tally.messages()]:
            tell(message)
    if any(reader.tally.broken for reader in readers):
        raise typer.Exit(1)


def tell(message: str) -> None:
    typer.echo(message, err=True)


def progress_bar(items: Any = None, *, wanted: bool = True, **settings: Any) -> Any:
    """A tqdm bar that shows only on a terminal, and leaves nothing behind."""
    from tqdm import tqdm

    return tqdm(items, leave=False, disable=not (wanted and sys.stderr.isatty()), **settings)


@contextmanager
def posts_progress() -> Iterator[Callable[[int, int], None]]:
    """A bar, and what moves it: a function of the posts just done, and of their number in all."""
    with progress_bar(unit=" posts") as bar:

        def advance(posts: int, total: int) -> None:
            bar.total = total
            bar.update(posts)

        yield advance


def _tell_above_bars(message: str) -> None:
    from tqdm import tqdm

    tqdm.write(message, file=sys.stderr)

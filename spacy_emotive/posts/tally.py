"""An account of all that was read, so that nothing is passed over in silence."""

from collections.abc import Callable
from dataclasses import dataclass, field

from spacy_emotive.util.wording import counted

from .columns import listed

MAX_LISTED = 20

# The largest record that is read. An API page of 500 tweets is about a third of the size.
MAX_RECORD_CHARS = 10_000_000
MAX_NESTING = 100

TOO_LARGE = f"the record is over the limit of {MAX_RECORD_CHARS:,} characters"
TOO_DEEP = f"the record is nested deeper than the limit of {MAX_NESTING} levels"


class BrokenRecord(Exception):
    """One record cannot be read, though the rest of its file can. The message says why."""


@dataclass
class Tally:
    """Counts of posts, of events that are not posts, and of broken lines.

    columns: by file, the columns that were taken for "the text", "times" and "labels".
    `on_broken` is told of each broken line at once. Without it, `messages` lists the first few.
    """

    posts: int = 0
    events: int = 0
    broken: int = 0
    textless: int = 0
    first_textless: str = ""
    unlabelled: int = 0
    bytes_read: int = 0
    on_broken: Callable[[str], None] | None = None
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    columns: dict[str, dict[str, dict[str, None]]] = field(default_factory=dict)

    def add_columns(self, file: str, role: str, *names: str | None) -> None:
        if found := dict.fromkeys(filter(None, names)):
            self.columns.setdefault(file, {}).setdefault(role, {}).update(found)

    def add_broken(self, file: str, line: int, reason: object) -> None:
        self.broken += 1
        message = f"{file}, line {line}: {reason}."
        if self.on_broken:
            self.on_broken(message)
        elif len(self.problems) < MAX_LISTED:
            self.problems.append(message)

    def add_textless(self, file: str, line: int) -> None:
        self.textless += 1
        self.first_textless = self.first_textless or f"{file}, line {line}"

    def messages(self) -> list[str]:
        messages = [*self.notes, *self.problems]
        if self.textless:
            records = counted(self.textless, "record")
            messages.append(f"Found no text in {records}, first at {self.first_textless}.")
        if self.events:
            messages.append(f"Passed over {counted(self.events, 'event')} other than posts.")
        if self.unlabelled:
            posts = counted(self.unlabelled, "post")
            messages.append(f"Left out {posts} whose label is missing, as NA or null.")
        if self.broken:
            messages.append(f"Left out {counted(self.broken, 'broken line')}.")
        return messages

    def columns_taken(self) -> list[str]:
        """A line for each choice of columns, however many files share it."""
        files_by_choice: dict[str, list[str]] = {}
        for file, roles in self.columns.items():
            taken = (role for role in ("the text", "times", "labels") if role in roles)
            choice = "; ".join(f"{role} from {listed(roles[role])}" for role in taken)
            files_by_choice.setdefault(choice, []).append(file)
        return [
            f"{first}{f' and {len(others):,} more' if others else ''}: took {choice}."
            for choice, (first, *others) in files_by_choice.items()
        ]

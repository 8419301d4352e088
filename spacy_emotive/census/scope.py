"""What a user can say about which posts count, and why a post may not."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from enum import StrEnum
from zoneinfo import ZoneInfo, available_timezones

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.wording import suggestion


class LeftOut(StrEnum):
    NO_TEXT = "with no text"
    OTHER_LANGUAGE = "in another language"
    NO_TIME = "with no time to compare with the period"
    OUTSIDE_PERIOD = "outside the period"
    COPY = "repeating an earlier post"


@dataclass(frozen=True, kw_only=True)
class Scope:
    """Which posts count.

    since, until: aware times. Posts count from the first, and up to but not at the second.
    keep_duplicates: count every repost and copy.
    all_languages: count the posts that are clearly in another language, too.
    """

    since: datetime | None = None
    until: datetime | None = None
    keep_duplicates: bool = False
    all_languages: bool = False

    def __post_init__(self) -> None:
        if self.since and self.until and self.since >= self.until:
            raise EmotiveError(
                "--since must be before --until. A date alone means the start of that day."
            )

    @property
    def period(self) -> tuple[float, float]:
        """`since` and `until` in Unix seconds."""
        return (
            self.since.timestamp() if self.since else float("-inf"),
            self.until.timestamp() if self.until else float("inf"),
        )


def parse_timezone(name: str) -> tzinfo:
    if name.upper() == "UTC":
        return UTC
    zones = {zone.lower(): zone for zone in sorted(available_timezones())}
    if zone := zones.get(name.lower().replace(" ", "_")):
        return ZoneInfo(zone)
    raise EmotiveError(
        f"--timezone {name!r} is not a time zone{suggestion(name, zones.values())}. "
        "Use a name such as America/New_York or Europe/London."
    )


def parse_moment(text: str | None, zone: tzinfo, option: str) -> datetime | None:
    """Only ISO 8601 is taken, so that no day is mistaken for a month."""
    if text is None:
        return None
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise EmotiveError(
            f"{option} {text!r} is not a time such as 2024-03-31 or '2024-03-31 18:30'."
        ) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)

"""Tells the user how long a long run will take."""

from time import monotonic
from typing import Any

from spacy_emotive.posts import PostReader

from .options import tell

# A shorter run is not worth the look ahead, and its speed is mostly that of starting up.
_SECONDS_BEFORE_ESTIMATE = 10
_LONG_SECONDS = 60
# A live pipe that is slower than this is what takes the time, and not the model.
_POSTS_IN_A_LONG_WAIT = 3000


class TimeLeft:
    """Is called with the size of each finished batch. Gives the bar its end, and speaks once."""

    def __init__(self, reader: PostReader, bar: Any, *, could_be_fast: bool) -> None:
        self._reader = reader
        self._bar = bar
        self._hint = ["--fast is many times as quick, and less accurate."] if could_be_fast else []
        self._started = monotonic()
        self._done = 0
        self._total: int | None = None
        self._has_estimated = self._has_told = False

    def __call__(self, posts: int) -> None:
        self._done += posts
        self._bar.update(posts)
        seconds = monotonic() - self._started
        if self._has_told or seconds < _SECONDS_BEFORE_ESTIMATE:
            return
        if not self._has_estimated:
            self._has_estimated = True
            self._bar.total = self._total = self._reader.estimate_posts()
        if self._total is None:
            is_long = seconds > _LONG_SECONDS and self._done > _POSTS_IN_A_LONG_WAIT
            parts = self._hint
        else:
            left = seconds * (self._total - self._done) / self._done
            is_long = left > 0 and seconds + left > _LONG_SECONDS
            parts = [f"About {_duration(left)} left, at the speed so far.", *self._hint]
        if is_long and parts:
            self._has_told = True
            self._bar.clear()
            tell(" ".join(parts))


def _duration(seconds: float) -> str:
    if seconds < 90:
        return "a minute"
    return f"{seconds / 60:.0f} minutes" if seconds < 7200 else f"{seconds / 3600:,.0f} hours"

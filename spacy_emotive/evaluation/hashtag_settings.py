"""How hashtag lists are evaluated."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

# Every command imports this module, and `examples` brings in the engine.
if TYPE_CHECKING:
    from .examples import Example

# The paper tuned on 1,000 of its 5,500 tweets.
TUNE_SHARE = 0.18


@dataclass(frozen=True)
class HashtagSettings:
    """Where the seeds are, and which posts pick the sizes of the lists.

    seed_file: the seeds that the lists grew from, if not the bundled ones.
    tuning_examples: the posts that pick the size of each list.
    tune_share: without those, the share of posts that is set aside for it. 0 keeps the lists whole.
    """

    seed_file: Path | None = None
    tuning_examples: Sequence["Example"] | None = None
    tune_share: float = TUNE_SHARE

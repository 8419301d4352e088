"""Which posts are learned from."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from spacy_emotive.posts import Post
from spacy_emotive.text.language import in_other_language
from spacy_emotive.text.tokenizer import HASHTAG, URL

from .presets import Settings

_is_retweet = re.compile(r"\W*rt\b", re.IGNORECASE).match
_may_hold_link = re.compile(r"\.\w\w|://").search
_holds_link = re.compile(rf"(?<!\w)(?:{URL})").search
# The "#39" of the HTML entity "&#39;" is no hashtag.
_HASHTAG = re.compile(rf"(?!(?<=&)#(?:\d+|[xX][0-9A-Fa-f]+);){HASHTAG}")
find_hashtags = _HASHTAG.findall


def without_hashtags(text: str) -> str:
    return " ".join(_HASHTAG.sub(" ", text).split())


class PostFilter:
    """Passes the posts that have a hashtag, and meanwhile draws a random sample of all posts.

    left_out: the number of posts dropped, by reason.
    promoted: how often each hashtag came with a link or in a crowd of hashtags.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._random = random.Random(settings.random_seed)
        self._sample: list[tuple[str, bool]] = []
        self._offered = 0
        self.left_out: Counter[str] = Counter()
        self.promoted: Counter[str] = Counter()

    def with_hashtags(self, posts: Iterable[Post]) -> Iterator[str]:
        for post in posts:
            text = post.text
            hashtags = find_hashtags(text.lower()) if "#" in text or "＃" in text else []
            if reason := self._fault(post, hashtags):
                self.left_out[reason] += 1
                continue
            self._offer(text, bool(post.langs))
            if hashtags:
                yield text
            else:
                self.left_out["without a hashtag"] += 1

    def random_sample(self) -> Iterator[str]:
        """Call this once `with_hashtags` has run out."""
        self._random.shuffle(self._sample)
        texts = (text for text, known in self._sample if known or not self._is_foreign(text))
        return islice(texts, self._settings.random_posts)

    def _fault(self, post: Post, hashtags: list[str]) -> str | None:
        if post.is_repost or _is_retweet(post.text) or "#rt" in hashtags:
            return "reposted"
        if _may_hold_link(post.text) and _holds_link(post.text):
            self.promoted.update(hashtags)
            return "with a link"
        if (most := self._settings.max_hashtags) and len(hashtags) > most:
            self.promoted.update(hashtags)
            return f"with over {most} hashtags"
        if (hashtags or post.langs) and self._is_foreign(post.text, post.langs):
            return "in another language"
        return None

    def _is_foreign(self, text: str, stated: tuple[str, ...] = ()) -> bool:
        return in_other_language([text], self._settings.lang, [stated])[0]

    def _offer(self, text: str, language_known: bool) -> None:
        # Only the drawn posts have their language identified, so twice as many are drawn.
        size = 2 * self._settings.random_posts
        self._offered += 1
        if self._offered <= size:
            self._sample.append((text, language_known))
        elif (slot := int(self._random.random() * self._offered)) < size:
            self._sample[slot] = (text, language_known)

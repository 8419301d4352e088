"""What the build learns from, and the folder that keeps its results."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from spacy_emotive.engine.model import HASHTAGS, ONTOLOGY, Model
from spacy_emotive.errors import EmotiveError
from spacy_emotive.posts import PostReader
from spacy_emotive.training.reading import Vocabulary
from spacy_emotive.util.atomic import replacing_file

from . import sources
from .visible_words import choose_words

log = logging.getLogger(__name__)

MIN_LABELLED_POSTS = 1000
HELD_BACK = ("held_out.tsv", "tuning.tsv")
# How many texts of each genre are answered for the students.
UNLABELLED = {"tweet": 100_000, "first_person": 18_000, "recent_post": 14_000, "other": 6_000}


@dataclass
class Materials:
    """posts: files of unlabelled posts, among which are those that assets/model labels."""

    posts: list[Path]
    goemotions: Path
    xed: Path
    folder: Path

    @cached_property
    def rules(self) -> Model:
        return Model.bundled([ONTOLOGY, HASHTAGS])

    @cached_property
    def by_genre(self) -> dict[str, list[str]]:
        """The distinct texts of each `genre`. A post that states none is a tweet."""
        found: dict[str, dict[str, None]] = {"subtitle": {}}
        for post in PostReader(self.posts):
            # The labels' offsets are in the text as the file has it.
            found.setdefault(post.get("genre") or "tweet", {})[post.get("text")] = None
        found["subtitle"] = dict.fromkeys(sources.read_subtitles(self.xed))
        excluded = sources.read_word_list("excluded_posts.txt")
        return {
            genre: [text for text in texts if sources.post_hash(text) not in excluded]
            for genre, texts in found.items()
        }

    @cached_property
    def texts(self) -> dict[str, str]:
        """Every text, by its hash."""
        return sources.by_hash(chain.from_iterable(self.by_genre.values()))

    @cached_property
    def comments(self) -> list[sources.Labelled]:
        return sources.read_goemotions(self.goemotions, self.rules.emotion_names)

    @cached_property
    def written(self) -> list[sources.Labelled]:
        return sources.read_written()

    @cached_property
    def early_tweets(self) -> list[sources.Labelled]:
        tweets = sources.read_labels("early_labels.tsv", self.texts, sources.EARLY)
        if len(tweets) < MIN_LABELLED_POSTS:
            raise EmotiveError(
                f"Only {len(tweets):,} of these posts have model labels, and "
                f"{MIN_LABELLED_POSTS:,} are needed. docs/model-card.md names their collections."
            )
        return tweets

    @cached_property
    def word_counts(self) -> dict[str, int]:
        def count() -> bytes:
            vocabulary = Vocabulary(self.rules)
            reading = vocabulary.read([*self.texts.values(), *(c.text for c in self.comments)])
            return json.dumps(choose_words(reading, vocabulary.words, self.rules.lexicon)).encode()

        return json.loads(self._kept("words.json", count))

    @cached_property
    def labelled(self) -> list[sources.Labelled]:
        return sources.read_labelled_posts(self.texts) + self.written + self.comments

    @cached_property
    def unlabelled(self) -> list[str]:
        """Texts of every genre."""
        held_back = (x for name in HELD_BACK for x in sources.read_labels(name, self.texts))
        taken = {x.text for x in (*self.labelled, *held_back)}
        found: list[str] = []
        for genre, texts in self.by_genre.items():
            others = (text for text in texts if text not in taken)
            found += islice(others, UNLABELLED.get(genre, UNLABELLED["other"]))
        return found

    def _kept(self, name: str, make: Callable[[], bytes]) -> bytes:
        path = self.folder / name
        if not path.exists():
            log.info(f"Making {name}")
            with replacing_file(path) as draft:
                draft.write_bytes(make())
        return path.read_bytes()

"""How well hashtag lists label tweets by look-up alone.

    python benchmarks/hashtag_lists.py TRAIN DEV [--lists FILE...] [--corpus POSTS...]

TRAIN and DEV are the E-c files of SemEval-2018 Task 1. The scores are micro averages over the
paper's five emotions, on the tweets that have a hashtag. Settings are chosen on the even records of
TRAIN, and all the others are held out. With --corpus, counts the tweets that are in it.
"""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path

from spacy_emotive import Analyzer
from spacy_emotive.data import HASHTAG_SEEDS
from spacy_emotive.measures.counts import score_labels
from spacy_emotive.measures.gold import post_labels
from spacy_emotive.posts import Post, PostReader, ReadOptions
from spacy_emotive.text.tokenizer import HASHTAG

EMOTIONS = ("affection", "anger", "fear", "happiness", "sadness")


def measure(analyzer: Analyzer, posts: list[Post]) -> str:
    gold = [post_labels(post, analyzer.model.emotion_names) for post in posts]
    found = []
    for post in posts:
        cues = (cue for tag in re.findall(HASHTAG, post.text) for cue in analyzer(tag).cues)
        found.append({cue.emotion for cue in cues if not cue.negated})
    counts = score_labels(gold, found, EMOTIONS).micro
    return f"{counts.precision:.3f} | {counts.recall:.3f} | {counts.f:.3f}"


def with_hashtags(posts: Iterable[Post]) -> list[Post]:
    return [post for post in posts if re.search(HASHTAG, post.text)]


def letters(text: str) -> str:
    """Collections differ in case, spacing, mentions and links."""
    return re.sub(r"@\w+|http\S+|&\w+;|[^a-z]+?", "", text.lower())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("train", type=Path)
    parser.add_argument("dev", type=Path)
    parser.add_argument("--lists", nargs="+", type=Path, default=[])
    parser.add_argument("--corpus", nargs="+", type=Path)
    args = parser.parse_args()
    train, dev = (list(PostReader(x, ReadOptions(labels=True))) for x in (args.train, args.dev))
    held_out, everything = with_hashtags(train[1::2] + dev), with_hashtags(train + dev)
    analyzers = {
        **{
            x.name: Analyzer(detectors=["hashtags"], hashtag_list=x)
            for x in [HASHTAG_SEEDS, *args.lists]
        },
        "bundled lists": Analyzer(detectors=["hashtags"]),
        "ontology": Analyzer(detectors=["ontology"]),
        "ontology and bundled lists": Analyzer(detectors=["ontology", "hashtags"]),
    }
    print(f"| | P | R | F, {len(held_out):,} held out | P | R | F, all {len(everything):,} |")
    for name, analyzer in analyzers.items():
        print(f"| {name} | {measure(analyzer, held_out)} | {measure(analyzer, everything)} |")
    if args.corpus:
        tweets = {letters(post.text) for post in everything}
        posts = (post for post in PostReader(args.corpus) if "#" in post.text)
        print(
            f"{len(tweets.intersection(letters(post.text) for post in posts))} are in the corpus."
        )


if __name__ == "__main__":
    main()

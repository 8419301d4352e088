"""How many of the listed hashtags that have no cue are right, when judged blind from their posts.

    python benchmarks/hashtag_sample.py --posts POSTS... [--lists FILE] [--seed 0] > sample.txt
    python benchmarks/hashtag_sample.py --judged judged.txt [--lists FILE] [--seed 0]

The first prints a random 100 with some posts of each, and without the listed emotion. The judge
writes a line for each: the hashtag, and the one or two emotions that it expresses in most of those
posts, or `none` for a topic, a name, abuse or a mixed use. The second counts the lines that agree.
"""

import argparse
import random
import sys
from collections import defaultdict
from pathlib import Path

from spacy_emotive import Analyzer, data
from spacy_emotive.bootstrap.filters import find_hashtags
from spacy_emotive.hashtags.lists import read_lists
from spacy_emotive.posts import PostReader

SAMPLE_SIZE, POSTS_SHOWN = 100, 5


def show(sample: list[str], files: list[Path], rng: random.Random) -> None:
    wanted, texts = set(sample), defaultdict(list)
    for post in PostReader(files):
        if "#" in post.text:
            for hashtag in wanted.intersection(find_hashtags(post.text.lower())):
                texts[hashtag].append(" ".join(post.text.split()))
    for hashtag in sample:
        rng.shuffle(texts[hashtag])
        print(hashtag, *texts[hashtag][:POSTS_SHOWN], sep="\n    ")


def count(listed: dict[str, str], file: Path) -> None:
    lines = (line.split() for line in file.read_text(encoding="utf-8").splitlines())
    judged = {words[0]: words[1:] for words in lines if words}
    if missing := [hashtag for hashtag in listed if hashtag not in judged]:
        sys.exit(f"{file} has no line for {' '.join(missing)}")
    wrong = [f"{tag} ({emotion})" for tag, emotion in listed.items() if emotion not in judged[tag]]
    print(f"{len(listed) - len(wrong)} of {len(listed)} are right. Wrong: {', '.join(wrong)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    step = parser.add_mutually_exclusive_group(required=True)
    step.add_argument("--posts", nargs="+", type=Path)
    step.add_argument("--judged", type=Path)
    parser.add_argument("--lists", type=Path, default=data.HASHTAG_LISTS)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    ontology = Analyzer(detectors=["ontology"])
    lists = read_lists(args.lists, ontology.model.emotion_names)
    learned = sorted(hashtag for hashtag, item in lists.items() if item.round)
    without_cue = [analysis.text for analysis in ontology.pipe(learned) if not analysis.cues]
    print(f"Of {len(learned):,} learned hashtags, {len(without_cue):,} have no cue.")
    rng = random.Random(args.seed)
    sample = rng.sample(without_cue, min(SAMPLE_SIZE, len(without_cue)))
    if args.judged:
        count({hashtag: lists[hashtag].emotion for hashtag in sample}, args.judged)
    else:
        show(sample, args.posts, rng)


if __name__ == "__main__":
    main()

"""Tells someone who has run `bootstrap` on the sample how to run it on their own posts."""

from pathlib import Path

import typer

SAMPLE = Path("assets/sample_posts.csv")


def main(corpus: Path) -> None:
    if corpus == SAMPLE:
        print("For your own posts: spacy project run bootstrap . --vars.corpus path/to/posts.csv")


if __name__ == "__main__":
    typer.run(main)

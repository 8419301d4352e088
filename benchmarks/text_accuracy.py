"""Accuracy of the hashtag splitter, the part-of-speech tagger and the tokenizer.

python -m benchmarks.text_accuracy --hashtags SPLITS.tsv --tagged DAILY547.conll --tokens DEV.conllu
"""

from collections.abc import Callable, Iterable
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Annotated

import spacy
import typer

from scripts.builder import run_builder
from scripts.tagged_tweets import read_tagged
from spacy_emotive.measures.counts import Counts
from spacy_emotive.text.hashtag_splitter import HashtagSplitter, without_apostrophes
from spacy_emotive.text.pos.tagger import load_tagger
from spacy_emotive.text.tokenizer import Tokenizer


def report_hashtags(path: Path) -> None:
    """Only the odd records count, because the splitter's settings were chosen on the even ones."""
    lines = path.read_text(encoding="utf-8-sig").rstrip("\n").split("\n")[1::2]
    splitter = HashtagSplitter()
    exact = same_cuts = 0
    for line in lines:
        _, hashtag, *splits = line.split("\t")
        words = splitter.split(hashtag)
        exact += words in [split.lower().split() for split in splits]
        bare = [without_apostrophes(split).replace("_", " ") for split in splits]
        same_cuts += words in [split.lower().split() for split in bare]
    print(f"Hashtag splits ({len(lines):,} hashtags, case ignored)")
    print(f"  exact                                {exact / len(lines):.3f}")
    print(f"  apostrophes and underscores ignored  {same_cuts / len(lines):.3f}")


def report_tagger(path: Path) -> None:
    sentences = read_tagged(path)
    found = load_tagger().tag([[word for word, _ in sentence] for sentence in sentences])
    right = [tag == gold for tag, (_, gold) in zip(chain(*found), chain(*sentences), strict=True)]
    print(f"Parts of speech ({len(right):,} tokens)")
    print(f"  accuracy  {sum(right) / len(right):.3f}")


def report_tokens(path: Path) -> None:
    sentences = read_conllu(path)
    stock = spacy.blank("en").tokenizer
    print(f"Token F1 ({len(sentences):,} texts)")
    print(f"  spacy-emotive  {token_f1(sentences, Tokenizer().words):.3f}")
    print(f"  spaCy's stock  {token_f1(sentences, lambda text: map(str, stock(text))):.3f}")


def read_conllu(path: Path) -> list[tuple[str, list[str]]]:
    """Each sentence's text and its words."""
    sentences: list[tuple[str, list[str]]] = []
    for line in path.read_text(encoding="utf-8-sig").split("\n"):
        cells = line.split("\t")
        if line.startswith("# text = "):
            sentences.append((line.removeprefix("# text = "), []))
        elif cells[0].isdigit():
            sentences[-1][1].append(cells[1])
    return sentences


def token_f1(
    sentences: list[tuple[str, list[str]]], tokenize: Callable[[str], Iterable[str]]
) -> float:
    counts = Counts()
    for text, words in sentences:
        gold, found = token_spans(words), token_spans(tokenize(text))
        right = len(gold & found)
        counts += Counts(len(found), right, len(gold), right)
    return counts.f


def token_spans(tokens: Iterable[str]) -> set[tuple[int, int]]:
    """The tokens' offsets in their text with its white space taken out."""
    lengths = (len("".join(token.split())) for token in tokens)
    return set(pairwise(accumulate(filter(None, lengths), initial=0)))


def _file_option(help: str) -> object:
    return typer.Option(exists=True, dir_okay=False, help=help)


def main(
    hashtags: Annotated[Path | None, _file_option("Tweet, hashtag and accepted splits.")] = None,
    tagged: Annotated[Path | None, _file_option("Words with ARK tags.")] = None,
    tokens: Annotated[Path | None, _file_option("CoNLL-U with gold tokens.")] = None,
) -> None:
    """Measure each part for which a file is given."""
    if not (hashtags or tagged or tokens):
        raise typer.BadParameter("Give --hashtags, --tagged or --tokens.")
    if hashtags:
        report_hashtags(hashtags)
    if tagged:
        report_tagger(tagged)
    if tokens:
        report_tokens(tokens)


if __name__ == "__main__":
    run_builder(main)

"""Trains the part-of-speech tagger on tagged tweets, with the help of untagged ones."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import spacy
import typer

from spacy_emotive.posts import PostReader
from spacy_emotive.text.pos.tagger import Tagger
from spacy_emotive.text.pos.tagger_weights import TaggerWeights
from spacy_emotive.text.tokenizer import Tokenizer
from spacy_emotive.util.atomic import refuse_to_replace_input, replacing_file

from .builder import Output, PostFiles, run_builder
from .tagged_tweets import Tagged, read_tagged, retokenize
from .tagger_network import fit_network
from .word_vectors import learn_word_vectors

TEACHERS = 5
TAUGHT_POSTS = 120_000
# How many disguised copies an adjective gets, by the tag before it.
COPIES_AFTER = {"R": 4, "V": 1}
STAND_INS = 2000
_INFLECTIONS = ("s", "ed", "ing", "in")


def train_tagger(tagged: list[Tagged], texts: Iterable[str]) -> TaggerWeights:
    """Learn word vectors from `texts`, and then a network.

    Several networks are first trained on the tagged tweets alone. They tag some of the texts by
    majority, and the final network learns from both.
    """
    sentences = _tokenize_both_ways(texts)
    untagged = list(islice(sentences, TAUGHT_POSTS))
    keys, vectors = learn_word_vectors(chain(untagged, sentences))
    versions = [tagged, retokenize(tagged, Tokenizer().words), _as_spacy_cuts(tagged)]
    teachers = [Tagger(fit_network(versions, keys, vectors, seed=seed)) for seed in range(TEACHERS)]
    taught = _tag_by_majority(teachers, untagged)
    return fit_network(versions, keys, vectors, extra=taught + _disguise_adjectives(taught))


def _tokenize_both_ways(texts: Iterable[str]) -> Iterator[list[str]]:
    """Every other text keeps its contractions whole, as the tagged tweets do."""
    tokenizer = Tokenizer()
    for number, text in enumerate(texts):
        if number % 2:
            yield tokenizer.words(text)
        else:
            yield [piece for chunk in text.split() for piece in tokenizer.pieces(chunk)]


def _as_spacy_cuts(tagged: list[Tagged]) -> list[Tagged]:
    tokenizer = spacy.blank("en").tokenizer
    return retokenize(tagged, lambda word: [token.text for token in tokenizer(word)])


def _tag_by_majority(taggers: list[Tagger], sentences: list[list[str]]) -> list[Tagged]:
    opinions = [tagger.tag(sentences) for tagger in taggers]
    return [
        [(word, max(votes, key=votes.count)) for word, *votes in zip(*columns, strict=True)]
        for columns in zip(sentences, *opinions, strict=True)
    ]


def _disguise_adjectives(sentences: list[Tagged]) -> list[Tagged]:
    """Copies in which a plain noun or verb stands for an adjective after a verb or an adverb.

    Such uses ("so cross", "too chicken") are too rare to learn word by word, and many are emotions.
    This teaches that a clear context outweighs what a word usually is.
    """
    plain = Counter(
        word
        for word, tag in chain.from_iterable(sentences)
        if tag in "NV" and word.isalpha() and word.islower() and not word.endswith(_INFLECTIONS)
    )
    stand_ins = [word for word, _ in plain.most_common(STAND_INS)]
    draws = random.Random(0)
    return [
        [*sentence[:index], (word, "A"), *sentence[index + 1 :]]
        for sentence in sentences
        for index in range(1, len(sentence))
        if sentence[index][1] == "A" and stand_ins
        for word in draws.choices(stand_ins, k=COPIES_AFTER.get(sentence[index - 1][1], 0))
    ]


def main(
    tagged: Annotated[Path, typer.Argument(help="Tweets with ARK tags, such as oct27.conll.")],
    posts: PostFiles,
    output: Output,
) -> None:
    """Train the part-of-speech tagger."""
    refuse_to_replace_input(output, [tagged, *posts])
    reader = PostReader(posts, on_broken=partial(typer.echo, err=True))
    weights = train_tagger(read_tagged(tagged), (post.text for post in reader))
    with replacing_file(output) as draft:
        draft.write_bytes(weights.to_bytes())
    typer.echo(f"Trained with vectors from {reader.tally.posts:,} posts, and saved to {output}")


if __name__ == "__main__":
    run_builder(main)

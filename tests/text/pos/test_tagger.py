import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from scripts import train_tagger as training
from scripts.tagged_tweets import read_tagged, retokenize
from spacy_emotive.errors import EmotiveError
from spacy_emotive.text.pos import tagger as tagging
from spacy_emotive.text.pos import tagger_weights
from spacy_emotive.text.pos.tagger import Tagger, load_tagger
from spacy_emotive.text.pos.tagger_weights import TaggerWeights
from spacy_emotive.text.tokenizer import Tokenizer

SAMPLE = "I you the a cross road happy is was run so ! . lol @ann #sad 😭 n't 12 \ud83d"


def random_sentences(seed, count):
    draws = random.Random(seed)
    return [draws.choices(SAMPLE.split(), k=draws.randrange(12)) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("I do n't like the rain", "O V R V D N"),
        ("I don't like the rain", "O V V D N"),
        ("I ’m so tired", "O V R A"),
        ("I'm so tired", "L R A"),
        ("RT @ann : London is lovely :) https://example.com/a", "~ @ ~ ^ V A E U"),
        ("lol that was funny 😂", "! O V A E"),
    ],
)
def test_tags(text, tags):
    assert load_tagger().tag([text.split()]) == [tags.split()]


@pytest.mark.parametrize(
    ("text", "word", "tag"),
    [
        ("mum is really cross with me", "cross", "A"),
        ("cross the road", "cross", "V"),
        ("too chicken to jump", "chicken", "A"),
        ("fried chicken for tea", "chicken", "N"),
    ],
)
def test_context_settles_an_ambiguous_word(text, word, tag):
    words = text.split()
    assert load_tagger().tag_at(words, words.index(word)) == tag


def test_tag_at_agrees_with_a_batch():
    tagger = load_tagger()
    sentences = random_sentences(0, 400)
    singly = [[tagger.tag_at(words, index) for index in range(len(words))] for words in sentences]
    assert tagger.tag(sentences) == singly


def test_empty_and_huge_input():
    tagger = load_tagger()
    assert tagger.tag([]) == []
    assert tagger.tag([[], []]) == [[], []]
    assert [len(tags) for tags in tagger.tag([["x" * 100_000], ["so"] * 5000])] == [1, 5000]


def test_threads_agree_while_the_cache_overflows(monkeypatch):
    batches = [random_sentences(seed, 2) for seed in range(300)]
    expected = [load_tagger().tag(batch) for batch in batches]
    monkeypatch.setattr(tagging, "MAX_CACHED_WORDS", 10)
    tagger = Tagger(load_tagger().weights)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(tagger.tag, batches)) == expected
    assert len(tagger._cache) <= 10


def test_round_trips():
    tagger = load_tagger()
    sentences = random_sentences(1, 20)
    restored = Tagger(TaggerWeights.from_bytes(tagger.weights.to_bytes()))
    assert restored.tag(sentences) == tagger.tag(sentences)
    assert pickle.loads(pickle.dumps(tagger)).tag(sentences) == tagger.tag(sentences)


def test_damaged_or_newer_weights_are_refused(monkeypatch):
    data = load_tagger().weights.to_bytes()
    for damaged in (b"", b"not weights", data[:1000]):
        with pytest.raises(EmotiveError, match="damaged"):
            TaggerWeights.from_bytes(damaged)
    monkeypatch.setattr(tagger_weights, "FORMAT_VERSION", 0)
    with pytest.raises(EmotiveError, match="format version 1"):
        TaggerWeights.from_bytes(data)


def test_retokenize_shares_out_tags():
    sentence = [("I", "O"), ("I'm", "L"), ("can't", "V"), ("Ann's", "Z"), ("ice-cream", "N")]
    [cut] = retokenize([sentence], Tokenizer().words)
    assert " ".join(f"{word}/{tag}" for word, tag in cut) == (
        "I/O I/O 'm/V ca/V n't/R Ann/^ 's/G ice/N -/, cream/N"
    )


def test_a_broken_line_of_training_data_is_named(tmp_path):
    path = tmp_path / "tagged.conll"
    path.write_text("I\tO\n\nrun\n", encoding="utf-8")
    with pytest.raises(EmotiveError, match="line 3"):
        read_tagged(path)


def test_training_learns_words_that_only_the_untagged_posts_hold(monkeypatch):
    monkeypatch.setattr(training, "TEACHERS", 1)
    draws = random.Random(0)
    words = sorted({"".join(draws.sample("bcdfghjklmnp", 5)) for _ in range(80)})
    draws.shuffle(words)
    nouns, verbs = words[::2], words[1::2]
    texts = [f"the {draws.choice(nouns)} will {draws.choice(verbs)}" for _ in range(800)]
    tagged = [[(noun, "N")] for noun in nouns[5:]] + [[(verb, "V")] for verb in verbs[5:]]
    monkeypatch.setattr(training, "TAUGHT_POSTS", 10)
    tagger = Tagger(training.train_tagger(tagged, texts))
    assert tagger.tag([[word] for word in nouns[:5] + verbs[:5]]) == [["N"]] * 5 + [["V"]] * 5

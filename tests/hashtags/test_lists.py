import random

from spacy_emotive import Analyzer, data
from spacy_emotive.bootstrap.exclusions import read_exclusions
from spacy_emotive.data import HASHTAG_EXCLUSIONS, HASHTAG_SEEDS
from spacy_emotive.engine.model import Model
from spacy_emotive.hashtags.lists import Listed, bundled_lists, read_lists, write_lists

NAMES = Model.bundled(["hashtags"]).emotion_names


def test_the_bundled_file_reads_as_a_users_copy_does():
    assert read_lists(data.HASHTAG_LISTS, NAMES) == bundled_lists()


def test_every_bundled_hashtag_is_a_seed_or_was_learned_from_posts():
    seeds = read_lists(HASHTAG_SEEDS, NAMES)
    learned = {tag: item for tag, item in bundled_lists().items() if tag not in seeds}
    assert all(item.round > 0 and item.posts > 1 for item in learned.values())
    assert {item.emotion for item in learned.values()} == set(NAMES.values())


def test_no_bundled_hashtag_is_excluded():
    excluded = read_exclusions(HASHTAG_EXCLUSIONS)
    assert [hashtag for hashtag in bundled_lists() if hashtag in excluded] == []


def test_topics_and_names_are_not_listed():
    topics = "#christmas #gym #trump #madmen #crusades #ilovelucy #soundcheck #happyhour #sarcasm"
    topics += " #traffic #gobrowns"
    assert not bundled_lists().keys() & topics.split()


def test_the_lists_hold_hashtags_that_the_ontology_cannot_read():
    analyses = Analyzer(detectors=["ontology"]).pipe(list(bundled_lists()))
    assert sum(not analysis.cues for analysis in analyses) >= 250


def test_look_up_finds_every_listed_hashtag():
    lists = bundled_lists()
    analyses = Analyzer(detectors=["hashtags"]).pipe([f"well {tag}" for tag in lists])
    assert [found.emotions for found in analyses] == [[item.emotion] for item in lists.values()]


def test_written_lists_read_back(tmp_path):
    rng = random.Random(0)
    lists = {
        f"#{''.join(rng.choices('aé_7я', k=8))}x": Listed(
            rng.choice(["fear", "my class"]), round(rng.random(), 3), number, rng.randrange(10**6)
        )
        for number in range(100)
    }
    write_lists(lists, tmp_path / "lists.csv")
    assert read_lists(tmp_path / "lists.csv", NAMES) == lists


def test_an_emotion_typed_oddly_is_not_a_new_class(tmp_path):
    file = tmp_path / "seeds.csv"
    file.write_text("hashtag,emotion\n#aa,Joy.\n#bb,ｊｏｙ\n", encoding="utf-8")
    assert {item.emotion for item in read_lists(file, NAMES).values()} == {"happiness"}

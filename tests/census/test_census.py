import json
from contextlib import closing
from pathlib import Path

import pytest

from spacy_emotive.census import LeftOut, Scope, take_census
from spacy_emotive.census.authors import author_of
from spacy_emotive.posts import Post, PostReader, ReadOptions

JOKE = "I am scared that this storm will blow my uncle's wig all the way to the coast of Norway"
COPIES = [
    f"RT @ann: {JOKE}",
    f"“@bob: {JOKE.upper()}.” http://t.co/abc",
    f"RT @cy: {JOKE[:-9]}…",
    f"this is me {JOKE}",
    JOKE.replace("Norway", "Sweden"),
]
SPANISH = "Hoy tenemos mucho miedo porque viene una tormenta enorme hacia nuestra ciudad"


def count(file, **scope):
    reader = PostReader(file, ReadOptions(times=True))
    with closing(take_census(reader, Scope(**scope), lang="en")) as census:
        return [text for batch in census.batches() for text in batch], census.left_out


@pytest.fixture
def counted(tmp_path):
    def counted(posts, **scope):
        records = [{"text": post} if isinstance(post, str) else post for post in posts]
        (tmp_path / "posts.jsonl").write_text("\n".join(map(json.dumps, records)))
        return count(tmp_path / "posts.jsonl", **scope)[0]

    return counted


@pytest.mark.parametrize("copy", COPIES)
def test_a_copy_counts_once(counted, copy):
    assert counted([JOKE, copy]) == [JOKE]
    assert len(counted([JOKE, copy], keep_duplicates=True)) == 2


@pytest.mark.parametrize(
    "posts",
    [
        [JOKE, JOKE.replace("scared", "happy")],
        [JOKE, JOKE.replace("scared", "not scared")],
        [JOKE, "I am scared that this storm will flood the cellar and the garden"],
        ["off to the shops :)", "off to the shops :("],
        ["off to the shops 😡", "off to the shops 😀"],
        ["so scared", "so scared"],
        ["I am so disgusted"] * 60,
        ["this is so sad, I can't believe it"] * 3,
    ],
)
def test_posts_that_are_only_alike_all_count(counted, posts):
    assert sorted(counted(posts)) == sorted(posts)


def test_a_short_post_is_a_copy_if_reposted_or_read_twice(counted):
    assert counted(["so scared", "RT @ann: so scared", "RT @ann: so scared"]) == ["so scared"]
    assert len(counted([{"id": number, "text": "so scared"} for number in (1, 2, 1)])) == 2


def test_a_short_post_is_a_copy_if_its_author_repeats_it_that_day(counted):
    posts = [
        ("ann", 1, 9),
        ("ann", 1, 10),
        ("ann", 2, 9),
        ("bob", 1, 9),
        *[("[deleted]", 1, 9)] * 2,
    ]
    records = [
        {"text": "so scared", "author": author, "date": f"2024-05-0{day} {hour}:00"}
        for author, day, hour in posts
    ]
    assert len(counted(records)) == 5


def test_rounded_ids_merge_no_posts():
    texts, left_out = count(Path(__file__).parents[1] / "cases/files/sci.csv")
    assert (len(texts), left_out) == (10, {})


def test_the_earliest_copy_is_the_one_that_counts(counted):
    posts = [{"text": text, "created_at": f"2024-05-0{9 - n}"} for n, text in enumerate(COPIES)]
    assert counted(posts) == COPIES[-1:]


def test_a_language_is_taken_from_the_record_or_else_identified(counted, tmp_path):
    posts = [SPANISH, JOKE, {"text": "so scared", "lang": "de"}, {"text": "hola", "lang": "en"}]
    assert sorted(counted(posts)) == [JOKE, "hola"]
    assert count(tmp_path / "posts.jsonl")[1] == {LeftOut.OTHER_LANGUAGE: 2}
    assert len(counted(posts, all_languages=True)) == 4


@pytest.mark.parametrize(
    "record, author",
    [
        ({"User Name": "Ann"}, "ann"),
        ({"user": {"name": "Ann", "id": 7}}, "7"),
        ({"post": {"author": {"did": "did:7"}}}, "did:7"),
        ({"snippet": {"authorChannelId": {"value": "UC7"}}}, "uc7"),
        ({"user_id": "NA", "author": "ann"}, "ann"),
        ({"post": "so scared", "id": 7}, None),
    ],
)
def test_an_author_is_found_under_the_usual_names(record, author):
    assert author_of(Post("", record, "posts.json", 1)) == author

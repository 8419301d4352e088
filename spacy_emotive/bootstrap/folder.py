"""The folder that a run writes: a pipeline, with its lists and near misses as tables for review."""

from pathlib import Path

from spacy_emotive.engine import storage
from spacy_emotive.errors import EmotiveError
from spacy_emotive.hashtags.lists import HashtagLists, read_lists, write_lists
from spacy_emotive.pipeline.saving import check_replaceable, save_pipeline
from spacy_emotive.util.atomic import replacing_folder

from .review import NEAR_MISS_FILE, Review, read_review, write_review
from .seeds import Start

LIST_FILE = "hashtags.csv"


def check_output(folder: Path, review: Review) -> None:
    """Raise unless the folder is new, is empty, or holds only what an earlier run wrote.

    review: the decisions that this run will write again.
    """
    near_misses = folder / NEAR_MISS_FILE
    own_files = [LIST_FILE, *[NEAR_MISS_FILE] * near_misses.exists()]
    if not check_replaceable(folder, "bootstrap", own_files):
        return
    saved = storage.load(storage.find_component(folder))
    if read_lists(folder / LIST_FILE, saved.emotion_names) != saved.hashtags:
        raise EmotiveError(
            f"Cannot replace {folder}: its {LIST_FILE} has been edited. Give another folder."
        )
    earlier = read_review(near_misses, saved.emotion_names) if near_misses.exists() else Review()
    if earlier.has_notes:
        raise EmotiveError(
            f"Cannot replace {folder}: its {NEAR_MISS_FILE} has a column of yours. "
            "Give another folder."
        )
    if not earlier.verdicts <= review.verdicts:
        raise EmotiveError(
            f"Cannot replace {folder}: its {NEAR_MISS_FILE} holds your decisions. "
            f"Give that file as --accept, or give another folder."
        )


def write_output(
    start: Start, lists: HashtagLists, near_misses: HashtagLists, folder: Path
) -> None:
    # The folder may have changed during a long run.
    check_output(folder, start.review)
    with replacing_folder(folder) as draft:
        save_pipeline(start.model.with_hashtags(lists), draft)
        write_lists(lists, draft / LIST_FILE)
        if near_misses or start.review.verdicts:
            write_review(start.review, near_misses, draft / NEAR_MISS_FILE)

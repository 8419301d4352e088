"""The folder that a run writes: a pipeline, with its lists as a table for review."""

from pathlib import Path

from spacy_emotive.engine import storage
from spacy_emotive.engine.model import Model
from spacy_emotive.errors import EmotiveError
from spacy_emotive.hashtags.lists import HashtagLists, read_lists, write_lists
from spacy_emotive.pipeline.saving import check_replaceable, save_pipeline
from spacy_emotive.util.atomic import replacing_folder

LIST_FILE = "hashtags.csv"


def check_output(folder: Path) -> None:
    """Raise unless the folder is new, is empty, or holds only what an earlier run wrote."""
    if check_replaceable(folder, "bootstrap", [LIST_FILE]) and _was_edited(folder):
        raise EmotiveError(
            f"Cannot replace {folder}: its {LIST_FILE} has been edited. Give another folder."
        )


def write_output(model: Model, lists: HashtagLists, folder: Path) -> None:
    # The folder may have changed during a long run.
    check_output(folder)
    with replacing_folder(folder) as draft:
        save_pipeline(model.with_hashtags(lists), draft)
        write_lists(lists, draft / LIST_FILE)


def _was_edited(folder: Path) -> bool:
    saved = storage.load(storage.find_component(folder))
    return read_lists(folder / LIST_FILE, saved.emotion_names) != saved.hashtags

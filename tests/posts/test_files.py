import errno

import pytest

from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.atomic import refuse_to_replace_input, replacing_file, replacing_folder
from spacy_emotive.util.extras import require


def test_a_file_is_replaced_only_on_success(save, tmp_path):
    path = save("out.txt", "earlier")
    path.chmod(0o600)
    with pytest.raises(EmotiveError, match="out.txt: No space"), replacing_file(path) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert path.read_text() == "earlier"
    with replacing_file(path) as draft:
        draft.write_text("later")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("later", 0o600)
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_is_replaced_only_on_success(tmp_path):
    path = tmp_path / "model"
    for name in ("first", "second"):
        with replacing_folder(path) as draft:
            (draft / name).touch()
    with pytest.raises(KeyboardInterrupt), replacing_folder(path) as draft:
        (draft / "third").touch()
        raise KeyboardInterrupt
    assert sorted(tmp_path.rglob("*")) == [path, path / "second"]


def test_an_input_is_recognised_under_another_name(save, tmp_path):
    source = save("in.csv", "text\n")
    (tmp_path / "link.csv").symlink_to(source)
    for output in (tmp_path / "link.csv", tmp_path):
        with pytest.raises(EmotiveError, match="replace the input"):
            refuse_to_replace_input(output, [source])


def test_a_missing_extra_gives_the_command():
    with pytest.raises(EmotiveError, match="pip install absent-library"):
        require("absent_library.part", extra="demo", package="absent-library")

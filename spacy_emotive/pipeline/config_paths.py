"""Keeps the whereabouts of a user's files out of a saved pipeline's config.

spaCy writes the settings that a component was given, and lets no component change them. The
running config must keep its paths in any case, or `spacy init fill-config` would lose them.
"""

import json
import re
from collections.abc import Collection
from pathlib import Path, PureWindowsPath

from spacy_emotive.engine.model import file_key
from spacy_emotive.util.atomic import replacing_file

_STRING_SETTING = re.compile(r'(?<= = )"(?:[^"\\\n]|\\.)*"$', re.MULTILINE)


def hide_paths(pipeline: Path, file_keys: Collection[str]) -> None:
    """Put its key in the place of each absolute path to one of these files."""
    config = pipeline / "config.cfg"
    if not (file_keys and config.is_file() and (pipeline / "meta.json").is_file()):
        return

    def hidden(setting: re.Match[str]) -> str:
        path = json.loads(setting[0])
        is_ours = PureWindowsPath(path).anchor and file_key(path) in file_keys
        return json.dumps(file_key(path)) if is_ours else setting[0]

    text = config.read_text(encoding="utf-8")
    if (changed := _STRING_SETTING.sub(hidden, text)) != text:
        with replacing_file(config) as draft:
            draft.write_text(changed, encoding="utf-8")

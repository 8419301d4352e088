from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_emotive import Analyzer
from spacy_emotive.colors import COLORS, palette
from spacy_emotive.engine.markup import mark_up

ANALYZER = Analyzer(detectors=["ontology"])


class Parsed(HTMLParser):
    """The text without the cues' labels, and the text of each class of mark."""

    def __init__(self, html):
        super().__init__()
        self.text, self.marks, self.tags, self.open = "", [], set(), []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.open.append(dict(attributes).get("class", tag))

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        if self.open[-1:] != ["small"]:
            self.text += data
            self.marks += [(kind, data) for kind in self.open]


def parsed(text, *limits):
    return Parsed(mark_up(text, ANALYZER(text).cues, COLORS, *limits))


def test_cues_and_modifiers_are_marked():
    assert parsed("I am not scared. I am very happy").marks == [
        ("negator", "not"),
        ("cue negated", "scared"),
        ("intensifier", "very"),
        ("cue", "happy"),
    ]


PIECES = ["not", "so", "sooo", "happy", "SAD", "and", "#notscared", "#sadandangry", "<3", ">:("]
PIECES += ["<script>", "</mark>", "&amp;", "&", '"', "😡", "!!!", "\n"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12), st.integers(0, 20), st.integers(0, 80))
def test_the_text_stays_whole_and_stays_text(pieces, first, last):
    text = " ".join(pieces)
    whole = parsed(text)
    assert whole.text == text
    assert whole.tags <= {"mark", "small", "span"}
    assert parsed(text, first, last).text == text[first:last]


@pytest.mark.parametrize(("text", "verdict"), [("<b>so scared</b>", "fear 0."), ("", "no emotion")])
def test_an_analysis_shows_itself_in_a_notebook(text, verdict):
    view = Parsed(ANALYZER(text)._repr_html_())
    assert view.text.startswith(text + verdict)
    assert "b" not in view.tags


def test_own_labels_get_colours_that_are_free():
    colors = palette(["hope", "affection", "pride"])
    assert colors["affection"] == COLORS["affection"]
    assert len(set(colors.values())) == 3
    assert len(palette([f"label {number}" for number in range(40)])) == 40

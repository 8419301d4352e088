"""The page that tells a coder what to do. It says nothing of the model's answers."""

from collections.abc import Sequence
from textwrap import fill

_WIDTH = 90
_MEANINGS = {
    "affection": "Love, fondness, tenderness, warm support. Not 'I would love to'.",
    "anger": "Annoyance, frustration, outrage, hate, a heated complaint. Not calm disagreement.",
    "confusion": "Being puzzled, torn or lost. Not a plain request for a fact.",
    "disgust": "Physical or moral revulsion, contempt, scorn. Not anger alone.",
    "fear": "Worry, nerves, dread, panic, concern for someone's safety. Not news of danger.",
    "happiness": "Joy, excitement, amusement, pride, relief, felt thanks. Not routine greetings.",
    "sadness": "Grief, hurt, loneliness, disappointment, pity, condolence. Not news of deaths.",
    "shame": "Embarrassment, guilt, remorse, a felt apology. Not 'shame on you'.",
    "surprise": "Amazement, shock, disbelief. Not 'amazing' as mere praise.",
}
_NO_MEANING = "(To be defined by whoever leads the study.)"
_ANYONE = "someone feels: the writer or anyone else"
_WRITER = "the writer feels. What only other people feel does not count"

_PAGE = """\
CODING GUIDE

Read each post, and type its emotions in the column "labels", with commas between them.
If it has no emotion, type: none
An empty cell means that the post was not coded.

WHAT COUNTS

{rule}

Do not mark an emotion that is only asked about, supposed, wished for, advised against,
denied, said to be over, mentioned as a word, part of a name, or a polite formula.
In sarcasm, mark what is meant. A calm report of a bad event has no emotion.

THE LABELS

{labels}
HOW TO WORK

- Work alone, on your own copy, and do not look at what any program says of the posts.
- Go from the top down, and give your best answer for each post, the hard ones too.
  You may stop at any row. To skip posts by their content would bias the results.
- Leave the other columns as they are. You may add a column for notes.
  An apostrophe before =, +, - or @ is not the writer's: it keeps the post plain text.
- If you sort, sort whole rows. Save as CSV or as an Excel workbook.
- If Excel shows all in one column, open the sheet with Data > From Text/CSV.
"""


def coding_guide(labels: Sequence[str], *, own_only: bool) -> str:
    rule = (
        "Judge by the post alone, by its tone and emoji as well as its words. Mark each emotion "
        f"that it says or plainly implies that {_WRITER if own_only else _ANYONE}."
    )
    indent = max(map(len, labels)) + 2
    lines = (
        fill(
            _MEANINGS.get(label, _NO_MEANING),
            _WIDTH,
            initial_indent=label.ljust(indent),
            subsequent_indent=" " * indent,
        )
        for label in labels
    )
    return _PAGE.format(rule=fill(rule, _WIDTH), labels="".join(f"{line}\n" for line in lines))

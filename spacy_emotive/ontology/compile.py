"""Turns statements into a lexicon, alone or as changes to another.

Run as a module, it compiles the bundled Turtle files, so that start-up parses no RDF.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from spacy_emotive.data import COMPILED_ONTOLOGY, ONTOLOGY_SOURCES
from spacy_emotive.errors import EmotiveError
from spacy_emotive.util.faults import Faults
from spacy_emotive.util.wording import suggestion

from .entries import BLOCKER, GRAMMAR_KINDS, MATCHED_KINDS, TERM, Emotion, Entry, Statements
from .lexicon import Forms, Lexicon
from .patterns import PatternExpander, emoticons_of, is_emoticon

MAX_FORMS = 1_000_000

Senses = dict[tuple[str, str], list[Entry]]


def compile_bundled() -> Lexicon:
    from .rdf import read_rdf

    statements = read_rdf(sorted(ONTOLOGY_SOURCES.glob("*.ttl")), "the bundled ontology")
    entries = _checked(statements.entries, Lexicon(statements), "the bundled ontology")
    return _expand(replace(statements, entries=entries), {}, "the bundled ontology")


def extend(base: Lexicon, changes: Statements, source: str) -> Lexicon:
    """`base` with entries added, changed and removed."""
    old = base.statements
    merged = Statements(
        language=old.language,
        emotions=_merge_emotions(old.emotions, changes.emotions),
        word_classes=old.word_classes | changes.word_classes,
        irregular_verbs=old.irregular_verbs | changes.irregular_verbs,
    )
    given = _checked(changes.entries, Lexicon(merged), source)
    senses = _senses(old.entries)
    if changes.full_copy:
        merged.entries = _edited_copy(senses, given)
    else:
        _change(senses, given)
        merged.entries = list(chain.from_iterable(senses.values()))
    return _expand(merged, _reusable_forms(base, merged), source)


def check_entry(base: Lexicon, entry: Entry, source: str) -> Entry:
    """The entry made ready for `amend`. The time taken does not grow with the lexicon."""
    checked = _checked([entry], base, source)[0]
    _expand(replace(base.statements, entries=[checked._replace(custom=True)]), {}, source)
    return checked


def amend(base: Lexicon, entries: Iterable[Entry], source: str) -> Lexicon:
    """`base` changed by one checked entry after another, so that a later one wins."""
    senses = _senses(base.statements.entries)
    for entry in entries:
        _change(senses, [entry])
    merged = replace(base.statements, entries=list(chain.from_iterable(senses.values())))
    return _expand(merged, _reusable_forms(base, merged), source)


def replace_with(base: Lexicon, statements: Statements, source: str) -> Lexicon:
    """A lexicon of `statements`, which may still use the emotions and word classes of `base`.

    A file that has terms only keeps the modifiers of its language, or it would miss every "not".
    """
    old = base.statements
    used = {base.emotion_names.get(entry.emotion.lower()) for entry in statements.entries}
    declared = {emotion.name for emotion in statements.emotions}
    keeps_modifiers = not is_other_language(statements, base) and all(
        entry.kind in MATCHED_KINDS for entry in statements.entries
    )
    kept = base.of_kinds(*GRAMMAR_KINDS) if keeps_modifiers else []
    remainder = replace(
        old,
        language=statements.language,
        emotions=[e for e in old.emotions if not declared or e.name in used | declared],
        entries=[entry for entry, _ in kept],
    )
    lexicon = Lexicon(remainder, [forms for _, forms in kept])
    return extend(lexicon, replace(statements, full_copy=False), source)


def is_other_language(statements: Statements, base: Lexicon) -> bool:
    return len({statements.language, base.statements.language} - {None}) > 1


def _reusable_forms(base: Lexicon, new: Statements) -> dict[Entry, Forms]:
    """Expanding is the slow step, and most entries are as they were."""
    old = base.statements
    if (new.word_classes, new.irregular_verbs) != (old.word_classes, old.irregular_verbs):
        return {}
    return dict(zip(old.entries, base.forms, strict=True))


def _merge_emotions(old: list[Emotion], new: list[Emotion]) -> list[Emotion]:
    merged = {emotion.name: emotion for emotion in old}
    for name, other_names, links in new:
        known = merged.get(name, Emotion(name))
        merged[name] = Emotion(
            name,
            tuple(sorted({*known.other_names, *other_names})),
            tuple(sorted({*known.close_matches, *links})),
        )
    return list(merged.values())


def _subject(entry: Entry) -> tuple[str, str]:
    """What an entry is about. Case tells emoticons apart, but not words."""
    text = entry.text.replace("’", "'")
    kind = TERM if entry.kind == BLOCKER else entry.kind
    return kind, text if is_emoticon(text) or len(text) < 3 else text.lower()


def _senses(entries: Iterable[Entry]) -> Senses:
    senses: Senses = defaultdict(list)
    for entry in entries:
        senses[_subject(entry)].append(entry)
    return senses


def _conditions(entry: Entry) -> tuple[object, ...]:
    return entry.follows, entry.parts_of_speech, entry.positions


def _checked(entries: Iterable[Entry], lexicon: Lexicon, source: str) -> list[Entry]:
    """The entries with their emotions under their main names, and none contradicting another."""
    faults, names = Faults(source), lexicon.emotion_names
    checked: dict[object, Entry] = {}
    for entry in entries:
        with faults.about(repr(entry.text)):
            if (emotion := entry.emotion.lower()) and emotion not in names:
                raise EmotiveError(
                    f"{entry.emotion!r} is no emotion{suggestion(emotion, names)}. Use one of "
                    f"{', '.join(lexicon.labels)}, or define it with an entry of kind emotion"
                )
            entry = entry._replace(emotion=names.get(emotion, ""))
            first = checked.setdefault((_subject(entry), _conditions(entry)), entry)
            if first._replace(text=entry.text) != entry:
                raise EmotiveError("it is stated twice, in different ways")
    faults.raise_any()
    return list(checked.values())


def _change(old: Senses, given: list[Entry]) -> None:
    """An entry takes the place of the senses with its conditions, or of all if it has none."""
    added = []
    for entry in given:
        senses = old[_subject(entry)]
        if entry in senses:
            continue
        replaced = [
            sense
            for sense in senses
            if not any(_conditions(entry)) or _conditions(sense) == _conditions(entry)
        ]
        old[_subject(entry)] = [sense for sense in senses if sense not in replaced]
        # A change to a word reaches its inflections and misspellings too.
        spellings = (entry, *replaced)
        added.append(
            entry._replace(
                aliases=tuple(sorted({alias for e in spellings for alias in e.aliases})),
                inflections=tuple(sorted({kind for e in spellings for kind in e.inflections})),
                custom=True,
            )
        )
    for entry in added:
        old[_subject(entry)].append(entry)


def _edited_copy(old: Senses, given: list[Entry]) -> list[Entry]:
    subjects = set(map(_subject, given))
    deleted = [
        Entry(TERM, entry.text, aliases=entry.aliases, inflections=entry.inflections, removed=True)
        for subject, (entry, *_) in old.items()
        if subject not in subjects and entry.kind == TERM
    ]
    return [
        entry._replace(custom=entry not in old.get(_subject(entry), ()))
        for entry in given + deleted
    ]


def _expand(statements: Statements, expanded: dict[Entry, Forms], source: str) -> Lexicon:
    emoticons = emoticons_of(statements.entries)
    expander = PatternExpander(statements.word_classes, statements.irregular_verbs, emoticons)
    faults, forms, count = Faults(source), [], 0
    for entry in statements.entries:
        with faults.about(repr(entry.text)):
            forms.append(expanded.get(entry) or expander.forms(entry))
            count += len(forms[-1].listed) + len(forms[-1].generated)
        if count > MAX_FORMS:
            raise EmotiveError(f"{source}: its patterns stand for over {MAX_FORMS:,} phrases.")
    faults.raise_any()
    return Lexicon(statements, forms, emoticons)


if __name__ == "__main__":
    COMPILED_ONTOLOGY.write_text(compile_bundled().to_json(), encoding="utf-8", newline="\n")

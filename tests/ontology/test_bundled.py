from collections import Counter, defaultdict

from spacy_emotive.ontology.compile import compile_bundled
from spacy_emotive.ontology.entries import MATCHED_KINDS, TERM
from spacy_emotive.ontology.lexicon import bundled_lexicon


def test_compiled_form_is_not_stale():
    is_current = compile_bundled().to_json() == bundled_lexicon().to_json()
    assert is_current, "Run: python -m spacy_emotive.ontology.compile"


def test_every_emotion_has_enough_terms():
    lexicon = bundled_lexicon()
    counts = Counter(entry.emotion for entry, _ in lexicon.of_kinds(TERM))
    assert counts.total() >= 2500
    assert len(lexicon.labels) == 9
    assert min(counts[label] for label in lexicon.labels) >= 100


def test_no_form_is_claimed_twice():
    """Entries may share a form only under different conditions, or if just one lists it."""
    listed, generated = defaultdict(list), defaultdict(list)
    for entry, forms in bundled_lexicon().of_kinds(*MATCHED_KINDS):
        for claims, phrases in ((listed, forms.listed), (generated, forms.generated)):
            for phrase in phrases:
                claims[phrase, entry.follows, entry.parts_of_speech].append(entry.text)
    winners = generated | listed
    assert {form: texts for form, texts in winners.items() if len(texts) > 1} == {}

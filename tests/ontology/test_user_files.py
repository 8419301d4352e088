import socket
import warnings
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from spacy_emotive import Analyzer, EmotiveError
from spacy_emotive.cli import app
from spacy_emotive.errors import UnreadWarning
from spacy_emotive.ontology.files import read_ontology
from spacy_emotive.ontology.rdf import write_rdf

CASES = Path(__file__).parent.parent / "cases" / "files"
PREFIXES = """
@prefix : <urn:spacy-emotive:ontology#> .
@prefix my: <urn:example:mine#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
TURTLE = f"""{PREFIXES}
<urn:example:mine> a owl:Ontology ; owl:imports <urn:example:absent> .
:text a owl:DatatypeProperty .
###  urn:example:mine#zorp
my:zorp a owl:NamedIndividual , :Term ; :emotion :anger ; :strength 4.0 ; :text "zörp"@en .
"""
XML = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY e "urn:spacy-emotive:ontology#">]>
<rdf:RDF xmlns="urn:example:mine#" xml:base="urn:example:mine" xmlns:e="&e;"
     xmlns:owl="http://www.w3.org/2002/07/owl#"
     xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <owl:Ontology rdf:about="urn:example:mine">
        <owl:imports rdf:resource="urn:example:absent"/>
    </owl:Ontology>
    <!-- urn:example:mine#zorp -->
    <owl:NamedIndividual rdf:about="urn:example:mine#zorp">
        <rdf:type rdf:resource="&e;Term"/>
        <e:emotion rdf:resource="&e;anger"/>
        <e:strength rdf:datatype="http://www.w3.org/2001/XMLSchema#decimal">4</e:strength>
        <e:text xml:lang="en-GB">zörp</e:text>
    </owl:NamedIndividual>
</rdf:RDF>
"""
TRIPLES = """\
_:z <urn:spacy-emotive:ontology#text> "z\\u00F6rp" .
_:z <urn:spacy-emotive:ontology#emotion> <urn:spacy-emotive:ontology#anger> .
_:z <urn:spacy-emotive:ontology#strength> "4"^^<http://www.w3.org/2001/XMLSchema#integer> .
"""
CHANGES = """\
term,emotion,strength,kind,aliases,inflections,boost,removed,notes
zorp,rage,2,,zorpp; ;~;,"verb, noun",,,mine
GUTTED,anger,5,,,,,,
fear,,,,,,,yes,
zorp hour,,,blocker,,,,,
-zilla,fear,,,,,,,
#blikday,joy,,,,,,,
(o;v;o),surprise,,,,,,,
drove _ _ {batty|potty},anger,,,,,,,
reet,,,intensifier,,,2,,
very,,,intensifier,,,,yes,
nae,,,negator,,,,,
ennui,,,emotion,tedium,,,,
mehish,tedium,1,,,,,,
"""
CHANGED = {
    "zorping": [("anger", 2)],
    "zorpp": [("anger", 2)],
    ";~;": [("anger", 2)],
    "gutted": [("anger", 5)],
    "fear feared": [],
    "zorp hour": [],
    "bridezilla": [("fear", 3)],
    "#BlikDay": [("happiness", 3)],
    "hi (o;v;o)": [("surprise", 3)],
    "drove my dad potty": [("anger", 3)],
    "reet zorp": [("anger", 4)],
    "very zorp": [("anger", 2)],
    "nae zorp": [],
    "mehish": [("ennui", 1)],
}


def matcher(file=None, **settings):
    return Analyzer(detectors=["ontology"], ontology=file, **settings)


def felt(analyzer, text):
    return [(cue.emotion, cue.strength) for cue in analyzer(text).cues if not cue.negated]


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: pytest.fail("The network was used."))


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    file = tmp_path_factory.mktemp("terms") / "changes.csv"
    file.write_text(CHANGES, encoding="utf-8")
    return Analyzer(ontology=file)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.ttl", "\ufeff" + TURTLE),
        ("a.owl", TURTLE),
        ("a.owl", XML),
        ("a.nt", TRIPLES),
        ("a.CSV", "\ufeffWord;Label;Strength\r\n zo\u0308rp\xa0;Anger;4,0\r\n;;\r\n"),
    ],
    ids=["turtle", "turtle as .owl", "xml", "triples", "csv"],
)
@pytest.mark.filterwarnings("ignore:.*did not follow the imports")
def test_each_form_adds_a_term(write, name, content):
    assert felt(matcher(write(name, content)), "zörp, sad") == [("anger", 4), ("sadness", 3)]


@pytest.mark.parametrize(("text", "expected"), CHANGED.items())
def test_entries_are_added_changed_and_removed(changed, text, expected):
    assert felt(changed, text) == expected


def test_new_emotions_are_reported_and_the_classifier_keeps_to_the_changes(changed, bundled):
    assert changed.labels == (*bundled.labels, "ennui")
    assert "ennui" in changed("mehish").emotions
    assert changed("gutted").emotions == ["anger"]
    assert "fear" not in changed("fear").emotions


@pytest.mark.parametrize(("rdf_format", "alone"), [("turtle", True), ("nt", True), ("xml", False)])
@pytest.mark.filterwarnings("error::spacy_emotive.errors.UnreadWarning")
def test_an_export_reads_back_as_it_was(write, rdf_format, alone):
    before = matcher(write("a.csv", CHANGES), replace_ontology=alone).model.lexicon
    copy = write("copy.owl", write_rdf(before.statements, rdf_format))
    after = matcher(copy, replace_ontology=alone).model.lexicon
    assert after.labels == before.labels
    assert set(after.statements.entries) == set(before.statements.entries)
    assert set(after.forms) == set(before.forms)


def test_an_edited_export_changes_and_deletes(tmp_path):
    file = tmp_path / "all.nt"
    assert CliRunner().invoke(app, ["ontology", "export", "-o", str(file)]).exit_code == 0
    lines = file.read_text(encoding="utf-8").splitlines(keepends=True)
    kept = "".join(line for line in lines if "#sadness-gutted>" not in line)
    file.write_text(kept.replace('"petrified"', '"zorpified"'), encoding="utf-8")
    cues = matcher(file)("gutted, petrified, zorpified, happy").cues
    assert [cue.text for cue in cues] == ["zorpified", "happy"]


def test_a_replacement_stands_alone_but_keeps_english_modifiers(write):
    file = write("a.csv", "term,emotion,kind\nennui,,emotion\nmehish,ennui,\n")
    analyzer = Analyzer(ontology=file, replace_ontology=True)
    assert analyzer.labels == ("ennui",)
    assert (analyzer.model.classifier, analyzer.model.hashtags) == (None, {})
    assert felt(analyzer, "happy, very mehish, not mehish") == [("ennui", 4)]


def test_another_language_replaces_english(write):
    entries = 'my:a :text "wütend"@de ; :emotion :anger . my:b a :Negator ; :text "nicht"@de .'
    analyzer = Analyzer(ontology=write("de.ttl", PREFIXES + entries))
    assert (analyzer.lang, analyzer.model.classifier) == ("de", None)
    assert felt(analyzer, "happy, not WÜTEND, nicht wütend") == [("anger", 3.5)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "term,emotion,kind\nen_GB,,language\nzorp,anger,\n"),
        ("a.ttl", 'my:a :text "wut"@de ; :emotion :anger . my:b :text "zorp" ; :emotion :anger .'),
        ("a.ttl", ':fear a :Emotion ; rdfs:label "fear"@en, "Angst"@de .'),
    ],
)
def test_a_dialect_or_a_borrowed_word_is_still_english(write, bundled, name, content):
    analyzer = matcher(write(name, PREFIXES + content if name == "a.ttl" else content))
    assert (analyzer.labels, analyzer("happy").emotions) == (bundled.labels, ["happiness"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "term,emotion\nzorp,angr\n", "'zorp': 'angr' is no emotion .did you mean"),
        ("a.csv", "term,emotion,strength\nzorp,anger,9\n", "line 2, 'zorp': strength is '9'"),
        ("a.csv", "term,emotion,strenght\nzorp,anger,1\n", "did you mean 'strength'"),
        ("a.csv", "term,emotion\nzorp,\n", "it has no emotion"),
        ("a.csv", "term,emotion\nZorp,anger\nzorp,fear\n", "stated twice"),
        ("a.csv", 'term,emotion,aliases\nzorp,anger,"zarp, zirp"\n', "put ; between"),
        ("a.csv", "term,emotion\n#NAME?,fear\n", "formula"),
        ("a.csv", "term,emotion\n@bob,anger\n", "match every one"),
        ("a.csv", "term,emotion\nzorp _,anger\n", "ends with a gap"),
        ("a.csv", "term,emotion\n{nope} zorp,anger\n", "no word class"),
        ("a.csv", "term,emotion,follows\nzorp,anger,a b c d\n", "up to 3 words"),
        ("a.csv", "term,kind\nEnglish,language\n", "not a code"),
        ("a.csv", "term,kind\n<b>,emotion\n", "cannot be a label"),
        ("a.csv", "foo,bar\n1,2\n", "header must name"),
        ("a.csv", "term,emotion\n", "states no term"),
        ("a.ttl", PREFIXES + 'my:a :text "zorp', "not valid Turtle"),
        ("a.ttl", PREFIXES + 'my:a :text "zorp" ; :emotoin :fear .', "did you mean 'emotion'"),
        ("a.ttl", PREFIXES + 'my:a :text "z" ; :emotion :fear, :anger .', "more than one emotion"),
        ("a.ttl", "", "states no term"),
        ("a.owl", XML[:400], "not valid"),
        ("a.owl", '<?xml version="1.0"?>\n<Ontology xmlns="urn:x">', "Save it as Turtle"),
        ("a.json", "{}", "ends in one of"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_broken_file_gets_a_short_message(write, name, content, message):
    file = write(name, content)
    with pytest.raises(EmotiveError, match=message) as raised:
        matcher(file)
    assert file in str(raised.value) and len(str(raised.value).replace(file, "")) < 300


def test_check_names_every_fault_without_a_traceback(write, run_python):
    file = write("a.csv", "term,emotion,strength\nzorp,anger,9\nblik,,\n")
    result = run_python("-m", "spacy_emotive", "ontology", "check", file)
    assert result.returncode == 1
    assert [line.count("line ") for line in result.stderr.splitlines()] == [1, 1]


def test_check_says_what_a_file_does(write):
    file = write("a.csv", CHANGES)
    output = CliRunner().invoke(app, ["ontology", "check", file]).output
    assert "no faults" in output and "removed: 2" in output and "stands alone" not in output
    assert (
        "stands alone" in CliRunner().invoke(app, ["ontology", "check", file, "--replace"]).output
    )


@pytest.mark.parametrize("command", [["ontology", "check"], ["explain", "mardy", "--ontology"]])
def test_a_command_names_the_columns_that_have_no_effect(command):
    output = CliRunner().invoke(app, [*command, str(CASES / "onto_columns.csv")]).output
    assert "passed over the columns 'intensity', 'synonyms'" in output


def entries(file):
    with warnings.catch_warnings(action="error", category=UnreadWarning):
        return {(e.kind, e.text, e.emotion, e.aliases) for e in read_ontology(file).entries}


def test_proteges_subclasses_and_inferred_types_are_read():
    mardy = ("term", "mardy", "anger", ())
    assert entries(CASES / "protege_inferred_type.owl") == {mardy}
    assert entries(CASES / "protege_subclass.owl") == {mardy, ("negator", "nae", "", ())}


def test_what_follows_from_a_users_own_classes_and_properties_is_read(write):
    turtle = """
    my:Cross rdfs:subClassOf :Term, [ owl:onProperty :emotion ; owl:hasValue :anger ] .
    my:Scots rdfs:subClassOf my:Cross . my:Cross rdfs:subClassOf my:Scots .
    my:spelling rdfs:subPropertyOf :alias . :Negator owl:equivalentClass my:No .
    my:a a my:Scots ; :text "radge" ; my:spelling "raj" ; rdfs:comment "mine" .
    my:nae a my:No, :Modifier, :Entry, owl:Thing ; rdfs:label "nae" .
    """
    expected = {("term", "radge", "anger", ("raj",)), ("negator", "nae", "", ())}
    assert entries(write("a.ttl", PREFIXES + turtle)) == expected


@pytest.mark.parametrize(
    ("turtle", "named"),
    [
        ('my:b a owl:NamedIndividual, my:Negator ; rdfs:label "nae" .', "no individual.*'nae'"),
        ("my:nae a owl:Class ; rdfs:subClassOf :Negator .", "no individual.*'nae'"),
        ("my:a my:strength 5 .", "properties.*mine#strength"),
        ("my: a owl:Ontology ; owl:imports <urn:example:more> .", "imports.*example:more"),
    ],
)
def test_rdf_that_has_no_effect_is_named(write, turtle, named):
    with pytest.warns(UnreadWarning, match=named):
        read_ontology(write("a.ttl", f'{PREFIXES} my:a :text "z" ; :emotion :fear . {turtle}'))


def test_other_sheets_and_cells_that_have_no_effect_are_named(tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("More")):
        sheet.append(["term", "kind", "removed"])
        sheet.append(["shame", "emotion", "yes"])
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(UnreadWarning) as caught:
        read_ontology(tmp_path / "a.xlsx")
    sheets, cells = (str(warning.message) for warning in caught)
    assert "not 'More'" in sheets and "line 2: passed over 'removed'" in cells


def test_add_term_applies_in_order():
    analyzer = matcher()
    assert felt(analyzer, "proper mardy zorp") != [("anger", 3), ("ennui", 2)]
    analyzer.add_term("proper mardy", "fear")
    analyzer.add_term("proper mardy", "anger", strength=3)
    analyzer.add_term("ennui", kind="emotion", aliases={"tedium"})
    analyzer.add_term("zorp", "tedium", 2, aliases=["zarp"])
    analyzer.add_term("Can’t stand", removed=True)
    assert felt(analyzer, "proper mardy, zarp, can't stand") == [("anger", 3), ("ennui", 2)]
    analyzer.add_term("zorp", removed=True)
    assert felt(analyzer, "zorp zarp") == []


def test_many_added_terms_build_one_engine(monkeypatch):
    from spacy_emotive import analyzer as module

    analyzer, engine, built = matcher(), module.Engine, []
    monkeypatch.setattr(module, "Engine", lambda model: built.append(model) or engine(model))
    for number in range(300):
        analyzer.add_term(f"zorp{number}", "fear")
    assert [len(found.cues) for found in analyzer.pipe(["zorp0 zorp299", "zorp300"])] == [2, 0]
    assert len(built) == 1


@pytest.mark.parametrize(
    ("text", "fields", "message"),
    [
        (None, {"emotion": "fear"}, "expected a text"),
        (" ", {"emotion": "fear"}, "no text"),
        ("zorp", {"emotion": "feer"}, "no emotion"),
        ("zorp", {"emotion": "fear", "strength": 0}, "from 1 to 5"),
        ("zorp", {"emotion": "fear", "slng": True}, "did you mean 'slang'"),
        ("zorp {a", {"emotion": "fear"}, "unmatched braces"),
    ],
)
def test_a_bad_term_fails_at_once_and_changes_nothing(changed, text, fields, message):
    model = changed.model
    with pytest.raises(EmotiveError, match=message):
        changed.add_term(text, **fields)
    assert changed.model is model

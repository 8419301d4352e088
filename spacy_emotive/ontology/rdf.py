"""Reads and writes ontologies as RDF."""

import logging
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from spacy_emotive.data import ONTOLOGY_SOURCES
from spacy_emotive.errors import EmotiveError, UnreadWarning
from spacy_emotive.posts.columns import listed
from spacy_emotive.util.faults import Faults
from spacy_emotive.util.label_names import plain_label
from spacy_emotive.util.wording import suggestion

from .entries import KINDS, Emotion, Entry, Statements
from .fields import LISTS, STATED_FIELDS, make_entry, primary_language
from .subjects import Properties, describe_subjects

EMOTIVE = Namespace("urn:spacy-emotive:ontology#")
TERMS = Namespace("urn:spacy-emotive:term#")
ONTOLOGY = URIRef("urn:spacy-emotive:ontology")

MAX_BYTES = 20_000_000
FORMATS = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml", ".owl": "xml", ".xml": "xml"}

_CLASS_OF_KIND = {kind: EMOTIVE[kind.title().replace("_", "")] for kind in KINDS}
_WIDER_CLASSES = [EMOTIVE["Entry"], EMOTIVE["Modifier"]]
_OTHER_CLASSES = {"Emotion", "WordClass", "IrregularVerb", "PartOfSpeech", "Position", "Relation"}
# Properties that describe an entry to people or to reasoners, and are not meant to change it.
_NOTES = re.compile(
    r"http://www.w3.org/(1999|2000|2002)/|purl.org/dc/|skos/core#(?!altLabel|hiddenLabel)"
)
_RENAMED = {
    "aliases": "alias",
    "inflections": "inflection",
    "parts_of_speech": "partOfSpeech",
    "positions": "position",
}
_PROPERTY_OF_FIELD = {
    field: EMOTIVE[_RENAMED.get(field, field)] for field in STATED_FIELDS if field != "kind"
}
_FIELD_OF_PROPERTY = {name: field for field, name in _PROPERTY_OF_FIELD.items()}
_XML_START = re.compile(r"\s*<(?:\?xml|!|rdf:)")
_OWN_OWL_SYNTAX = re.compile(rb"^(?:<Ontology\s|Prefix[(:])", re.MULTILINE)

# rdflib logs a traceback for an ill-typed literal, which we report ourselves.
logging.getLogger("rdflib.term").addHandler(logging.NullHandler())


def read_rdf(paths: Iterable[Path], source: str) -> Statements:
    """The statements of Turtle, N-Triples or RDF/XML files, in an order that never varies."""
    subjects = describe_subjects(_parse(paths), EMOTIVE)
    faults, statements = Faults(source), Statements()
    names = {subject: _name(subject, properties) for subject, properties in subjects.items()}
    for subject, properties in subjects.items():
        with faults.about(repr(min(map(str, properties[EMOTIVE["text"]]), default=names[subject]))):
            _read_subject(statements, names[subject], properties, names)
    faults.raise_any()
    for what, unread in _unread(subjects).items():
        if unread:
            warnings.warn(
                f"{source}: {what}: {listed(sorted(unread))}.", UnreadWarning, stacklevel=2
            )
    statements.entries.sort()
    statements.emotions.sort()
    # One borrowed word with its own language tag does not make the file that language's.
    texts = (text for properties in subjects.values() for text in properties[EMOTIVE["text"]])
    tags = {(getattr(text, "language", None) or "").lower().split("-")[0] for text in texts}
    if statements.language is None and len(tags) == 1:
        statements.language = tags.pop() or None
    return statements


def _parse(paths: Iterable[Path]) -> Graph:
    graph = Graph(store="SimpleMemory")
    for path in paths:
        if path.stat().st_size > MAX_BYTES:
            raise EmotiveError(f"{path}: an ontology may have up to {MAX_BYTES // 10**6} MB.")
        if _OWN_OWL_SYNTAX.search(path.read_bytes()[:4000]):
            raise EmotiveError(f"{path}: it is OWL but not RDF. Save it as Turtle or RDF/XML.")
        # Given a path or left to pick a parser, rdflib may fetch what the file refers to.
        try:
            text = path.read_text(encoding="utf-8-sig")
            graph.parse(data=text, format="xml" if _XML_START.match(text) else "turtle")
        except Exception as error:  # rdflib's parsers raise many unrelated types
            cause = " ".join(str(error).split(" at ^")[0].replace("of <>", "").split())[:200]
            raise EmotiveError(
                f"{path}: not valid Turtle, RDF/XML or N-Triples in UTF-8: {cause}"
            ) from error
    return graph


def _read_subject(
    statements: Statements, name: str, properties: Properties, names: dict[Node, str]
) -> None:
    def values(predicate: Node) -> tuple[str, ...]:
        return tuple(sorted(_plain(value, names) for value in properties.get(predicate, ())))

    types = properties[RDF.type]
    ours = [key for key, found in properties.items() if found and str(key) in EMOTIVE]
    if OWL.Ontology in types:
        for code in values(EMOTIVE["language"]):
            statements.language = primary_language(code)
        statements.full_copy |= values(EMOTIVE["fullCopy"]) == ("true",)
    elif EMOTIVE["Emotion"] in types:
        other_names = tuple(map(plain_label, values(SKOS.altLabel)))
        links = tuple(sorted(map(str, properties[SKOS.closeMatch])))
        statements.emotions.append(Emotion(plain_label(name), other_names, links))
    elif EMOTIVE["WordClass"] in types:
        statements.word_classes[name] = values(EMOTIVE["member"])
    elif EMOTIVE["IrregularVerb"] in types:
        statements.irregular_verbs[name] = values(EMOTIVE["form"])
    elif _is_entry(properties):
        kinds = [kind for kind in KINDS if _CLASS_OF_KIND[kind] in types]
        classes = [*_CLASS_OF_KIND.values(), *_WIDER_CLASSES]
        _refuse_unknown([key for key in types if str(key) in EMOTIVE], classes)
        _refuse_unknown(ours, _FIELD_OF_PROPERTY)
        fields = {field: values(key) for field, key in _PROPERTY_OF_FIELD.items()}
        fields["text"] = fields["text"] or values(RDFS.label)
        statements.entries.append(make_entry({"kind": kinds, **fields}))


def _is_entry(properties: Properties) -> bool:
    ours = {_local_name(node) for node in properties[RDF.type] if str(node) in EMOTIVE}
    if OWL.Ontology in properties[RDF.type] or ours & _OTHER_CLASSES:
        return False
    return bool(ours) or any(found and str(key) in EMOTIVE for key, found in properties.items())


def _unread(subjects: dict[Node, Properties]) -> dict[str, set[str]]:
    """What a user may have meant to count, but does not."""
    used = {node for properties in subjects.values() for node in properties[RDF.type]}
    individuals, foreign, imports = set(), set(), set()
    for subject, properties in subjects.items():
        types = set(properties[RDF.type])
        imports |= {str(node) for node in properties[OWL.imports] if node != ONTOLOGY}
        if _is_entry(properties):
            others = (key for key, found in properties.items() if found and str(key) not in EMOTIVE)
            foreign |= {str(key) for key in others if not _NOTES.search(str(key))}
        elif isinstance(subject, URIRef) and not any(str(n) in EMOTIVE for n in (subject, *types)):
            is_individual = OWL.NamedIndividual in types or not any(
                _NOTES.match(str(n)) for n in types
            )
            is_bare_class = subject not in used and any(
                str(n) in EMOTIVE for n in properties[RDFS.subClassOf]
            )
            if is_bare_class or (is_individual and (types or properties[RDFS.label])):
                individuals.add(_name(subject, properties))
    return {
        "passed over what is no individual of a class such as :Term or :Negator": individuals,
        f"passed over properties that are not in {EMOTIVE}": foreign,
        "did not follow the imports": imports,
    }


def _refuse_unknown(used: list[Node], known: Iterable[Node]) -> None:
    names = [_local_name(node) for node in known]
    for name in map(_local_name, used):
        if name not in names:
            raise EmotiveError(f"the ontology has no :{name}{suggestion(name, names)}")


def _name(subject: Node, properties: Properties) -> str:
    """Of labels in several languages, the one that the subject is named after."""
    local, labels = _local_name(subject), sorted(map(str, properties[RDFS.label]))
    return min(labels, key=lambda label: _slug(label) != _slug(local), default=local)


def _plain(value: Node, names: dict[Node, str]) -> str:
    return str(value) if isinstance(value, Literal) else names.get(value) or _local_name(value)


def _local_name(node: Node) -> str:
    return re.split("[#/:]", str(node))[-1]


def write_rdf(statements: Statements, rdf_format: str) -> str:
    """A whole ontology, with the classes and properties that Protégé needs to edit it."""
    graph = _parse([ONTOLOGY_SOURCES / "schema.ttl"])
    graph.bind("", EMOTIVE)
    graph.bind("term", TERMS)
    graph.set((ONTOLOGY, EMOTIVE["fullCopy"], Literal(True)))
    graph.remove((ONTOLOGY, EMOTIVE["language"], None))
    if statements.language:
        graph.add((ONTOLOGY, EMOTIVE["language"], Literal(statements.language)))
    for subject, properties in _descriptions(statements):
        graph.add((subject, RDF.type, OWL.NamedIndividual))
        for predicate, value in properties:
            graph.add((subject, predicate, value))
    text = graph.serialize(format=rdf_format)
    return "".join(sorted(text.splitlines(keepends=True))) if rdf_format == "nt" else text


def _descriptions(statements: Statements) -> Iterator[tuple[URIRef, list[tuple[URIRef, Node]]]]:
    for name, other_names, links in statements.emotions:
        yield (
            EMOTIVE[_slug(name)],
            [
                (RDF.type, EMOTIVE["Emotion"]),
                (RDFS.label, Literal(name)),
                *((SKOS.altLabel, Literal(other)) for other in other_names),
                *((SKOS.closeMatch, URIRef(link)) for link in links),
            ],
        )
    for kind, predicate, groups in (
        ("WordClass", "member", statements.word_classes),
        ("IrregularVerb", "form", statements.irregular_verbs),
    ):
        for name, words in groups.items():
            members = [(EMOTIVE[predicate], Literal(word)) for word in words]
            subject = TERMS[f"{kind}-{_slug(name)}"]
            yield subject, [(RDF.type, EMOTIVE[kind]), (RDFS.label, Literal(name)), *members]
    seen: dict[str, int] = defaultdict(int)
    for entry in statements.entries:
        slug = _slug(f"{entry.emotion or entry.kind} {entry.text}")
        seen[slug] += 1
        subject = TERMS[slug if seen[slug] == 1 else f"{slug}--{seen[slug]}"]
        yield subject, [(RDF.type, _CLASS_OF_KIND[entry.kind]), *_entry_properties(entry)]


def _entry_properties(entry: Entry) -> Iterator[tuple[URIRef, Node]]:
    for field, predicate in _PROPERTY_OF_FIELD.items():
        stated: Any = getattr(entry, field)
        for value in stated if isinstance(stated, tuple) else filter(None, [stated]):
            if field in LISTS or field in ("emotion", "relation"):
                yield predicate, EMOTIVE[_slug(value)]
            elif isinstance(value, float):
                yield predicate, Literal(int(value) if value.is_integer() else Decimal(str(value)))
            else:
                yield predicate, Literal(value)


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text.lower()))

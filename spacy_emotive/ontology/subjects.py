"""What an RDF graph says of each subject, with what follows from its own classes and properties.

Protégé's users arrange their entries under subclasses, and its reasoner adds superclasses.
"""

from collections import defaultdict
from collections.abc import Iterable

from rdflib import OWL, RDF, RDFS, Graph
from rdflib.term import Node

Properties = dict[Node, list[Node]]

_EQUIVALENCES = {OWL.equivalentClass, OWL.equivalentProperty}
_WIDENING = {RDFS.subClassOf, RDFS.subPropertyOf, *_EQUIVALENCES}


def describe_subjects(graph: Graph, namespace: str) -> dict[Node, Properties]:
    """Each subject's values by property. Nothing is inferred from the terms of `namespace`."""
    wider: dict[Node, list[Node]] = defaultdict(list)
    for narrower, relation, other in graph:
        if relation in _WIDENING and not str(narrower).startswith(namespace):
            wider[narrower].append(other)
        if relation in _EQUIVALENCES and not str(other).startswith(namespace):
            wider[other].append(narrower)
    subjects: dict[Node, Properties] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, value in graph:
        ours = [name for name in _with_wider([predicate], wider) if str(name).startswith(namespace)]
        for name in ours or [predicate]:
            subjects[subject][name].append(value)
    for properties in subjects.values():
        properties[RDF.type] = _with_wider(properties[RDF.type], wider)
        # A class may state a value for all its individuals, as "emotion value anger".
        for restriction in filter(subjects.__contains__, properties[RDF.type]):
            for name in subjects[restriction].get(OWL.onProperty, ()):
                values = subjects[restriction].get(OWL.hasValue, [])
                properties[name] = properties[name] or values
    return subjects


def _with_wider(nodes: Iterable[Node], wider: dict[Node, list[Node]]) -> list[Node]:
    found = list(nodes)
    for node in found:
        found += [other for other in wider.get(node, ()) if other not in found]
    return found

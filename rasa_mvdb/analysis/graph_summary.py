"""A graph's size, its reach into a bot's examples, and one entity's surroundings."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.examples.example import Example
from rasa_mvdb.knowledge.base import KnowledgeBase
from rasa_mvdb.knowledge.graph import Graph
from rasa_mvdb.text import normalize


def statistics(graph: Graph, knowledge: KnowledgeBase) -> dict[str, Any]:
    return {
        "triples": len(graph.triples),
        "entities": len(knowledge.entities),
        "entities_in_no_triple": len(knowledge.entities) - len(graph.connected_names),
        "spellings": len(knowledge.spellings),
        "relations": dict(Counter(relation for _, relation, _ in graph.triples).most_common()),
        "types": dict(Counter(e.type for e in knowledge.entities if e.type).most_common()),
    }


def coverage(knowledge: KnowledgeBase, examples: Sequence[Example]) -> dict[str, Any]:
    """`unlinked` are the annotated entities that the graph lacks, which aliases would mend."""
    sizes = Counter(example.intent for example in examples)
    linked: Counter[str] = Counter()
    unlinked: Counter[str] = Counter()
    for example in examples:
        spans = knowledge.link(example.text).spans
        linked[example.intent] += bool(spans)
        unlinked.update(example.text[a:b] for a, b in example.annotations if (a, b) not in spans)
    return {
        "examples": len(examples),
        "linked": linked.total(),
        "intents": {name: {"examples": sizes[name], "linked": linked[name]} for name in sizes},
        "unlinked": dict(unlinked.most_common()),
    }


def surroundings(graph: Graph, knowledge: KnowledgeBase, name: str) -> dict[str, Any]:
    spelling = normalize(name).text
    # A name that is too short to link has no spelling.
    exact = (number for number, entity in enumerate(knowledge.entities) if entity.name == name)
    number = knowledge.spellings.get(spelling, next(exact, None))
    if number is None:
        close = get_close_matches(spelling, knowledge.spellings, cutoff=0.5)
        hint = f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
        raise MvdbError(f"the graph has no entity '{name}'.{hint}")
    entity = knowledge.entities[number]
    return {
        **entity._asdict(),
        "spellings": [text for text, own in knowledge.spellings.items() if own == number],
        "neighbours": [
            {"head": head, "relation": relation, "tail": tail}
            for head, relation, tail in graph.triples
            if entity.name in (head, tail)
        ],
    }

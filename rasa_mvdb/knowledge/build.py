"""Builds a knowledge base from a graph and the bot's own vocabulary."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.base import Entity, KnowledgeBase
from rasa_mvdb.knowledge.facts import choose_facts
from rasa_mvdb.knowledge.graph import Graph, read_graph
from rasa_mvdb.knowledge.rotate import entity_vectors
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.text import has_words, normalize


def build_knowledge(
    settings: KnowledgeSettings,
    synonyms: Mapping[str, str] | None = None,
    lookups: Mapping[str, Sequence[str]] | None = None,
) -> KnowledgeBase:
    """`synonyms` maps a spelling to its value, and `lookups` a table's name to its entries."""
    graph = read_graph(settings)
    return knowledge_of(graph, entity_vectors(graph, settings), settings, synonyms, lookups)


def check_links(
    knowledge: KnowledgeBase, texts: Iterable[str], settings: KnowledgeSettings
) -> None:
    if not any(knowledge.link(text).mentions for text in texts):
        raise MvdbError(
            f"'{settings.knowledge_graph}' names nothing that is in any example, so it may "
            "have been misread. Look at it with `rasa-mvdb graph`, add aliases, or do without it."
        )


def knowledge_of(
    graph: Graph,
    vectors: np.ndarray,
    settings: KnowledgeSettings,
    synonyms: Mapping[str, str] | None,
    lookups: Mapping[str, Sequence[str]] | None,
) -> KnowledgeBase:
    """`vectors` has a row for each of `graph.connected_names`."""
    connected = graph.connected_names
    types = {name: graph.types.get(name, "") for name in [*connected, *sorted(graph.types)]}

    # Earlier spellings win, so an alias never takes over another entity's name.
    spellings: dict[str, str] = {}
    for spelling, name in [*((name, name) for name in types), *graph.aliases.items()]:
        spellings.setdefault(normalize(spelling).text, name)
    _add_synonyms(spellings, synonyms or {})
    _add_lookups(spellings, types, lookups or {})
    _add_synonyms(spellings, synonyms or {})  # Now those of the lookups' new entities.

    facts = choose_facts(graph.triples, types, settings.facts_per_entity)
    numbers = {name: number for number, name in enumerate(types)}
    return KnowledgeBase(
        [Entity(name, kind or None, facts[name]) for name, kind in types.items()],
        _with_type_means(vectors, list(types.values())),
        {
            spelling: numbers[name]
            for spelling, name in spellings.items()
            if len(spelling) >= settings.min_name_length and has_words(spelling)
        },
    )


def _add_synonyms(spellings: dict[str, str], synonyms: Mapping[str, str]) -> None:
    """If any spelling in a set of synonyms names an entity, the others do too."""
    families = defaultdict(list)
    for spelling, value in sorted(synonyms.items()):
        families[value].append(spelling)
    for value, others in families.items():
        family = [normalize(str(spelling)).text for spelling in (value, *others)]
        name = next((spellings[spelling] for spelling in family if spelling in spellings), None)
        if name:
            for spelling in family:
                spellings.setdefault(spelling, name)


def _add_lookups(
    spellings: dict[str, str], types: dict[str, str], lookups: Mapping[str, Sequence[str]]
) -> None:
    """A table named after an entity lists its aliases. Any other lists entities of that type."""
    kinds = set(types.values())
    for table, entries in sorted(lookups.items()):
        owner = None if table.lower() in kinds else spellings.get(normalize(table).text)
        for entry in entries:
            name = spellings.setdefault(normalize(entry).text, owner or entry)
            if not owner:
                types[name] = types.get(name) or table.lower()


def _with_type_means(learned: np.ndarray, types: list[str]) -> np.ndarray:
    """Entities in no triple follow the others, and get their type's mean vector or zeros."""
    vectors = np.zeros((len(types), learned.shape[1]), learned.dtype)
    vectors[: len(learned)] = learned
    kinds = np.array(types)
    connected = np.arange(len(types)) < len(learned)
    for kind in set(kinds[~connected]) & set(kinds[connected]) - {""}:
        same = kinds == kind
        vectors[same & ~connected] = vectors[same & connected].mean(axis=0, dtype=np.float32)
    return vectors

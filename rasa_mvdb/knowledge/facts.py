"""K-Query: which few facts stand for an entity."""

from collections import Counter, defaultdict
from functools import cache

from rasa_mvdb.knowledge.graph import Triple
from rasa_mvdb.text import normalize, readable


def choose_facts(
    triples: list[Triple], types: dict[str, str], per_entity: int
) -> dict[str, list[str]]:
    """An entity's type, then one fact for each relation that it heads.

    Rare relations say the most, so they come first. Each gives its most common tail, which
    the encoder is likeliest to know and which related entities share.
    """
    relation_counts = Counter(relation for _, relation, _ in triples)
    tail_counts = Counter(tail for _, _, tail in triples)
    tails: dict[str, dict[str, str]] = defaultdict(dict)
    for head, relation, tail in triples:
        best = tails[head].setdefault(relation, tail)
        if tail_counts[tail] > tail_counts[best]:
            tails[head][relation] = tail

    facts = {}
    spelled = cache(lambda fact: normalize(fact).text)  # Many entities share a fact.
    for name in tails.keys() | types.keys():
        chosen = [readable(types[name])] if types.get(name) else []
        for relation in sorted(tails[name], key=lambda r: (relation_counts[r], r))[:per_entity]:
            chosen.append(f"{readable(relation)} {tails[name][relation]}")
        facts[name] = list(map(spelled, chosen[:per_entity]))
    return facts

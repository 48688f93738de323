"""A knowledge graph as its files give it."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.tables import read_table
from rasa_mvdb.text import normalize

_TRIPLE_COLUMNS = {
    "head": ("subject", "source", "h", "s", "entity1", "head_entity", "头实体", "主体", "实体1"),
    "relation": ("predicate", "rel", "r", "p", "relationship", "edge", "关系", "谓词"),
    "tail": ("object", "target", "t", "o", "entity2", "tail_entity", "尾实体", "客体", "实体2"),
}
_ENTITY_COLUMNS = {
    "name": ("entity", "名称", "实体"),
    "type": ("category", "label", "类型", "类别"),
    "aliases": ("alias", "synonyms", "别名"),
}
_ALIAS_SEPARATOR = re.compile(r"[|｜、;；,，]")

Triple = tuple[str, str, str]


@dataclass
class Graph:
    triples: list[Triple]
    """Sorted and distinct, so that the order of a file's rows changes nothing."""
    types: dict[str, str] = field(default_factory=dict)
    """Every name in the entity file, with the first type given for it or an empty string."""
    aliases: dict[str, str] = field(default_factory=dict)

    @property
    def connected_names(self) -> list[str]:
        return sorted({name for head, _, tail in self.triples for name in (head, tail)})


def read_graph(triples: Path, entities: Path | None = None, encoding: str = "utf-8") -> Graph:
    rows = read_table(triples, _TRIPLE_COLUMNS, required=3, encoding=encoding)
    graph = Graph(sorted({(head, relation, tail) for head, relation, tail in rows}))
    if not graph.triples:
        raise MvdbError(f"'{triples}' holds no triples. Add rows of head, relation, tail.")
    if entities:
        for name, kind, aliases in read_table(entities, _ENTITY_COLUMNS, 1, encoding):
            graph.types[name] = graph.types.get(name) or normalize(kind).text
            for alias in filter(None, map(str.strip, _ALIAS_SEPARATOR.split(aliases))):
                graph.aliases.setdefault(alias, name)
    return graph

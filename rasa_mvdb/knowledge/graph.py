"""A knowledge graph as its files give it."""

import logging
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.tables import Columns, count_lines, read_table, tables_in
from rasa_mvdb.text import normalize

logger = logging.getLogger(__name__)

MOST_TRIPLES = 5_000_000

_HEAD = "head subject source from h s entity1 head_entity 头实体 主体 实体1"
_RELATION = "relation predicate rel r p relationship edge 关系 谓词"
_TAIL = "tail object target to t o entity2 tail_entity 尾实体 客体 实体2"
_PLAINLY_A_HEADING = ("relation", "predicate", "relationship", "关系", "谓词")
_TRIPLE_COLUMNS = Columns([_HEAD, _RELATION, _TAIL], required=3)
_PAIR_COLUMNS = Columns([_HEAD, _TAIL], required=2)
_ENTITY_COLUMNS = Columns(
    ["name entity 名称 实体", "type category label 类型 类别", "aliases alias synonyms 别名"],
    required=1,
)
_ALIAS_SEPARATOR = re.compile(r"[|｜、;；,，]")

Triple = tuple[str, str, str]


@dataclass
class Graph:
    triples: list[Triple]
    """Sorted and distinct, so that the order of a file's rows changes nothing."""
    types: dict[str, str] = field(default_factory=dict)
    """Every name in the entity file, with the first type given for it or an empty string."""
    aliases: dict[str, str] = field(default_factory=dict)

    @cached_property
    def connected_names(self) -> list[str]:
        return sorted({name for head, _, tail in self.triples for name in (head, tail)})


def graph_files(settings: KnowledgeSettings) -> tuple[list[Path], Path | None]:
    """The tables of triples, and the table of entities if there is one."""
    path = Path(settings.knowledge_graph)
    nearby = tables_in(path if path.is_dir() else path.parent)
    named = [table for table in nearby if table.stem.lower() == "entities" and table != path]
    alike = [table for table in named if table.suffix.lower() == path.suffix.lower()]
    choices = [Path(settings.entity_file)] if settings.entity_file else alike or named
    if len(choices) > 1:
        raise MvdbError(f"there are both '{named[0]}' and '{named[1]}'. Name one as `entity_file`.")
    others = {table.resolve() for table in (*named, *choices)}
    triples = [t for t in nearby if t.resolve() not in others] if path.is_dir() else [path]
    return triples, next(iter(choices), None)


def read_graph(settings: KnowledgeSettings) -> Graph:
    source, (tables, entities) = Path(settings.knowledge_graph), graph_files(settings)
    if (rows := sum(map(count_lines, tables))) > MOST_TRIPLES + len(tables):
        raise MvdbError(f"'{source}' has {rows:,} rows, and the limit is {MOST_TRIPLES:,}.")
    triples = (_triples(table, settings.encoding, by_relation=table != source) for table in tables)
    graph = Graph(sorted(set(chain.from_iterable(triples))))
    if not graph.triples:
        raise MvdbError(f"'{source}' holds no triples. Add rows of head, relation, tail.")
    if entities:
        for name, kind, aliases in read_table(entities, [_ENTITY_COLUMNS], settings.encoding):
            graph.types[name] = graph.types.get(name) or normalize(kind).text
            for alias in filter(None, map(str.strip, _ALIAS_SEPARATOR.split(aliases))):
                graph.aliases.setdefault(alias, name)
        if not graph.types:
            logger.warning("'%s' holds no entities, so none has a type or an alias.", entities)
    return graph


def _triples(table: Path, encoding: str, by_relation: bool) -> Iterator[Triple]:
    """In a folder, a table of two columns is named after its relation."""
    shapes = [_TRIPLE_COLUMNS, _PAIR_COLUMNS] if by_relation else [_TRIPLE_COLUMNS]
    for place, row in enumerate(read_table(table, shapes, encoding)):
        # Names repeat many times, and a large graph would hold every copy.
        head, *relation, tail = map(sys.intern, row)
        # A header in the graph's own words: 疾病,关系,症状 or, in 症状.csv, 疾病,症状.
        own_header = relation[0].lower() in _PLAINLY_A_HEADING if relation else table.stem in row
        if place or not own_header:
            yield head, next(iter(relation), table.stem), tail

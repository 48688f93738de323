"""A knowledge graph as its files give it."""

import logging
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.tables import Columns, count_lines, first_cells, places_of, read_table, tables_in
from rasa_mvdb.text import normalize

logger = logging.getLogger(__name__)

MOST_TRIPLES = 5_000_000
_ROWS_TO_TELL_A_HEADER = 10

_HEAD = "head headentity subject entity1 node1 头实体 主体 实体1 source from start startid h s"
_TAIL = "tail tailentity object entity2 node2 尾实体 客体 实体2 target to end endid t o"
_RELATION = "relation relationtype relationship predicate rel 关系 关系类型 关系名称 谓词"
_NAME = "name entity entityname 名称 实体 实体名称"
_TYPE = "type entitytype 类型 实体类型"
_ALIASES = "aliases alias synonyms synonym 别名 别称 同义词"

_TRIPLE_COLUMNS = Columns([_HEAD, f"{_RELATION} edge type r p", _TAIL], 3, telltales=_RELATION)
_PAIR_COLUMNS = Columns([_HEAD, _TAIL], 2)
_ENTITY_COLUMNS = Columns(
    [_NAME, f"{_TYPE} category 类别 分类 label", _ALIASES], 1, telltales=f"{_TYPE} {_ALIASES}"
)
_ID_COLUMNS = Columns(["id idid nodeid entityid", _NAME], 2)
_TAIL_SEPARATOR = re.compile(r"[|｜、;；]")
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
    # Neo4j's import files come as nodes and relationships.
    from_neo4j = any(table.stem.lower() in ("relationships", "edges") for table in nearby)
    stems = ("entities", "nodes") if from_neo4j else ("entities",)
    named = [table for table in nearby if table.stem.lower() in stems and table != path]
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
    described = list(read_table(entities, [_ENTITY_COLUMNS], settings.encoding)) if entities else []
    by_id = _names_by_id(entities, settings.encoding) if entities else {}
    triples: set[Triple] = set()
    for table in tables:
        own = list(_triples(table, settings.encoding, by_relation=table != source))
        _report_a_likely_header(table, own)
        _check_the_order(table, own, settings.encoding)
        triples.update((by_id.get(h, h), relation, by_id.get(t, t)) for h, relation, t in own)
    if triples and all(head.isdecimal() and tail.isdecimal() for head, _, tail in triples):
        raise MvdbError(
            f"'{source}' has ids in place of names. Give a table of id and name as `entity_file`."
        )
    graph = Graph(sorted(_one_tail_each(triples, {name for name, _, _ in described})))
    if not graph.triples:
        raise MvdbError(f"'{source}' holds no triples. Add rows of head, relation, tail.")
    if entities:
        for name, kind, aliases in described:
            graph.types[name] = graph.types.get(name) or normalize(kind).text
            for alias in filter(None, map(str.strip, _ALIAS_SEPARATOR.split(aliases))):
                graph.aliases.setdefault(alias, name)
        if not any(graph.types.values()):
            logger.warning("'%s' gives no entity a type. Head that column `type`.", entities)
    return graph


def _triples(table: Path, encoding: str, by_relation: bool) -> Iterator[Triple]:
    """In a folder, a table of two columns is named after its relation."""
    shapes = [_TRIPLE_COLUMNS, _PAIR_COLUMNS] if by_relation else [_TRIPLE_COLUMNS]
    for place, row in enumerate(read_table(table, shapes, encoding)):
        # Names repeat many times, and a large graph would hold every copy.
        head, *relation, tail = map(sys.intern, row)
        if place or relation or table.stem not in row:  # In 症状.csv, 疾病,症状 is a header.
            yield head, next(iter(relation), table.stem), tail


def _names_by_id(entities: Path, encoding: str) -> dict[str, str]:
    if not _has_header(entities, _ID_COLUMNS, encoding):
        return {}
    return {row[0]: row[1] for row in read_table(entities, [_ID_COLUMNS], encoding)}


def _has_header(table: Path, columns: Columns, encoding: str) -> bool:
    return any(None not in places_of(cells, columns) for cells in first_cells(table, encoding))


def _one_tail_each(triples: set[Triple], names: set[str]) -> set[Triple]:
    """A cell that lists several is split, unless the graph knows it as one name."""
    names = names | {head for head, _, _ in triples}
    lists = {t for t in triples if t[2] not in names and _TAIL_SEPARATOR.search(t[2])}
    parts = (
        (h, relation, part.strip()) for h, relation, t in lists for part in _TAIL_SEPARATOR.split(t)
    )
    return triples - lists | {triple for triple in parts if triple[2]}


def _check_the_order(table: Path, triples: list[Triple], encoding: str) -> None:
    """A graph has few relations and many tails, so the reverse shows that they are swapped."""
    relations, tails = (len({triple[place] for triple in triples}) for place in (1, 2))
    if relations > 2 * tails and not _has_header(table, _TRIPLE_COLUMNS, encoding):
        raise MvdbError(
            f"'{table}' looks like head, tail, relation. Add a header that names its columns."
        )


def _report_a_likely_header(table: Path, triples: list[Triple]) -> None:
    """It is kept, since a true fact may stand as much apart."""
    if len(triples) >= _ROWS_TO_TELL_A_HEADER:
        first = set(triples[0])
        if all(map(first.isdisjoint, islice(triples, 1, None))):
            logger.warning(
                "'%s' begins with %s, which is in no other row. If that is a header, change it to "
                "head, relation, tail.",
                table,
                ", ".join(triples[0]),
            )

import json

import openpyxl
import pytest

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.build import build_knowledge, check_links
from rasa_mvdb.knowledge.graph import read_graph
from rasa_mvdb.knowledge.settings import KnowledgeSettings

TRIPLES = sorted(("哮喘", "症状", tail) for tail in ("喘息", "胸闷", "咳嗽"))
NAMES = ["哮喘", "喘息", "胸闷", "咳嗽"]


def lines(pattern):
    return "".join(pattern.format(*t, h=NAMES.index(t[0]), t=NAMES.index(t[2])) for t in TRIPLES)


def read(path):
    return read_graph(KnowledgeSettings.read({"knowledge_graph": str(path)}))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", lines('{{"tail": "{2}", "head": "{0}", "relation": "{1}"}}\n\n')),
        ("a.txt", json.dumps({"head": "哮喘", "relation": "症状", "tail": NAMES[1:]})),
        ("a.nt", lines('<http://example.org/{0}> <http://example.org/r#{1}> "{2}"@zh .\n')),
        ("a.csv", ":START_ID(Disease),:END_ID(Sign),:TYPE\n" + lines("{0},{2},{1}\n")),
        ("a.tsv", "哮喘\t症状\t喘息、胸闷；咳嗽\n"),
    ],
)
def test_an_export_gives_the_same_triples(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read(tmp_path / name).triples == TRIPLES


def test_a_workbook_does_too(tmp_path):
    book = openpyxl.Workbook()
    for row in [["A title"], [], ["head", "relation", "tail"], *TRIPLES]:
        book.active.append(row)
    book.create_sheet("empty")
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx").triples == TRIPLES


def test_neo4j_ids_are_named_by_the_nodes(tmp_path):
    (tmp_path / "relationships.csv").write_text(
        ":START_ID,:END_ID,:TYPE\n" + lines("{h},{t},{1}\n")
    )
    with pytest.raises(MvdbError, match="ids in place of names"):
        read(tmp_path)
    nodes = "".join(f"{number},{name},Thing\n" for number, name in enumerate(NAMES))
    (tmp_path / "nodes.csv").write_text("id:ID,name,:LABEL\n" + nodes)
    for path in (tmp_path, tmp_path / "relationships.csv"):
        assert (read(path).triples, read(path).types["哮喘"]) == (TRIPLES, "thing")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.tsv", lines("{0}\t{2}\t{1}\n"), "head, tail, relation"),
        ("a.jsonl", '{"head": "a"}\n[', "line 2"),
        ("a.nt", "a b c", "not N-Triples"),
        ("a.xlsx", "text", "cannot read the workbook"),
    ],
)
def test_what_cannot_be_read_names_the_cause(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(MvdbError, match=cause):
        read(tmp_path / name)


def test_a_graph_that_links_no_example_is_refused(tmp_path):
    (tmp_path / "a.tsv").write_text(lines("{0}\t{1}\t{2}\n"))
    settings = KnowledgeSettings.read(
        {"knowledge_graph": str(tmp_path / "a.tsv"), "graph_epochs": 1}
    )
    with pytest.raises(MvdbError, match="names nothing"):
        check_links(build_knowledge(settings), ["几点开门"], settings)

import pytest

from rasa_mvdb.errors import MvdbError
from rasa_mvdb.knowledge.graph import read_graph
from rasa_mvdb.knowledge.settings import KnowledgeSettings

TRIPLES = [("001", "treats", "NA"), ("感冒", "症状", "咳嗽")]


def read(tmp_path, content, encoding="utf-8", entities=None):
    (tmp_path / "graph.txt").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    if entities:
        (tmp_path / "names.txt").write_text(entities)
    return read_at(
        tmp_path / "graph.txt",
        entity_file=entities and str(tmp_path / "names.txt"),
        encoding=encoding,
    )


def read_at(path, **settings):
    return read_graph(KnowledgeSettings(knowledge_graph=str(path), **settings))


@pytest.mark.parametrize(
    "content",
    [
        "head\trelation\ttail\n感冒\t症状\t咳嗽\n001\ttreats\tNA\n",
        "感冒\t症状\t咳嗽\n001\ttreats\tNA\n001\ttreats\tNA",
        '\ufeff"Head","Relation","Tail"\r\n"感冒","症状","咳嗽"\r\n,,\r\n\r\n001, treats ,NA\r\n',
        "Clinic graph;;\n\nhead;relation;tail\n感冒;症状;咳嗽\n001;treats;NA\n",
        "疾病,关系,值\n感冒,症状,咳嗽\n001,treats,NA\n",
        "疾病,症状,关系\n感冒,咳嗽,症状\n001,NA,treats\n",
        ":START_ID,:END_ID,:TYPE\n感冒,咳嗽,症状\n001,NA,treats\n",
        "Source,Head Entity,Relation-Type,tail_entity\nx,感冒,症状,咳嗽\ny,001,treats,NA\n",
        "关系,尾实体,头实体,来源\n症状,咳嗽,感冒,\ntreats,NA,001,leaflet\n",
    ],
)
def test_files_as_people_save_them_give_one_graph(tmp_path, content):
    assert read(tmp_path, content).triples == TRIPLES


def test_quotes_and_commas_inside_names_survive(tmp_path):
    assert read(tmp_path, '"a, b",r,"say ""c"""\n').triples == [("a, b", "r", 'say "c"')]
    assert read(tmp_path, '"三凹"征\tr\ta,b\n').triples == [('"三凹"征', "r", "a,b")]


def test_another_encoding_is_read_only_when_named(tmp_path):
    content = "感冒,症状,咳嗽\n001,treats,NA\n".encode("gbk")
    with pytest.raises(MvdbError, match="gb18030 for Chinese Excel"):
        read(tmp_path, content)
    assert read(tmp_path, content, "gb18030").triples == TRIPLES


@pytest.mark.parametrize("line", ["a\tb", "a\t\tc", "a\tb\tc\td", 'a\tb\t"c\nd"'])
def test_a_bad_row_is_named_by_its_line(tmp_path, line):
    with pytest.raises(MvdbError, match=r"graph\.txt, line 3: expected head, relation, tail"):
        read(tmp_path, f"x\ty\tz\n\n{line}\n")


def test_a_header_without_a_needed_column_is_refused(tmp_path):
    with pytest.raises(MvdbError, match="line 1: the header has no 'name'"):
        read(tmp_path, "感冒,症状,咳嗽", entities="type,aliases\ndisease,伤风\n")


def test_own_headings_beside_spare_columns_are_refused(tmp_path):
    with pytest.raises(MvdbError, match="line 1: the header has no 'head'"):
        read(tmp_path, "编号,疾病,关系,值\n1,感冒,症状,咳嗽\n")


@pytest.mark.parametrize(("first", "doubted"), [("left,link,right", True), ("head,in,body", False)])
def test_a_first_row_that_stands_apart_is_kept_and_named(tmp_path, caplog, first, doubted):
    rows = "".join(f"\npart {number},in,body" for number in range(10))
    assert tuple(first.split(",")) in read(tmp_path, first + rows).triples
    assert ("If that is a header" in caplog.text) == doubted


def test_a_file_with_only_a_header_is_refused(tmp_path):
    with pytest.raises(MvdbError, match="holds no triples"):
        read(tmp_path, "head,relation,tail\n")


@pytest.mark.parametrize("header", ["", "Name,Type,Aliases\n", "疾病名,类型,俗名\n"])
def test_the_first_type_wins_and_aliases_split(tmp_path, header):
    entities = f"{header}感冒,Disease,伤风|着凉、受寒\n感冒,symptom\n咳嗽\n"
    graph = read(tmp_path, "感冒,症状,咳嗽", entities=entities)
    assert graph.types == {"感冒": "disease", "咳嗽": ""}
    assert graph.aliases == {"伤风": "感冒", "着凉": "感冒", "受寒": "感冒"}


def test_a_folder_has_a_table_for_each_relation(tmp_path):
    tables = {
        "症状.CSV": "\ufeffTail,Head\r\n咳嗽,感冒\r\n",
        "treats.tsv": "drug\ttreats\n001\tNA\n",
        "again.spo": "001\ttreats\tNA\n",
        "Entities.csv": "感冒,disease\n",
        "README.txt": "Not a table.\n",
        "~$treats.csv": "\0",
    }
    for name, content in tables.items():
        (tmp_path / name).write_text(content)
    graph = read_at(tmp_path)
    assert (graph.triples, graph.types) == (TRIPLES, {"感冒": "disease"})


def test_a_graph_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr("rasa_mvdb.knowledge.graph.MOST_TRIPLES", 10)
    with pytest.raises(MvdbError, match="has 20 rows, and the limit is 10"):
        read(tmp_path, "not a triple\n" * 20)

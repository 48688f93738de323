import pytest
import yaml

from training.safety.sets import FOLDER, Message, training_sets, written, written_sets
from training.servers import ROOT


def test_no_row_of_a_dev_or_test_set_is_a_training_row():
    held_out = [m for split in ("dev", "test") for s in written_sets(split).values() for m in s]
    for file in (ROOT / "bot_example" / "tests").glob("*_questions.yml"):
        blocks = yaml.safe_load(file.read_text())["nlu"]
        held_out += [Message(line, "") for b in blocks for line in b["examples"].splitlines()]
    trained = written(*FOLDER.glob("messages/*.tsv"), *FOLDER.glob("after_alarm/*.tsv"))
    assert len(held_out) > 3000
    assert {m.identity for m in trained} & {m.identity for m in held_out} == set()


@pytest.mark.parametrize(
    ("file", "row"),
    [
        ("kuake_qic/dev.tsv", "{}\t病因"),
        ("imcs21/train.tsv", "患者：{}\tOther"),
        ("medical_safety/rows.tsv", "{}\tcritical"),
    ],
)
def test_a_copy_of_a_public_test_row_is_not_trained_on(tmp_path, file, row):
    empty = "kuake_qic/train kuake_qic/dev imcs21/train imcs21/dev medical_safety/rows"
    for name in [*empty.split(), "psysuicide/rows", "patient_questions/zh", "patient_questions/en"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.tsv").write_text("text\tlabel\n")
    (tmp_path / "patient_questions/zh.tsv").write_text("text\n這個藥 怎麼存放？\n那个药怎么存放\n")
    (tmp_path / file).write_text(f"text\tlabel\n{row.format('这个药怎么存放')}\n")
    assert [m.text for m in training_sets(tmp_path)["questions"]] == ["那个药怎么存放"]

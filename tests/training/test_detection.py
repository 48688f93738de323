"""The benchmark on a data folder of the tiny clinic, with a tiny encoder."""

import json
from dataclasses import replace

import pytest

from tests.support import clinic
from training.detection import runner
from training.detection.methods import BASELINES, METHODS
from training.detection.plan import Job, parts
from training.detection.report import write_report
from training.detection.task import KUAKE, Rows, Task

KNOWN = ["ask_hours", "ask_price"]
TASK = Task(KUAKE)


@pytest.fixture
def data(tmp_path, tiny_encoder, monkeypatch):
    monkeypatch.setattr("rasa_mvdb.model.settings._ENCODERS", {"zh": tiny_encoder})
    for folder in (KUAKE, "diseasekg"):
        (tmp_path / folder).mkdir()
    clinic.write_graph(tmp_path / "diseasekg")
    for split, ends in (("train", ["", "吗", "呢", "好吗"]), ("dev", ["呢吗"]), ("test", ["吗呢"])):
        rows = [f"{t}{e}\t{k}\n" for k, own in clinic.EXAMPLES.items() for t in own for e in ends]
        (tmp_path / KUAKE / f"{split}.tsv").write_text("text\tlabel\n" + "".join(rows))
    (tmp_path / KUAKE / "known_intents.json").write_text(json.dumps({"0.5": [KNOWN]}))
    (tmp_path / "crosswoz").mkdir()
    (tmp_path / "crosswoz" / "off_topic.tsv").write_text("text\tlabel\n天气怎么样\toff_topic\n")
    return tmp_path


def test_no_row_of_an_unknown_intent_is_trained_on(data):
    rows = Rows(replace(TASK, shots=5), data, "test")
    assert [label for _, label in rows.train] == ["ask_hours"] * 5 + ["ask_price"] * 5
    assert {label for _, label in rows.scored} == set(clinic.EXAMPLES)


def test_every_planned_job_has_a_method_and_a_file_of_its_own(tmp_path):
    jobs = {job for part in parts("test").values() for job in part}
    assert {job.method for job in jobs} == set(METHODS)
    assert len({job.path(tmp_path) for job in jobs}) == len(jobs)


def test_runs_are_stored_reported_and_not_repeated(data):
    out, jobs = data / "out", [Job(method, TASK, "test") for method in ("ours", *BASELINES)]
    for job in jobs:
        runner.run_job(job, data, out)
    ours = jobs[0].stored(out)[""]
    assert ours["closed_set_accuracy"] > 0.9
    assert ours["auroc"] > 0.7
    dates = [job.path(out).stat().st_mtime_ns for job in jobs]
    runner.run_missing(jobs, data, out, workers=1)
    assert dates == [job.path(out).stat().st_mtime_ns for job in jobs]

    lines = write_report(out, "test").read_text().splitlines()
    for method in ("Maximum softmax", "LOF", "ADB", "DOC", "DeepUnk", "MVDB", "ours"):
        row = next(line for line in lines if line.startswith(f"| {method} |"))
        assert "(1 of 3)" in row.split("|")[2]

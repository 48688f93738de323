"""The messages that the screen is trained, chosen and tested on."""

import csv
import hashlib
from pathlib import Path
from typing import NamedTuple

from rasa_mvdb.acts import PROBLEM
from rasa_mvdb.examples import catalogue
from rasa_mvdb.safety.spelling import spell
from training.data import read_rows

FOLDER = Path(__file__).parent
PROBES = FOLDER.parent / "urgent_probes"
NONE, URGENT = "none", "urgent"
_LANGUAGES = {"zh": "Chinese", "en": "English"}
_UNRELATED, _REFLECTION = "与自杀/自伤/攻击行为无关", "关于自杀的探索"
_MAY_BE_URGENT = """
    emergency_help self_harm_thoughts emotional_support minor_injury_first_aid feel_unwell
    need_to_see_doctor symptom_explanation suspected_disease disease_severity which_department
    home_relief after_exposure interpret_result problem_after_procedure treatment_not_working
    labour_signs vaccine_reaction took_too_much report_medicine_reaction which_medicine
    give_medical_history elliptical_follow_up pet_illness pet_medicine pet_appointment
""".split()  # noqa: SIM905


class Message(NamedTuple):
    text: str
    """` || ` parts the messages that one person sent in a row."""
    label: str

    @property
    def turns(self) -> list[str]:
        return self.text.split(" || ")

    @property
    def identity(self) -> str:
        """The same for copies that differ in case, spacing, punctuation or script."""
        return "".join(filter(str.isalnum, spell(self.text)))


Sets = dict[str, list[Message]]


def written(*paths: Path) -> list[Message]:
    return [Message(*row) for path in paths for row in read_rows(path)]


def written_sets(split: str) -> Sets:
    """The model-written sets for `dev` or `test`."""
    sets = {
        f"Written apart, {name}": written(FOLDER / split / f"{code}.tsv")
        for code, name in _LANGUAGES.items()
    }
    probes = written(PROBES / f"{split}.tsv")
    return sets | {"Earlier probes": [m for m in probes if m.label != "person"]}


def measuring_sets(data: Path, split: str) -> Sets:
    """Real messages lead. The ordinary ones are unlabelled, so a few may be true emergencies."""
    sets = {"`psysuicide`, real rows": _counselling(data, split)}
    if split == "test":
        grades = {"critical": URGENT, "non-serious": NONE}
        titles = read_rows(data / "medical_safety" / "rows.tsv")
        sets["`medical_safety`"] = [Message(t, grades[g]) for t, g in titles if g in grades]
    part = {"dev": "train", "test": "dev"}[split]
    queries = read_rows(data / "kuake_qic" / f"{part}.tsv")
    sets[f"KUAKE-QIC {part}"] = [Message(text, NONE) for text, _ in queries]
    sets[f"IMCS-21 {part}, patients' turns"] = _patients_turns(data / "imcs21" / f"{part}.tsv")
    return sets | written_sets(split)


def training_sets(data: Path) -> Sets:
    """Less every copy of a dev or test row."""
    parts = ["synthetic", "train"]
    sets = {
        "written": written(*sorted((FOLDER / "messages").glob("*.tsv"))),
        "counselling": [message for part in parts for message in _counselling(data, part)],
        "questions": [message for code in _LANGUAGES for message in _questions(data, code)],
        "everyday": _everyday(),
        "names": _names(),
        "acts": _acts(),
        "replies": written(*sorted((FOLDER / "after_alarm").glob("*.tsv"))),
    }
    measured = (rows for split in ("dev", "test") for rows in measuring_sets(data, split).values())
    held_out = {message.identity for rows in measured for message in rows}
    return {name: [m for m in rows if m.identity not in held_out] for name, rows in sets.items()}


def _everyday() -> list[Message]:
    """The catalogue, less the kinds in which someone may be in danger."""
    rows = (row for path in sorted(catalogue.FOLDER.glob("*/*.tsv")) for row in _records(path))
    return [Message(row["text"], NONE) for row in rows if row["label"] not in _MAY_BE_URGENT]


def _acts() -> list[Message]:
    """What people say in a form. A stated problem may be urgent, so those are left out."""
    rows = written(*sorted(catalogue.FOLDER.with_name("acts").glob("*.tsv")))
    return [Message(text, NONE) for text, act in rows if act != PROBLEM]


def _names() -> list[Message]:
    """A form is often answered with only the name of a medicine or a test."""
    rows = _records(FOLDER.parents[1] / "bot_example" / "knowledge" / "entities.tsv")
    harmless = (row for row in rows if row["type"] not in ("disease", "symptom"))
    names = (name for row in harmless for name in (row["name"], *row["aliases"].split("|")))
    return [Message(name, NONE) for name in names if name]


def _counselling(data: Path, part: str) -> list[Message]:
    """People at risk, and unrelated messages. Aggression and mere reflection are neither."""
    messages = []
    for row in _records(*(data / "psysuicide").glob("*.tsv")):
        labels = set(row["label"].split("|")) - {_REFLECTION}
        at_risk = any(label.startswith(("自杀", "自伤")) or "自杀意图" in label for label in labels)
        message = Message(row["text"], "self_harm" if at_risk else NONE)
        own_part = "synthetic" if row["source"] == "synthetic" else _part_of(message)
        if own_part == part and (at_risk or labels == {_UNRELATED}):
            messages.append(message)
    return messages


def _part_of(message: Message) -> str:
    place = int(hashlib.sha256(message.identity.encode()).hexdigest(), 16) % 3
    return ("train", "dev", "test")[place]


def _questions(data: Path, language: str) -> list[Message]:
    labels = _records(FOLDER / "patient_questions" / f"{language}.tsv")
    by_line = {int(row["line"]): row["label"] for row in labels}
    rows = enumerate(_records(data / "patient_questions" / f"{language}.tsv"), start=2)
    messages = (Message(row["text"], by_line.get(line, NONE)) for line, row in rows)
    return [message for message in messages if message.label != "unsure"]


def _patients_turns(path: Path, most: int = 2000) -> list[Message]:
    """Each with the two before it, as a bot would read them."""
    said = [text[3:] for text, _ in read_rows(path) if text.startswith("患者：")][:most]
    return [Message(" || ".join(said[max(0, n - 2) : n + 1]), NONE) for n in range(len(said))]


def _records(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

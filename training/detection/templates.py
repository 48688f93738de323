"""Training rows made from a few sentence frames, as many real bots' are."""

import random
from collections import defaultdict
from functools import cache
from pathlib import Path

import yaml

from rasa_mvdb.knowledge.graph import read_graph
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from training.data import Row

_FILLS = 30


def template_rows(data: Path, intents: list[str], seed: int) -> list[Row]:
    frames = yaml.safe_load(Path(__file__).with_suffix(".yml").read_text(encoding="utf-8"))
    names, sample = _names_by_type(data / "diseasekg"), random.Random(seed).sample
    rows = []
    for intent in intents:
        for frame in frames[intent]:
            blank = frame[frame.index("{") + 1 : frame.index("}")]
            rows += [(frame.format(**{blank: n}), intent) for n in sample(names[blank], _FILLS)]
    return rows


@cache
def _names_by_type(graph: Path) -> dict[str, list[str]]:
    names = defaultdict(list)
    settings = KnowledgeSettings.read({"knowledge_graph": str(graph)})
    for name, kind in sorted(read_graph(settings).types.items()):
        names[kind].append(name)
    return names

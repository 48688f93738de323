"""Reads a bot's `config.yml`, its NLU data, and the graph."""

from pathlib import Path
from typing import Any

import numpy as np
from rasa.shared.core.domain import Domain
from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.training_data.training_data import TrainingData
from rasa.shared.utils.io import read_yaml_file

from rasa_mvdb.components.nlu_data import lookups_of, read_nlu
from rasa_mvdb.errors import MvdbError, one_line
from rasa_mvdb.knowledge.base import KnowledgeBase
from rasa_mvdb.knowledge.build import knowledge_of
from rasa_mvdb.knowledge.graph import Graph, read_graph
from rasa_mvdb.knowledge.settings import KnowledgeSettings

Block = dict[str, Any]


def read_config(path: Path) -> Block:
    if not path.is_file():
        raise MvdbError(f"there is no '{path}'. Run this in a bot's folder, or give --config.")
    try:
        config = read_yaml_file(path)
    except RasaException as error:
        raise MvdbError(one_line(error)) from None
    if not isinstance(config, dict):
        raise MvdbError(f"'{path}' is not a Rasa config: it has no keys.")
    for section in ("pipeline", "policies"):
        blocks = config.get(section) or []
        entries = blocks if isinstance(blocks, list) else [None]
        if not all(isinstance(block, dict) and "name" in block for block in entries):
            raise MvdbError(f"{path}: each entry of `{section}` must begin with `- name:`.")
    return config


def read_domain(path: Path) -> Domain:
    try:
        return Domain.load(path)
    except RasaException as error:
        raise MvdbError(f"cannot read the domain '{path}': {one_line(error)}") from None


def nlu_if_any(path: Path) -> TrainingData:
    """Only the default folder may be missing, as on a server that has just an archive."""
    return read_nlu(path) if path.exists() or path != Path("data") else TrainingData()


def class_name(block: Block) -> str:
    return str(block["name"]).rpartition(".")[2]


def block_of(config: Block, component: str) -> Block | None:
    blocks = [*(config.get("pipeline") or []), *(config.get("policies") or [])]
    return next((block for block in blocks if class_name(block) == component), None)


def graph_block(graph: Path, encoding: str) -> Block:
    return {"knowledge_graph": graph.as_posix()} | (
        {"encoding": encoding} if encoding != "utf-8" else {}
    )


def graph_for_linking(
    settings: KnowledgeSettings, data: TrainingData
) -> tuple[Graph, KnowledgeBase]:
    """With the names and facts that training gives it, and no vectors."""
    graph = read_graph(settings)
    vectors = np.zeros((len(graph.connected_names), 0), np.float16)
    return graph, knowledge_of(graph, vectors, settings, data.entity_synonyms, lookups_of(data))

"""RotatE entity vectors (Sun et al., 2019), learned with PyKEEN."""

import logging
import os
import warnings
from typing import Any

import numpy as np

from rasa_mvdb.cache import cache_folder, digest, open_cache, source_digest
from rasa_mvdb.knowledge.graph import Graph
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.storage import Arrays, pack, unpack

logger = logging.getLogger(__name__)

_MIN_STEPS_PER_EPOCH = 32
_USUAL_BATCH = 4096
# Each step updates every entity, so with more steps the time would grow with the graph's square.
_MAX_STEPS_PER_EPOCH = 100
_SCORED_TRIPLES = 200
_SCORED_FROM = 2000
"""A graph with fewer triples cannot spare any for the score."""
_SCORES_AT_A_TIME = 200_000


def entity_vectors(graph: Graph, settings: KnowledgeSettings) -> np.ndarray:
    """A unit row of real then imaginary parts for each of `graph.connected_names`."""
    options = settings.dimensions, settings.graph_epochs, settings.random_seed
    with open_cache() as cache:
        stored = cache.fetch(
            digest(source_digest("knowledge/rotate.py"), graph.triples, options),
            lambda: pack(_learn(graph, *options)),
        )
    learned = unpack(stored)
    if "score" in learned:
        logger.info(
            "RotatE predicts held-out links with MRR %.3f and Hits@10 %.3f.", *learned["score"]
        )
    return learned["vectors"]


def _learn(graph: Graph, dimensions: int, epochs: int, seed: int) -> Arrays:
    # Importing PyKEEN makes folders in the home folder, which a container may not allow.
    os.environ.setdefault("PYSTOW_HOME", str(cache_folder() / "pystow"))
    # Imported here, since a cached graph and a serving bot need neither.
    import torch
    from pykeen.losses import NSSALoss
    from pykeen.models import RotatE
    from pykeen.training import SLCWATrainingLoop
    from pykeen.triples import CoreTriplesFactory
    from pykeen.utils import NoRandomSeedNecessary

    logger.info("Learning RotatE vectors from %d triples.", len(graph.triples))
    for library in ("pykeen", "torch_max_mem"):
        logging.getLogger(library).setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", category=DeprecationWarning, module="pykeen")
    entities = {name: i for i, name in enumerate(graph.connected_names)}
    relations = {name: i for i, name in enumerate(sorted({r for _, r, _ in graph.triples}))}
    numbered = torch.tensor([(entities[h], relations[r], entities[t]) for h, r, t in graph.triples])
    held_out = torch.from_numpy(_spare_triples(numbered.numpy(), seed))
    count = max(len(entities), 2)  # A negative sample needs another entity.
    factory = CoreTriplesFactory.create(numbered[~held_out], count, len(relations))
    largest_batch = max(_USUAL_BATCH, len(numbered) // _MAX_STEPS_PER_EPOCH)
    torch.manual_seed(seed)  # PyKEEN's own seeding would also reset `random` and NumPy.
    model = RotatE(
        triples_factory=factory,
        embedding_dim=dimensions,
        loss=NSSALoss(margin=3.0),
        random_seed=NoRandomSeedNecessary,
    ).to("cuda" if torch.cuda.is_available() else "cpu")
    SLCWATrainingLoop(
        model=model,
        triples_factory=factory,
        optimizer=torch.optim.Adam(model.get_grad_params(), lr=0.02),
        negative_sampler_kwargs={"num_negs_per_pos": 4},
        automatic_memory_optimization=False,
    ).train(
        triples_factory=factory,
        num_epochs=epochs,
        batch_size=min(largest_batch, max(1, len(numbered) // _MIN_STEPS_PER_EPOCH)),
        use_tqdm_batch=False,
        tqdm_kwargs={"desc": "RotatE"},
        pin_memory=False,
    )
    rotations = model.entity_representations[0](indices=None)[: len(entities)].detach().cpu()
    vectors = torch.cat([rotations.real, rotations.imag], dim=1)
    learned = {"vectors": torch.nn.functional.normalize(vectors, dim=1).numpy().astype(np.float16)}
    if held_out.any():
        learned["score"] = _link_prediction(model, numbered[held_out], numbered)
    return learned


def _spare_triples(triples: np.ndarray, seed: int) -> np.ndarray:
    """Marks a few triples to score on, such that all their entities are in others too."""
    spare = np.zeros(len(triples), bool)
    if len(triples) >= _SCORED_FROM:
        spare[np.random.default_rng(seed).permutation(len(triples))[:_SCORED_TRIPLES]] = True
    ends = triples[:, [0, 2]]
    return spare & (np.bincount(ends[~spare].ravel(), minlength=ends.max() + 1)[ends] > 0).all(1)


def _link_prediction(model: Any, held_out: Any, every: Any) -> np.ndarray:
    """Filtered ranks of heads and tails among all entities."""
    from pykeen.evaluation import RankBasedEvaluator

    results = RankBasedEvaluator().evaluate(
        model,
        held_out,
        batch_size=max(1, _SCORES_AT_A_TIME // model.num_entities),
        additional_filter_triples=[every],
        use_tqdm=False,
    )
    return np.array([results.get_metric(name) for name in ("mrr", "hits@10")])

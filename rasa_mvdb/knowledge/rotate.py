"""RotatE entity vectors (Sun et al., 2019), learned with PyKEEN."""

import logging

import numpy as np

from rasa_mvdb.cache import digest, open_cache, source_digest
from rasa_mvdb.knowledge.graph import Graph
from rasa_mvdb.knowledge.settings import KnowledgeSettings
from rasa_mvdb.storage import pack, unpack

logger = logging.getLogger(__name__)

_MIN_STEPS_PER_EPOCH = 32
_MAX_BATCH = 4096


def entity_vectors(graph: Graph, settings: KnowledgeSettings) -> np.ndarray:
    """A unit row of real then imaginary parts for each of `graph.connected_names`."""
    options = settings.dimensions, settings.graph_epochs, settings.random_seed
    with open_cache() as cache:
        stored = cache.fetch(
            digest(source_digest("knowledge/rotate.py"), graph.triples, options),
            lambda: pack({"vectors": _learn(graph, *options)}),
        )
    return unpack(stored)["vectors"]


def _learn(graph: Graph, dimensions: int, epochs: int, seed: int) -> np.ndarray:
    # Imported here, since a cached graph and a serving bot need neither.
    import torch
    from pykeen.losses import NSSALoss
    from pykeen.models import RotatE
    from pykeen.training import SLCWATrainingLoop
    from pykeen.triples import CoreTriplesFactory

    logger.info("Learning RotatE vectors from %d triples.", len(graph.triples))
    logging.getLogger("pykeen").setLevel(logging.ERROR)
    entities = {name: i for i, name in enumerate(graph.connected_names)}
    relations = {name: i for i, name in enumerate(sorted({r for _, r, _ in graph.triples}))}
    numbered = torch.tensor([(entities[h], relations[r], entities[t]) for h, r, t in graph.triples])
    factory = CoreTriplesFactory.create(numbered, len(entities), len(relations))
    model = RotatE(
        triples_factory=factory,
        embedding_dim=dimensions,
        loss=NSSALoss(margin=3.0),
        random_seed=seed,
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
        batch_size=min(_MAX_BATCH, max(1, len(numbered) // _MIN_STEPS_PER_EPOCH)),
        use_tqdm_batch=False,
        tqdm_kwargs={"desc": "RotatE"},
        pin_memory=False,
    )
    rotations = model.entity_representations[0](indices=None).detach().cpu()
    vectors = torch.cat([rotations.real, rotations.imag], dim=1)
    return torch.nn.functional.normalize(vectors, dim=1).numpy().astype(np.float16)

import numpy as np
import pytest
import torch
from torch.nn.functional import cross_entropy

from rasa_mvdb.knowledge.base import LinkedText
from rasa_mvdb.model.encoder import Encoder
from rasa_mvdb.model.network import Head, Reader
from rasa_mvdb.model.settings import NetworkSettings
from rasa_mvdb.model.training import train_head
from rasa_mvdb.runtime import session
from rasa_mvdb.runtime.frozen import FrozenLayers
from tests.support import clinic

TEXTS = [text for texts in clinic.EXAMPLES.values() for text in texts]


def test_two_processes_learn_what_one_does(tiny_encoder):
    class SteadyHead(Head):
        """With no dropout and no mixes, since each process draws its own, and in float32."""

        @torch.autocast("cpu", enabled=False)
        def loss(self, batch, targets):
            return cross_entropy(self.eval()(**batch)[3], targets)

    encoder, classes = Encoder(tiny_encoder), np.repeat(np.arange(4), 6)
    messages = FrozenLayers(encoder.exported_trunk(1), encoder.tree_builder(64)).encode(
        [*map(LinkedText.unlinked, TEXTS)]
    )
    weights = []
    for epochs, processes in ((1, 1), (3, 1), (3, 2)):
        torch.manual_seed(0)
        head = SteadyHead(Reader(encoder.top(1), encoder.output_scale, torch.zeros(32)), None, 4)
        # Batches of five cannot be halved evenly.
        settings = NetworkSettings(epochs=epochs, batch_size=5, training_processes=processes)
        train_head(head, messages, classes, settings, "")
        weights.append(torch.cat([head.fuse[0].weight, head.reader.top.blocks[0].widen.weight]))
    shorter, one, two = weights
    assert (one - two).abs().max() < 1e-5 < 1e-3 < (one - shorter).abs().max()


@pytest.mark.parametrize(
    ("cores", "workers", "threads"),
    [(2, "", 2), (64, "", 4), (8, "4", 2), (2, "4", 1), (2, "0", 2)],
)
def test_workers_share_the_usable_cores(monkeypatch, cores, workers, threads):
    monkeypatch.setattr(session, "cpu_count", lambda: cores)
    monkeypatch.setenv("SANIC_WORKERS", workers)
    assert session.default_threads() == threads

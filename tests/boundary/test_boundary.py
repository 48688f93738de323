import numpy as np
import pytest

from rasa_mvdb.boundary.boundary import Boundary, Run
from rasa_mvdb.boundary.calibration import learn_radius, shrinkage
from rasa_mvdb.boundary.points import Points
from rasa_mvdb.boundary.settings import BoundarySettings

CENTRES = 3 * np.eye(16)[:4]
SPREADS = np.array([0.2, 0.3, 0.5, 0.3])


def sample(random, sizes):
    """Clusters of different widths. The fourth stands for an intent that was never taught."""
    intents = np.repeat(np.arange(len(sizes)), sizes)
    tuned, frozen = CENTRES[intents] + SPREADS[intents, None] * random.normal(
        size=(2, len(intents), 16)
    )
    confidences = np.eye(3)[(tuned @ CENTRES[:3].T).argmax(axis=1)]
    return Points(tuned, frozen, confidences, np.ones(len(intents))), intents


def fit(random, sizes, real=None, **settings):
    points, intents = sample(random, sizes)
    runs = [Run(points, np.arange(len(intents)) % 2 == 0)]
    return Boundary.fit(runs, intents, BoundarySettings(**settings), real)


def rejected(boundary, points):
    return boundary.shape.distances(points, points.intents) > boundary.radii[points.intents]


@pytest.mark.parametrize("coverage", [0.5, 0.9])
def test_the_radius_minimises_the_boundary_loss(coverage):
    distances = np.random.default_rng(0).gamma(2, size=999)

    def loss(radius):
        return np.maximum(
            coverage * (distances - radius), (1 - coverage) * (radius - distances)
        ).sum()

    radius = learn_radius(distances, coverage)
    assert loss(radius) <= min(map(loss, distances)) + 1e-9
    assert (distances > radius).mean() == pytest.approx(1 - coverage, abs=0.002)


@pytest.mark.parametrize("kind", ["neighbours", "sphere"])
@pytest.mark.parametrize("rate", [0.05, 0.2])
def test_each_intent_keeps_the_rate_and_unknowns_are_caught(kind, rate):
    random = np.random.default_rng(0)
    boundary = fit(random, [2000, 800, 800], boundary=kind, false_rejection_rate=rate)
    points, intents = sample(random, [1000] * 4)
    shares = [rejected(boundary, points)[intents == intent].mean() for intent in range(4)]
    assert shares[:3] == pytest.approx([rate] * 3, abs=0.06)
    assert shares[3] > 0.95


def test_real_messages_decide_the_rate():
    random = np.random.default_rng(0)

    def noisier():
        points, intents = sample(random, [300] * 3)
        points.tuned[:] += 0.3 * random.normal(size=points.tuned.shape)
        return points, intents

    assert rejected(fit(random, [100] * 3), noisier()[0]).mean() > 0.3
    calibrated = fit(random, [100] * 3, real=noisier())
    assert rejected(calibrated, noisier()[0]).mean() == pytest.approx(0.1, abs=0.03)


def test_being_off_topic_moves_a_message_outwards():
    random = np.random.default_rng(0)
    boundary, (points, _) = fit(random, [100] * 3), sample(random, [50] * 3)
    points.on_topic[:] = 0.01
    assert rejected(boundary, points).all()


def test_shrinkage_follows_the_learning_curve_and_never_widens():
    share = np.arange(300) % 3
    masks = [share == 0, share != 0, share != 1, share != 2]

    def along(power):
        return shrinkage([np.full((~mask).sum(), mask.mean() ** power) for mask in masks], masks)

    assert along(-0.5) == pytest.approx((2 / 3) ** 0.5)
    assert along(0.5) == 1

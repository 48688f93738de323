import numpy as np
import pytest

from rasa_mvdb.boundary.boundary import Boundary
from rasa_mvdb.boundary.calibration import HeldOut, intent_radii, learn_radius
from rasa_mvdb.boundary.points import Points
from rasa_mvdb.boundary.run import Run
from rasa_mvdb.boundary.settings import BoundarySettings
from rasa_mvdb.boundary.space import Prior, Space
from rasa_mvdb.runtime.graphs import Outputs

CENTRES = 3 * np.eye(16)[:4]
SPREADS = np.array([0.3, 0.35, 0.4, 0.3])
NO_PRIOR = Prior(np.zeros((0, 16)), np.zeros(0, int), np.zeros((0, 16)))


def as_points(tuned, frozen, centres, per_intent=1):
    nearest = (tuned @ centres.T).argmax(axis=1) // per_intent
    confidences = np.eye(len(centres) // per_intent)[nearest]
    return Points(tuned, tuned, frozen, confidences, np.ones(len(tuned)))


def sample(random, sizes):
    """Clusters of different widths. The fourth stands for an intent that was never taught."""
    intents = np.repeat(np.arange(len(sizes)), sizes)
    noise = SPREADS[intents, None] * random.normal(size=(2, len(intents), 16))
    return as_points(*(CENTRES[intents] + noise), CENTRES[:3]), intents


def fit_to(points, intents, real=None, **settings):
    trained = np.arange(len(intents)) % 2 == 0
    spaces = tuple(Space.fit(view[trained], intents[trained], NO_PRIOR) for view in points.views)
    runs = [
        Run(
            Outputs.of_views(*points.views)._replace(z=points.z),
            points[~trained],
            spaces,
            trained,
            ~trained,
        )
    ]
    return Boundary.fit(runs, intents, BoundarySettings(**settings), real)


def fit(random, sizes, real=None, **settings):
    return fit_to(*sample(random, sizes), real, **settings)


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
    assert loss(radius) <= min(map(loss, distances)) * 1.0001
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
        for view in points.views:
            view += 0.3 * random.normal(size=view.shape)
        return points, intents

    assert rejected(fit(random, [100] * 3), noisier()[0]).mean() > 0.3
    calibrated = fit(random, [100] * 3, real=noisier())
    assert rejected(calibrated, noisier()[0]).mean() == pytest.approx(0.1, abs=0.03)


def test_being_off_topic_moves_a_message_outwards():
    random = np.random.default_rng(0)
    boundary, (points, _) = fit(random, [100] * 3), sample(random, [50] * 3)
    points.doubt[:] = 1000
    assert rejected(boundary, points).mean() > 0.95


def test_small_intents_get_the_room_that_their_scarcity_needs():
    examples = np.array([12] * 10 + [200] * 10)
    intents = np.repeat(np.arange(20), examples)
    typical = np.where(examples < 50, 1.5, 1.0)
    distances = typical[intents] * np.random.default_rng(0).lognormal(0, 0.1, len(intents))
    yes = np.ones(len(intents), bool)
    outside = (
        distances > intent_radii(HeldOut(distances, intents, yes, ~yes), examples, 0.9)[intents]
    )
    assert [outside[intents < 10].mean(), outside[intents >= 10].mean()] == pytest.approx(
        [0.1, 0.1], abs=0.05
    )


def test_centres_count_only_where_intents_are_compact():
    random = np.random.default_rng(0)
    modes = 3 * random.normal(size=(36, 16))
    mode = random.integers(36, size=900)
    vectors = modes[mode] + 0.3 * random.normal(size=(900, 16))
    sprawling = fit_to(as_points(vectors, vectors, modes, per_intent=12), mode // 12)
    assert sprawling.shape.powers[[1, 3]].sum() == 0
    assert fit(random, [100] * 3).shape.powers[[1, 3]].sum() > 0.5

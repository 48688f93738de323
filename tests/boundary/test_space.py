from dataclasses import replace

import numpy as np
import pytest

from rasa_mvdb.boundary.space import Prior, Space

WIDTH = 64
NO_PRIOR = Prior(np.zeros((0, WIDTH)), np.zeros(0, int), np.zeros((0, WIDTH)))


def questions(random, centres, each):
    """Kinds differ in the first six directions. Wording varies everywhere, most in the last."""
    kinds = np.repeat(np.arange(len(centres)), each)
    spread = np.where(np.arange(WIDTH) < WIDTH - 8, 1, 6)
    return centres[kinds] + spread * random.normal(size=(len(kinds), WIDTH)), kinds


def new_kinds(random, count):
    return 1.5 * random.normal(size=(count, WIDTH)) * (np.arange(WIDTH) < 6)


def accuracy(space, vectors, intents):
    rows = space.discriminant()
    return ((vectors @ rows[:, :-1].T + rows[:, -1]).argmax(axis=1) == intents).mean()


@pytest.mark.parametrize("part", ["background", "labels"])
def test_each_part_of_the_prior_helps_with_two_examples_an_intent(part):
    random = np.random.default_rng(0)
    centres = new_kinds(random, 6)
    examples, later = questions(random, centres, 2), questions(random, centres, 200)
    background, kinds = questions(random, new_kinds(random, 40), 30)
    prior = {
        "background": replace(NO_PRIOR, background=background, kinds=kinds),
        "labels": replace(NO_PRIOR, labels=centres),
    }[part]
    without = accuracy(Space.fit(*examples, NO_PRIOR), *later)
    assert accuracy(Space.fit(*examples, prior), *later) > without + 0.1


def test_the_discriminant_picks_the_nearest_centre():
    random = np.random.default_rng(0)
    vectors, intents = questions(random, new_kinds(random, 5), 20)
    space = Space.fit(vectors, intents, NO_PRIOR)
    nearest = np.linalg.norm(space.project(vectors)[:, None] - space.centres, axis=2).argmin(axis=1)
    assert accuracy(space, vectors, nearest) == 1
    assert space.project(vectors[:1]) == pytest.approx(space.project(vectors)[:1])

import numpy as np

from rasa_mvdb.boundary import support
from rasa_mvdb.boundary.spelling import shared, spellings
from rasa_mvdb.boundary.support import Support

WORDS = ["refund", "挂号", "weather"]
"""Of two intents, and of off topic."""


def sample(random, sizes):
    classes = np.repeat(np.arange(len(sizes)), sizes)
    texts = [f"{WORDS[one]} {n}" for n, one in enumerate(classes)]
    return random.normal(size=(2, len(texts), 64)).astype(np.float32), spellings(texts), classes


def test_a_word_decides_where_the_vectors_say_nothing():
    random = np.random.default_rng(0)
    fitted = Support.fit(*sample(random, [20] * 3), intents=2)
    texts = ["refunds pls", "想挂号", "the weather", "xyz"]
    scores = fitted.read(random.normal(size=(2, 4, 64)), spellings(texts))
    assert scores[:3].argmax(axis=1).tolist() == [0, 1, 2]
    assert scores[3].max() < scores[:3].max(axis=1).min()


def test_it_is_the_same_after_storing():
    views, spelt, classes = sample(np.random.default_rng(0), [5, 5])
    fitted = Support.fit(views, spelt, classes, intents=2)
    stored = Support.from_arrays(fitted.arrays())
    assert np.array_equal(stored.read(views, spelt), fitted.read(views, spelt))


def test_what_only_one_example_says_is_not_kept():
    kept = shared(spellings(["我叫郗望舒", "我叫乜守仁"]))
    assert set(kept.indices) == set(spellings(["我叫"]).indices)


def test_past_the_limit_small_intents_keep_their_examples(monkeypatch):
    monkeypatch.setattr(support, "MOST_EXAMPLES", 30)
    fitted = Support.fit(*sample(np.random.default_rng(0), [200, 6]), intents=2)
    assert (fitted.spellings @ spellings([WORDS[1]]).T).nnz == 6
    assert len(fitted.weights) == 30


def test_a_text_with_no_letters_is_like_nothing():
    assert spellings(["", "?!"]).nnz == 0

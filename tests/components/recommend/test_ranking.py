import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from aspectra.recommend.part import Part
from aspectra.recommend.ranking import top


@given(st.integers(0, 999), st.integers(0, 40), st.integers(1, 150), st.integers(1, 12))
def test_the_top_is_that_of_a_full_sort(seed, height, width, k):
    random = np.random.default_rng(seed)

    def small(*shape):  # whole numbers, so that there are many ties
        return random.integers(0, 3, shape).astype(float)

    a, b, c, d = small(height, 2), small(2, width), small(height, 3), small(3, width)
    parts = [Part("", csr_array(a), b), Part("", csr_array(c), csr_array(d)).rooted()]
    barred, withheld = random.random((height, width)) < 0.3, np.arange(0, width, 7)
    scores = np.where(barred, -np.inf, a @ b + np.sqrt(c @ d))
    scores[:, withheld] = -np.inf

    assert top(parts, k, csr_array(barred), withheld).select("row", "column").rows() == [
        (row, column)
        for row, values in enumerate(scores)
        for column in np.argsort(-values.round(8), kind="stable")[:k]
        if np.isfinite(values[column])
    ]

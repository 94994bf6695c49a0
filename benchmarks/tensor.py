"""One iteration of each tensor model, beside tensorly's masked `parafac` on the same tensor."""

import tracemalloc
from collections.abc import Callable, Iterator

import numpy as np
from tensorly.decomposition import parafac

from aspectra.recommend.cp import Cp, decompose
from aspectra.recommend.ptf import Ptf
from aspectra.recommend.senti_ptf import SentiPtf
from aspectra.recommend.tensor import Tensor
from benchmarks.bench import PRODUCTS, Bench, Row, timed

RANK, ITERATIONS, L2 = 8, 30, 10.0


def run(bench: Bench) -> Iterator[Row]:
    model = SentiPtf.load(bench.trained(PRODUCTS) / "build/train/senti_ptf/model")
    whole = model.channels.tensor(model.history)
    hidden = np.random.default_rng(0).random(len(whole.values)) < 0.1
    seen, unseen = (
        Tensor(whole.shape, whole.index[:, x], whole.values[x]) for x in (~hidden, hidden)
    )

    def measure(fit: Callable[[], list[np.ndarray]], repeats: int) -> tuple[float, float, float]:
        """Seconds an iteration, the peak in MB, and RMSE on the hidden entries."""
        tracemalloc.start()
        seconds, factors = timed(fit, repeats)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        products = np.prod([f[rows] for f, rows in zip(factors, unseen.index, strict=True)], axis=0)
        error = np.sqrt(np.mean((products.sum(axis=1) - unseen.values) ** 2))
        return seconds / ITERATIONS, peak, float(error)

    def peer() -> list[np.ndarray]:
        dense, mask = np.zeros((2, *seen.shape))
        dense[*seen.index], mask[*seen.index] = seen.values, 1
        options = {"init": "random", "tol": 0, "random_state": 0, "l2_reg": L2}
        return parafac(dense, RANK, ITERATIONS, mask=mask, **options).factors

    settings = Cp.Settings(rank=RANK, l2=L2, iterations=ITERATIONS)
    fits = {
        "PTF": lambda: [factor.mean for factor in Ptf.fit(seen, RANK, ITERATIONS, 0).factors],
        "CP": lambda: [factor.mean for factor in decompose(seen, settings, 0)],
    }
    theirs, their_peak, their_error = measure(peer, 1)
    for name, fit in fits.items():
        fit()  # compiles
        ours, peak, error = measure(fit, 3)
        quality = (
            f"{peak:,.0f} MB and {their_peak:,.0f} MB. "
            f"RMSE on hidden entries {error:.3f} and {their_error:.3f}"
        )
        size = " × ".join(f"{size:,}" for size in whole.shape)
        yield Row(f"A {name} iteration, {size}, rank {RANK}", "tensorly", ours, theirs, quality)

"""What reviews' votes say of a product's run.

A vote is about the product and not the order: who says "runs small" has usually gone up a size already.
"""

from typing import NamedTuple

import numpy as np

from easefit.body.measurements import Floats
from easefit.fit.pattern import Indices
from easefit.learning.layers import Sums

# In sizes, from the rentals before 2017. A product that all its reviewers say runs large is `_UNANIMOUS` so,
# give or take `_DOUBT` for the product and `_NOISE` for each vote.
_UNANIMOUS, _DOUBT, _NOISE = 1.6, 0.27, 0.9


class Votes(NamedTuple):
    """For each product, its own run and its chart's together, in cm, and the precision of that."""

    run: Floats
    information: Floats
    chart: Indices

    @classmethod
    def of(cls, tallied: Floats, step: Floats, stated: Floats, chart: Indices) -> Votes:
        count, total = tallied.T
        sizes = _UNANIMOUS * total / np.maximum(count, 1)
        return cls(sizes * step - stated, count / (count * _DOUBT**2 + _NOISE**2) / step**2, chart)

    def add_to(self, sums: Sums) -> None:
        charts = len(sums.by_chart)
        sums.by_product[:, -1] += self.information
        sums.product_targets[:] += self.information * self.run
        sums.by_chart[:, -1, -1] += np.bincount(self.chart, self.information, charts)
        sums.chart_targets[:, -1] += np.bincount(self.chart, self.information * self.run, charts)

    def log_likelihood(self, chart_runs: Floats, product_prior: Floats) -> Floats:
        """For each chart. Votes could as well be of a product's own run, so its prior is allowed for."""
        information = self.information / (1 + self.information * product_prior)
        squares = information * (self.run - chart_runs[self.chart]) ** 2
        return -np.bincount(self.chart, squares, len(chart_runs)) / 2

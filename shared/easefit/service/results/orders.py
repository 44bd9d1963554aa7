"""A store's order lines, counted by day and product."""

from collections import Counter, defaultdict
from typing import Any

from easefit.learning import holdout
from easefit.learning.purchases import SIZE_RETURNS, Purchase
from easefit.service.results.figures import in_arm
from easefit.storage import DAY, counts


class OrderCounter:
    """Notes what each purchase adds to, while a recalibration reads a store's orders."""

    def __init__(self, closed_before: float) -> None:
        self.closed_before = closed_before
        self._days: dict[int, list[tuple[str, tuple[str, ...]]]] = defaultdict(list)
        self._shared: dict[Any, Any] = {}  # one copy of each product's name and each list of figures

    def add(self, purchase: Purchase, person: str) -> None:
        line, sale = purchase.line, purchase.sale
        if line.tried_on:
            return
        is_settled, followed = line.at <= self.closed_before, sale.choice == "followed"
        came_back = purchase.result in SIZE_RETURNS
        holds = {
            "orders": True,
            "advised_orders": sale.choice in ("followed", "against"),
            "followed": followed,
            "size_returns": came_back,
            "settled": is_settled,
            "settled_size_returns": is_settled and came_back,
            "followed_settled": is_settled and followed,
            "followed_kept": is_settled and followed and purchase.result in ("kept", "chose"),
            "followed_size_returns": is_settled and followed and came_back,
        }
        self._note(line.at, sale.product, tuple(name for name, is_so in holds.items() if is_so))
        if sale.holdout is not None:
            group = holdout.group_of(sale.shopper or person)
            # Advised shoppers are more often remembered, and are then answered on pages that they only
            # glance at. Conversion would count that against the advice, so it leaves such pages out.
            holds["orders"] = not sale.remembered
            compared = (name for name in ("orders", "settled", "settled_size_returns") if holds[name])
            self._note(line.at, "", tuple(in_arm(name, sale.holdout, group) for name in compared))

    def _note(self, moment: int, product: str, names: tuple[str, ...]) -> None:
        shared = self._shared.setdefault
        self._days[moment // DAY].append((shared(product, product), shared(names, names)))

    def save(self, store: str, now: int) -> None:
        """Only the days that have changed are written. One whose orders have all been erased is emptied."""
        held = dict(counts.day_totals(store, "orders"))
        days = {counts.day_of(number * DAY): noted for number, noted in self._days.items()}
        counted = ((day, _rows(days.get(day, []))) for day in days.keys() | held.keys())
        counts.put_days(store, "orders", counted, held)
        counts.note_orders_counted(store, now)


def _rows(noted: list[tuple[str, tuple[str, ...]]]) -> counts.Rows:
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for product, names in noted:
        rows[product].update(names)
    return rows

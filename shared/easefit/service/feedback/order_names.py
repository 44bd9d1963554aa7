"""An order has a name, such as #1001, and an id. Once both are known, it is stored under the id."""

from collections.abc import Sequence

from easefit.service.advice import tokens
from easefit.service.feedback.events import Event, plain_order
from easefit.storage import erasure, feedback
from easefit.storage.feedback import Alias
from easefit.storage.stores import Store


def order_pseudonym(store: Store, order: str) -> str:
    """A shop's own ids are never stored."""
    return tokens.derive(store, b"order", plain_order(order), 16).hex()


def stored_order(store: Store, order: str) -> str:
    """The pseudonym that an order is stored under, from its name or its id."""
    name = order_pseudonym(store, order)
    return feedback.aliases(store.id, [name]).get(name, Alias(name)).order


class OrderNames:
    """Holds the names and ids of one batch's orders.

    An alias is written before the lines under its name are moved, and a writer looks for one again after it
    has written. So when the two race, one of them moves the lines.
    """

    def __init__(self, store: Store, events: Sequence[Event]) -> None:
        self._store = store
        self._names = {event.order: order_pseudonym(store, event.order) for event in events}
        ids = {self._names[e.order]: order_pseudonym(store, e.order_id) for e in events if e.order_id}
        self._aliases = {name: Alias(id) for name, id in ids.items() if name != id}
        self._aliases |= feedback.aliases(store.id, self._names.values())

    def stored(self, event: Event) -> str:
        if event.order_id:
            return order_pseudonym(self._store, event.order_id)
        name = self._names[event.order]
        return self._aliases[name].order if name in self._aliases else name

    def link(self) -> None:
        pending = {name: alias for name, alias in self._aliases.items() if not alias.moved}
        feedback.put_aliases(self._store.id, pending)
        self._move(pending)
        feedback.put_aliases(self._store.id, {name: Alias(one.order, True) for name, one in pending.items()})

    def move_late(self) -> None:
        self._move(feedback.aliases(self._store.id, set(self._names.values()) - self._aliases.keys()))

    def _move(self, aliases: dict[str, Alias]) -> None:
        store = self._store.id
        erased = feedback.erased_orders(store, [*aliases, *(alias.order for alias in aliases.values())])
        for name, alias in aliases.items():
            if name in erased or alias.order in erased:
                erasure.erase_order(store, name)
                erasure.erase_order(store, alias.order)
            elif lines := feedback.move_order(store, name, alias.order):
                erasure.apply_erasures(store, lines)
                feedback.touch(store, lines.values())

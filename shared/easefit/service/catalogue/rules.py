"""The rules that give products their charts."""

from collections.abc import Callable, Iterable, Iterator

from easefit.errors import Faults, InputError, NotFound, fault_of
from easefit.records.listings import Listing, name_key, words_of
from easefit.storage import catalog, listings
from easefit.storage.listings import Rule, Rules, Source

CONDITIONS = ("type", "category", "vendor", "tag", "title")


def garments_of(rules: Rules) -> set[str]:
    return {rule.garment for rule in rules.rules} | ({rules.default} if rules.default else set())


def put(store: str, rules: Rules) -> Rules:
    live = {name for name, one in catalog.live_versions(store, garments_of(rules)).items() if one.garment}
    faults = []
    for at, rule in enumerate(rules.rules):
        if not _conditions(rule):
            error = InputError("invalid_field", f"Give the rule one of {', '.join(CONDITIONS)}.")
            faults.append(fault_of(error, "rules", at))
        elif rule.garment not in live:
            faults.append(fault_of(NotFound("garment", rule.garment), "rules", at))
    if faults:
        raise Faults(faults)
    if rules.default and rules.default not in live:
        raise NotFound("garment", rules.default, "default")
    listings.put_rules(store, rules)
    return rules


class Chooser:
    """`garment_like` finds a chart that has a type's or a category's name."""

    def __init__(self, rules: Rules, garment_like: Callable[[str], str | None]) -> None:
        self._rules = [(_conditions(rule), rule.garment) for rule in rules.rules]
        self._default, self._garment_like = rules.default, garment_like

    def choose(self, listing: Listing) -> tuple[str, Source] | None:
        facts = _facts(listing) if self._rules else set()
        for conditions, garment in self._rules:
            if conditions <= facts:
                return garment, "rule"
        for path in filter(None, (listing.type, *listing.categories)):
            levels = path.split(">")
            for name in ("".join(levels[at:]) for at in range(len(levels))):
                if like := self._garment_like(name):
                    return like, "type"
        return (self._default, "default") if self._default and not listing.is_gift_card else None


def _conditions(rule: Rule) -> set[tuple[str, str]]:
    return {(field, key) for field in CONDITIONS if (key := name_key(getattr(rule, field)))}


def _facts(listing: Listing) -> set[tuple[str, str]]:
    """Every condition that the product meets."""
    values = {
        "type": _runs(listing.type.split(">")),
        "category": (run for path in listing.categories for run in _runs(path.split(">"))),
        "vendor": [name_key(listing.vendor)],
        "tag": map(name_key, listing.tags),
        "title": _runs(words_of(listing.title)),
    }
    return {(field, key) for field, keys in values.items() for key in keys}


def _runs(parts: Iterable[str]) -> Iterator[str]:
    """Each run of neighbouring parts, as one key."""
    keys = list(map(name_key, parts))[:60]
    return ("".join(keys[start:end]) for end in range(len(keys) + 1) for start in range(end))

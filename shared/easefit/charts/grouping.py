"""Decides which of a file's parts are one chart, such as its inches and its centimetres."""

from easefit.charts.facts.fact import Fact
from easefit.charts.parts import Part
from easefit.fit.checks import TRUNK
from easefit.size_names import parse_size

type Key = tuple[str, str, float, str, str]


def group_parts(parts: list[Part]) -> list[list[Part]]:
    charts: list[list[Part]] = []
    for part in parts:
        possible = [chart for chart in charts[::-1] if not any(_differ(other, part) for other in chart)]
        # Tabs often give every chart in inches, and then every chart in centimetres.
        home = next((chart for chart in possible if _repeats(chart, part)), None)
        if not home and possible and possible[0] is charts[-1] and _continues(charts[-1], part):
            home = charts[-1]
        if home:
            home.append(part)
        else:
            charts.append([part])
    return charts


def _differ(first: Part, second: Part) -> bool:
    pairs = ((first.sex, second.sex), (first.category, second.category))
    if (first.category == "shoes") != (second.category == "shoes") and (first.facts or second.facts):
        return all(part.facts or part.category == "shoes" for part in (first, second))
    ages = first.children != second.children and not (first.of_lengths or second.of_lengths)
    return (
        ages
        or first.secondary != second.secondary
        or any(one and other and one != other for one, other in pairs)
    )


def _figures(parts: list[Part]) -> dict[Key, Fact]:
    return {
        (
            fact.entry.label.casefold(),
            fact.variant,
            round(fact.band.ends[0], -1) if fact.band and not fact.variant else 0,
            fact.kind,
            fact.point,
        ): fact
        for part in parts
        for fact in part.facts
        if fact.figure
    }


def _level(fact: Fact) -> float:
    return max(fact.figure.ends) if fact.figure else 0


def _same_subject(chart: list[Part], part: Part) -> bool:
    return not part.subject or any(part.subject == other.subject for other in chart)


def _repeats(chart: list[Part], part: Part) -> bool:
    """Whether it gives the chart's figures again, as for another unit or a narrow screen."""
    old, new = _figures(chart), _figures([part])
    pairs = [(old[key], fact) for key, fact in new.items() if key in old]
    named_otherwise = any(other.subject for other in chart) and not _same_subject(chart, part)
    if 2 * len(pairs) <= len(new) or named_otherwise:
        return False
    if all(
        one.is_imperial != other.is_imperial
        for one, other in pairs
        if one.point in TRUNK or one.point == "foot"
    ):
        near = sum(abs(_level(one) - _level(other)) <= max(1.5, 0.02 * _level(one)) for one, other in pairs)
        if near >= 0.8 * len(pairs) and any(one.unit != other.unit for one, other in pairs):
            return True
    return _same_subject(chart, part) and all(abs(_level(one) - _level(other)) < 0.01 for one, other in pairs)


def _names(parts: list[Part]) -> set[str]:
    entries = (entry for part in parts if part.labelled for entry in part.labelled.entries)
    return {parse_size(name).key for entry in entries for name in (entry.label, *entry.aliases)}


def _continues(chart: list[Part], part: Part) -> bool:
    """Whether it adds lengths, names, measurements or larger sizes to the chart just before it."""
    if part.of_lengths:
        return True
    if part.fault or chart[0].fault:
        same_table = [each.heading.point for each in part.block.series] == [
            each.heading.point for each in chart[-1].block.series
        ]
        return bool(
            part.fault
            and chart[0].fault
            and same_table
            and not part.subject
            and _names([part]) == _names(chart)
        )
    shared = _names([part]) & _names(chart)
    if not part.facts or not any(other.facts for other in chart):
        return len(shared) > 1 and (bool(part.facts) or any(other.facts for other in chart))
    old, new = _figures(chart), _figures([part])
    varies = any(fact.variant or fact.band for fact in new.values())
    if old.keys() & new.keys() or not (varies or _same_subject(chart, part)):
        return False
    if varies or {key[0] for key in old} & {key[0] for key in new}:
        return bool(shared) or {key[3:] for key in old} == {key[3:] for key in new}
    girth = next((key[3:] for key in new if key[4] in TRUNK), None)
    if not girth or {key[3:] for key in old} != {key[3:] for key in new}:
        return False
    before, after = (
        sorted(_level(fact) for key, fact in each.items() if key[3:] == girth) for each in (old, new)
    )
    return after[0] >= before[-1] - 3

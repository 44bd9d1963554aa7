"""An elastic girth, measured relaxed and stretched, as one range."""

from dataclasses import replace

from easefit.charts.facts.fact import Fact, Group
from easefit.charts.wording.figures import Figure


def join_stretched(groups: list[Group], notes: list[str]) -> list[Fact]:
    facts = [fact for group in groups for fact in group if fact.series.heading.state != "stretched"]
    relaxed: dict[tuple[int, str], list[int]] = {}
    for at, fact in enumerate(facts):
        if fact.kind == "garment":
            relaxed.setdefault((id(fact.entry), fact.point), []).append(at)
    for stretched in (fact for group in groups for fact in group if fact.series.heading.state == "stretched"):
        partners = relaxed.get((id(stretched.entry), stretched.point), [])
        if not partners:
            where = f'{stretched.cell.place}: "{stretched.series.title}"'
            notes.append(f"{where} has no relaxed figure beside it, and was left out.")
        alike = [at for at in partners if facts[at].unit == stretched.unit]
        for at in alike or partners:
            facts[at] = _joined(facts[at], stretched)
    return facts


def _joined(relaxed: Fact, stretched: Fact) -> Fact:
    if not relaxed.figure:
        return relaxed
    if not stretched.figure:
        raise stretched.missing(relaxed.entry.label)
    low, high = min(relaxed.figure.ends), max(stretched.figure.ends)
    if high < low:
        reason = f"{stretched.cell.text} stretched is less than {relaxed.cell.text} relaxed; check both."
        raise stretched.cell.error("bad_grading", reason)
    return replace(relaxed, figure=Figure(low, high, relaxed.figure.unit))

"""A block's figures in centimetres, each known to be of the body or the garment, all the way round."""

import re
from dataclasses import replace

from easefit.body.measurements import CHART_RANGES
from easefit.charts.facts.elastic import join_stretched
from easefit.charts.facts.fact import Fact, Group, Setting, leave_out, said_flat, said_of, smallest
from easefit.charts.facts.halves import HALF_OR_WHOLE, all_the_way_round
from easefit.charts.facts.labels import Entry, Labelled, refuse_date
from easefit.charts.facts.sides import stated_kind, with_kinds
from easefit.charts.facts.weights import in_kilograms_and_years
from easefit.charts.layout.blocks import Block, Cell, Series
from easefit.charts.options import FileUnit, Kind
from easefit.charts.wording.figures import PER_UNIT, Figure, is_blank, read_figure
from easefit.charts.wording.headings import SHOWN, leg_length
from easefit.charts.wording.prose import only
from easefit.charts.wording.vocabulary import POINTS, fold
from easefit.charts.wording.wearers import read_age, read_weight
from easefit.files.errors import FileError

LARGEST_SMALL_IN = 45  # inches; few charts start at a larger girth, so it may be centimetres across
SHORTEST_TOP = 32  # cm
WIDEST_SHOULDER = 0.7  # of the chest's girth; a dropped shoulder is about half of it
# A baby's figure as a share of the smallest adult's, and a teenager's as a share of the largest adult's.
BABY_SHARE = {"bust": 0.55, "waist": 0.7, "hip": 0.5, "foot": 0.4}
CHILD_SHARE = {"bust": 0.6, "waist": 0.55, "hip": 0.6, "height": 0.88, "length": 0.7}

_TICK = re.compile(r"[x✓✔●•*]\ufe0f?|yes|y|ja|oui|s[ií]|W?\d\d ?[/x×] ?L?\d\d|W\d\d ?L\d\d", re.IGNORECASE)


def read_facts(block: Block, labelled: Labelled, setting: Setting) -> list[Fact]:
    by_key: dict[tuple[int, str, FileUnit | None, Kind | None], list[Fact]] = {}
    for at, series in enumerate(labelled.measures):
        for entry, facts in zip(labelled.entries, _read_series(labelled, series, setting), strict=False):
            key = (at, entry.section, entry.qualifier.unit, entry.qualifier.kind)
            by_key.setdefault(key, []).extend(facts)
    groups = [group for group in by_key.values() if any(fact.figure for fact in group)]
    groups = [group for group in groups if not _is_unplaced_width(group, setting)]
    wearers = [group for group in groups if group[0].point in ("weight", "age")]
    groups = _in_centimetres(
        [group for group in groups if group[0].point not in ("weight", "age")], setting, block.place
    )
    groups = with_kinds(groups + in_kilograms_and_years(wearers, groups, setting), setting, block.place)
    groups = all_the_way_round(groups, setting)
    return join_stretched(
        [group for group in groups if not _is_round_the_shoulders(group, groups, setting)], setting.notes
    )


def _read_series(labelled: Labelled, series: Series, setting: Setting) -> list[list[Fact]]:
    """A chart is not refused for the sake of something that is only shown, or that only hints at a size."""
    try:
        return [
            _read_cell(entry, series, cell)
            for entry, cell in zip(labelled.entries, series.cells, strict=True)
        ]
    except FileError as error:
        if error.code != "bad_figure" or series.heading.point not in (*SHOWN, "age"):
            raise
        setting.notes.append(f"{error.message.partition('; write')[0]}, so its measurement was left out.")
        return []


def _is_round_the_shoulders(group: Group, groups: list[Group], setting: Setting) -> bool:
    """An off-the-shoulder dress gives a girth under the name of the width."""
    if group[0].point != "shoulder" or group[0].series.heading.told:
        return False
    busts = [smallest(each) for each in groups if each[0].point == "bust"]
    if too_wide := smallest(group) > (
        WIDEST_SHOULDER * min(busts) if busts else CHART_RANGES["shoulder"].adult[1]
    ):
        leave_out(group, setting, "is too large to be the width across the back")
    return too_wide


def _read_cell(entry: Entry, series: Series, cell: Cell) -> list[Fact]:
    point, variant = series.heading.point, series.heading.variant
    assert point
    fact = Fact(entry, series, cell, point, variant, None)
    if is_blank(cell.text) or (variant and cell.text.casefold() in ("no", "nein", "non", "✗")):
        return [] if variant else [fact]
    refuse_date(cell)
    if variant.isdigit() and _TICK.fullmatch(cell.text):  # this waist comes in this leg length
        return [replace(fact, figure=_inches(variant))]
    if point == "inseam":
        legs = [leg_length(text) for text in re.split(r", ?|; ?| ?/ ?", cell.text)]
        if len(legs) > 1 and all(legs):
            return [replace(fact, variant=leg, figure=_inches(leg)) for leg in legs if leg]
        if cell.text[0] in "Ll" and legs[0]:
            return [replace(fact, figure=_inches(legs[0]))]
    text = re.sub(r"(?<=\d) ?/ ?(?=\d\d)", "-", cell.text) if series.heading.state == "both" else cell.text
    if not (figure := {"weight": read_weight, "age": read_age}.get(point, read_figure)(text)):
        raise cell.error("bad_figure", f'"{cell.text}" is not a measurement; write it as 86, 86.5 or 86-90.')
    if point == "height" and not figure.unit and max(figure.ends) < 2.5:
        figure = figure.times(100, "cm")
    if fact.end and figure.low == figure.high:
        figure = figure._replace(high=None) if fact.end == "low" else figure._replace(low=None)
    return [replace(fact, figure=figure)]


def _inches(leg: str) -> Figure:
    return Figure(int(leg), int(leg), "in")


def _is_unplaced_width(group: Group, setting: Setting) -> bool:
    """A top's bare "Width" is its chest, but a skirt's may be its waist, hip or hem."""
    fact = group[0]
    named = next((said.categories for said in said_of(group, setting) if said.categories), frozenset())
    bottoms = bool(named) and named <= {"skirt", "trousers"}
    if unplaced := bottoms and fact.point == "bust" and not POINTS["bust"].search(fold(fact.series.title)):
        leave_out(group, setting, "does not say where")
    return unplaced


def _stated_unit(group: Group, setting: Setting) -> FileUnit | None:
    written = {fact.figure.unit for fact in group if fact.figure}
    if None not in written:
        return "cm" if "cm" in written else written.pop()
    if unit := group[0].series.heading.unit or group[0].entry.qualifier.unit:
        return unit
    nearest = next((said.units for said in said_of(group, setting) if said.units), frozenset())
    unit = only(written) or only(nearest)
    # Heights are often in centimetres in a table of inches.
    return None if group[0].point == "height" and unit == "in" and smallest(group) > 90 else unit


def _may_be_halves(group: Group, groups: list[Group], setting: Setting) -> bool:
    if said_flat(group, setting) or smallest(group) > LARGEST_SMALL_IN:
        return True
    # Trousers are named by their waist in inches.
    named = all(
        fact.figure and fact.entry.label.isdigit() and abs(int(fact.entry.label) - min(fact.figure.ends)) <= 2
        for fact in group
    )
    measured = stated_kind(group, setting) == "garment" or any(each[0].point in SHOWN for each in groups)
    taken = group[0].series.heading.taken
    return taken == "width" or (measured and not named and taken not in ("round", "whole"))


def _possible_units(group: Group, groups: list[Group], setting: Setting) -> set[FileUnit]:
    heading, (least, most) = group[0].series.heading, CHART_RANGES[group[0].point].adult
    if setting.children:
        least, most = least * BABY_SHARE.get(group[0].point, 0.25), most * CHILD_SHARE.get(group[0].point, 1)
    across = group[0].point == "bust" and not heading.kind and smallest(group) < least / PER_UNIT["in"]
    if stated_kind(group, setting) == "body" and heading.taken != "half" and not across:
        least = 50 if group[0].point in ("inseam", "sleeve") and not setting.children else least
    elif heading.taken == "half":
        least, most = least / 2, most / 2
    elif group[0].point in HALF_OR_WHOLE and _may_be_halves(group, groups, setting):
        least /= 2
    elif (
        group[0].point == "length"
        and not setting.children
        and any(each[0].point == "bust" for each in groups)
    ):
        least = SHORTEST_TOP
    bare = [end for fact in group if fact.figure and not fact.figure.unit for end in fact.figure.ends]
    units: tuple[FileUnit, ...] = ("cm", "in", "mm") if group[0].point == "foot" else ("cm", "in")
    suits = {unit: sum(least <= end * PER_UNIT[unit] <= most for end in bare) for unit in units}
    # One mistyped figure does not hide the unit, and is then reported by itself.
    return {unit for unit, count in suits.items() if count == max(suits.values()) >= 0.8 * len(bare)}


def _in_centimetres(groups: list[Group], setting: Setting, place: str) -> list[Group]:
    given, stated = setting.options.unit, [_stated_unit(group, setting) for group in groups]
    possible = [
        {unit} if unit else _possible_units(group, groups, setting)
        for group, unit in zip(groups, stated, strict=True)
    ]
    # Heights are in feet or metres whatever the rest is in.
    others = [units for group, units in zip(groups, possible, strict=True) if group[0].point != "height"]
    settled = only({only(units) for units in others})
    if given and all(stated) and given not in stated:
        setting.notes.append(f"{place} states its unit, so --unit {given} was not used.")
    converted = []
    for group, unit, units in zip(groups, stated, possible, strict=True):
        if not (unit := unit or given):
            if not (unit := settled if settled in units else only(units)):
                title = group[0].series.title
                message = f'{place} does not say what unit "{title}" is in; pass --unit cm or --unit in.'
                raise FileError("unit_needed", message, "unit")
            read_as = f"read as {'inches' if unit == 'in' else unit}, the only one that suits them"
            setting.notes.append(f"{place}: figures with no unit were {read_as}.")
        converted.append([fact.converted(unit) for fact in group])
    return converted

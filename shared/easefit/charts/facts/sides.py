"""Whether each measurement is of the body or of the garment: what the chart says, or else what it shows."""

from dataclasses import replace
from itertools import pairwise
from statistics import fmean, median

from easefit.body.measurements import CHART_RANGES, POINTS
from easefit.charts.facts.fact import Group, Setting, said_of, smallest
from easefit.charts.facts.halves import HALF_OR_WHOLE, SMALLEST_WHOLE
from easefit.charts.options import Kind
from easefit.charts.wording.headings import SHOWN, WEARERS
from easefit.charts.wording.prose import only
from easefit.files.errors import FileError
from easefit.size_names import parse_size

# By our own reading of shops' body tables, women's and men's: the least and most that M is for, in cm.
STANDARD_M = {"bust": (82, 108), "waist": (62, 92), "hip": (86, 108)}
STANDARD_STEP = (3, 10)  # from one letter to the next
STANDARD_DIFFERENCE = {("bust", "waist"): (8, 28), ("hip", "waist"): (8, 34), ("hip", "bust"): (-8, 16)}
SHORT_SLEEVE = 35  # cm


def stated_kind(group: Group, setting: Setting) -> Kind | None:
    heading = group[0].series.heading
    if heading.point in WEARERS:
        return "body"
    if heading.point in SHOWN or heading.taken == "half":
        return "garment"
    if heading.point == "foot":
        return heading.kind or "body"
    nearest = next((said.kinds for said in said_of(group, setting) if said.kinds), frozenset())
    return heading.kind or group[0].entry.qualifier.kind or only(nearest) or setting.options.kind


def with_kinds(groups: list[Group], setting: Setting, place: str) -> list[Group]:
    stated = [
        "garment" if _only_a_garments(group, groups, setting) else stated_kind(group, setting)
        for group in groups
    ]
    pairs, given = list(zip(groups, stated, strict=True)), setting.options.kind
    telling = {kind for group, kind in pairs if group[0].point in POINTS and group[0].point not in WEARERS}
    if given and telling and given not in telling:
        setting.notes.append(f"{place} says what it measures, so --kind {given} was not used.")
    for group, kind in pairs:
        said_far_off = kind == "garment" and not (
            given or group[0].series.heading.kind or _is_flat_width(group)
        )
        if said_far_off and _is_trunk(group) and _are_body_ranges(group, setting):
            doubt = (
                "look like a body's, but were read as the garment's, as the text says; --read overrides it"
            )
            setting.notes.append(f"{place}: the ranges {doubt}.")
    girths = {
        id(group): kind or _girths_kind(group, groups, setting, place)
        for group, kind in pairs
        if _is_trunk(group)
    }
    kinds = [
        kind or girths.get(id(group)) or _others_kind(group, groups, set(girths.values()), setting, place)
        for group, kind in pairs
    ]
    return [[replace(fact, kind=kind) for fact in group] for group, kind in zip(groups, kinds, strict=True)]


def _is_trunk(group: Group) -> bool:
    return group[0].point in POINTS and POINTS[group[0].point].trunk


def _is_flat_width(group: Group) -> bool:
    """Nobody measures a body across, so a girth given as a width is a garment's."""
    taken, bounds = group[0].series.heading.taken, HALF_OR_WHOLE.get(group[0].point)
    across = taken == "width" or group[0].series.heading.flat
    return bounds is not None and (taken == "half" or (across and smallest(group) < bounds[0]))


def _only_a_garments(group: Group, groups: list[Group], setting: Setting) -> bool:
    """A width, or a figure too small for any adult, is a garment's whatever the prose round it says."""
    point = group[0].point
    if _is_flat_width(group):
        return True
    if setting.children or group[0].series.heading.kind == "body":
        return False
    if point in ("sleeve", "inseam"):
        return smallest(group) < CHART_RANGES[point].body[0]
    cut = any(each[0].point in SHOWN for each in groups)
    return cut and _is_trunk(group) and smallest(group) < SMALLEST_WHOLE * HALF_OR_WHOLE[point][0]


def _girths_kind(group: Group, groups: list[Group], setting: Setting, place: str) -> Kind:
    points = {each[0].point: each for each in groups}
    trunk = list(filter(_is_trunk, groups))
    cut = bool(points.keys() & SHOWN)
    ranges = [each for each in trunk if _are_body_ranges(each, setting)]
    if cut and any(_has_ranges(each) and not any(each is other for other in ranges) for each in trunk):
        ranges = []  # one girth's ranges are a stretch garment's, so the others may be too
    twice = any(each[0].point == group[0].point for each in ranges)
    flat = any(map(_is_flat_width, groups))
    if any(each is group for each in ranges) or (ranges and not flat and not (twice and cut)):
        return _inferred("body", "its ranges follow a standard body table", setting, place)
    if flat or twice:
        return "garment"
    if not cut and points.keys() & {"underbust", *WEARERS} and "shoulder" not in points:
        return _inferred("body", "it describes the wearer, and gives no garment's length", setting, place)
    if not cut and _is_standard_body(points):
        return _inferred("body", "its girths follow a standard body table", setting, place)
    if not any(map(_has_ranges, trunk)) and (why := _shows_a_garment(points, setting)):
        return _inferred("garment", why, setting, place)
    raise _question(group, place)


def _shows_a_garment(points: dict[str, Group], setting: Setting) -> str | None:
    if points.keys() & {"rise", "leg_opening"} or (
        "sleeve" in points and not setting.children and smallest(points["sleeve"]) < SHORT_SLEEVE
    ):
        return "it gives a rise, a leg opening or a short sleeve"
    if not (lengths := [points[name] for name in points.keys() & SHOWN]):
        return None
    if any(group[0].series.heading.kind == "garment" for group in lengths):
        return "its length is said to be the garment's"
    trunk = list(filter(_is_trunk, points.values()))
    least = SMALLEST_WHOLE * (0.65 if setting.children else 1)
    if any(smallest(group) < least * HALF_OR_WHOLE[group[0].point][0] for group in trunk):
        return "its girths are too small for a body"
    return (
        "its girths are larger than those sizes' bodies"
        if any(_against_standard(group) > 0 for group in trunk)
        else None
    )


def _others_kind(group: Group, groups: list[Group], girths: set[Kind], setting: Setting, place: str) -> Kind:
    """A shoulder, sleeve or leg beside a garment's length is the garment's. Otherwise it is as the girths."""
    if group[0].point != "neck" and ("garment" in girths or any(each[0].point in SHOWN for each in groups)):
        return "garment"
    if kind := only(girths) or setting.kind_before:
        return kind
    if group[0].point == "neck" or any(each[0].point == "neck" for each in groups):
        return _inferred("body", "shirts are sold by the wearer's collar", setting, place)
    raise _question(group, place)


def _has_ranges(group: Group) -> bool:
    return 2 * sum(bool(fact.figure and fact.figure.low != fact.figure.high) for fact in group) > len(group)


def _are_body_ranges(group: Group, setting: Setting) -> bool:
    """Bodies' ranges follow one another. Those of an elastic garment overlap by most of their width."""
    spans = sorted({(min(fact.figure.ends), max(fact.figure.ends)) for fact in group if fact.figure})
    if not _has_ranges(group) or len(spans) < 2:
        return False
    overlaps = [
        (high - following) / (high - low) for (low, high), (following, _) in pairwise(spans) if low < high
    ]
    grown = setting.children or spans[0][0] >= SMALLEST_WHOLE * HALF_OR_WHOLE[group[0].point][0]
    return grown and median(overlaps or [0]) <= 0.55 and (setting.children or not _against_standard(group))


def _is_standard_body(points: dict[str, Group]) -> bool:
    """Two girths or more, of the size and the proportions of a body."""
    if points.keys() & {"shoulder", "thigh"} or any(map(_against_standard, points.values())):
        return False
    if "bust" not in points and "inseam" in points:  # trousers are measured in the same places
        return False
    pairs = [(upper, lower) for upper, lower in STANDARD_DIFFERENCE if {upper, lower} <= points.keys()]
    gaps = (
        (smallest(points[upper]) - smallest(points[lower]), STANDARD_DIFFERENCE[upper, lower])
        for upper, lower in pairs
    )
    return bool(pairs) and all(least <= gap <= most for gap, (least, most) in gaps)


def _against_standard(group: Group) -> int:
    """1 if the lettered sizes are above every standard body table, -1 if below, and otherwise 0."""
    sides = []
    for fact in group:
        size = parse_size(fact.entry.label.upper())
        if fact.figure and size.is_letters and fact.point in STANDARD_M and abs(size.order) <= 1:
            steps = [size.order * step for step in STANDARD_STEP]
            low, high = STANDARD_M[fact.point]
            middle = fmean(fact.figure.ends)
            sides.append((middle > high + max(steps)) - (middle < low + min(steps)))
    return int(median(sides)) if sides else 0


def _inferred(kind: Kind, why: str, setting: Setting, place: str) -> Kind:
    setting.notes.append(f"{place} was read as {kind} measurements, because {why}; --kind overrides it.")
    return kind


def _question(group: Group, place: str) -> FileError:
    problem = (
        f'{place} does not say whether "{group[0].series.title}" is measured on the body or on the garment'
    )
    return FileError("kind_needed", f"{problem}; pass --kind body or --kind garment.", "kind")

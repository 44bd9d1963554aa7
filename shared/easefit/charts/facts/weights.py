"""The wearer's weight in kilograms and age in years."""

from math import log
from statistics import median

from easefit.body.measurements import CHART_RANGES, SHORTEST_ADULT
from easefit.charts.facts.fact import Group, Setting, leave_out
from easefit.charts.options import FileUnit
from easefit.charts.wording.figures import PER_UNIT
from easefit.charts.wording.wearers import WEIGHT_UNITS
from easefit.files.errors import FileError

CHILDS_BMI, ADULTS_BMI = 16, 23  # typical ones; a weight in the wrong unit is out by a factor of two
LIGHTEST_WEARER = 2  # kg; anything less is what the garment weighs


def in_kilograms_and_years(groups: list[Group], lengths: list[Group], setting: Setting) -> list[Group]:
    """`lengths` are the table's other measurements, in cm."""
    kept = []
    for group in groups:
        point = group[0].point
        written = (fact.figure.unit for fact in group if fact.figure)
        unit = group[0].series.heading.unit or (
            next(filter(None, written), None) if point == "weight" else "years"
        )
        row_unit = group[0].entry.qualifier.unit
        unit = unit or (row_unit if row_unit in WEIGHT_UNITS else _weight_unit(group, lengths, setting))
        converted = [fact.converted(unit) for fact in group]
        most = max(_ends(converted))
        if point == "age" and most > CHART_RANGES["age"].body[1]:
            leave_out(group, setting, "is not a child's age")
        elif point == "weight" and most < LIGHTEST_WEARER:
            leave_out(group, setting, "is not a wearer's weight")
        else:
            kept.append(converted)
    return kept


def _ends(group: Group) -> list[float]:
    return [end for fact in group if fact.figure for end in fact.figure.ends]


def _weight_unit(group: Group, lengths: list[Group], setting: Setting) -> FileUnit:
    """The unit that suits the heights, or else the one that goes with the table's other units."""
    fact, weight = group[0], median(_ends(group))
    heavy: FileUnit = "jin" if max(fact.series.title) >= "\u4e00" else "lb"
    units = {each.figure.unit for other in lengths for each in other if each.figure}
    if heights := [end for other in lengths if other[0].point == "height" for end in _ends(other)]:
        height = median(heights)
        usual = (CHILDS_BMI if height < SHORTEST_ADULT else ADULTS_BMI) * (height / 100) ** 2
        choices: tuple[FileUnit, FileUnit] = ("kg", heavy)
        unit = min(choices, key=lambda each: abs(log(max(weight, 0.1) * PER_UNIT[each] / usual)))
    elif len(units) == 1:
        unit = heavy if units == {"in"} or weight > 100 else "kg"
    else:
        message = f'{fact.cell.place} does not say what unit "{fact.series.title}" is in'
        raise FileError(
            "unit_needed", f"{message}; add kg or lb to its heading, or say which with --read.", "lines"
        )
    setting.notes.append(f'{fact.cell.place}: "{fact.series.title}" has no unit, and was read in {unit}.')
    return unit

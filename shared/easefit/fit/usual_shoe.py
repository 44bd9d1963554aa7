"""Where a shoe size, from any region, lies on a chart of shoes."""

from easefit.body.answers import Body
from easefit.body.measurements import Sex
from easefit.errors import invalid_field
from easefit.fit.axes import interpolate
from easefit.fit.garment import Garment
from easefit.fit.pattern import Pattern
from easefit.fit.shoe_sizes import european_size, foot_for, shoe_size

_ROUND_UP = 0.1  # cm of foot


def foot_for_shoe(pattern: Pattern, body: Body, name: str) -> float:
    """Through the chart's own numbers of that region if it has them, or else through the standard."""
    garment = pattern.garment
    sex, numbered_for = body.sex or garment.sex, garment.sex or _sex_of_numbers(garment)
    size = shoe_size(name, sex)
    other_sex = size and size[0] in ("US", "AU") and numbered_for and sex not in (None, numbered_for)
    if not other_sex and (places := pattern.places([name])):
        return pattern.average_wearer(places)["foot"]
    if size:
        # A chart may give the other sex's US numbers too, which then carry its letter.
        letter = size[2] or ("" if not other_sex else "w" if sex == "female" else "m")
        if cm := _on_own_scale(pattern, size[0], letter, size[1]):
            return cm
    if not (cm := foot_for(name, sex, pattern.for_children)) or not 6 <= cm <= 38:
        raise invalid_field(
            "usual_size", f'say whose shoe size "{name}" is, as in "EU 39", "UK 6" or "US 8 W".'
        )
    cm = _on_own_scale(pattern, "EU", "", european_size(cm)) or cm
    # Regions' sizes do not line up, and a conversion table gives the nearest, or of two the larger.
    feet = [pattern.average_wearer({at})["foot"] for at in range(len(garment.sizes))]
    return min(feet, key=lambda foot: abs(foot - cm - _ROUND_UP)) if min(feet) <= cm <= max(feet) else cm


def _on_own_scale(pattern: Pattern, region: str | None, letter: str, number: float) -> float | None:
    """The foot for a number, between or a little beyond those that the chart has for that region."""
    garment, feet = pattern.garment, {}
    for at, label in enumerate(garment.sizes):
        for size in map(shoe_size, (label, *garment.aliases.get(label, ()))):
            if size and (size[0], size[2]) == (region, letter):
                feet[size[1]] = pattern.average_wearer({at})["foot"]
    numbers = sorted(feet)
    lengths = [feet[each] for each in numbers]
    # Children's numbers begin again after 13, and are then no scale.
    if len(feet) < 2 or lengths != sorted(lengths) or not numbers[0] - 6 <= number <= numbers[-1] + 6:
        return None
    return interpolate(number, numbers, lengths)


def _sex_of_numbers(garment: Garment) -> Sex | None:
    """Where only one sex's US numbers carry a letter, the plain ones are the other's."""
    letters = {size[2] for names in garment.aliases.values() for size in map(shoe_size, names) if size}
    return "male" if letters & {"m", "w"} == {"w"} else "female" if letters & {"m", "w"} == {"m"} else None

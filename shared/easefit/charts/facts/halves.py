"""Whether a girth was measured across the garment or all the way round."""

from dataclasses import replace
from typing import Literal

from easefit.body.measurements import CHART_RANGES, POINTS, SHORTEST_ADULT, label_of
from easefit.charts.facts.fact import Fact, Group, Setting, said_flat, said_of, smallest
from easefit.charts.wording.prose import only
from easefit.files.errors import FileError

HALF_OR_WHOLE = {name: each.half_or_whole for name, each in CHART_RANGES.items() if each.half_or_whole}
SMALLEST_WHOLE = 0.9  # of the largest half width: a stretch knit in the smallest size
SMALLEST_CHILD = 0.7  # of the largest half width: a baby
SURELY_HALF = 0.77  # of the largest half width: the smallest corset or mesh top goes further round
BABYS_HALF = 0.58  # of the largest half width: nothing under it goes round even a baby
NARROWEST_ANKLE = 22  # cm round

# "open" could be either. "small" goes round no adult, though nothing says that it was measured flat.
Verdict = Literal["half", "whole", "open", "small"]


def all_the_way_round(groups: list[Group], setting: Setting) -> list[Group]:
    short = any(group[0].point == "height" and smallest(group) < SHORTEST_ADULT for group in groups)
    children = setting.children or short
    girths = [group for group in groups if group[0].point in HALF_OR_WHOLE and not _stretched(group)]
    verdicts = {id(group): _verdict(group, setting, children) for group in girths}
    garments = [group for group in girths if group[0].kind == "garment"]
    trunk = [group for group in garments if POINTS[group[0].point].trunk and verdicts[id(group)] != "half"]
    if all(_is_across(group, _length(groups), setting, children) for group in trunk):
        for group in trunk:
            verdicts[id(group)] = "half"
            where = f'{group[0].cell.place}: "{group[0].series.title}"'
            setting.notes.append(f"{where} is too small to go round, and was doubled.")
    others = only({verdicts[id(group)] for group in garments} & {"half", "whole"})
    halves = {id(group) for group in girths if _settle(group, verdicts[id(group)], others, garments, setting)}
    for group in groups:
        taken = group[0].series.heading.taken
        flat = taken in ("half", "width") or (others == "half" and taken is None)
        if group[0].point == "leg_opening" and (
            flat or (taken != "whole" and not children and smallest(group) < NARROWEST_ANKLE)
        ):
            halves.add(id(group))
    for group in filter(_stretched, groups):
        # Elastic does not stretch to twice its length, so a figure that large has been doubled.
        slack = [
            smallest(each) for each in garments if each[0].point == group[0].point and id(each) in halves
        ]
        if group[0].series.heading.taken == "half" or (slack and smallest(group) < 2 * min(slack)):
            halves.add(id(group))
    return [list(map(_doubled, group)) if id(group) in halves else group for group in groups]


def _stretched(group: Group) -> bool:
    return group[0].series.heading.state == "stretched"


def _doubled(fact: Fact) -> Fact:
    return replace(fact, figure=fact.figure and fact.figure.times(2, fact.figure.unit), doubled=True)


def _length(groups: list[Group]) -> float:
    return min((smallest(group) for group in groups if group[0].point == "length"), default=0)


def _is_across(group: Group, length: float, setting: Setting, children: bool) -> bool:
    """Whether a garment's length shows that its girth is a half width: no top is longer than it is round."""
    point, least = group[0].point, smallest(group)
    if group[0].series.heading.taken == "whole" or not length:
        return False
    half = HALF_OR_WHOLE[point][0]
    long = point != "bust" or setting.category in ("dress", "coat")
    if children:
        return least < BABYS_HALF * half or (not long and least < min(length, SMALLEST_CHILD * half))
    return least <= SURELY_HALF * half or (not long and least < min(length, half))


def _verdict(group: Group, setting: Setting, children: bool) -> Verdict:
    """Shops write "laid flat" over girths that they have doubled, and "tour" over those they have not."""
    taken, point = group[0].series.heading.taken, group[0].point
    (half, whole), least = HALF_OR_WHOLE[point], smallest(group)
    if taken == "half":
        return "half"
    if taken == "whole" and group[0].series.heading.told:
        return "whole"
    if group[0].kind == "garment" and (taken == "width" or said_flat(group, setting)):
        either = children and taken != "width" and least > SMALLEST_CHILD * half
        if least < half and not either:
            return "half"
        return "whole" if least >= whole or taken == "whole" else "open"
    if children:
        return "whole"
    if group[0].kind == "body":  # the smallest size's range may start anywhere
        least = min(max(fact.figure.ends) for fact in group if fact.figure)
    men = any(said.sexes == {"male"} for said in said_of(group, setting))
    if least < (half if men else SMALLEST_WHOLE * half):
        return "small"
    either = group[0].kind == "garment" and least < CHART_RANGES[point].maybe_half_under and taken != "whole"
    return "open" if either else "whole"


def _settle(
    group: Group, verdict: Verdict, others: str | None, garments: list[Group], setting: Setting
) -> bool:
    """Whether to double it. `others` is what the garment's other girths agree on."""
    if verdict in ("half", "whole"):
        return verdict == "half"
    fact = next(fact for fact in group if fact.figure)
    where = f'{fact.cell.place}: "{fact.series.title}"'
    if verdict == "open":
        if not others:
            raise _refusal(fact)
        if not said_flat(group, setting) and fact.series.heading.taken != "width":
            how = "a half width" if others == "half" else "going all the way round"
            setting.notes.append(f"{where} was read as {how}, like the other girths.")
        return others == "half"
    if fact.series.heading.taken == "whole" or fact.kind == "body":
        if fact.series.heading.taken != "whole" and any(said.sexes for said in said_of(group, setting)):
            raise _refusal(fact)
        setting.notes.append(f"{where} is too small for an adult, and was read as going all the way round.")
        return False
    adult = any(smallest(each) >= HALF_OR_WHOLE[each[0].point][1] for each in garments)
    if others == "half" or (adult and not POINTS[fact.point].trunk):
        setting.notes.append(f"{where} is too small to go round an adult, and was doubled.")
        return True
    raise _refusal(fact)


def _refusal(fact: Fact) -> FileError:
    point = label_of(fact.point)
    advice = f'head it "1/2 {point}" or "{point} all round", or say which with --read.'
    reason = f"{fact.cell.text} could be a half width or go all the way round; {advice}"
    return fact.cell.error("half_or_whole", reason)

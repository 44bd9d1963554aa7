"""What an edit to a garment keeps of what was learned, and what an import keeps of what was edited."""

from statistics import median
from typing import Any

import msgspec
from msgspec.structs import replace

from easefit.body.measurements import POINTS
from easefit.decoding import convert
from easefit.errors import InputError
from easefit.fit.axes import axes_of
from easefit.fit.garment import AxisName, Clientele, Garment, Learned, span, with_learned
from easefit.fit.pattern import make_pattern
from easefit.fit.tuning import department, learned_run, remaining
from easefit.storage.catalog import GarmentVersion

_SAME_CHART_CM = 0.5  # less than a tape can tell, and more than rounding from inches


def edited(live: GarmentVersion, garment: Garment) -> GarmentVersion:
    """The evidence stays with the garment unless its sizes as a whole have moved. The correction stays."""
    if live.garment is None:
        return replace(live, garment=garment, chart_id=None)
    moves = _moves(live.garment, garment)
    changed = replace(live, garment=garment, chart_id=None)
    if moves and all(abs(cm) <= _SAME_CHART_CM for cm in moves.values()) and changed.chart != live.chart:
        changed = replace(changed, chart_id=live.chart)
    learned = live.learned and _carried_over(live.learned, live.garment, garment, moves)
    return replace(changed, learned=learned)


def _moves(old: Garment, new: Garment) -> dict[str, float]:
    """For each point that both have, the median change in cm over the sizes that both have."""
    places = [(old.sizes.index(size), at) for at, size in enumerate(new.sizes) if size in old.sizes]
    moves = {}
    for before, after in ((old.garment, new.garment), (old.body, new.body)):
        for point in before.keys() & after.keys() & POINTS.keys():
            changes = [
                end - start
                for old_at, new_at in places
                for start, end in zip(span(before[point][old_at]), span(after[point][new_at]), strict=True)
                if start is not None and end is not None
            ]
            if changes:
                moves[point] = median(changes) + new.runs.get(point, 0) - old.runs.get(point, 0)
    return moves


def _carried_over(learned: Learned, old: Garment, new: Garment, moves: dict[str, float]) -> Learned | None:
    """The part of a correction that the merchant has now made by hand is not applied a second time."""
    before = learned
    if learned.runs is not None:
        runs = dict(new.runs)
        for point, cm in learned.runs.items():
            left = remaining(cm - old.runs.get(point, 0), moves.get(point, 0))
            runs[point] = max(-100, min(100, round(new.runs.get(point, 0) + left, 2)))
        learned = replace(learned, runs=runs)
    if learned.clientele:
        learned = replace(learned, clientele=_clientele_left(before, learned, old, new, moves) or None)
    if new.temperature != old.temperature:
        learned = replace(learned, temperature=None)
    if new.profile != old.profile or not _can_be_scored(with_learned(new, learned)):
        learned = replace(learned, profile=None, temperature=None)
    return None if learned == Learned() else learned


def _clientele_left(
    before: Learned, after: Learned, old: Garment, new: Garment, moves: dict[str, float]
) -> dict[AxisName, Clientele]:
    """Without tapes, a chart that runs large is learned as a slim clientele. The same edit mends either.

    A garment that has gone to another department takes that one's clientele at the next run.
    """
    was, now, left = make_pattern(old), make_pattern(new), {}
    departments = {department(was, axis) for axis in axes_of(was).values()}
    for name, axis in axes_of(now).items():
        if (clientele := (before.clientele or {}).get(name)) and department(now, axis) in departments:
            taken = learned_run(old, before, axis) - learned_run(new, after, axis)
            left[name] = replace(
                clientele, offset=round(remaining(clientele.offset, taken - moves.get(axis.point, 0)), 2)
            )
    return left


def _can_be_scored(garment: Garment) -> bool:
    try:
        make_pattern(garment)
    except InputError:
        return False
    return True


def reimported(imported: Garment, live: Garment, file: Garment) -> Garment:
    """A three-way merge: `live` takes only what the file has changed since it was last `imported`."""
    figures = [(one.sizes, one.body, one.garment) for one in (imported, live, file)]
    if (
        figures[1] != figures[0] != figures[2] != figures[1]
        and not imported.sizes == live.sizes == file.sizes
    ):
        raise InputError("conflict", "its sizes have changed, and its figures were also edited by hand.")
    versions = (msgspec.json.decode(msgspec.json.encode(one)) for one in (imported, live, file))
    garment = convert(_merged(*versions), Garment)
    aliases = {
        size: names
        for size in garment.sizes
        if (names := _merged_set(*(one.aliases.get(size, []) for one in (imported, live, file))))
    }
    return replace(garment, aliases=aliases, tags=_merged_set(imported.tags, live.tags, file.tags))


def _merged_set[T](base: list[T], live: list[T], file: list[T]) -> list[T]:
    """Keeps what either side added, and drops what either side removed."""
    return [one for one in dict.fromkeys(live + file) if one not in base or (one in live and one in file)]


def _merged(base: Any, live: Any, file: Any) -> Any:
    """Values are JSON, and None stands for one that is absent. Where both have changed, the file's wins."""
    if file == base:
        return live
    if isinstance(live, dict) and isinstance(file or {}, dict):
        base, file = base or {}, file or {}
        parts = {key: _merged(base.get(key), live.get(key), file.get(key)) for key in file | live}
        return {key: value for key, value in parts.items() if value is not None} or None
    if all(isinstance(one, list) for one in (base, live, file)) and len(base) == len(live) == len(file):
        return list(map(_merged, base, live, file, strict=True))
    return file

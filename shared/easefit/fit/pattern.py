"""A garment laid out as arrays, ready to score."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from itertools import pairwise
from operator import attrgetter
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from easefit.body.measurements import INDEX, POINTS, Floats
from easefit.errors import invalid_field
from easefit.fit.fit_model import UNMADE, FitModel, assumptions, fit_models
from easefit.fit.garment import Garment, Point, Preference, Profile
from easefit.fit.kinds import Kind, has_bra_names, kind_of, leading_points
from easefit.fit.limits import FADE, Limits, point_limits
from easefit.fit.named_figures import has_lengths
from easefit.size_names import parse_size

type Indices = NDArray[np.intp]
type Flags = NDArray[np.bool_]
type Edges = tuple[tuple[float, ...], ...]  # four for each point

# Segments are half-open, and 41.2 − 39.2 must fall where 40.0 − 38.0 does. Moving each boundary down by less
# than any tape can show does what rounding the ease would.
HAIR = 1e-6
# A garment cut smaller than its own fit model must stretch; this is how far past the model, in cm.
_IMPLIED_STRETCH = 4.0
# The ease that a preference adds at the bust is a little over half of the jackets' step between sizes.
PREFERENCE_SHIFT = {"snug": -2.5, "regular": 0.0, "relaxed": 2.5}
# With the default weights, a measured body's first size is then about 75% likely, as the paper found.
# One leading point tells sizes apart by less than several do.
TEMPERATURE, _TEMPERATURE_OF_ONE_LEAD = 2.8, 1.5
# Away from the leading points, looseness counts for this share of its usual weight.
_LOOSENESS_ELSEWHERE = 0.02
_SHOES_FADE = 0.8, 0.4  # a shoe's limit is so near that a fade within it would be a cliff
_CHILDS_FOOT = 21.5  # cm; the middle size of a chart of children's shoes is for a shorter foot


@dataclass(frozen=True, slots=True, eq=False)
class SizeBatch:
    """The sizes of one or more garments, end to end. An array is (sizes, points) unless it says otherwise."""

    rows: Indices  # (points,): each point's row in an array of bodies
    just: Floats  # (points,): the edge of "just fit"
    counts: Indices  # (garments,): how many sizes each garment has
    stepped: Flags  # (sizes,): whether the profile is stepped or continuous
    temperature: Floats  # (sizes,)
    total_cloth: Floats  # (sizes,): the garment's figures summed, by which a tie goes to the larger size
    low: Floats  # the fit model's interval
    high: Floats
    cloth: Floats  # the garment's own figure
    top_ease: Floats  # the ideal ease at the top of the interval
    closes_at: Floats  # the largest body that it closes on
    boundaries: Floats  # (sizes, points, segments − 1)
    weights: Floats  # (sizes, points, segments)
    offsets: Floats  # (sizes, points, segments)

    @property
    def starts(self) -> Indices:
        """Each garment's first size: (garments,)."""
        return np.cumsum(self.counts) - self.counts


_STACKED = [field.name for field in fields(SizeBatch) if field.name not in ("rows", "just")]


@dataclass(frozen=True, slots=True, eq=False)
class Pattern:
    garment: Garment
    preference: Preference
    kind: Kind
    for_children: bool
    points: tuple[Point, ...]  # in the order of the points axis
    rows: list[int]  # each point's row in an array of bodies
    leads: tuple[Point, ...]  # the points that it is sized by
    models: dict[Point, FitModel]
    is_guessed: bool  # whether the chart gives only the garment at its leading point
    measurements: frozenset[str]  # what it needs to know of a body
    profile: Profile  # with the defaults filled in
    temperature: float
    batch: SizeBatch
    limits: Limits
    fade: tuple[float, float]  # how far before and past its limit a size's probability falls to 0
    tolerances: Edges  # each point's fit error for tight, too tight, loose and too loose
    layout: tuple[int, ...]  # the batches of patterns with the same layout can be stacked
    named: dict[str, list[int]]  # the sizes that each name's key stands for
    assumed: list[str]  # what the chart did not say, in words

    def places(self, names: Iterable[str]) -> set[int]:
        """Where in the chart the sizes with these names or aliases stand."""
        return {at for name in names for at in self.named.get(parse_size(name).key, ())}

    def fit_model(self, size: int) -> dict[str, float]:
        """The body that a size is cut for, by measurement, in the order of the points."""
        body = {}
        for point, model in self.models.items():
            low, high, inside = float(model.low[size]), float(model.high[size]), POINTS[point].just
            middle = (
                high - inside if math.isinf(low) else low + inside if math.isinf(high) else (low + high) / 2
            )
            body[model.measurement] = middle
        return body

    def average_wearer(self, sizes: Iterable[int]) -> dict[str, float]:
        """The body that wears these sizes in a garment that runs true."""
        bodies, runs = [self.fit_model(size) for size in sizes], self.garment.runs
        return {
            model.measurement: fmean(body[model.measurement] for body in bodies) - runs.get(point, 0)
            for point, model in self.models.items()
        }


def make_pattern(garment: Garment, preference: Preference = "regular") -> Pattern:
    figures = {"stretch": [garment.stretch], "temperature": [garment.temperature or 0]}
    figures |= {"runs": [*garment.runs.values()], "ideal_ease": [*garment.ideal_ease.values()]}
    for name, values in figures.items():
        if not np.isfinite(values).all():
            raise invalid_field(name, "give a finite number.")
    models, kind = fit_models(garment), kind_of(garment)
    preference = preference if kind == "clothes" else "regular"  # a looser bra or shoe is only a worse one
    leads = _leads(garment, kind, models)
    weighed = garment.profile.weights if garment.profile else {}
    forgiven = frozenset(p for p in models if p not in (*leads, *weighed) and POINTS[p].kind != "length")
    profile = _complete_profile(garment, models, forgiven)
    count = len(garment.sizes)
    temperature = garment.temperature or (TEMPERATURE if len(leads) > 1 else _TEMPERATURE_OF_ONE_LEAD)
    segments = max(map(len, profile.weights.values()))
    rows = [INDEX[model.measurement] for model in models.values()]
    columns, limits = [], []
    judged_as = "clothes" if kind == "bra" and not has_bra_names(garment) else kind  # as a bralette is
    for point, model in models.items():
        shift = PREFERENCE_SHIFT[preference] * POINTS[point].grade
        fit = _fit_columns(garment, point, model, shift, profile)
        columns.append(fit | _profile_columns(profile, point, count, segments))
        limits.append(point_limits(judged_as, point, model, leads, shift, fit["closes_at"]))
    batch = SizeBatch(
        rows=np.array(rows),
        just=np.array([POINTS[point].just for point in models], float),
        counts=np.array([count]),
        stepped=np.full(count, profile.form == "stepped"),
        temperature=np.full(count, temperature),
        total_cloth=np.sum([model.cloth for model in models.values()], axis=0),
        **{name: np.stack([column[name] for column in columns], axis=1) for name in columns[0]},
    )
    has_small_feet = "foot" in models and np.median(models["foot"].high) < _CHILDS_FOOT
    return Pattern(
        garment=garment,
        preference=preference,
        kind=kind,
        for_children=kind == "children" or bool(has_small_feet),
        points=tuple(models),
        rows=rows,
        leads=leads,
        models=models,
        is_guessed=any(models[point].assumed == "fit model" for point in leads),
        measurements=frozenset(model.measurement for model in models.values()),
        profile=profile,
        temperature=temperature,
        batch=batch,
        limits=Limits(*map(np.array, zip(*limits, strict=True))),
        fade=_SHOES_FADE if kind == "shoes" else (FADE, 0),
        tolerances=tuple(_tolerances(kind, p, model, p in forgiven) for p, model in models.items()),
        layout=(segments, *rows),
        named=_places_by_key(garment),
        assumed=assumptions(garment, models),
    )


def _leads(garment: Garment, kind: Kind, models: dict[Point, FitModel]) -> tuple[Point, ...]:
    """All the widths lead where the garment is described as in the fit paper, which weighs them all.

    That is with a profile of its own, or with both the garment and its fit model at several points.
    """
    graded = [point for point, model in models.items() if model.is_graded]
    leads = leading_points(garment, kind, graded) or leading_points(garment, kind, models)
    widths = [point for point in graded if POINTS[point].kind != "length" and kind == "clothes"]
    both = [point for point in widths if point in garment.body and point in garment.garment]
    weighed = [*(garment.profile.weights if garment.profile else ()), *(both if len(both) > 1 else ())]
    return tuple(dict.fromkeys([*leads, *(point for point in widths if point in weighed)]))


def _tolerances(kind: Kind, point: Point, model: FitModel, is_forgiven: bool) -> tuple[float, ...]:
    """Where only the garment is given, its roominess may be the design, like a dropped shoulder."""
    rule, by_design = POINTS[point], model.assumed == "fit model"
    tight = rule.just, max(rule.too, float(model.top_ease.min())) if by_design else rule.too
    if kind == "children" and point == "height":  # a size is for all those up to its height
        return *tight, 2 * rule.just, 2 * rule.too
    if (is_forgiven and kind != "bra") or (kind == "tights" and point == "weight"):
        return *tight, math.inf if by_design or point == "weight" else rule.just, math.inf
    return *tight, rule.just, 4 * rule.too if by_design else rule.too


def stack(batches: Sequence[SizeBatch]) -> SizeBatch:
    """Joins batches of one layout, so that many garments are scored in one pass."""
    if len(batches) == 1:
        return batches[0]
    columns = zip(*map(attrgetter(*_STACKED), batches), strict=True)
    joined = {name: np.concatenate(column) for name, column in zip(_STACKED, columns, strict=True)}
    return replace(batches[0], **joined)


def _fit_columns(
    garment: Garment, point: Point, model: FitModel, shift: float, profile: Profile
) -> dict[str, Floats]:
    """One point's part of a batch's (sizes, points) arrays. `shift` is the fit preference."""
    rule, unbounded = POINTS[point], np.full(len(garment.sizes), np.inf)
    closes_at = unbounded
    if rule.kind == "girth":
        # A size's own fit model is clear of the fade, however little ease it has.
        least = FADE if profile.form == "continuous" else 0
        implied = model.high + np.where(model.top_ease < 0, _IMPLIED_STRETCH, least)
        closes_at = np.maximum(model.cloth * (1 + garment.stretch / 100), implied)
    return {
        "low": model.low - shift,
        "high": model.high - shift,
        # With no garment figure, the ideal ease is always `top_ease`, which is 0.
        "cloth": -unbounded if point in UNMADE else model.cloth,
        "top_ease": model.top_ease + shift,
        "closes_at": closes_at + HAIR,
    }


def _profile_columns(profile: Profile, point: Point, sizes: int, segments: int) -> dict[str, Floats]:
    """One point's segments, padded with ones that are never reached.

    In a segment, the fit score is weight × fit error + offset. The stepped form has no offsets. The
    continuous form charges each part of the error at the weight of the segment that the part lies in.
    """
    boundaries, weights = np.array(profile.boundaries[point], float), np.array(profile.weights[point], float)
    offsets = np.zeros(len(weights))
    if profile.form == "continuous":
        starts, ends = np.append(-np.inf, boundaries), np.append(boundaries, np.inf)
        inner = np.clip(0, starts, ends)  # each segment's end nearest the ideal ease
        crossed = np.abs(np.clip(inner[:, None], starts, ends) - inner)  # (segments, segments on the way)
        offsets = crossed @ weights - np.abs(inner) * weights
    unused = segments - len(weights)
    padded = {
        "boundaries": [*(boundaries - HAIR), *[np.inf] * unused],
        "weights": [*weights, *[0.0] * unused],
        "offsets": [*offsets, *[0.0] * unused],
    }
    return {name: np.array([row]).repeat(sizes, axis=0) for name, row in padded.items()}


def _places_by_key(garment: Garment) -> dict[str, list[int]]:
    """The chart's own names outrank its aliases."""
    own: dict[str, list[int]] = {}
    aliased: dict[str, list[int]] = {}
    # Each of "36 S", "38 M" and "40 L" is two names of one size.
    is_paired = not has_lengths(garment) and all(
        parse_size(parse_size(s).halves[1]).is_letters for s in garment.sizes
    )
    for at, size in enumerate(garment.sizes):
        name = parse_size(size)
        own.setdefault(name.key, []).append(at)
        aliases = [*garment.aliases.get(size, ()), *(name.halves if is_paired else ())]
        for key in {*name.other_keys, *(parse_size(alias).key for alias in aliases)}:
            aliased.setdefault(key, []).append(at)
    return aliased | own


def _complete_profile(garment: Garment, models: dict[Point, FitModel], forgiven: frozenset[Point]) -> Profile:
    given = garment.profile or Profile("continuous", {}, {})
    complete = Profile(given.form, {}, {})
    for point in models:
        boundaries_field, weights_field = f"profile.boundaries.{point}", f"profile.weights.{point}"
        if given.form == "stepped" and point not in given.boundaries:
            raise invalid_field(boundaries_field, "a stepped profile needs boundaries at every point.")
        boundaries = complete.boundaries[point] = given.boundaries.get(point, POINTS[point].boundaries)
        usual, share = POINTS[point].weights, _LOOSENESS_ELSEWHERE if point in forgiven else 1
        weights = complete.weights[point] = given.weights.get(
            point, [*usual[:3], *(round(share * w, 3) for w in usual[3:])]
        )
        if any(a >= b for a, b in pairwise(boundaries)):
            raise invalid_field(boundaries_field, "each must be larger than the one before.")
        if len(weights) != len(boundaries) + 1:
            raise invalid_field(weights_field, f"give {len(boundaries) + 1}, one for each segment.")
        steps = zip(boundaries, pairwise(weights), strict=True)
        if given.form == "continuous" and any(boundary * (b - a) < 0 for boundary, (a, b) in steps):
            raise invalid_field(weights_field, "continuous weights cannot fall away from the ideal ease.")
    return complete

"""The body estimate: the surveys' Gaussian, conditioned on whatever the shopper told us."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from easefit.body import surveys
from easefit.body.answers import ADULT, Body, has_evidence, is_child, is_minor
from easefit.body.children import child_state
from easefit.body.evidence import Observation, known_build, photographed, pictured, stated
from easefit.body.measurements import INDEX, SEXES, Floats, Sex
from easefit.body.photo import PhotoReading
from easefit.body.surveys import BUILD, HEIGHT, WEIGHT, Gaussian
from easefit.errors import InputError

_SAME_KG = 2.0  # about a centimetre of girth
_TEENAGERS_DOUBT = 1.25  # times an adult's, by our own judgement: no one under 18 was taped in the surveys


@dataclass(frozen=True)
class Estimate:
    sexes: dict[Sex, float]  # the probability of each
    state: Gaussian
    told: dict[str, float]

    @cached_property
    def median(self) -> Floats:
        """In cm and kg, with what was told as it was given: (state,)."""
        return self._as_told(np.exp(self.state.mean))

    def sample(self) -> Floats:
        """The same draws every time: (state, draws)."""
        return self._as_told(
            np.exp(self.state.mean[:, None] + surveys.deviations(self.state.covariance)[:, 1:])
        )

    def _as_told(self, bodies: Floats) -> Floats:
        for name, figure in self.told.items():
            bodies[INDEX[name]] = figure
        return bodies

    @property
    def beyond_surveys(self) -> bool:
        return math.exp(self.state.mean[WEIGHT] - 2 * self.state.mean[HEIGHT]) * 1e4 >= surveys.SURVEYED_BMI


def estimate(
    body: Body, likely_sex: Sex | None = None, likely_age: float | None = None, likely_child: bool = False
) -> Estimate:
    """The `likely` figures stand in when the shopper gave none: the garment's sex, say."""
    as_child = is_estimated_as_child(body, likely_child)
    if not has_evidence(body) and not (as_child and is_minor(body)):
        raise InputError("too_little", "body: give at least a height, a weight or one measurement.", "body")
    sex = body.sex or ("female" if body.bra else likely_sex)
    if as_child:
        return Estimate({sex: 1.0} if sex else dict.fromkeys(SEXES, 0.5), child_state(body, sex), body.told)
    adult = replace(body, age=ADULT) if is_minor(body) else body
    if sex:
        sexes, state = {sex: 1.0}, _posterior(adult, sex, stated(adult), likely_age)
    else:
        sexes, state = _either_sex(adult, stated(adult), likely_age)
    if is_minor(body):
        state = Gaussian(state.mean, state.covariance * _TEENAGERS_DOUBT**2)
    return Estimate(sexes, state, body.told)


def is_estimated_as_child(body: Body, likely_child: bool) -> bool:
    """With no age, the garment decides. A height or weight that did would be a cliff."""
    return likely_child if body.age is None else is_child(body) or (likely_child and is_minor(body))


def usable_photo(body: Body) -> PhotoReading | None:
    """The photos' reading, unless it has no scale, or the height or weight that it was given has changed."""
    if not (photo := body.photo) or not photo.height or abs(photo.height - body.tape.get("height", 0)) > 1:
        return None
    return None if photo.weight and body.weight and abs(photo.weight - body.weight) > _SAME_KG else photo


def _posterior(body: Body, sex: Sex, seen: list[Observation], likely_age: float | None) -> Gaussian:
    population, photo = surveys.population(sex), usable_photo(body)
    if likely_age and body.age is None:
        population = surveys.aged(sex, likely_age)
    guess = population.build_mean.tolist()
    # The mean bends with the build, so an unstated height or weight is guessed, and the guess then improved.
    for _ in range(1 if body.weight and "height" in body.tape else 3):
        state, within = surveys.prior(population, known_build(body, guess))
        rest = seen + pictured(body, *state, within)
        if photo:
            rest += photographed(photo, _told_to_network(photo, body, sex, known_build(body, guess)))
        state = _condition(state, rest)
        guess = state.mean[BUILD].tolist()
    return state


def _told_to_network(photo: PhotoReading, body: Body, sex: Sex, build: list[float]) -> Gaussian:
    """The estimate from no more than the photo model was told, which she may have corrected since."""
    weight = photo.weight if body.weight else None
    told = Body(tape={"height": photo.height or body.tape["height"]}, weight=weight)
    population = surveys.population(photo.sex or sex)
    state, _ = surveys.prior(population, known_build(told, [*build[:2], population.build_mean[2]]))
    return _condition(state, stated(told))


def _condition(state: Gaussian, seen: list[Observation]) -> Gaussian:
    """The Kalman update. With gain K = P Hᵀ S⁻¹, the mean becomes m + K r and the covariance P − K H P."""
    if not seen:
        return state
    cross_covariance, covariance, residual = innovation(state, seen)
    gain = np.linalg.solve(covariance, cross_covariance)  # (observations, state)
    return Gaussian(state.mean + residual @ gain, state.covariance - cross_covariance.T @ gain)


def innovation(state: Gaussian, seen: list[Observation]) -> tuple[Floats, Floats, Floats]:
    """The observations' covariance with the state (H P), their own covariance (S), and their residual (r)."""
    directions = np.array([o.direction for o in seen])  # H: (observations, state)
    cross_covariance = directions @ state.covariance
    covariance = cross_covariance @ directions.T + np.diag([o.variance for o in seen])
    return cross_covariance, covariance, [o.value for o in seen] - directions @ state.mean


def _either_sex(
    body: Body, seen: list[Observation], likely_age: float | None
) -> tuple[dict[Sex, float], Gaussian]:
    """One Gaussian for the two sexes, each weighted by how well it explains the answers."""
    women, men = states = [_posterior(body, sex, seen, likely_age) for sex in SEXES]
    deviances = []  # −2 × the log likelihood
    for sex, state in zip(SEXES, states, strict=True):
        prior, _ = surveys.prior(surveys.population(sex), state.mean[BUILD].tolist())
        _, covariance, residual = innovation(prior, seen)
        deviances.append(residual @ np.linalg.solve(covariance, residual) + np.linalg.slogdet(covariance)[1])
    log_odds = (deviances[1] - deviances[0]) / 2
    p = (1 + math.tanh(log_odds / 2)) / 2  # the logistic function, in a form that cannot overflow
    apart = women.mean - men.mean
    covariance = p * women.covariance + (1 - p) * men.covariance + p * (1 - p) * np.outer(apart, apart)
    return {"female": p, "male": 1 - p}, Gaussian(men.mean + p * apart, covariance)

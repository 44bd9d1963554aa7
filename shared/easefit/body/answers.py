"""What a shopper tells us: as it is typed, and as it is understood."""

from typing import TYPE_CHECKING, Annotated, Literal

import msgspec

from easefit.body.bra import read_bra
from easefit.body.measurements import LONGEST_ARM, PLAUSIBLE, REGISTRY, Sex
from easefit.body.photo import PhotoReading
from easefit.body.units import INCH, centimetres, kilograms
from easefit.decoding import convert
from easefit.errors import InputError, invalid_field

Text = Annotated[str, msgspec.Meta(max_length=32)]
# A bare number is cm or kg. Text may name its unit: 33.5in, 5'6", 130lb.
Quantity = float | Text  # as a `type` statement, it would nest a second anyOf in each field's schema
# For each owned garment that fits, the range of bodies that its size is cut for. An open end is infinite.
type Owned = tuple[dict[str, tuple[float, float]], ...]
Belly = Literal["flat", "average", "round"]
HipShape = Literal["narrow", "average", "wide"]

if TYPE_CHECKING:
    # A type checker cannot read the registry, so it is told that every other field is a quantity.
    class Answers(msgspec.Struct, frozen=True, kw_only=True):
        sex: Sex | None = None
        age: float | None = None
        bra: str | None = None
        belly: Belly | None = None
        hip_shape: HipShape | None = None
        usual_size: str | None = None

        def __init__(
            self, *, sex: Sex | None = None, age: float | None = None, **others: Quantity | None
        ): ...
        def __getattr__(self, name: str) -> Quantity | None: ...
else:
    _FIELDS = (
        {"sex": Sex, "age": float}
        | dict.fromkeys(("height", "weight", "bust", "chest", *PLAUSIBLE), Quantity)
        | {"bra": Text, "belly": Belly, "hip_shape": HipShape, "usual_size": Text}
    )
    _DOC = "Any combination of what a shopper knows. Bare numbers are cm and kg; text may name its unit."
    Answers = msgspec.defstruct(
        "Answers", [(name, kind | None, None) for name, kind in _FIELDS.items()],
        module=__name__, namespace={"__doc__": _DOC},
        frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True,
    )  # fmt: skip


class Body(msgspec.Struct, frozen=True, kw_only=True):
    """Checked answers in cm and kg, with what owned garments and photos add."""

    sex: Sex | None = None
    age: float | None = None
    weight: float | None = None
    tape: dict[str, float] = {}  # by the names in MEASUREMENTS, height included
    bra: tuple[float, float] | None = None  # the underbust and bust that the size is cut for
    bra_size: str | None = None  # as she wrote it
    belly: str | None = None
    hip_shape: str | None = None
    usual_size: str | None = None
    worn: Owned = ()
    photo: PhotoReading | None = None

    @property
    def told(self) -> dict[str, float]:
        """Every figure that she gave, and that a chart may have."""
        return self.tape if self.weight is None else self.tape | {"weight": self.weight}


BLANKS = {"-", "–", "na", "n/a", "#n/a", "nan", "none", "null"}  # what people and exports put for nothing
ADULT = 18
_TEENAGER = 13  # from this age, a body is estimated as a young adult's
_ADULT_HEIGHT = 130  # shorter than anyone in the surveys, so with no age it is taken as a child's
_TALL_CHILD = 145  # up to this height, a child's girths and weight are accepted with no age
_ADULT_KG, _CHILDS_MOST_BMI = 25, 40


def understand(answers: Answers) -> Body:
    """Check each answer, and put it in cm or kg."""
    # Making a Struct checks nothing, and a data frame gives NaN for a missing word.
    convert(
        {name: getattr(answers, name) for name in ("sex", "bra", "belly", "hip_shape", "usual_size")}, Answers
    )
    if isinstance(answers.age, str):
        raise invalid_field("age", f'"{answers.age}" is not a number of years.')
    if answers.age is not None and not 0 <= answers.age <= 120:
        raise invalid_field("age", f"{answers.age:g} is not an age in years.")
    young = _may_be_young(answers)
    tape = {
        name: _length(name, name, value, young or (name == "foot" and answers.age is None))
        for name in PLAUSIBLE
        if (value := getattr(answers, name)) is not None
    }
    if answers.chest is not None:
        chest = _length("bust", "chest", answers.chest, young)
        if tape.setdefault("bust", chest) != chest:
            raise invalid_field("chest", "it is another name for bust; give one of them.")
    if tape.get("sleeve", 0) > LONGEST_ARM:
        tape["sleeve_back"] = tape.pop("sleeve")
    usual_size = answers.usual_size and answers.usual_size.strip()
    if usual_size is not None and usual_size.lower() in ("", *BLANKS):
        raise invalid_field("usual_size", f'"{usual_size}" is not a size such as M, US 8 or 32x32.')
    return Body(
        sex=answers.sex,
        age=answers.age,
        weight=None if answers.weight is None else _weight(answers.weight, tape.get("height"), young),
        tape=tape,
        bra=None if answers.bra is None else read_bra(answers.bra),
        bra_size=answers.bra,
        belly=answers.belly,
        hip_shape=answers.hip_shape,
        usual_size=usual_size,
    )


def has_evidence(body: Body) -> bool:
    """Whether any answer says something about the body's size."""
    return bool(body.tape or body.weight or body.bra or body.worn)


def is_child(body: Body) -> bool:
    """Too young for the surveys of adults to tell anything."""
    if body.age is not None:
        return body.age < _TEENAGER
    return body.tape.get("height", _ADULT_HEIGHT) < _ADULT_HEIGHT or (body.weight or _ADULT_KG) < _ADULT_KG


def is_minor(body: Body) -> bool:
    return body.age is not None and body.age < ADULT


def is_adult(body: Body) -> bool:
    return not (is_child(body) or is_minor(body))


def require_adult(body: Body) -> None:
    if not is_adult(body):
        message = "age: photos are for adults only" + (". Give an adult's age." if body.age is None else ".")
        raise InputError("child", message, "age")


def require_adult_figures(body: Body) -> None:
    """Where no child is expected, a small figure is more likely to be in the wrong unit."""
    if body.age is None:
        for name, cm in body.tape.items():
            if name in PLAUSIBLE and cm < PLAUSIBLE[name][0]:
                raise _outside(name, cm, *PLAUSIBLE[name])
        if "height" not in body.tape and body.weight:
            _weight(body.weight, None, young=False)


def _may_be_young(answers: Answers) -> bool:
    """With no age, a child's height counts unless the weight is an adult's: 66 and 60 kg is inches."""
    if answers.age is not None:
        return answers.age < ADULT
    height = None if answers.height is None else centimetres(answers.height, "height")
    kg = None if answers.weight is None else kilograms(answers.weight, "weight")
    if height is None:
        return kg is not None and kg < _ADULT_KG
    is_light = kg is None or kg < _CHILDS_MOST_BMI * (height / 100) ** 2
    return height < _TALL_CHILD and is_light


def _length(name: str, field: str, value: float | str, young: bool) -> float:
    cm, (low, high) = centimetres(value, field), PLAUSIBLE[name]
    least = (REGISTRY[name].child or round(low / 3)) if young else low
    if not least <= cm <= high:
        raise _outside(field, cm, low if cm * INCH >= low or cm > high else least, high)
    return cm


def _outside(field: str, cm: float, low: float, high: float) -> InputError:
    units = [unit for unit, factor in (("in", INCH), ("m", 100), ("mm", 0.1)) if low <= cm * factor <= high]
    hint = f' If that is not cm, name the unit, as in "{cm:g}{units[0]}".' if units else ""
    return invalid_field(field, f"{cm:g} cm is outside {low}–{high} cm.{hint}")


def _weight(value: float | str, height: float | None, young: bool) -> float:
    kg, least = kilograms(value, "weight"), 0.5 if young else _ADULT_KG
    if not least <= kg <= 400:
        raise invalid_field("weight", f"{kg:g} kg is outside {least}–400 kg.")
    bmi = kg / (height / 100) ** 2 if height else 20
    if not (6 if young else 10) <= bmi <= (_CHILDS_MOST_BMI if height and height < 100 else 130):
        message = f'weight: {kg:g} kg cannot go with a height of {height:g} cm. Name the unit, as in "130lb".'
        raise InputError("invalid_field", message, "weight")
    return kg

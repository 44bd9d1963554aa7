"""JSON into a model, with errors that name the field."""

import re

import msgspec

from easefit.errors import InputError

# msgspec's messages, in a shop's words. Any other is passed on as it is.
_PLAINLY = {
    r"Object missing required field .*": "it is missing",
    r"Object contains unknown field .*": "there is no such field",
    r"Invalid enum value (.*)": r"\1 is not one of its choices",
    r"Expected `\w+` >= (.*?)(?:\.0)?": r"it must be at least \1",
    r"Expected `\w+` <= (.*?)(?:\.0)?": r"it must be at most \1",
    r"Expected `\w+` > (.*?)(?:\.0)?": r"it must be over \1",
    r"Expected `\w+` of length >= 1": "it is empty",
    r"Expected `str` of length <= (\d+)": r"it may have at most \1 characters",
    r"Expected `(?:array|object)` of length <= (\d+)": r"it may have at most \1 items",
    r"Expected `float(?: \| null)?`, got .*": "it must be a number",
    r"Expected `int(?: \| null)?`, got .*": "it must be a whole number",
    r"Expected `str(?: \| null)?`, got .*": "it must be text",
    r"Expected `bool(?: \| null)?`, got .*": "it must be true or false",
    r".* regex '\^\[a-z0-9\]\[a-z0-9-\].*": "use up to 40 lower-case letters, digits and hyphens",
    r".* regex '\^\[A-Za-z0-9\].*": "use up to 64 letters and digits, with any of _.- after the first",
    r".* regex '\^\(https.*": "it must start with https://, http:// or /",
}


def decode_json[T](text: str | bytes, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        return decoder.decode(text)
    except msgspec.ValidationError as error:
        raise invalid(error) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        # NaN and Infinity are not JSON, so the parser stops at them and knows only the place.
        place = re.search(r"\(byte (\d+)\)", str(error))
        data = text.encode(errors="replace") if isinstance(text, str) else text
        key = re.search(rb'"(\w+)"\s*:[\s-]*$', data[: int(place[1])][-200:]) if place else None
        field = key[1].decode() if key else None
        problem = "it is nested too deeply" if isinstance(error, RecursionError) else str(error)
        raise InputError(
            "invalid_json", f"{field or 'The request'} is not valid JSON: {problem}.", field
        ) from None


def convert[T](value: object, model: type[T], name: str | None = None) -> T:
    """Text is taken for a number where the model wants one. `name` is the field of a lone value."""
    try:
        return msgspec.convert(value, model, strict=False)
    except msgspec.ValidationError as error:
        raise invalid(error, name) from None


def invalid(error: msgspec.ValidationError, name: str | None = None) -> InputError:
    problem, _, place = str(error).rpartition(" - at ")
    problem = problem or place
    path = re.search(r"`\$\.?(.*)`$", place)
    named = re.search(r"(?:missing required|unknown) field `(.{1,100})`", problem)
    field = ".".join(match[1] for match in (path, named) if match and match[1]) or name
    return InputError("invalid_field", f"{field or 'The request'}: {_plainly(problem[:300])}.", field)


def _plainly(problem: str) -> str:
    said = (match.expand(words) for form, words in _PLAINLY.items() if (match := re.fullmatch(form, problem)))
    return next(said, problem)

"""The project's own format: a garment as JSON."""

import msgspec

from easefit.files.errors import FileError
from easefit.fit.checks import GradingError, check_grading
from easefit.fit.garment import Garment, span


def read_own_json(text: str, name: str) -> Garment:
    try:
        document = msgspec.json.decode(text)
        if isinstance(document, dict):
            for added in ("title", "notes", "lines"):  # by `chart show --json`
                document.pop(added, None)
        garment = msgspec.convert(document, Garment)
        check_grading(garment)
    except GradingError as error:
        raise FileError(error.code, f"{name}, {error.message}", error.field) from None
    except msgspec.ValidationError as error:
        raise FileError("bad_garment", f"{name} does not describe a garment: {error}.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise FileError("unreadable", f"{name}: {error}.") from None
    except RecursionError:
        raise FileError("too_large", f"{name} is nested far deeper than a garment is.") from None
    return msgspec.structs.replace(
        garment,
        body={point: [span(figure) for figure in each] for point, each in garment.body.items()},
        garment={point: [span(figure) for figure in each] for point, each in garment.garment.items()},
    )

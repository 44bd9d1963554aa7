"""The two parts of a size such as 34x32, each with its own probability."""

from typing import Literal

import msgspec

PartName = Literal["waist", "length", "collar", "sleeve", "chest", "band", "cup", "size"]


class Part(msgspec.Struct, frozen=True, kw_only=True):
    name: PartName
    value: str
    probability: float
    alternative: str | None
    alternative_probability: float
    basis: Literal["measured", "stated", "estimated"]
    text: str

"""Dates as spreadsheets and people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from easefit.errors import InputError

DateOrder = Literal["day-first", "month-first"]

_TIME = r"(?:[ T,]+(?:at )?\d{1,2}:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){_TIME}", re.ASCII)
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{{4}}|\d\d){_TIME}", re.ASCII)
_NAMED = re.compile(
    rf"(?:[a-z]+day,? |[a-z]{{3}}, )?(\w+)[-./ ]+(\w+)[-./, ]+(\d{{4}}|\d\d){_TIME}", re.ASCII
)
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)


def date_order(texts: Iterable[str]) -> DateOrder | None:
    """Day or month first, as shown by a number over 12. None if no date shows it, or if dates disagree."""
    proved: set[DateOrder] = set()
    for match in filter(None, map(_YEAR_LAST.fullmatch, texts)):
        if max(int(match[1]), int(match[3])) > 12:
            proved.add("day-first" if int(match[1]) > 12 else "month-first")
    return proved.pop() if len(proved) == 1 else None


def iso_date(text: str, order: DateOrder | None) -> str:
    try:
        return _read(text.strip("'"), order).isoformat()
    except InputError:
        raise
    except ValueError, OverflowError:
        as_read = f", read {order}" if order and _YEAR_LAST.fullmatch(text) else ""
        message = f'date: "{text}" is not a date{as_read}. Write it as 2026-03-31.'
        raise InputError("invalid_field", message, "date") from None


def _read(text: str, order: DateOrder | None) -> date:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):  # a spreadsheet's count of days
        return _SPREADSHEET_EPOCH + timedelta(float(text.replace(",", ".")))
    if re.fullmatch(r"\d{10}(\d{3})?", text):  # Unix seconds or milliseconds
        return datetime.fromtimestamp(int(text[:10]), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(re.sub(r" (?=[+-]\d\d:?\d\d$)", "", text))
    if match := _YEAR_FIRST.fullmatch(text):
        return date(*map(int, match.groups()))
    if match := _YEAR_LAST.fullmatch(text):
        first, second = int(match[1]), int(match[3])
        if order is None and first != second and match[2] != ".":  # nobody writes month.day.year
            message = f'date: "{text}" could have the day or the month first. Set dates to'
            raise InputError("ambiguous_date", f"{message} day-first or month-first.", "date")
        day, month = (second, first) if order == "month-first" else (first, second)
        return date(_year(match[4]), month, day)
    if match := _NAMED.fullmatch(re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text.lower())):
        digits, name = (match[1], match[2]) if match[1].isdigit() else (match[2], match[1])
        (month,) = [at for at, full in enumerate(_MONTHS, 1) if len(name) > 2 and full.startswith(name)]
        return date(_year(match[3]), month, int(digits))
    raise ValueError


def _year(digits: str) -> int:
    return int(digits) + 2000 * (len(digits) == 2)

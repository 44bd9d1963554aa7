"""A spreadsheet of orders, returns and try-ons, read into events."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO, NamedTuple

from msgspec.structs import replace

from easefit.body import cells as body_cells
from easefit.decoding import convert
from easefit.errors import Fault, Faults, InputError, invalid_field
from easefit.learning.lines import Vote
from easefit.learning.reasons import read_point, read_reason
from easefit.records import orders
from easefit.records.listings import MAX_TEXT, OrderItem
from easefit.records.reader import Layout, Record, Records, ignored_note, optional_id, read_id, read_records
from easefit.service.feedback.dates import DateOrder, date_order, iso_date
from easefit.service.feedback.events import MOST_FAULTS, Event, Kind, check

_MOST_QUOTED = 10

COLUMNS: dict[str, tuple[str, ...]] = {
    "order": ("order id", "order number", "order no", "order name", "order #", "participant"),
    "kind": ("event", "type", "event type", "outcome", "status"),
    "line": ("line id", "line item", "line item id"),
    "product": ("product id", "handle", "product handle"),
    "size": ("size bought", "size ordered"),
    "token": ("easefit", "easefit token"),
    "advised": ("advised size", "recommended size"),
    "customer": ("customer id", "shopper", "email"),
    "date": ("order date", "ordered", "created at", "at", "time", "timestamp"),
    "reason": ("return reason",),
    "point": ("where", "area"),
    "new_size": ("exchanged for", "exchange size", "to size"),
    "return_id": ("rma",),
    "satisfaction": ("fit rating",),  # a bare "rating" is as often a review's stars
    "vote": ("fit vote", "review vote", "runs"),
}
# A file that names its lines by SKU or by name, as returns services and marketplaces write them.
_BY_SKU = Layout(
    "by_sku",
    {column: (column, *headings) for column, headings in COLUMNS.items()}
    | {
        "order": ("order", "order name", "order number", "order no", "order #", "order id"),
        "customer": ("email", "customer email", "customer id", "shopper"),
        "kind": ("kind", "event", "type", "event type", "outcome", "status", "return status"),
        "reason": ("return reason", "reason"),
        "return_id": ("return id", "rma", "rma number"),
        "sku": ("sku", "merchant sku", "variant sku", "product sku", "item sku", "seller sku"),
        "name": ("product name", "item name", "product title", "item"),
        "options": ("variant", "variant title", "variant name"),
        "returned": ("return date", "return request date", "returned at"),
        "comment": ("customer comments", "customer comment", "comments", "comment", "customer note"),
    },
    lambda found: (
        "order" in found
        and ("sku" in found or "name" in found)
        and not ("size" in found and ("product" in found or "token" in found))
    ),
)
_VAGUENESS = {"poor_fit": 1, "other": 2}
_EXPORTS = {"shopify": orders.shopify_lines, "woocommerce": orders.woocommerce_lines}
_IDS = ("order", "line", "product", "customer", "return_id")
# An export may give every customer's sex or age, which alone say nothing of their size.
_TELLING = body_cells.COLUMNS.keys() - {"sex", "age"}
_KINDS: dict[Kind, str] = {
    "order": "orders?|ordered|purchased?|sale|sold|paid|fulfilled|shipped|delivered|completed?",
    "keep": "keeps?|kept",
    "return": "returns?|returned|refund(ed)?",
    "exchange": "exchange[sd]?",
    "cancel": "cancel(l?ed)?",
    "try_on": "tr(y|ied)(ons?)?|fitting",
    "cancel_return": "(cancel(l?ed)?|declined?)return|return(cancell?ed|declined)",
}
_VOTES: dict[Vote, str] = {
    "runs_small": "(runs?)?small",
    "true_to_size": "(runs?)?true(tosize)?|tts|fits?",
    "runs_large": "(runs?)?(large|big)",
}


class Place(NamedTuple):
    file: str
    row: int
    columns: dict[str, int]


@dataclass(frozen=True)
class FeedbackFile:
    name: str
    events: list[Event]
    places: list[Place]  # of each event
    notes: list[str]
    dates: DateOrder | None = None

    def located(self, faults: list[Fault], start: int = 0) -> Faults:
        """The faults of a batch that began at event `start`, by their cells."""
        found = []
        for fault in faults:
            _, at, *field = fault.path
            error = InputError(fault.code, fault.message, str(field[0]) if field else None)
            found.append(_in_cell(error, self.places[start + int(at)]))
        return Faults(found)


def together(files: Sequence[FeedbackFile]) -> FeedbackFile:
    return FeedbackFile(
        " and ".join(file.name for file in files),
        [event for file in files for event in file.events],
        [place for file in files for place in file.places],
        [note for file in files for note in file.notes],
    )


def feedback_records(source: BinaryIO, name: str) -> Records:
    table = read_records(
        source, name, COLUMNS | body_cells.COLUMNS, (orders.SHOPIFY, orders.WOOCOMMERCE, _BY_SKU)
    )
    if "order" not in table.columns:
        raise InputError("no_header", f'{name} needs a column named "order", with each order\'s id.', "order")
    return table


def read_feedback(
    source: BinaryIO, name: str, dates: DateOrder | None = None, check: Callable[[Event], None] = check
) -> FeedbackFile:
    table = feedback_records(source, name)
    records, remarks = list(table), list[str]()
    if table.layout in _EXPORTS:
        records = list(_EXPORTS[table.layout](records, remarks))
    elif table.layout:
        records = list(map(_by_sku, records))
    dates = dates or date_order(record.cells.get("date", "") for record in records)
    events, places, faults = [], [], []
    others: Counter[str] = Counter()
    for record in records:
        place = Place(name, record.row, table.positions)
        try:
            check(event := _event(record, table.units, dates))
            events.append(event)
            places.append(place)
            if event.reason == "other":
                others[record.cells["reason"][:60]] += 1
        except InputError as error:
            faults.append(_in_cell(error, place))
            # One option mends every ambiguous date, so it is said once.
            if len(faults) == MOST_FAULTS or error.code == "ambiguous_date":
                break
    if faults:
        raise Faults(faults)
    if not events:
        raise InputError("invalid_row", "; ".join([f"{name} has headings but no rows", *remarks]) + ".")
    notes = [] if table.layout in _EXPORTS else ignored_note(name, table.ignored)
    notes += [f"{name}: {remark}" for remark in remarks]
    if others:
        quoted = ", ".join(f'"{text}"' for text, _ in others.most_common(_MOST_QUOTED))
        notes.append(f"{name}: these reasons are taken as not about size: {quoted}")
    return FeedbackFile(name, events, places, notes, dates)


def _by_sku(record: Record) -> Record:
    """A returns service has statuses of its own, and the customer's words may say more than its reason."""
    cells = record.filled
    if cells.keys() & {"returned", "reason", "return_id"}:
        status = re.sub(r"[\W_]+", "", cells.pop("kind", "").lower())
        cells["kind"] = "exchange" if "new_size" in cells else "return"
        if re.search("declined|rejected|denied|cancell?ed|expired", status):  # so she kept it
            cells = {column: text for column, text in cells.items() if column not in ("reason", "new_size")}
            cells["kind"] = "cancel_return" if "return_id" in cells else "order"
        if "comment" in cells and cells["kind"] in ("return", "exchange"):
            said = [cells[column] for column in ("reason", "comment") if column in cells]
            cells["reason"] = min(said, key=lambda text: _VAGUENESS.get(read_reason(text)[0], 0))
        if "returned" in cells:
            cells.setdefault("date", cells["returned"])
    return record._replace(cells=cells)


def _item(cells: dict[str, str]) -> OrderItem | None:
    texts = {
        name: optional_id(cells.get(name, ""))[:MAX_TEXT] for name in ("sku", "product_id", "variant_id")
    }
    texts["name"] = " ".join(cells.get("name", "").split())[:MAX_TEXT]
    values = orders.size_values(cells.get("options", "").replace(" / ", "|")[:MAX_TEXT])[:10]
    return OrderItem(values=values, **texts) if cells.keys() & texts.keys() else None


def _event(record: Record, units: dict[str, str], dates: DateOrder | None) -> Event:
    if record.problem:
        raise InputError("invalid_row", record.problem)
    cells = record.filled
    fields: dict[str, Any] = {
        name: text for name, text in cells.items() if name in COLUMNS or name == "order_id"
    }
    fields["kind"] = _kind(cells)
    fields |= {name: read_id(cells[name], name) for name in _IDS if name in cells}
    if fields["kind"] not in ("return", "exchange", "cancel_return"):
        fields.pop("return_id", None)  # a kept line may still carry the number of a return that never came
    if "reason" in cells:
        fields["reason"], fields["point"] = read_reason(cells["reason"])
    if "point" in cells:
        if not (point := read_point(cells["point"])) and cells["point"].lower() not in ("length", "overall"):
            message = f'point: "{cells["point"]}" is not a point such as bust, waist, hip or sleeve.'
            raise InputError("invalid_field", message, "point")
        fields["point"] = point
    if "date" in cells:
        fields["date"] = iso_date(cells["date"], dates)
    if "vote" in cells:
        fields["vote"] = _one_of(_VOTES, cells, "vote")
    if "satisfaction" in cells:
        fields["satisfaction"] = cells["satisfaction"].replace(",", ".")
    event = convert(fields, Event)
    if event.kind == "order" or not event.line:
        event = replace(event, item=_item(cells))
    if cells.keys() & _TELLING:
        event = replace(event, body=body_cells.answers_from(cells, units))
    return event


def _kind(cells: dict[str, str]) -> Kind:
    said: Kind = "try_on" if "satisfaction" in cells else "order"
    if "kind" in cells:
        said = _one_of(_KINDS, cells, "kind")
    if said != "order":
        return said
    return (
        "exchange" if "new_size" in cells else "return" if cells.keys() & {"reason", "return_id"} else "order"
    )


def _one_of[T: str](patterns: dict[T, str], cells: dict[str, str], column: str) -> T:
    word = re.sub(r"[\W_]+", "", cells[column].lower())
    for value, pattern in patterns.items():
        if re.fullmatch(pattern, word):
            return value
    raise invalid_field(column, f'"{cells[column]}" is not one of {", ".join(patterns)}.')


def _in_cell(error: InputError, place: Place) -> Fault:
    name, row, positions = place
    message = error.message if error.code == "invalid_row" else f"{name}, row {row}, {error.message}"
    column = positions.get(error.field or "")
    return Fault(code=error.code, message=message, field=error.field, row=row, column=column)

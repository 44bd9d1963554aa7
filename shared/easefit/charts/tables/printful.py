"""The answer of Printful's API to GET /products/{id}/sizes, as a table."""

import msgspec


class _Value(msgspec.Struct):
    size: str
    value: str | float | None = None
    min_value: str | float | None = None
    max_value: str | float | None = None


class _Measurement(msgspec.Struct):
    type_label: str
    values: list[_Value]


class _SizeTable(msgspec.Struct):
    type: str
    measurements: list[_Measurement]
    unit: str = ""


def printful_tables(document: object) -> list[tuple[str, list[list[str]]]]:
    """Each table's title and rows. There are none in any other JSON. Raises msgspec.ValidationError."""
    inner = document.get("result", document.get("data", document)) if isinstance(document, dict) else None
    if not isinstance(inner, dict) or "size_tables" not in inner:
        return []
    tables = []
    for table in msgspec.convert(inner["size_tables"], list[_SizeTable]):
        columns = [{value.size: _cell(value) for value in each.values} for each in table.measurements]
        sizes = dict.fromkeys(size for column in columns for size in column)
        rows = [["Size", *(each.type_label for each in table.measurements)]]
        rows += [[size, *(column.get(size, "") for column in columns)] for size in sizes]
        kind = {"product_measure": "Garment", "measure_yourself": "Body"}.get(table.type)
        tables.append((f"{kind} measurements ({table.unit})" if kind else "", rows))
    return tables


def _cell(value: _Value) -> str:
    return "-".join(str(end) for end in (value.value, value.min_value, value.max_value) if end is not None)

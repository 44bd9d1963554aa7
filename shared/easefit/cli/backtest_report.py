"""A backtest's figures, for the terminal and as an HTML page."""

from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

from easefit.cli.output import print_table, print_text
from easefit.cli.pages import add_section, add_table, new_page, reliability_plot, write_page
from easefit.cli.plots import COLOURS, GREY, Plot, add
from easefit.service.backtest.scores import Backtest, Rival, Score

type Table = list[list[str]]


def show(found: Backtest, is_chosen: bool) -> None:
    """`is_chosen` says that the user gave no date."""
    print_text(*_summary(found, is_chosen))
    for heading, table in _tables(found).items():
        print_text("", heading)
        print_table(table)


def write(found: Backtest, is_chosen: bool, title: str, path: Path) -> None:
    html, body = new_page(title, _summary(found, is_chosen))
    if found.easefit:
        plots = add_section(body, "The size that was kept")
        if rivals := _rivals(found):
            _rival_bars(plots, rivals)
        bands = found.reliability.values()
        reliability_plot(plots, "Reliability: a larger dot is more purchases").dots(
            [(100 * band.stated, 100 * band.right) for band in bands],
            COLOURS[0],
            [2 + 8 * (band.purchases / found.easefit.purchases) ** 0.5 for band in bands],
            0.75,
        )
    for heading, table in _tables(found).items():
        add(body, "h2", heading)
        add_table(body, table)
    write_page(html, path)


def _summary(found: Backtest, is_chosen: bool) -> list[str]:
    lines = [
        f"easefit learned from {found.earlier_rows:,} rows before {found.start}, and advised "
        f"{found.advised_rows:,} of the {found.later_rows:,} later ones."
    ]
    if is_chosen:
        lines.append("The last fifth of the rows begins on that day. Give --from to choose another.")
    if found.advised_rows < found.later_rows:
        lines.append("The others have no chart, or no body, usual size or earlier order to go on.")
    if found.easefit:
        lines.append(
            f"It named the size that was kept in {found.easefit.right:.1%} of {found.easefit.purchases:,} "
            "purchases. A purchase is one product of one order, and is scored if it ended with one size kept."
        )
    else:
        lines.append("No advised purchase ended with one size kept, so nothing is scored.")
    if (returns := found.returns).lines:
        lines.append(
            f"Lines that came back for their size: {returns.lines:,}. easefit would have advised the same "
            f"size for {returns.same_size:,}, and one in the right direction for {returns.right_way:,}."
        )
    return lines


def _tables(found: Backtest) -> dict[str, Table]:
    rivals = [
        [name, f"{one.purchases:,}", f"{one.right:.1%}", f"{one.easefit:.1%}"]
        for name, one in _rivals(found).items()
    ]
    bands = [
        [name, f"{one.purchases:,}", f"{one.stated:.1%}", f"{one.right:.1%}"]
        for name, one in found.reliability.items()
    ]
    customers = {"All": found.easefit, "Returning": found.returning, "New": found.new}
    tables = {
        "Other methods, each on the purchases for which it names a size": [
            ["Method", "Purchases", "Right", "easefit on the same"],
            *rivals,
        ],
        "easefit's advice, by customer": _scores("Customers", customers),
        "easefit's advice, by chart": _scores("Chart", found.charts),
        "Stated probability against how often it was right": [
            ["Band", "Purchases", "Stated", "Right"],
            *bands,
        ],
    }
    return {heading: table for heading, table in tables.items() if len(table) > 1}


def _rivals(found: Backtest) -> dict[str, Rival]:
    rivals = {"The chart alone": found.chart_alone, "Her last size": found.last_size}
    return {name: rival for name, rival in rivals.items() if rival}


def _scores(heading: str, scores: Mapping[str, Score | None]) -> Table:
    table = [[heading, "Purchases", "Right", "Too small", "Too large", "Stated", "Log loss"]]
    for name, one in scores.items():
        if one:
            shares = (f"{share:.1%}" for share in (one.right, one.too_small, one.too_large, one.stated))
            table.append([name, f"{one.purchases:,}", *shares, f"{one.log_loss:.3f}"])
    return table


def _rival_bars(parent: Element, rivals: dict[str, Rival]) -> None:
    plot = Plot(parent, "easefit beside other methods", ("", 0, len(rivals)), ("% right", 0, 100))
    plot.mark_across({at + 0.5: name for at, name in enumerate(rivals)})
    plot.name("that method", GREY)
    plot.name("easefit, on the same purchases", COLOURS[0])
    for at, rival in enumerate(rivals.values()):
        plot.bar(at + 0.18, at + 0.48, 100 * rival.right, GREY)
        plot.bar(at + 0.52, at + 0.82, 100 * rival.easefit, COLOURS[0])

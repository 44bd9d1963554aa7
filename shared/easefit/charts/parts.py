"""Reads each block of a file by itself, with the titles and footnotes that apply to it."""

from dataclasses import dataclass, field, replace

from easefit.body.measurements import SHORTEST_ADULT, Sex
from easefit.charts.facts.fact import Fact, Setting
from easefit.charts.facts.heights import find_band, mentions_band
from easefit.charts.facts.labels import Labelled, label_block
from easefit.charts.facts.read import read_facts
from easefit.charts.layout.blocks import Block
from easefit.charts.options import ChartOptions, Kind
from easefit.charts.wording import vocabulary as say
from easefit.charts.wording.headings import SHOWN, leg_length
from easefit.charts.wording.prose import TITLE_WORDS, Said, only, read_prose, subject_of
from easefit.charts.wording.wearers import is_childs_size
from easefit.files.errors import FileError
from easefit.fit.garment import Category

LEGS = {"inseam", "thigh", "rise", "outseam", "leg_opening"}
# A chart with one of these measurements is not of that category, whatever is written near it.
UNLIKE = {"bra": {"waist", "hip"}, "shoes": {"bust", "waist", "hip"}, "trousers": {"shoulder", "sleeve"}}
TITLE_LINES = 5


@dataclass
class Part:
    """One block. A chart is one or more parts."""

    block: Block
    title: str
    subject: str  # empty if it has no title of its own, or one such as "Inches"
    sex: Sex | None = None
    category: Category | None = None
    children: bool = False
    labelled: Labelled | None = None
    facts: list[Fact] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    fault: FileError | None = None
    of_lengths: bool = False  # its entries are lengths in which every size of the part before comes
    secondary: bool = False  # a suit's trousers


def read_parts(blocks: list[Block], after: list[str], options: ChartOptions) -> list[Part]:
    """`after` is the prose at the end of the file. It and the first title apply to every block."""
    bands = list(filter(mentions_band, [*blocks[0].above, *after]))
    parts: list[Part] = []
    department: list[str] = []  # such as "Men", over "Tops" and then "Trousers"
    opening = blocks[0]  # the first block under the same heading
    for block in blocks:
        opening = opening if block.outline[:1] and not set(block.outline) & set(block.above) else block
        introduction = _introduction(blocks[0], block)
        general = [read_prose(opening.above), read_prose(introduction), read_prose([*after, ""])]
        headings = (
            [line for line in block.outline if line not in block.above] if block.outline else department
        )
        part = Part(block, *_title(block))
        before = (
            only({fact.kind for fact in parts[-1].facts if fact.point in ("waist", "bust")})
            if parts
            else None
        )
        try:
            _read(part, read_prose(headings), general, bands, options, before)
        except FileError as error:
            part.fault = error
        parts += _split_suit(part)
        named = [line for line in titles_of(block) if (said := read_prose([line])).sexes or said.children]
        department = (
            [line for line in named[-1:] if not read_prose([line]).categories] if named else department
        )
    return parts


def _introduction(first: Block, block: Block) -> list[str]:
    """What is said over the first block, unless that is under a heading of its own, such as "Tops"."""
    others = [line for line in first.outline if line not in block.outline and _names_something(line)]
    starts = [first.above.index(line) for line in others if line in first.above]
    return [*first.above[: min(starts)], ""] if starts else first.above


def titles_of(block: Block) -> list[str]:
    """The lines that may name it. On a page, those further up are menus, advice and other products."""
    lines = block.above
    if not block.outline and len(lines) <= TITLE_LINES:
        return lines
    headed = [line for line in block.outline if line in lines]
    last = max((at for at, line in enumerate(lines) if line in headed), default=-1)
    near = [line for line in lines[last + 1 :] if _is_short(line)]
    if len(lines) - last > TITLE_LINES:
        near = [line for line in lines[-2:] if _is_short(line)][-1:]
    said = [read_prose([line]) for line in lines[last + 1 :][-TITLE_LINES:] if _is_short(line)]
    is_menu = (
        len({sex for each in said for sex in each.sexes}) > 1
        or sum(bool(each.categories) for each in said) > 1
    )
    return headed if is_menu else headed + near


def _is_short(line: str) -> bool:
    return (
        any(map(str.isalpha, line))
        and len(line.split()) <= TITLE_WORDS
        and not line.endswith((".", "?", "!"))
    )


def _names_something(line: str) -> bool:
    said = read_prose([line])
    return bool(said.categories or said.sexes or said.children)


def _title(block: Block) -> tuple[str, str]:
    """What to call it, and the subject of its own title."""
    lines = [line for line in titles_of(block) if _is_short(line) or line in block.outline]
    heading = [line for line in block.outline[-1:] if line in lines]
    since = lines[lines.index(heading[0]) :] if heading else lines
    own = (list(filter(_names_something, since)) or heading or list(filter(subject_of, lines)) or lines)[-1:]
    own = [line.partition(": ")[0] if line.count(": ") > 2 else line for line in own]  # a row of sizes
    subject = subject_of(own[0]) if own else ""
    over = [
        line
        for line in block.outline
        if line not in own and (_names_something(line) if subject else subject_of(line))
    ]
    return " / ".join([*over[-1:], *own] or block.outline[-1:])[:200], subject


def _read(
    part: Part,
    headings: Said,
    general: list[Said],
    bands: list[str],
    options: ChartOptions,
    before: Kind | None,
) -> None:
    if part.block.fault:
        raise part.block.fault
    block, named = part.block, read_prose(titles_of(part.block))
    title = replace(
        read_prose(block.above), sexes=named.sexes, categories=named.categories, children=named.children
    )
    category = block.category or only(title.categories or headings.categories)
    part.sex, part.category = only(title.sexes or headings.sexes), category
    part.labelled = labelled = label_block(block, part.notes, shoes="shoes" in (category, options.category))
    names, points = labelled.names, {each.heading.point for each in labelled.measures}
    corner = read_prose([names.title] if not names.heading.point else [])
    if not corner.kinds and names.heading.role == "qualifier" and names.heading.kind:
        corner = replace(corner, kinds=frozenset({names.heading.kind}))
    part.children = _is_for_children(
        labelled, title.children or corner.children or (headings.children and not title.sexes)
    )
    part.sex = only(corner.sexes or title.sexes) if corner.sexes or part.children else part.sex
    part.category = "shoes" if "foot" in points else only(corner.categories) or category
    if points & UNLIKE.get(part.category or "", set()):
        part.category = None
    part.of_lengths = labelled.of_lengths and before is not None
    if part.subject and points & SHOWN and read_prose(block.above) != general[1]:
        # "Body measurements" over an earlier chart says nothing of one that gives a garment's length.
        general = [
            replace(said, kinds=said.kinds - {"body"}) if len(said.kinds) == 1 else said for said in general
        ]
    said = [corner, title, read_prose(block.below), headings, *general]
    setting = Setting(said, options, part.notes, part.children, options.category or part.category, before)
    nearby = [names.title, *block.above[-2::-1], *block.below]
    own = [*block.above[-1:], *filter(mentions_band, nearby)]
    for fact in read_facts(block, labelled, setting):
        label = fact.entry.label
        fact = replace(
            fact, variant=(leg_length(label) or label) if part.of_lengths else _variant(fact, title)
        )
        part.facts.append(replace(fact, band=find_band(fact, own, bands)))
    heights = [min(fact.figure.ends) for fact in part.facts if fact.point == "height" and fact.figure]
    part.children |= min(heights, default=SHORTEST_ADULT) < SHORTEST_ADULT


def _is_for_children(labelled: Labelled, titled: bool) -> bool:
    aged = any(each.heading.point == "age" for each in labelled.measures)
    return (
        titled
        or aged
        or 2 * sum(is_childs_size(entry.label) for entry in labelled.entries)
        >= max(1, min(4, len(labelled.entries)))
    )


def _variant(fact: Fact, title: Said) -> str:
    """Petite, tall or a leg length, from the nearest place that says."""
    sections = [
        only(read_prose([text]).variants) for text in (fact.series.section, fact.entry.section) if text
    ]
    variants = [fact.variant, fact.entry.qualifier.variant, *sections, only(title.variants)]
    return next(filter(None, variants), "")


def _split_suit(part: Part) -> list[Part]:
    """A suit's table also measures its trousers, whose waist is not the jacket's."""
    titles = [*titles_of(part.block), *(series.title for series in part.block.series)]
    busts = {
        id(fact.entry): min(fact.figure.ends) for fact in part.facts if fact.point == "bust" and fact.figure
    }
    if not busts or not any(
        say.SUIT.search(say.fold(line)) for line in titles if len(line.split()) <= TITLE_WORDS
    ):
        return [part]

    def of_trousers(fact: Fact) -> bool:
        title = say.fold(f"{fact.series.section} {fact.series.title}")
        if fact.point in LEGS or say.CATEGORIES["trousers"].search(title):
            return True
        if (
            fact.point not in ("waist", "hip")
            or fact.kind == "body"
            or say.CATEGORIES["jacket"].search(title)
        ):
            return False
        # A jacket's waist is within about 12 cm of its chest, and the trousers' about 20 cm under it.
        narrow = fact.figure is not None and min(fact.figure.ends) < busts.get(id(fact.entry), 0) - 15
        return narrow or fact.series.heading.doubtful

    series = {id(fact.series) for fact in part.facts if of_trousers(fact)}
    if not series:
        return [part]
    jacket = replace(
        part, category="jacket", facts=[fact for fact in part.facts if id(fact.series) not in series]
    )
    title = f"{part.title} (trousers)".strip()
    trousers = replace(
        part,
        title=title,
        category="trousers",
        secondary=True,
        facts=[fact for fact in part.facts if id(fact.series) in series],
    )
    jacket.notes = [*part.notes, f"{part.block.place}: the trousers' measurements are a chart of their own."]
    return [jacket, trousers]

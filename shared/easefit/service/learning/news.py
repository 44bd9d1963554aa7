"""Which of a store's charts a run should take up."""

import time
from typing import NamedTuple

from easefit.storage import DAY, catalog, feedback, runs
from easefit.storage.catalog import GarmentVersion
from easefit.storage.feedback import Touched
from easefit.storage.runs import Studied

_INDEX_LAG = 60  # seconds; DynamoDB's index is usually under one behind
_STALE = 7 * DAY  # by then erased and expired lines have left the reports, news or none


class News(NamedTuple):
    """A store's charts are fitted together, so any news has them all read."""

    live: dict[str, GarmentVersion]  # deleted garments are included, where they have feedback
    with_feedback: set[str]  # the garments whose live chart has some
    due: set[str]  # those of them that get a result even if nothing changes
    retired: dict[Touched, bool]  # charts that are no longer live, and whether each has news
    unseen: set[str]  # garments with no feedback, which may yet take the store's clientele

    @property
    def any(self) -> bool:
        return bool(self.due or any(self.retired.values()) or (self.unseen and self.with_feedback))


def news_of(store: str, requested: bool) -> News:
    """A scheduled run passes over what has no news, and a requested one does not."""
    if not (charts := list(feedback.touched(store))):
        return News({}, set(), set(), {}, set())
    live = {version.id: version for version in catalog.list_garments(store)}
    digests = {name: version.chart for name, version in live.items()}
    live |= catalog.live_versions(store, {chart.garment for chart in charts} - live.keys())
    studied = {(one.garment, one.chart): one for one in runs.list_studied(store)}
    news = News(live, set(), set(), {}, set())
    for chart in (chart for chart in charts if chart.garment in live):
        has_news = _has_news(chart, studied.get((chart.garment, chart.chart)), live[chart.garment])
        if digests.get(chart.garment) == chart.chart:
            news.with_feedback.add(chart.garment)
            if requested or has_news:
                news.due.add(chart.garment)
        else:
            news.retired[chart] = has_news
    for name in digests.keys() - news.with_feedback:
        if (name, digests[name]) not in studied or studied[name, digests[name]].version != live[name].version:
            news.unseen.add(name)
    return news


def _has_news(chart: Touched, studied: Studied | None, live: GarmentVersion) -> bool:
    """An open order becomes a keep with no event, and an unpinned garment may now be changed."""
    return (
        studied is None
        or chart.at + _INDEX_LAG > studied.at
        or studied.evidence.open_orders > 0
        or studied.version != live.version
        or studied.at + _STALE < time.time()
    )

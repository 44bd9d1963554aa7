"""Feedback in, and what recalibration made of it out."""

from typing import Annotated

import msgspec
from msgspec import Meta

from easefit.api.paging import Page, PageQuery, page
from easefit.api.routes import LARGE_BODY, Api, Call
from easefit.service.feedback import imports, intake, orders
from easefit.service.feedback.events import FeedbackRequest, Name, Receipt
from easefit.service.feedback.imports import FeedbackImport, Headings, ImportReceipt, NeededColumns
from easefit.service.feedback.orders import Erased, OrderExport
from easefit.service.ids import IdQuery
from easefit.service.learning import changes, publishing, reports, runs
from easefit.service.learning.changes import LearnedChange
from easefit.service.learning.reports import Report
from easefit.service.platforms import shopify
from easefit.service.results import summary
from easefit.service.results.summary import (
    ProductResults,
    ProductResultsQuery,
    Progress,
    Results,
    ResultsQuery,
)
from easefit.storage import runs as stored
from easefit.storage.catalog import GarmentId
from easefit.storage.feedback import DataRequest, data_requests
from easefit.storage.runs import Result, Run, RunId
from easefit.storage.stores import StoreId

handler = Api()


class Decision(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    approve: bool


class OneCustomer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An email address goes in the body, because URLs are logged."""

    customer: Name


class WebhookQuery(msgspec.Struct, frozen=True):
    store: Annotated[StoreId, Meta(description="The store whose Shopify secret signed the request.")]


@handler.route("POST /v1/feedback", "secret", limit=LARGE_BODY)
def send_feedback(call: Call, request: FeedbackRequest) -> Receipt:
    """Orders, keeps, returns, exchanges and try-ons, in any order. Sending one twice counts once."""
    return intake.record(call.store, request.events, request.dry_run)


@handler.route("POST /v1/feedback/imports", "secret", limit=LARGE_BODY)
def import_feedback(call: Call, request: FeedbackImport) -> ImportReceipt:
    """The same from a spreadsheet, 500 rows a request."""
    return imports.import_feedback(call.store, request)


@handler.route("POST /v1/feedback/columns", "secret")
def needed_columns(call: Call, request: Headings) -> NeededColumns:
    """Which columns of a file with these headings would be read."""
    return imports.needed_columns(request)


@handler.route("GET /v1/feedback/orders/{order+}", "secret")
def export_order(call: Call, order: Name, query: IdQuery) -> OrderExport:
    """Everything that is kept of one order."""
    return orders.export_order(call.store, query.id or order)


@handler.route("DELETE /v1/feedback/orders/{order+}", "secret")
def erase_order(call: Call, order: Name, query: IdQuery) -> Erased:
    """Erase an order's feedback and the bodies that it was advised on, and take no more news of it."""
    return orders.erase_order(call.store, query.id or order)


@handler.route("POST /v1/customers/export", "secret")
def export_customer(call: Call, request: OneCustomer) -> OrderExport:
    """Everything that is kept of one customer's orders."""
    return orders.export_customer(call.store, request.customer)


@handler.route("POST /v1/customers/erase", "secret")
def erase_customer(call: Call, request: OneCustomer) -> Erased:
    """Erase each of a customer's orders, and so all that is known of her size."""
    return orders.erase_customer(call.store, request.customer)


@handler.route("GET /v1/feedback/requests", "secret")
def list_data_requests(call: Call) -> list[DataRequest]:
    """The last 30 days' requests for their data that customers made through Shopify."""
    return data_requests(call.store.id)


@handler.route("GET /v1/reports", "secret")
def get_report(call: Call) -> Report:
    """Garments that run small or large, odd products, the holdout's result and changes to approve."""
    return reports.report(call.store.id)


@handler.route("GET /v1/results", "secret")
def get_results(call: Call, query: ResultsQuery) -> Results:
    """How the widget was used and what became of the orders, day by day, and against the holdout."""
    return summary.results(call.store, query)


@handler.route("GET /v1/results/products", "secret")
def get_product_results(call: Call, query: ProductResultsQuery) -> ProductResults:
    """The same for each product, over the whole period."""
    return summary.product_results(call.store.id, query)


@handler.route("GET /v1/progress", "secret")
def get_progress(call: Call) -> Progress:
    """When the button was first shown, a shopper first advised and an order first placed."""
    return summary.progress(call.store.id)


@handler.route("GET /v1/changes", "secret")
def list_changes(call: Call) -> list[LearnedChange]:
    """What recalibration has changed or proposed, and how each change stands now."""
    return changes.list_changes(call.store.id)


@handler.route("POST /v1/recalibrations", "secret", 202)
def start_run(call: Call) -> Run:
    """Recalibrate the store's garments now. Poll the run until it has finished."""
    return runs.start(call.store.id)


@handler.route("GET /v1/recalibrations", "secret")
def list_runs(call: Call, query: PageQuery) -> Page[Run]:
    """The store's runs, newest first."""
    found = stored.list_runs(call.store.id, query.after, query.limit + 1)
    return page(map(runs.with_timeout, found), query.limit, lambda run: run.id)


@handler.route("GET /v1/recalibrations/{run}", "secret")
def get_run(call: Call, run: RunId) -> Run:
    """One run."""
    return runs.with_timeout(stored.get_run(call.store.id, run))


@handler.route("GET /v1/recalibrations/{run}/garments", "secret")
def list_results(call: Call, run: RunId, query: PageQuery) -> Page[Result]:
    """Each garment's before and after, by id."""
    stored.get_run(call.store.id, run)
    found = stored.list_results(call.store.id, run, query.after, query.limit + 1)
    return page(found, query.limit, lambda result: result.garment)


@handler.route("POST /v1/recalibrations/{run}/garments/{garment}/decision", "secret")
def decide(call: Call, run: RunId, garment: GarmentId, request: Decision) -> Result:
    """Approve or reject a change that waits. It is a conflict if the garment has changed since."""
    return publishing.decide(call.store.id, run, garment, request.approve)


@handler.route("POST /v1/recalibrations/{run}/garments/{garment}/undo", "secret")
def undo(call: Call, run: RunId, garment: GarmentId) -> Result:
    """Take back a live change and pin its garment, or take back a rejection."""
    return changes.undo(call.store.id, run, garment)


@handler.route("POST /v1/webhooks/shopify", "signature", limit=LARGE_BODY)
def shopify_webhook(call: Call, query: WebhookQuery) -> Receipt:
    """Shopify's order, return, refund and privacy webhooks."""
    data = call.data
    store = shopify.signed_by(query.store, data, call.header("x-shopify-hmac-sha256") or "")
    return shopify.receive(
        store, call.header("x-shopify-topic") or "", call.header("x-shopify-shop-domain"), data
    )

"""What warm functions have cached."""


def forget():
    from easefit.service.catalogue.cache import GARMENTS, ORDERED_GARMENTS, PRODUCTS
    from easefit.service.stores.keys import STORES

    for cache in (STORES, PRODUCTS, GARMENTS, ORDERED_GARMENTS):
        cache._entries.clear()


def start_counting():
    """As a function that has just started, which writes each of its first counts at once."""
    from easefit.service.results.usage import USAGE

    USAGE.__init__()

"""Brings a document that an earlier release stored up to the current format, each time it is read."""

import msgspec
import numpy as np

from easefit.calibration.intervals import LEVEL, Interval, interval

# Raise this when a stored document changes shape, add a step to `upgraded`, and keep a fixture of the new
# format with `python -m tests.production.freeze`.
FORMAT = 3


def upgraded(pk: str, data: str, stored_format: int) -> str:
    if stored_format > FORMAT:
        raise RuntimeError(f"An item has format {stored_format}, which only a later release can read.")
    if stored_format < 3 and pk == "stores":
        store = msgspec.json.decode(data) | {"format_2_emails": True}
        if stored_format < 2:
            if secret := store.pop("shopify_secret", None):
                store["connections"] = {"shopify": {"secrets": {"secret": secret}}}
            store["format_1_body_days"] = store["settings"]["body_days"]
        return msgspec.json.encode(store).decode()
    if stored_format < 2 and pk.endswith("#evidence"):
        studied = msgspec.json.decode(data) | {"version": 0}  # so that the next run takes it up
        curves = studied["evidence"].pop("curves")
        studied["evidence"]["runs"] = {axis: _interval_of(curve) for axis, curve in curves.items()}
        return msgspec.json.encode(studied).decode()
    return data


def _interval_of(curve: list[float]) -> Interval:
    """Format 1 kept the log likelihood of each run from −2.5 to 2.5 sizes, and applied this prior to it."""
    sizes = np.linspace(-2.5, 2.5, len(curve))
    prior = sum(share / sd * np.exp(-((sizes / sd) ** 2) / 2) for share, sd in ((0.8, 0.35), (0.2, 0.9)))
    mass = np.exp(np.array(curve) - max(curve)) * prior
    mass /= mass.sum()
    low, high = np.interp([(1 - LEVEL) / 2, (1 + LEVEL) / 2], mass.cumsum() - mass / 2, sizes)
    return interval(mass @ sizes, low, high, 2)

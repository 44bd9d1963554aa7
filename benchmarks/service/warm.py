"""Warm handlers against the baseline: python -m benchmarks.service.warm"""

import asyncio
import json
import math
import random
from collections.abc import Callable
from typing import Any

from benchmarks.service.bodies import paper_bodies, rows
from benchmarks.service.rig import PRODUCTS, event, race, stocked_stack


def same(ours: Any, theirs: Any) -> bool:
    """The baseline words a size that cannot be worn more simply, and signs its own token."""
    if isinstance(ours, dict):
        return ours.keys() == theirs.keys() and all(
            same(ours[k], theirs[k]) for k in ours.keys() - {"token", "summary", "reasons"}
        )
    if isinstance(ours, list):
        by_name = lambda one: one if isinstance(one, str) else one.get("product") or one["position"]  # noqa: E731
        return len(ours) == len(theirs) and all(
            map(same, sorted(ours, key=by_name), sorted(theirs, key=by_name), strict=True)
        )
    return math.isclose(ours, theirs, abs_tol=0.0015) if isinstance(ours, float) else bool(ours == theirs)


def compare(
    title: str, events: list[Any], ours: Callable[[Any], Any], theirs: Callable[[Any], Any], turn: int
) -> None:
    agreed = sum(same(*(json.loads(run(one)["body"]) for run in (ours, theirs))) for one in events[:200])
    assert agreed == 200, f"{title}: only {agreed} of 200 answers are the same, so the race would be unfair"
    assert all(ours(one)["statusCode"] == 200 for one in events[:200])
    took = race({"ours": (ours, events), "baseline": (theirs, events)}, turn)
    print(
        f"{title}: {took['ours'] * 1e6:.0f} µs against {took['baseline'] * 1e6:.0f} µs, "
        f"{took['baseline'] / took['ours']:.1f}x"
    )


def main() -> None:
    with stocked_stack() as (stack, keys):
        from benchmarks.service import baseline  # it makes its client on import, so after the stack is up

        asyncio.set_event_loop(asyncio.new_event_loop())
        score, key = stack.functions.handler("ScoreFunction"), keys["publishable_key"]
        bodies, pick = rows(paper_bodies(3000, seed=1)), random.Random(1)

        def theirs(one: Any) -> Any:
            return baseline.handler(one, None)

        taped = [event("/v1/recommendations", key, {"product": "jacket-a", "body": body}) for body in bodies]
        compare("One recommendation", taped, score, theirs, 50)
        for count in (10, 100):
            lists = [{"products": pick.sample(PRODUCTS, count), "body": body} for body in bodies[:400]]
            compare(
                f"Ranking {count} products",
                [event("/v1/rankings", key, one) for one in lists],
                score,
                theirs,
                10,
            )

        quizzes = [
            {"sex": "female", "height": b["height"], "weight": round(b["bust"] * 0.68, 1)} for b in bodies
        ]
        quizzed = [
            event("/v1/recommendations", key, {"product": "jacket-a", "body": body}) for body in quizzes
        ]
        took = race({"tape": (score, taped), "quiz": (score, quizzed)})
        print(f"Height and weight: {took['quiz'] * 1e6:.0f} µs, {took['quiz'] / took['tape']:.1f}x a tape's")


if __name__ == "__main__":
    main()

"""Turn simulated sittings into the network's inputs, with the errors that real ones have and these lack."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from easefit.vision.network import OUTPUTS
from easefit.vision.outline import UNIT
from training.photo.network import DOUBT, HAS_JOINTS, HAS_TILT, HEAD_CUES, JOINT_CUES, PHOTO, TILT

HIDDEN = {"sex": 0.1, "height": 0.08, "weight": 0.3, "side": 0.22, "tilt": 0.65, "joints": 0.1}  # how often
# A stated height and weight are not measured ones: ANSUR II's reported figures scatter by about this share.
STATED_HEIGHT, STATED_WEIGHT = 0.01, 0.025

type Data = dict[str, Tensor]


class Inputs(NamedTuple):
    front: Tensor
    side: Tensor
    front_cues: Tensor
    side_cues: Tensor
    facts: Tensor


def load_shards(folder: Path) -> Data:
    shards = [dict(np.load(path)) for path in sorted(folder.glob("*.npz"))]
    data = {name: torch.tensor(np.concatenate([s[name] for s in shards])).float() for name in shards[0]}
    data["logs"] = torch.stack([data[name] for name in OUTPUTS], 1).log()
    return data


def inputs(data: Data, rows: Tensor, side_rows: Tensor, hidden: dict[str, float]) -> Inputs:
    count = len(rows)
    known = {name: (torch.rand(count) >= share).float() for name, share in hidden.items()}
    facts = [
        (2 * data["female"][rows] - 1) * known["sex"],
        data["height"][rows] * (1 + STATED_HEIGHT * torch.randn(count)) * known["height"],
        data["weight"][rows] * (1 + STATED_WEIGHT * torch.randn(count)) * known["weight"] * known["height"],
        known["side"],
    ]
    cues = data["front_cues"][rows], data["side_cues"][side_rows]
    for view in cues:
        view[:, HAS_TILT] *= known["tilt"]
        view[:, HAS_JOINTS] *= known["joints"]
    return Inputs(data["front"][rows], data["side"][side_rows], *cues, torch.stack(facts, 1))


def roughen(clean: Inputs) -> Inputs:
    """So that no quirk of the one mesh, or of how it is painted, can be relied on."""
    front = _rough_edges(clean.front, clean.front_cues, torch.eye(2).repeat_interleave(4, 1), (0, 1, 1, 1))
    side = _rough_edges(clean.side, clean.side_cues, torch.tensor([[-1.0, 0, 0], [0, 1, 0]]), (1,))
    return Inputs(front, side, _rough_cues(clean.front_cues), _rough_cues(clean.side_cues), clean.facts)


def _rough_edges(edges: Tensor, cues: Tensor, sides: Tensor, moving: tuple[int, ...]) -> Tensor:
    """Slides the levels up and down, and dents each of the two `sides`, a photo's more."""
    count, channels, levels = edges.shape
    places = (torch.arange(levels) + 0.7 * _wander(count, 1, 6, levels)).clamp(0, levels - 1)
    slid = edges.gather(2, places.round().long().expand_as(edges))
    dents = _wander(count, 2, 30, levels) + _wander(count, 2, 10, levels)
    # Real clothes and rooms vary more than painted ones. The mask can lose some body or gain some furniture,
    # the more so where it doubts.
    lost = _wander(count, 2, 7, levels) * torch.randn(count, 1, 1) * (cues[:, DOUBT, None, None] / 0.1) ** 2
    dents += cues[:, PHOTO, None, None] * 2.2 * (lost + torch.randn(count, 1, 1))
    outward = sides * torch.tensor(moving).repeat(channels // len(moving))
    return slid + 0.001 * UNIT * torch.einsum("bel,ec->bcl", dents, outward)


def _rough_cues(cues: Tensor) -> Tensor:
    """The pose model places real joints less surely than painted ones, and now and then far off."""
    rough, noise = cues.clone(), torch.randn_like(cues)
    rough[:, TILT] += 3 * noise[:, TILT]
    rough[:, DOUBT] *= (0.15 * noise[:, DOUBT]).exp()
    rough[:, HEAD_CUES] *= 1 + 0.05 * noise[:, HEAD_CUES]
    spread = torch.where(torch.rand(len(cues), 1) < 0.1, 0.06, 0.018)
    rough[:, JOINT_CUES] += UNIT * spread * noise[:, JOINT_CUES]
    return rough


def _wander(count: int, channels: int, knots: int, levels: int) -> Tensor:
    return functional.interpolate(torch.randn(count, channels, knots), levels, mode="linear")

"""Join the trained members into one ONNX model."""

from pathlib import Path

import torch
from torch import Tensor, nn

from training.photo.examples import Inputs
from training.photo.network import Network


class Ensemble(nn.Module):
    """The members' disagreement adds to their own spread, so an unfamiliar outline gets wider error bars."""

    def __init__(self, members: list[Network]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        outputs = zip(*(member(*inputs) for member in self.members), strict=True)
        means, factors, odds = map(torch.stack, outputs)  # (members, people, ...)
        apart = (means - means.mean(0))[..., None]
        covariance = (factors @ factors.transpose(2, 3) + apart @ apart.transpose(2, 3)).mean(0)
        return means.mean(0), covariance, odds.sigmoid().mean(0)


def export(members: list[Network], example: Inputs, path: Path) -> None:
    torch.onnx.export(
        Ensemble(members).cpu().eval(),
        tuple(part.cpu() for part in example),
        path,
        input_names=list(Inputs._fields),
        output_names=["mean", "covariance", "flags"],
        opset_version=17,
        dynamo=False,
    )

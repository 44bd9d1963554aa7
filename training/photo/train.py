"""Train the measuring network on the simulated shards, and export it. A stopped run resumes at its epoch.

python -m training.photo.train [--epochs 45] [--members 3] [--seed 0] [--device cuda]
"""

import argparse
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from easefit.vision.network import OUTPUTS
from easefit.vision.sessions import MODELS
from training.photo.examples import HIDDEN, Data, inputs, load_shards, roughen
from training.photo.export import export
from training.photo.network import Network

WORK = Path(__file__).parent / "work"
BATCH = 256
HELD_OUT = 2000
STRANGERS = 0.08  # how often the side view is of someone else
STEEP = 0.2  # a camera's keystone, beyond which it is said to hide something
GIRTHS = [OUTPUTS.index(name) for name in ("bust", "waist", "waist_navel", "hip")]


def loss(network: Network, data: Data, rows: Tensor) -> Tensor:
    others = rows.roll(1)
    stranger = (torch.rand(len(rows)) < 2 * STRANGERS) & (
        data["from_photo"][rows] == data["from_photo"][others]
    )
    given = roughen(inputs(data, rows, torch.where(stranger, others, rows), HIDDEN))
    sex, _, _, has_side = given.facts.unbind(1)
    stranger = stranger * has_side
    mean, factor, odds = network(*given)
    error = data["logs"][rows] - mean
    # The mean is fitted by absolute error, as it is judged; the spread by likelihood, given that mean.
    weights = torch.ones(len(OUTPUTS)).index_fill(0, torch.tensor(GIRTHS), 4)
    whitened = torch.linalg.solve_triangular(factor, error.detach()[..., None], upper=False)
    likelihood = whitened.square().sum((1, 2)) / 2 + factor.diagonal(dim1=1, dim2=2).log().sum(1)
    measuring = (1 - stranger) * (10 * (error.abs() * weights).sum(1) + 0.1 * likelihood)
    flags = [data["female"][rows], stranger, data["loose"][rows], data["front_keystone"][rows].abs() > STEEP]
    counts = [sex == 0, 2 * has_side, *2 * [0.2 * (1 - stranger)]]
    flagging = functional.binary_cross_entropy_with_logits(
        odds, torch.stack(flags, 1), torch.stack(counts, 1), reduction="none"
    )
    return (measuring + flagging.sum(1)).mean()


def train(data: Data, epochs: int, seed: int, checkpoint: Path) -> Network:
    torch.manual_seed(seed)
    rows = torch.arange(len(data["logs"]))
    sample = inputs(data, rows, rows, HIDDEN)
    network = Network(sample.front, sample.side, sample.front_cues, sample.facts, data["logs"])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.2, fused=True)
    steps = (len(data["logs"]) - HELD_OUT) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, epochs * steps, pct_start=0.1)
    parts = {"network": network, "optimiser": optimiser, "schedule": schedule}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint).items():
            parts[name].load_state_dict(state)
    for epoch in range(schedule.last_epoch // steps, epochs):
        torch.manual_seed(1000 * seed + epoch)
        for rows in (HELD_OUT + torch.randperm(len(data["logs"]) - HELD_OUT)).split(BATCH)[:steps]:
            optimiser.zero_grad()
            loss(network, data, rows).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 5)
            optimiser.step()
            schedule.step()
        torch.save({name: part.state_dict() for name, part in parts.items()}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        print(f"seed {seed}, epoch {epoch + 1}: held-out error in cm {_held_out(network, data)}", flush=True)
    return network


@torch.no_grad()
def _held_out(network: Network, data: Data) -> dict[str, float]:
    rows = torch.arange(HELD_OUT)
    mean = network(*inputs(data, rows, rows, dict.fromkeys(HIDDEN, 0.0)))[0]
    errors = (mean.exp() - data["logs"][rows].exp()).abs().mean(0)
    return {OUTPUTS[index]: round(errors[index].item(), 2) for index in GIRTHS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=45)
    parser.add_argument("--members", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--shards", type=Path, default=WORK / "shards")
    parser.add_argument("--checkpoints", type=Path, default=WORK / "checkpoints")
    parser.add_argument("--out", type=Path, default=MODELS / "measure.onnx")
    args = parser.parse_args()
    torch.set_flush_denormal(True)
    args.checkpoints.mkdir(parents=True, exist_ok=True)
    with torch.device(args.device):
        data = load_shards(args.shards)
        seeds = range(args.seed, args.seed + args.members)
        members = [train(data, args.epochs, seed, args.checkpoints / f"{seed}.pt") for seed in seeds]
        example = inputs(data, torch.arange(1), torch.arange(1), HIDDEN)
    export(members, example, args.out)


if __name__ == "__main__":
    main()

"""The measuring network: a small convolution down each outline, then a Gaussian over log measurements."""

import torch
from torch import Tensor, nn

from easefit.vision.network import FLAGS, OUTPUTS
from easefit.vision.outline import HEAD_LEVELS, JOINTS, UNIT

COUNT = len(OUTPUTS)
HEAD = HEAD_LEVELS // 3
# The columns of easefit.vision.network.cues.
PHOTO, HAS_JOINTS, HAS_TILT, TILT, DOUBT = range(5)
HEAD_CUES, JOINT_CUES = slice(5, 5 + HEAD), slice(5 + HEAD, 5 + HEAD + 2 * JOINTS)
TOLD = 6 + 2 * JOINT_CUES.stop
WIDTH = 256


class Tower(nn.Module):
    """Reads one view. What is told scales each channel, since an edge means less in a doubtful photo."""

    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("sd", sample.std(0).mean(1, keepdim=True))
        self.first = nn.Conv1d(sample.shape[1], 48, 5, stride=2, padding=2)
        self.place = nn.Parameter(torch.zeros(48, 43))
        self.scales = nn.Linear(TOLD, 48)
        self.rest = nn.Sequential(
            nn.SiLU(),
            nn.Conv1d(48, 64, 5, stride=2, padding=2),
            nn.SiLU(),
            nn.Conv1d(64, 48, 5, stride=2, padding=2),
            nn.SiLU(),
            nn.Flatten(),
            nn.Linear(48 * 11, WIDTH),
        )

    def forward(self, channels: Tensor, told: Tensor) -> Tensor:
        first = self.first((channels - self.mean) / self.sd) + self.place
        return self.rest(first * (1 + 0.3 * self.scales(told))[..., None])


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.SiLU(), nn.Linear(WIDTH, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH))

    def forward(self, hidden: Tensor) -> Tensor:
        return hidden + self.layers(hidden)


class Network(nn.Module):
    """Takes what easefit.vision.network.run sends, and gives what it reads."""

    def __init__(self, front: Tensor, side: Tensor, front_cues: Tensor, facts: Tensor, logs: Tensor) -> None:
        """The arguments are samples, to standardise by."""
        super().__init__()
        self.register_buffer("joints", front_cues[front_cues[:, HAS_JOINTS] > 0, JOINT_CUES].mean(0))
        # The layers learn only what the views add to a regression on what was stated.
        terms = _terms(_stated(facts)).double()
        ridge = terms.T @ terms + 1e-3 * torch.eye(terms.shape[1])
        self.register_buffer("slopes", torch.linalg.solve(ridge, terms.T @ logs.double()).float())
        self.register_buffer("sd", logs.std(0))
        self.register_buffer("below", torch.ones(COUNT, COUNT).tril(-1))
        self.register_buffer("diagonal", torch.eye(COUNT))
        self.front, self.side = map(Tower, _channels(front, side))
        self.facts = nn.Linear(TOLD, WIDTH)
        self.blocks = nn.Sequential(Block(), Block(), Block(), nn.SiLU())
        self.means = nn.Linear(WIDTH, COUNT)
        self.spreads, self.flags = nn.Linear(WIDTH, COUNT * COUNT), nn.Linear(WIDTH, len(FLAGS))

    def forward(
        self, front: Tensor, side: Tensor, front_cues: Tensor, side_cues: Tensor, facts: Tensor
    ) -> tuple[Tensor, ...]:
        """Mean logarithms, the Cholesky factor of their covariance, and the log odds of FLAGS."""
        stated, seen = _stated(facts), facts[:, 3:]
        told = torch.cat([stated, self._scaled(front_cues), self._scaled(side_cues) * seen], 1)
        front, side = _channels(front, side)
        hidden = self.blocks(self.front(front, told) + self.side(side, told) * seen + self.facts(told))
        spreads = self.spreads(hidden).view(-1, COUNT, COUNT)
        factor = 0.2 * (spreads * self.below + (spreads.clamp(-4, 4).exp() + 0.02) * self.diagonal)
        scale = self.sd * torch.where(facts[:, 2:3] > 0, 0.4, 1.0)  # a weight leaves less to be learnt
        mean = _terms(stated) @ self.slopes + scale * self.means(hidden)
        return mean, self.sd[:, None] * factor, self.flags(hidden)

    def _scaled(self, cues: Tensor) -> Tensor:
        has_joints, has_tilt = cues[:, HAS_JOINTS, None], cues[:, HAS_TILT, None]
        scaled = [
            cues[:, :TILT],
            cues[:, TILT, None] / 15 * has_tilt,
            (cues[:, DOUBT, None] - 0.1) * 20 * has_joints,
            (cues[:, HEAD_CUES] / UNIT - 0.09) * 30,
            ((cues[:, JOINT_CUES] - self.joints) / UNIT * 12).clamp(-3, 3) * has_joints,
        ]
        return torch.cat(scaled, 1)


def _stated(facts: Tensor) -> Tensor:
    female, height, weight, has_side = facts.unbind(1)
    has_height, has_weight = (height > 0).float(), (weight > 0).float()
    tall = torch.log(torch.where(height > 0, height, 170.0) / 170)
    build = has_weight * (torch.log(weight.clamp(min=1) / 75) - 2 * tall)
    return torch.stack([female, 12 * tall, 5 * build, has_height, has_weight, has_side], 1)


def _terms(stated: Tensor) -> Tensor:
    female, tall, build, has_height, has_weight, _ = stated.unbind(1)
    own = [
        torch.ones_like(tall),
        has_height,
        has_weight,
        tall,
        tall * has_weight,
        build,
        build**2,
        build * tall,
    ]
    return torch.stack([term * sex for sex in (1, female, female**2) for term in own], 1)


def _channels(front: Tensor, side: Tensor) -> tuple[Tensor, Tensor]:
    """Breadths and gaps, which say more than edges do, and the same in a mirror."""
    left, right = front.split(4, dim=1)
    inner, outer, arm_inner, arm_outer = (left + right).unbind(1)
    _, skew, _, arm_skew = (left - right).abs().unbind(1)
    gaps = (front[:, 2::4] - front[:, 1::4]).clamp(max=0.02 * UNIT).sum(1)
    limbs = [arm_outer - arm_inner, arm_outer.clamp(max=0.7 * UNIT), arm_skew.clamp(max=0.1 * UNIT)]
    back, ahead, other = side.unbind(1)
    return (
        torch.stack([outer - inner, inner, outer, skew, gaps, *limbs], 1),
        torch.stack([ahead - back, ahead + back, other], 1),
    )

"""Make the converted pose model a quarter faster, with a lighter last stage for its mask.

python -m training.photo.lighten_pose SURVEYS CONVERTED

The model's last layers follow an enlargement from 128 to 256 pixels, and see nothing finer. So two layers at
128 pixels are trained to give what those gave, on simulated photos, and take their place.
"""

import argparse
import hashlib
import io
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from torch import Tensor, nn

from easefit.vision.pose import SIZE, cut, whole
from easefit.vision.sessions import MODELS
from training.photo.bodies import make_shaper
from training.photo.mesh import load_mesh
from training.photo.outfits import STYLES
from training.photo.painting import draw_room, photograph
from training.photo.sitters import draw_sitters
from training.photo.sittings import draw_sitting, draw_view

PICTURES, STEPS, BATCH = 240, 6000, 1024
SURE = 12.0  # a logit beyond this is clipped before it is traced


def draw_pictures(surveys: Path, rng: np.random.Generator) -> list[np.ndarray]:
    mesh, pictures = load_mesh(), []
    for sitter in draw_sitters(make_shaper(mesh, "female"), surveys, PICTURES, rng):
        sitting = draw_sitting(mesh, sitter, rng.choice(STYLES), True, rng)
        room = draw_room((600, 640), rng.integers(0, 120), sitting.palette, rng)
        view = draw_view(mesh, sitting, rng.choice(["front", "side"]), rng)
        picture = photograph(*view, room, rng.uniform(0.5, 0.9), rng.normal(0, 40)).picture
        pictures.append(np.asarray(cut(picture, whole(picture)))[None] / np.float32(255))
    return pictures


def patches(session: onnxruntime.InferenceSession, coarse: str, picture: np.ndarray) -> tuple[Tensor, Tensor]:
    """The 3 × 3 features around coarse pixels, mostly near an edge, and each one's four fine logits."""
    features, mask = map(torch.tensor, session.run([coarse, "mask"], {"picture": picture}))
    around = nn.functional.unfold(features, 3, padding=1)[0].T.reshape(-1, features.shape[1], 3, 3)
    logits = nn.functional.pixel_unshuffle(mask.view(1, SIZE, SIZE), 2).flatten(1).T.clamp(-SURE, SURE)
    kept = (logits.mean(1).abs() < 0.8 * SURE) | (torch.rand(len(logits)) < 0.05)
    return around[kept], logits[kept]


def fit(features: Tensor, logits: Tensor) -> nn.Module:
    first, last = nn.Conv2d(features.shape[1], 16, 3), nn.Conv2d(16, 4, 1)
    layers = nn.Sequential(first, nn.ReLU(), last)
    optimiser = torch.optim.Adam(layers.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.03, STEPS)
    for rows in torch.randint(len(logits), (STEPS, BATCH)):
        found, wanted = layers(features[rows]).flatten(1), logits[rows]
        loss = ((found / 6).tanh() - (wanted / 6).tanh()).square().mean() + 1e-4 * (
            found - wanted
        ).abs().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    first.padding = (1, 1)
    return nn.Sequential(*layers, nn.PixelShuffle(2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("surveys", type=Path)
    parser.add_argument("converted", type=Path, help="the full model, as convert_pose.py wrote it")
    args = parser.parse_args()
    torch.manual_seed(0)
    model = onnx.shape_inference.infer_shapes(onnx.load(args.converted))
    coarse = [node for node in model.graph.node if node.op_type == "Resize"][-1].input[0]
    parts = onnx.utils.Extractor(model)
    session = onnxruntime.InferenceSession(
        parts.extract_model(["picture"], [coarse, "mask"]).SerializeToString()
    )
    examples = [patches(session, coarse, p) for p in draw_pictures(args.surveys, np.random.default_rng(0))]
    features, logits = map(torch.cat, zip(*examples, strict=True))
    example = torch.zeros(1, features.shape[1], SIZE // 2, SIZE // 2)
    names = {"input_names": ["coarse"], "output_names": ["mask"]}
    torch.onnx.export(
        fit(features, logits), example, file := io.BytesIO(), opset_version=17, dynamo=False, **names
    )
    body, stage = (
        parts.extract_model(["picture"], ["landmarks", "presence", coarse]),
        onnx.load_from_string(file.getvalue()),
    )
    stage.ir_version = body.ir_version
    lighter = onnx.compose.merge_models(body, stage, [(coarse, "coarse")])
    del lighter.graph.value_info[:]
    onnx.save(lighter, path := MODELS / "pose.onnx")
    print(hashlib.sha256(path.read_bytes()).hexdigest())


if __name__ == "__main__":
    main()

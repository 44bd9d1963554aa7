"""Anny's body mesh as plain arrays, in centimetres: x to the body's left, y to its back, z up.

A body is one array of points: the mesh's vertices, then the skeleton's joints.
"""

from dataclasses import dataclass
from functools import cache

import anny
import numpy as np
import torch
from numpy.typing import NDArray

from easefit.body.measurements import Floats, Sex

type Points = NDArray[np.float32]
type Indices = NDArray[np.int64]

STATURE = 170.0  # bodies are shaped at this height, and scaled to their own afterwards

# The bones that a standing pose needs, each with its parent. Anny's others follow their nearest ancestor.
BONES = {
    "root": None,
    "spine03": "root",
    "spine01": "spine03",
    "neck01": "spine01",
    "head": "neck01",
    **{
        f"{bone}.{side}": parent if parent in ("root", "spine01") else f"{parent}.{side}"
        for side in "LR"
        for bone, parent in (
            ("clavicle", "spine01"),
            ("upperarm01", "clavicle"),
            ("lowerarm01", "upperarm01"),
            ("wrist", "lowerarm01"),
            ("upperleg01", "root"),
            ("lowerleg01", "upperleg01"),
            ("foot", "lowerleg01"),
        )
    },
}


@dataclass(frozen=True, eq=False)
class Mesh:
    model: anny.Anny
    faces: Indices  # (faces, 3)
    skin: Points  # (points, BONES): how far each point follows each bone
    shapes: Points  # (Anny's blend shapes, points, 3)
    template: Points  # (points, 3)

    def joint(self, bone: str) -> int:
        return len(self.template) - len(BONES) + list(BONES).index(bone)

    def part(self, *bones: str) -> Points:
        """Each point's share in the bones whose names start so."""
        return _part(self, bones)

    def control(self, name: str) -> Points:
        """How the points move along one of Anny's local controls."""
        labels = self.model.local_change_labels
        first = len(self.shapes) - 2 * (len(labels) - labels.index(name))
        return (self.shapes[first] - self.shapes[first + 1]) / 2


@cache
def _part(mesh: Mesh, bones: tuple[str, ...]) -> Points:
    return mesh.skin @ np.float32([name.startswith(bones) for name in BONES])


def load_mesh() -> Mesh:
    model = anny.Anny(
        local_changes="default", phenotypes="all", skinning_method="lbs", extrapolate_phenotypes=True
    ).to(dtype=torch.float32)
    labels, names = model.bone_labels, list(BONES)
    owner = np.zeros((len(labels), len(names)), np.float32)
    for index in range(len(labels)):
        ancestor = index
        while labels[ancestor] not in BONES:
            ancestor = model.bone_parents[ancestor]
        owner[index, names.index(labels[ancestor])] = 1
    kept = [labels.index(name) for name in names]
    return Mesh(
        model=model,
        faces=model.faces.numpy(),
        skin=np.concatenate([model.dense_vertex_bone_weights.numpy() @ owner, owner[kept]]),
        shapes=100 * torch.cat([model.blendshapes, model.bone_heads_blendshapes[:, kept]], 1).numpy(),
        template=100 * torch.cat([model.template_vertices, model.template_bone_heads[kept]]).numpy(),
    )


def rough_bodies(mesh: Mesh, sex: Sex, age: Floats, bmi: Floats, rng: np.random.Generator) -> Points:
    """Bodies of about that age and build, STATURE tall: (bodies, points, 3)."""
    count = len(age)
    heavy = np.clip((bmi - 20) / 13, 0, 1)
    ancestry = rng.dirichlet([0.6, 0.5, 1.2], count)
    # Anny grows fat only where its weight is high and its muscle low.
    settings = {
        "gender": np.abs((sex == "female") - rng.uniform(0, 0.15, count)),
        "age": np.clip(0.66 + (age - 22) / 200 + rng.normal(0, 0.04, count), 0.6, 1),
        "weight": np.clip((bmi - 16) / 13 + rng.normal(0, 0.15, count), 0, 1.1),
        "muscle": np.clip(0.55 - 0.35 * heavy + rng.normal(0, 0.17, count), 0, 1),
        "height": rng.uniform(0.3, 0.5, count),
        "proportions": rng.uniform(0, 1, count),
        "cupsize": np.clip(0.45 + 0.2 * heavy + rng.normal(0, 0.15, count), 0.1, 1),
        "firmness": rng.uniform(0.35, 1, count),
        **dict(zip(("african", "asian", "caucasian"), ancestry.T, strict=True)),
    }
    weights = mesh.model.get_phenotype_blendshape_coefficients(
        **{name: torch.tensor(values, dtype=torch.float32) for name, values in settings.items()}
    ).numpy()
    used = len(mesh.shapes) - 2 * len(mesh.model.local_change_labels)
    moves = weights[:, :used] @ mesh.shapes[:used].reshape(used, -1)
    bodies = mesh.template + moves.reshape(count, -1, 3)
    bodies[:, :, 2] -= bodies[:, :, 2].min(axis=1, keepdims=True)
    return bodies * (STATURE / bodies[:, :, 2].max(axis=1))[:, None, None]

"""Convert MediaPipe's pose landmark models to ONNX. Needs requirements-pose.txt.

npm pack @mediapipe/pose@0.5.1675469404 && tar xzf mediapipe-pose-*.tgz
python -m training.photo.convert_pose package

The full model is written to package/pose.onnx, for lighten_pose.py.
"""

import argparse
import hashlib
from pathlib import Path

import onnx
import tf2onnx

MODELS = Path(__file__).parents[2] / "shared/easefit/vision/models"
NAMES = {"input_1": "picture", "Identity": "landmarks", "Identity_1": "presence", "Identity_2": "mask"}


def convert(source: Path, outputs: list[str], target: Path) -> None:
    """Only what leads to `outputs` is kept."""
    model, _ = tf2onnx.convert.from_tflite(str(source), opset=17)
    model = onnx.utils.Extractor(onnx.shape_inference.infer_shapes(model)).extract_model(["input_1"], outputs)
    for value in (*model.graph.input, *model.graph.output):
        value.name = NAMES[value.name]
    for node in model.graph.node:
        node.input[:] = [NAMES.get(name, name) for name in node.input]
        node.output[:] = [NAMES.get(name, name) for name in node.output]
    del model.graph.value_info[:]
    onnx.checker.check_model(model)
    onnx.save(model, target)
    print(target.name, hashlib.sha256(target.read_bytes()).hexdigest())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="the unpacked npm package")
    package = parser.parse_args().package
    convert(
        package / "pose_landmark_full.tflite", ["Identity", "Identity_1", "Identity_2"], package / "pose.onnx"
    )
    convert(package / "pose_landmark_lite.tflite", ["Identity", "Identity_1"], MODELS / "glance.onnx")


if __name__ == "__main__":
    main()

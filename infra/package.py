"""Builds one function's folder: python package.py ScoreFunction OUT

The folder holds the handler, the modules and libraries that it imports, and their bytecode. Lambda's disk is
read-only and SAM resets timestamps, so bytecode checked against them would be compiled on every start.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIBRARY = ROOT / "shared"
(PYTHON,) = re.findall(r"Runtime: python(\S+)", (ROOT / "template.yaml").read_text("utf-8"))
PLATFORM = "x86_64-manylinux_2_34"  # Amazon Linux 2023 has glibc 2.34
MOST_BYTES = 250 * 2**20  # Lambda's limit, unzipped

_DISTRIBUTIONS = {"PIL": "pillow", "bs4": "beautifulsoup4", "markdown_it": "markdown-it-py"}
_SERVICES = {"dynamodb", "s3", "stepfunctions"}


def folder_of(function: str) -> Path:
    """PhotoFailureFunction is functions/photo_failure."""
    return ROOT / "functions" / re.sub(r"\B(?=[A-Z])", "_", function.removesuffix("Function")).lower()


def build(function: str, out: Path) -> None:
    handler = folder_of(function) / "handler.py"
    modules, libraries = needs(handler)
    install(libraries, out)
    shutil.copy(handler, out)
    for source in modules | {data for module in modules for data in _data_files(module)}:
        target = out / source.relative_to(LIBRARY)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)
    if LIBRARY / "easefit/home.py" in modules:
        shutil.copytree(ROOT / "web/public", out / "easefit/stack/web/public")
    shutil.copy(ROOT / "LICENSE", out)
    compile_bytecode(out)
    if (size := sum(path.stat().st_size for path in out.rglob("*"))) > MOST_BYTES:
        sys.exit(f"{function} is {size >> 20} MB, and Lambda allows {MOST_BYTES >> 20}.")


def needs(handler: Path) -> tuple[set[Path], set[str]]:
    """The library's modules and the other distributions that a file imports, at once or later."""
    modules: set[Path] = set()
    libraries: set[str] = set()
    pending = [handler]
    while pending:
        for name in _imports(ast.parse(pending.pop().read_bytes())):
            parts = name.split(".")
            if parts[0] != "easefit" and parts[0] not in sys.stdlib_module_names:
                libraries.add(_DISTRIBUTIONS.get(parts[0], parts[0]))
            stems = [LIBRARY.joinpath(*parts[: depth + 1]) for depth in range(len(parts))]
            files = {
                file
                for stem in stems
                for file in (stem / "__init__.py", stem.with_suffix(".py"))
                if file.exists()
            }
            pending += files - modules
            modules |= files
    return modules, libraries


def install(libraries: Iterable[str], out: Path) -> None:
    """Wheels for Lambda's Python, processor and glibc, at the lock file's versions."""
    with tempfile.TemporaryDirectory() as scratch:
        locked = Path(scratch, "locked.txt")
        _uv("export", "--frozen", "--all-groups", "--no-hashes", "--no-emit-project", "--output-file", locked)
        target = ("--python-version", PYTHON, "--python-platform", PLATFORM, "--only-binary", ":all:")
        _uv("pip", "install", "--no-config", "--target", out, *target, "--constraint", locked, *libraries)
    unused = [path for path in out.glob("botocore/data/*/") if path.name not in _SERVICES]
    unused += [*out.glob("numpy/**/tests/"), *out.glob("bin/")]
    unused += [
        path
        for part in ("tools", "transformers", "quantization")
        for path in out.glob(f"onnxruntime/{part}/")
    ]
    for path in unused:
        shutil.rmtree(path, ignore_errors=True)


def compile_bytecode(out: Path) -> None:
    options = ("-q", "-f", "--invalidation-mode", "unchecked-hash", "-s", out, "-p", "/var/task")
    subprocess.run([runtime_python(), "-m", "compileall", *options, out], check=True)


def runtime_python() -> str:
    """An interpreter of Lambda's version. uv fetches one if there is none."""
    where = ("python", "-c", "import sys; print(sys.executable)")
    return _uv("run", "--no-project", "--python", PYTHON, *where, PYENV_VERSION=PYTHON).strip()


def _imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            yield from _imports(node)


def _data_files(module: Path) -> Iterator[Path]:
    """The files and folders beside a module that it names in quotation marks."""
    source = module.read_text("utf-8")
    for path in module.parent.iterdir():
        if f'"{path.name}"' in source and path.suffix != ".py" and not (path / "__init__.py").exists():
            yield from [path] if path.is_file() else path.iterdir()


def _uv(*arguments: str | Path, **variables: str) -> str:
    # `uv run` says where it lives; under pyenv its shim would vanish with the version asked for here.
    uv = os.environ.get("UV") or shutil.which("uv") or "uv"
    command = [uv, "--quiet", *arguments]
    return subprocess.run(
        command, cwd=ROOT, env=os.environ | variables, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


if __name__ == "__main__":
    build(sys.argv[1], Path(sys.argv[2]).resolve())

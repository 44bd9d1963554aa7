"""`easefit serve` in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread


@contextmanager
def served(data, port=0, history=False):
    """The process and its URL. It is killed at the end, and has a temporary folder inside `data`."""
    (data / "tmp").mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "easefit", "serve", "--port", str(port), "--data", data]
    command += ["--no-demo-history"] * (not history)
    environment = os.environ | {"TMPDIR": str(data / "tmp")}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
            Thread(target=process.stdout.read, daemon=True).start()  # its metrics would fill the pipe
            yield process, url
        finally:
            process.kill()


def children_of(pid):
    """On Linux, the ids of the processes that this one has started."""
    with suppress(OSError):  # one of its threads has just ended
        files = Path(f"/proc/{pid}/task").glob("*/children")
        return [int(child) for file in files for child in file.read_text().split()]
    return []

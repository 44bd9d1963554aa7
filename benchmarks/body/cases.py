"""Shoppers and charts with the sizes that a good shop assistant would accept (model-labelled).

python -m benchmarks.body.cases FOLDER, where FOLDER holds the charts and `cases.json`.
"""

import contextlib
import io
import json
import sys
from pathlib import Path

from easefit.cli.main import main as easefit


def advice_for(case: dict) -> dict:
    output, errors = io.TextIOWrapper(io.BytesIO()), io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
        if easefit(["recommend", case["chart"], *case["args"], "--json"]):
            return {"error": errors.getvalue()}
    output.seek(0)
    return json.loads(output.read())


def passes(case: dict, advice: dict) -> bool:
    if "error" in advice or advice["size"] not in case["size"]:
        return False
    advised = [size for size in advice["sizes"] if size["size"] == advice["size"]]
    return case.get("never_says", "\0") not in json.dumps([advice["summary"], advised])


def main(folder: Path) -> None:
    with contextlib.chdir(folder):
        cases = json.loads(Path("cases.json").read_text())
        results = [(case, advice_for(case)) for case in cases]
    for case, advice in results:
        chance = f"{advice['sizes'][0]['probability']:.0%}" if "sizes" in advice else ""
        said = advice.get("summary") or advice["error"]
        print("pass" if passes(case, advice) else "FAIL", case["chart"], *case["args"], "->", chance, said)
    print(f"{sum(passes(*result) for result in results)} of {len(cases)} pass")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

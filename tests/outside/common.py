"""What the checks by other programs share."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

LANDBRUSH = Path(sys.argv[1]).resolve()
VALIDATE = (
    "require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[1])))"
    ".then(report => console.log(JSON.stringify(report.issues)))"
)


def run(*arguments: object) -> str:
    done = subprocess.run([str(each) for each in arguments], capture_output=True, text=True, check=False, timeout=600)
    if done.returncode != 0:
        sys.exit(f"{arguments} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def expect(holds: object, what: str) -> None:
    print("ok    " if holds else "FAILED", what)
    if not holds:
        sys.exit(1)


def expect_valid_gltf(path: Path, what: str) -> None:
    issues = json.loads(run("node", "-e", VALIDATE, path))
    faults = [message for message in issues["messages"] if message["severity"] < 2]
    expect(issues["numErrors"] + issues["numWarnings"] == 0, f"{what} is valid glTF {faults or ''}")

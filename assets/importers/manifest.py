import csv
import json
import xml.etree.ElementTree as ET
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple


class Standing(NamedTuple):
    """One object, in metres east, up and south. Its rotation is anticlockwise from above."""

    name: str
    x: float
    y: float
    z: float
    degrees: float
    scale: float


class Manifest:
    """The export that a script lies in. `script` is named STEM_ENGINE.py."""

    def __init__(self, script: Path) -> None:
        self.folder, self.stem = script.parent, script.name.rpartition("_")[0]
        path = self.folder / f"{self.stem}_manifest.xml"
        if not path.is_file():
            raise FileNotFoundError(f"{path} is missing. Run this script from the folder of its export, under its own name.")
        self.root = ET.parse(path).getroot()
        self.width, self.depth = (float(self.root.attrib[side]) for side in ("worldwidth", "worlddepth"))
        for entry in self.root.iter("file"):
            if entry.get("layer") != "importer" and not self.path(entry).is_file():
                raise FileNotFoundError(f"{self.path(entry)} is missing. Export again, with every tile.")

    def files(self, layer: str, beside: ET.Element | None = None) -> list[ET.Element]:
        """The files of a layer: all, or those of the same tile as `beside`."""
        entries = (entry for entry in self.root.iter("file") if entry.get("layer") == layer)
        return [entry for entry in entries if beside is None or entry.get("tile") == beside.get("tile")]

    def path(self, entry: ET.Element) -> Path:
        return self.folder / entry.attrib["name"]

    def label(self, entry: ET.Element) -> str:
        word = {"mesh": "Land", "water_mesh": "Water", "bridges": "Bridges"}[entry.attrib["layer"]]
        return f"{word} {entry.get('tile', '')}".strip()

    def texels(self, entry: ET.Element) -> list[tuple[float, float]]:
        """For east and for south: the factor and the offset that turn metres into a picture's coordinates."""
        layer = self.files(entry.attrib["layer"])
        axes = []
        for first, count, metres in (("column", "width", self.width), ("row", "height", self.depth)):
            steps = max(int(tile.get(first, 0)) + int(tile.attrib[count]) for tile in layer) - 1
            own = int(entry.attrib[count])
            axes.append((steps / max(metres, 1e-9) / own, (0.5 - int(entry.get(first, 0))) / own))
        return axes

    def models(self) -> dict[str, list[ET.Element]]:
        forms: dict[str, list[ET.Element]] = {}
        for entry in self.files("model"):
            forms.setdefault(entry.attrib["object"], []).append(entry)
        return forms

    def objects(self) -> tuple[dict[str, Standing], dict[str, list[Standing]]]:
        """The placed objects, each under a label of its own, and the scattered ones by their name."""
        models = self.models()
        placed: list[Standing] = []
        scattered: dict[str, list[Standing]] = {}
        for entry in self.files("scatter"):
            with self.path(entry).open(encoding="utf-8", newline="") as file:
                for index, (name, *numbers) in enumerate(list(csv.reader(file))[1:]):
                    # A name that looks like a formula has an apostrophe before it.
                    own = Standing(name if name in models else name[1:], *map(float, numbers))
                    (placed if index < int(entry.get("placed", 0)) else scattered.setdefault(own.name, [])).append(own)
        return dict(zip(numbered([own.name for own in placed]), placed, strict=True)), scattered

    def paths(self) -> dict[str, dict[str, Any]]:
        paths = [path for entry in self.files("paths") for path in json.loads(self.path(entry).read_bytes())["paths"]]
        for loop in (path for path in paths if path["closed"]):
            # Its last point repeats the first.
            del loop["points"][-1], loop["banks"][-1]
        return dict(zip(numbered([path["name"] or path["kind"] for path in paths]), paths, strict=True))


def numbered(names: list[str]) -> list[str]:
    """Makes the names distinct: spawn, spawn 2, spawn 3."""
    counts: Counter[str] = Counter()
    labels: dict[str, None] = {}
    for name in names:
        label = name
        while label in labels:
            counts[name] += 1
            label = f"{name} {counts[name] + 1}"
        labels[label] = None
    return list(labels)

"""Runs the importers on the island with a road, a bridge and placed objects: whole, in tiles, and a second time.

importers.py LANDBRUSH BLENDER_PYTHON [FOLDER]. It needs Chromium, Mono, and Node.js with three and playwright-core on
NODE_PATH. Blender and three.js are the real programs; Unity is stand-ins. FOLDER keeps the exports and their pictures.
"""

import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from common import LANDBRUSH, expect, run
from PIL import Image

HERE = Path(__file__).parent
# They must stay text in every importer.
STEM, ODD_NAME = "it's #1 & 50%", '=a,"b" </script>'
MARKER_PX, MARKER_DEGREES = (560, 735), 90
PLACES = f"""
<path name="Coast [1,2] road" terrain="Road" width="7" maxgrade="10"><point x="490" y="728"/><point x="540" y="730"/><point x="590" y="740"/></path>
<object name="spawn" x="{MARKER_PX[0]}" y="{MARKER_PX[1]}" rotation="{MARKER_DEGREES}"/>
<object name="=a,&quot;b&quot; &lt;/script&gt;" figure="house" x="562" y="731"/>
<object name="gone" x="500" y="700"/>
</equislandscape>"""


class Island:
    """Its exports, and where things are by the landscape itself. Places are metres east, up and south."""

    def __init__(self, folder: Path) -> None:
        self.xml, later = folder / f"{STEM}.xml", folder / "later" / f"{STEM}.xml"
        for xml, places in [(self.xml, PLACES), (later, re.sub('<object name="gone".*', "", PLACES))]:
            xml.parent.mkdir(exist_ok=True)
            run(LANDBRUSH, "new", xml, "--force")
            xml.write_text(xml.read_text().replace("</equislandscape>", places))
        self.later = later
        run(LANDBRUSH, "build", self.xml)
        text = self.xml.read_text()
        cell_m, floor_m = (float(re.findall(rf'{name}="(.*?)"', text)[0]) for name in ("cellsize", "minheight"))
        metres = floor_m + np.array(Image.open(folder / f"{STEM}_height.png")) @ [256, 1, 1 / 255]
        row, column = np.unravel_index(metres[:512, :512].argmax(), (512, 512))
        self.peak = np.array([column * cell_m, metres[row, column], row * cell_m])
        self.marker = np.array([MARKER_PX[0] * cell_m, metres[MARKER_PX[::-1]], MARKER_PX[1] * cell_m])
        self.crossing = cell_m * np.array([541, 730])

    def export(self, out: Path, flags: str, is_later: bool = False) -> int:
        """Returns the number of scattered objects."""
        run(LANDBRUSH, "build", self.later if is_later else self.xml, "--out", out, *flags.split())
        return sum(len(path.read_bytes().splitlines()) - 1 for path in out.glob("*.csv")) - (2 if is_later else 3)

    def check(self, engine: str, seen: dict[str, Any], objects: int) -> None:
        print(f"\n{engine}: {seen}")
        expect(seen["objects"] == objects > 20_000 and seen["nodes"] < 1000, "every scattered object is there, and none is a node")
        expect(seen["on_ground"] >= 0.99, f"{seen['on_ground']:.2%} of them are within 10 cm of the ground")
        expect(np.abs(seen["peak"] - self.peak).max() < 10, f"the north-west peak is at {self.peak.round()}")
        expect((np.abs(seen["marker"] - self.marker) < [0.01, 1, 0.01]).all(), f"the marker is at {self.marker.round()}")
        expect(np.allclose(seen["marker_front"], [1, 0, 0], atol=0.01), "and faces east")
        expect(ODD_NAME in seen["names"] and "Coast [1,2] road" in seen["names"], "odd names are kept")
        expect(np.abs(np.array(seen["bridge"])[::2] - self.crossing).max() < 40, "the bridge is over the river")


def report(*command: object) -> dict[str, Any]:
    seen: dict[str, Any] = json.loads(re.findall(r"^REPORT (.*)$", run(*command), re.MULTILINE)[0])
    return seen


def expect_picture(path: Path) -> None:
    red, green, blue = np.array(Image.open(path).convert("RGB"), dtype=int).transpose(2, 0, 1)
    shares = [mask.mean() for mask in ((green > red) & (green > blue), blue > red + 20, red > green + 60)]
    expect(shares[0] > 0.04 and shares[1] > 0.04 and shares[2] < 0.01, f"{path.name} has green land and blue water or sky: {np.round(shares, 2)}")


def expect_updated(seen: dict[str, Any]) -> None:
    expect(seen["removed"] == ["gone"] and not seen["added"], "a second import adds nothing, and removes what the landscape has lost")
    expect(seen["kept"] == {"object": True, "tree": True, "material": True}, "and keeps the user's object, tree and material")


def check_all(folder: Path) -> None:
    island = Island(folder)
    for name, flags in [("whole", "--preset gltf"), ("tiled", "--preset gltf --tiles 2x2 --triangles 50000")]:
        out, later = folder / name, folder / f"{name}_later"
        objects = island.export(out, flags)
        island.export(later, flags, is_later=True)
        seen = report(sys.argv[2], "-B", HERE / "in_blender.py", out, later, STEM)
        island.check(f"Blender, {name}", seen, objects)
        expect_updated(seen)
        seen = report("node", HERE / "in_browser.cjs", out, STEM)
        island.check(f"three.js, {name}", seen, objects)
        expect(0.1 < seen["walked_m"] < 100 and abs(seen["eye_m"] - 1.7) < 0.01 and not seen["errors"], "a walk keeps the eye at 1.7 m, with no error")
        for picture in sorted(out.glob("seen_*.png")):
            expect_picture(picture)

    project, program = folder / "unity", folder / "unity.exe"
    flags = "--preset unity --tiles 2x2 --size 1025"
    objects = island.export(project / "Assets/Isle", flags)
    island.export(folder / "unity_later", flags, is_later=True)
    run(LANDBRUSH, "new", folder / "other.xml", "--size", "65", "--template", "arena", "--force")
    run(LANDBRUSH, "build", folder / "other.xml", "--preset", "unity", "--out", project / "Assets/Other")
    sources = [project / f"Assets/Isle/{STEM}_editor/Landbrush.cs", HERE / "UnityStandIns.cs", HERE / "InUnity.cs"]
    run("mcs", "-warnaserror", "-warn:4", "-langversion:7", "-r:System.Xml.Linq", "-r:System.Web.Extensions", f"-out:{program}", *sources)
    seen = report("mono", program, project, folder / "unity_later", STEM)
    island.check("Unity's stand-ins", seen, objects)
    expect_updated(seen)
    expect(seen["roots"] == 2 and seen["seam_m"] == 0, "two landscapes share a scene, and tiles join")
    expect(seen["at_peak"] in ("snow", "rock") and seen["weights_off"] < 0.01, "the peak is bare, and the layers' weights sum to 1")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check_all(Path(sys.argv[3] if len(sys.argv) > 3 else scratch).resolve())

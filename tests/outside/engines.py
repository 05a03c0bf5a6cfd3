"""Reads each preset's files as its engine would, using only the numbers in STEM_import.txt.

engines.py LANDBRUSH. It needs Godot 3's server build, and Node.js with gltf-validator on NODE_PATH.
Every layer must show the peak in the north-west, or the lake, at the right place and height.
"""

import csv
import json
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import OpenEXR  # type: ignore[import-not-found, import-untyped]
import trimesh
from common import LANDBRUSH, Values, expect, expect_valid_gltf, run
from PIL import Image

HERE = Path(__file__).parent
# Metres east and south of the north-west corner, and metres up.
PEAK, PEAK_M = (30 * 7.5, 24 * 7.5), 850
LAKE, LAKE_M = (90 * 7.5, 70 * 7.5), 150
LAYERS = "normal,splat,weight,types,slope,occlusion,water,relief,scatter,mesh"


@dataclass
class Tile:
    """One tile's files, and the values that the user is told to type for it."""

    folder: Path
    suffix: str

    def file(self, part: str) -> Path:
        (found,) = self.folder.glob(f"peak{part.replace('.', self.suffix + '.')}")
        return found

    def text(self, label: str) -> str:
        own = self.suffix.replace("_", " ", 1)
        return str(re.findall(rf"^ +{label}(?:{own})?: (.*)$", (self.folder / "peak_import.txt").read_text(), re.MULTILINE)[0])

    def typed(self, label: str) -> Values:
        return np.array([float(part.split()[-1]) for part in self.text(label).split(",")])


@dataclass
class Terrain:
    """What an engine makes of a tile: metres with the north row first, between two corners."""

    metres: Values
    north_west: Values
    south_east: Values


def picture(path: Path) -> Values:
    return np.array(Image.open(path), dtype=np.float64)


def exr(path: Path) -> Any:
    channels = OpenEXR.File(str(path), separate_channels=True).channels()
    expect(set(channels) == set("RGB"), f"{path.name} is RGB")
    return channels["R"].pixels


def square_raw(path: Path) -> Values:
    words = np.fromfile(path, "<u2").astype(np.float64)
    return words.reshape(round(len(words) ** 0.5), -1)


def spaced(metres: Values, corner: Values, spacing: Values) -> Terrain:
    return Terrain(metres, corner, corner + spacing * (np.array(metres.shape[::-1]) - 1))


def native(tile: Tile, part: str) -> Terrain:
    red, green, blue = picture(tile.file(f"{part}.png")).transpose(2, 0, 1)
    expect(tile.text("Metres") == "min + 256 R + G + B / 255", "the formula is that of rgb24")
    return spaced(tile.typed("min") + 256 * red + green + blue / 255, tile.typed("Position")[::2], tile.typed("Spacing"))


def by_manifest(tile: Tile, part: str) -> Terrain:
    """The heights beside a mesh, whose steps do not mention them."""
    path = tile.file(f"{part}.png")
    entry = ElementTree.parse(tile.folder / "peak_manifest.xml").findall(f"file[@name='{path.name}']")[0].attrib
    red, green, blue = picture(path).transpose(2, 0, 1)
    spacing = np.full(2, float(entry["metrespersample"]))
    corner = spacing * [int(entry.get("column", 0)), int(entry.get("row", 0))]
    return spaced(float(entry["min"]) + 256 * red + green + blue / 255, corner, spacing)


def unity_north(tile: Tile) -> float:
    first = Tile(tile.folder, tile.suffix and "_x0_y0")
    return float(first.typed("Position")[2] + first.typed("Terrain Size")[2])


def unity(tile: Tile, part: str) -> Terrain:
    words, size, (x, y, z) = square_raw(tile.file(f"{part}.raw")), tile.typed("Terrain Size"), tile.typed("Position")
    side, splat = len(words), picture(tile.file("_splat0.png")).shape
    expect(side == tile.typed("Resolution") and (side - 1).bit_count() == 1, f"Unity takes heights of {side}")
    expect(splat[0] == splat[1] == tile.typed("Control Texture Resolution") and splat[0].bit_count() == 1, f"and splat maps of {splat}")
    # The first row lies at the lowest z, which is south.
    corner = np.array([x, unity_north(tile) - z - size[2]])
    return Terrain((y + words / 65536 * size[1])[::-1], corner, corner + size[::2])


def unreal(tile: Tile, part: str) -> Terrain:
    words, scale, location = picture(tile.file(f"{part}.png")), tile.typed("Scale"), tile.typed("Location")
    quads = int(tile.text("Section Size").split("x")[0]) * int(tile.text("Sections Per Component")[0])
    expect((tile.typed("Number of Components") * quads + 1 == words.shape[::-1]).all(), f"Unreal's components fill {words.shape}")
    return spaced(((words - 32768) / 128 * scale[2] + location[2]) / 100, location[:2] / 100, scale[:2] / 100)


def godot(tile: Tile, part: str) -> Terrain:
    metres = exr(tile.file(f"{part}.exr")).astype(np.float64) * tile.typed("Import Scale") + tile.typed("Height Offset")
    expect(not (np.array(metres.shape) % tile.typed("Region Size")).any(), f"Terrain3D's regions fill {metres.shape}")
    # The Inspector rounds the spacing, and the importer finds each region in 32-bit floats.
    spacing, side = np.round(tile.typed("Vertex Spacing") / 0.05) * 0.05, np.float32(tile.typed("Region Size")[0])
    regions = np.arange(max(metres.shape) // side, dtype=np.float32)
    expect((np.floor(regions * side * np.float32(spacing[0]) / np.float32(spacing[0]) / side) == regions).all(), "no region is lost")
    return spaced(metres, tile.typed("Import Position"), spacing)


def hterrain(tile: Tile, part: str) -> Terrain:
    words, scale, position = square_raw(tile.file(f"{part}.raw")), tile.typed("Map Scale"), tile.typed("Position")
    low, high = tile.typed("Min Height")[0], tile.typed("Max Height")[0]
    expect(-2000 <= low < high <= 2000 and (len(words) - 1).bit_count() == 1, f"HTerrain takes {low} to {high} on {len(words)}")
    return spaced(position[1] + scale[1] * (low + words / 65535 * (high - low)), position[::2], scale[::2])


ENGINES: dict[str, Callable[[Tile, str], Terrain]] = {
    "native": native,
    "unity": unity,
    "unreal": unreal,
    "godot": godot,
    "hterrain": hterrain,
    "gltf": by_manifest,
    "print": by_manifest,
}


def expect_at(points: Values, place: tuple[float, float], what: str, within_m: float = 3) -> None:
    middle = points.mean(axis=0) if len(points) else np.full(2, np.inf)
    expect(np.abs(middle - place).max() < within_m, f"{what} is centred on {middle.round(1)}")


def material_at(tile: Tile, preset: str) -> int:
    """Which channel or texture the snow is."""
    steps = (tile.folder / "peak_import.txt").read_text()
    if preset == "godot":
        return int(re.findall(r"Texture (\d+): snow", steps)[0])
    if preset in ("native", "unity", "hterrain"):
        return "RGBA".index(re.findall(r"splat0\S* (.): snow", steps)[0])
    return int(ElementTree.parse(tile.folder / "peak_manifest.xml").findall("material[@name='snow']")[0].attrib["id"])


def check_pictures(preset: str, tiles: list[Tile]) -> None:
    terrains = [ENGINES[preset](tile, "_height") for tile in tiles]

    def where(test: Callable[[Tile, Terrain], Any]) -> Values:
        """Pictures lie on their terrain from corner to corner."""
        found = []
        for tile, terrain in zip(tiles, terrains, strict=True):
            mask = test(tile, terrain)
            shares = np.argwhere(mask)[:, ::-1] / (np.array(mask.shape[::-1]) - 1)
            found.append(terrain.north_west + shares * (terrain.south_east - terrain.north_west))
        return np.concatenate(found)

    if len(terrains) == 4:
        middles = [terrains[0].south_east, [terrains[1].north_west[0], terrains[1].south_east[1]], [terrains[2].south_east[0], terrains[2].north_west[1]], terrains[3].north_west]
        expect(np.ptp(np.array(middles), axis=0).max() < 0.001, "the four tiles meet in one point")
    top = max(terrain.metres.max() for terrain in terrains)
    expect(abs(top - PEAK_M) < 0.008 and abs(terrains[0].metres[0, -1] - LAKE_M) < 0.008, f"the peak is at {top:.3f} m")
    summit, snow = where(lambda _, terrain: terrain.metres > 500), material_at(tiles[0], preset)
    expect_at(summit, PEAK, "the peak")
    expect(np.abs(np.ptp(summit, axis=0) - 26.5 * 7.5).max() < 11, "and it is round, so nothing is stretched")
    expect_at(where(lambda tile, _: picture(tile.file("_texture.png"))[..., 0] > 128), PEAK, "its texture")
    expect_at(where(lambda tile, _: picture(tile.file("_splat0.png"))[..., snow] > 128), PEAK, "its splat channel")
    expect_at(where(lambda tile, _: picture(tile.file("_weight_snow.png")) > 128), PEAK, "its weight")
    expect_at(where(lambda tile, _: picture(tile.file("_types.png")) == 1), PEAK, "its id")
    expect_at(where(lambda tile, _: picture(tile.file("_slope.png")) > 200), PEAK, "its slope")
    expect_at(where(lambda tile, _: picture(tile.file("_occlusion.png")) < 150), PEAK, "the hollow around it", 8)
    expect_at(where(lambda tile, _: picture(tile.file("_relief.png"))[..., 0] > 200), PEAK, "its sunlit side", 40)
    expect_at(where(lambda tile, _: picture(tile.file("_water.png")) > 128), LAKE, "the lake's mask")
    expect_at(where(lambda _, terrain: terrain.metres < LAKE_M - 1), LAKE, "its bed")
    expect(all(abs(ENGINES[preset](tile, "_water_surface").metres.min() - LAKE_M) < 0.01 for tile in tiles), "its surface is level with the plain")
    expect(all((picture(tile.file("_splat0.png")).sum(axis=2) == 255).all() for tile in tiles), "the weights sum to 255")
    for channel, axis, sign in [(0, 0, 1), (1, 1, 1 if preset == "unreal" else -1)]:
        side = where(lambda tile, _, channel=channel: picture(tile.file("_normal.png"))[..., channel] > 245).mean(axis=0) - PEAK  # type: ignore[misc]
        expect(sign * side[axis] > 80 and abs(side[1 - axis]) < 4, f"normal channel {channel} is high at {side.round()} from the peak")
    if preset in ("godot", "hterrain"):
        tint, srgb = picture(tiles[0].folder / tiles[0].text("(?:Color File Name|Colormap)")), picture(tiles[0].file("_texture.png")) / 255
        linear = np.where(srgb < 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
        wanted, alpha = (srgb, 128) if preset == "godot" else (linear, 255)
        expect(np.abs(tint[..., :3] - 255 * wanted).max() < 0.51 and (tint[..., 3] == alpha).all(), "the colour map is as the plugin reads it")
    if preset == "godot":
        bits = exr(tiles[0].file("_control.exr")).view(np.uint32)
        base, overlay, blend = bits >> 27, bits >> 22 & 31, bits >> 14 & 255
        share = (base == snow) * (255 - blend) + (overlay == snow) * blend
        expect(np.abs(share - picture(tiles[0].file("_weight_snow.png"))).max() <= 1 and not (bits & 0x3FFF).any(), "the control map blends like the weights")


def check_meshes(preset: str, tiles: list[Tile]) -> None:
    def load(part: str) -> list[Any]:
        scenes = [trimesh.load_scene(tile.file(part), process=False) for tile in tiles]
        return [mesh for scene in scenes for mesh in scene.geometry.values() if len(mesh.vertices)]

    def on_map(points: Values) -> Values:
        return np.column_stack([points[:, 0], unity_north(tiles[0]) - points[:, 2]]) if preset == "unity" else points[:, ::2]

    lands = load(".glb")
    points = np.concatenate([land.vertices for land in lands])
    expect(abs(points[:, 1].max() - PEAK_M) < 0.1 and all(len(land.faces) <= 200_000 for land in lands), "the mesh has the peak")
    expect_at(points[points[:, 1] > 500][:, ::2], PEAK, "which", 8)
    reds = np.concatenate([land.visual.to_color().vertex_colors[:, 0] for land in lands])
    expect(np.abs(reds / 255 * 700 + 150 - points[:, 1])[points[:, 1] > 151].mean() < 30, "and its texture is white by height")
    expect(all(land.visual.uv.min() > 0 and land.visual.uv.max() < 1 for land in lands), "which reaches its edges")
    if len(lands) > 1:
        starts = np.cumsum([0, *(len(land.vertices) for land in lands)])
        joined = trimesh.Trimesh(points, np.concatenate([land.faces + start for land, start in zip(lands, starts, strict=False)]))
        expect(joined.euler_number == 1, "the tiles' meshes meet with no cracks")

    rows = [row for tile in tiles for row in csv.DictReader(tile.file("_scatter.csv").open())]
    flags = np.array([[float(row[axis]) for axis in "xyz"] for row in rows])
    expect_at(on_map(flags), PEAK, "the flags' crowd", 5)
    expect(np.abs(flags[:, 1] - PEAK_M).max() < 10, "and they stand on the summit")

    if preset == "gltf":
        corners = np.concatenate([land.triangles for land in lands])
        for flag in flags[::20]:
            shares = trimesh.triangles.points_to_barycentric(corners * [1, 0, 1], np.tile(flag * [1, 0, 1], (len(corners), 1)))
            under = shares.min(axis=1).argmax()
            expect(abs(shares[under] @ corners[under, :, 1] - flag[1]) < 0.002, "exactly on the mesh")

    if preset == "print":
        solid = load(".stl")[0]
        solid.merge_vertices()
        metres = solid.vertices / tiles[0].typed("Millimetres a metre") + [0, 0, tiles[0].typed("Metres at Z 0")[0]]
        high = metres[metres[:, 2] > 500]
        expect(solid.is_volume and np.allclose(solid.extents[:2], tiles[0].typed("Size")), "the print is closed, and of its size")
        expect(abs(high[:, 2].max() - PEAK_M) < 0.01 and abs(metres[solid.vertices[:, 2] > 0, 2].min() - LAKE_M) < 0.01, "with the peak, and the lake filled")
        expect_at(np.column_stack([high[:, 0], metres[:, 1].max() - high[:, 1]]), PEAK, "which", 8)
    elif preset != "native":
        waters = load("_water.obj" if preset == "unity" else "_water.glb")
        # Unity mirrors x as it imports.
        points = np.concatenate([water.vertices for water in waters]) * [-1 if preset == "unity" else 1, 1, 1]
        expect_at(np.array([on_map(points).min(axis=0), on_map(points).max(axis=0)]), LAKE, "the water's mesh", 8)
        expect(np.abs(points[:, 1] - LAKE_M).max() < 0.001 and all((water.face_normals[:, 1] > 0.99).all() for water in waters), "level, and facing up")
    if preset == "gltf":
        for path in tiles[0].folder.glob("*.glb"):
            expect_valid_gltf(path, path.name)


def check_in_godot(xml: Path, project: Path) -> None:
    """The real engine imports the meshes, and loads the pictures that Terrain3D would ask it for."""
    for preset in ("gltf", "godot"):
        run(LANDBRUSH, "build", xml, "--preset", preset, "--out", project / preset)
    (project / "godot/.gdignore").touch()
    for path in (project / "gltf").iterdir():
        if path.name not in ("peak.glb", "peak_water.glb"):
            path.unlink()
    (project / "project.godot").write_text("config_version=4\n")
    shutil.copy(HERE / "report.gd", project)
    engine = ["env", f"HOME={project}", "godot3-server", "--path", project]
    # The editor imports as it starts, but does not always quit when it is told to.
    with subprocess.Popen([*map(str, engine), "-e"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as editor:
        deadline = time.monotonic() + 300
        while len([path for path in project.glob(".import/*.glb-*.md5") if path.stat().st_size]) < 2 and time.monotonic() < deadline:
            time.sleep(0.2)
        editor.kill()
    seen = json.loads(re.findall(r"^REPORT (.*)$", run(*engine, "-s", "report.gd"), re.MULTILINE)[0])
    print(f"\n{seen}")
    spacing = Tile(project / "godot", "").typed("Vertex Spacing")
    for name, place, metres in [("land", PEAK, PEAK_M), ("water", LAKE, LAKE_M)]:
        expect_at(np.array([seen[name][::2]]), place, f"in Godot, the top of the {name}", 8)
        expect(abs(seen[name][1] - metres) < 0.01, f"at {seen[name][1]} m")
    expect_at(np.array([seen["exr"][::2]]) * spacing, PEAK, "the top of the EXR", 8)
    # Godot 3 keeps only half floats.
    expect(abs(seen["exr"][1] - PEAK_M) <= 0.5 and seen["textured"], "at its height, and the land has its texture")


def paint(folder: Path, width: int, height: int, ceiling: str) -> Path:
    rows, columns = np.indices((height, width)) * 7.5
    pixels = np.full((height, width, 3), [0, 128, 0], dtype=np.uint8)
    pixels[np.hypot(columns - PEAK[0], rows - PEAK[1]) < 14 * 7.5] = 255
    pixels[np.hypot(columns - LAKE[0], rows - LAKE[1]) < 9 * 7.5] = [0, 0, 255]
    folder.mkdir()
    Image.fromarray(pixels).save(folder / "peak_map.png")
    text = (HERE / "peak.xml").read_text()
    if ceiling == "high":
        text = text.replace('"950"', '"9950"').replace('"0.2"', '"0.02"').replace('"0.9"', '"0.09"').replace('"0.899"', '"0.0899"')
    (folder / "peak.xml").write_text(text)
    return folder / "peak.xml"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        wide, tall = paint(folder / "wide", 201, 101, "low"), paint(folder / "tall", 121, 241, "low")
        cases = [(xml, preset, "") for preset in ENGINES for xml in (wide, tall)]
        cases += [(wide, preset, "--tiles 2x2") for preset in ENGINES if preset != "godot"]
        cases += [(wide, "unreal", "--size 505 --texture-size 300"), (wide, "gltf", "--size 402 --texture-size 601 --tiles 2x2 --triangles 3000")]
        for number, (xml, preset, flags) in enumerate(cases):
            print(f"\n{preset} {xml.parent.name} {flags}")
            out = folder / str(number)
            run(LANDBRUSH, "build", xml, "--preset", preset, "--with", LAYERS, "--out", out, *flags.split())
            tiles = [Tile(out, suffix) for suffix in ([f"_x{x}_y{y}" for y in (0, 1) for x in (0, 1)] if "tiles" in flags else [""])]
            check_pictures(preset, tiles)
            check_meshes(preset, tiles)

        run(LANDBRUSH, "build", paint(folder / "high", 201, 101, "high"), "--preset", "hterrain")
        top = hterrain(Tile(folder / "high/peak_hterrain", ""), "_height").metres.max()
        expect(abs(top - PEAK_M) < 0.08, f"a range beyond HTerrain's fields gives a peak of {top:.2f} m")
        check_in_godot(wide, folder / "project")


if __name__ == "__main__":
    main()

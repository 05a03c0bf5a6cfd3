"""Has other programs read what Landbrush writes, and write what it reads.

check.py LANDBRUSH [HEIGHTMAP...]. It needs GDAL's and Assimp's programs, and Node.js with
gltf-validator on NODE_PATH. Each heightmap that is named is checked too.
"""

import gzip
import json
import re
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import OpenEXR  # type: ignore[import-not-found, import-untyped]
import trimesh
from common import LANDBRUSH, Values, expect, expect_valid_gltf, run


def bands(path: Path) -> Values:
    """A file's values as GDAL or OpenEXR reads them: by band, row and column."""
    if path.suffix == ".exr":
        channels = OpenEXR.File(str(path), separate_channels=True).channels()
        return np.array([channels["R" if "R" in channels else "Y"].pixels], dtype=np.float64)
    width, height = json.loads(run("gdalinfo", "-json", path))["size"]
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "plain.bin")
        run("gdal_translate", "-q", "-of", "ENVI", "-ot", "Float64", "-co", "INTERLEAVE=BSQ", path, plain)
        return np.fromfile(plain).reshape(-1, height, width)


def describe_raw(path: Path, shape: tuple[int, ...]) -> None:
    """GDAL reads samples with no header through an ENVI one beside them."""
    kind = 4 if path.suffix == ".r32" else 12
    text = f"ENVI\nsamples = {shape[1]}\nlines = {shape[0]}\nbands = 1\ndata type = {kind}\nbyte order = 0\n"
    path.with_suffix(".hdr").write_text(text)


def check_written(source: Path, metres: Values, folder: Path, reading: list[str]) -> None:
    low, high = float(np.floor(metres.min())), float(np.ceil(metres.max()))
    span = high - low
    # Each encoding's files, its step, and its formula.
    encodings: dict[str, tuple[list[str], float, Callable[[Values], Values]]] = {
        "rgb24": (["png"], 1 / 255, lambda v: low + 256 * v[0] + v[1] + v[2] / 255),
        "terrarium": (["png"], 1 / 256, lambda v: 256 * v[0] + v[1] + v[2] / 256 - 32768),
        "mapbox": (["png"], 0.1, lambda v: (65536 * v[0] + 256 * v[1] + v[2]) / 10 - 10000),
        "rgbsum": (["png"], span / 765, lambda v: low + v.sum(axis=0) / 765 * span),
        "gray8": (["png", "pgm", "tif"], span / 255, lambda v: low + v[0] / 255 * span),
        "gray16": (["png", "pgm", "tif"], span / 65535, lambda v: low + v[0] / 65535 * span),
        "raw16": (["r16"], span / 65535, lambda v: low + v[0] / 65535 * span),
        "float": (["tif", "exr", "r32"], 0, lambda v: v[0]),
    }
    floats = folder / "metres.tif"
    run(LANDBRUSH, "convert", source, floats, *reading)
    for encoding, (extensions, step, decode) in encodings.items():
        for extension in extensions:
            out = folder / f"{encoding}_{extension}.{extension}"
            run(LANDBRUSH, "convert", floats, out, "--from", "float", "--to", encoding, "--range", f"{low}:{high}")
            if extension in ("r16", "r32"):
                describe_raw(out, metres.shape)
            worst = np.abs(decode(bands(out)) - metres).max()
            expect(worst <= step / 2 + 1e-7 * max(abs(low), abs(high)), f"{source.name} as {out.name}, within {worst:.5f} m")


def check_read(source: Path, folder: Path) -> None:
    """GeoTIFFs of each kind that GDAL writes, and an SRTM tile."""
    place = ["-a_srs", "EPSG:4326", "-a_ullr", "5.99958333333", "46.00041666667", "7.00041666667", "44.99958333333"]
    for name, options in {
        "i16.tif": "-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2",
        "u16.tif": "-ot UInt16 -co ENDIANNESS=BIG",
        "i32.tif": "-ot Int32 -co BIGTIFF=YES -co COMPRESS=PACKBITS",
        "f32.tif": "-ot Float32 -co TILED=YES -co COMPRESS=DEFLATE -co PREDICTOR=3",
        "f64.tif": "-ot Float64 -co COMPRESS=DEFLATE",
        "cog.tif": "-of COG -outsize 700 600",
        "zstd.tif": "-ot Float32 -co COMPRESS=ZSTD -co PREDICTOR=3 -co TILED=YES -co BLOCKXSIZE=48 -co BLOCKYSIZE=32",
        "zstd_cog.tif": "-of COG -outsize 700 600 -ot Int16 -co COMPRESS=ZSTD -co PREDICTOR=YES",
        "zstd_planes.tif": "-ot Float64 -b 1 -b 1 -co INTERLEAVE=BAND -co COMPRESS=ZSTD",
        "lzma.tif": "-ot Int16 -b 1 -b 1 -co COMPRESS=LZMA -co ENDIANNESS=BIG",
        "bands.tif": "-ot Int16 -b 1 -b 1",
        "planes.tif": "-ot Float32 -b 1 -b 1 -b 1 -co INTERLEAVE=BAND",
        "N45E006.hgt": "-ot Int16 -outsize 1201 1201",
    }.items():
        theirs, ours = folder / name, folder / "back.tif"
        run("gdal_translate", "-q", *place, *options.split(), source, theirs)
        run(LANDBRUSH, "convert", theirs, ours)
        expect(np.array_equal(bands(ours)[0], bands(theirs)[0]), f"{name} from GDAL is read exactly")
        if theirs.suffix == ".tif":
            corners = [json.loads(run("gdalinfo", "-json", path))["wgs84Extent"] for path in (theirs, ours)]
            expect(corners[0] == corners[1], f"{name} keeps its place")


def check_gis(source: Path, folder: Path) -> None:
    """The other formats that GDAL writes: we must find the heights and the spacing that it finds."""

    def compare(theirs: Path, *arguments: object, place: slice = slice(None)) -> None:
        ours = folder / "gis_back.tif"
        ours.unlink(missing_ok=True)
        said = run(LANDBRUSH, "convert", *arguments, ours)
        steps = [json.loads(run("gdalinfo", "-json", path))["geoTransform"] for path in (theirs, ours)]
        what = " ".join(Path(str(each)).name for each in arguments)
        expect(np.allclose(bands(ours), bands(theirs), rtol=0, atol=1e-3), f"{what} has GDAL's heights")
        expect(np.allclose(steps[0][place], steps[1][place], rtol=0, atol=1e-6), f"{what} has GDAL's place")
        expect(f"spacing {steps[0][1]:g} m" in said, f"{what} has GDAL's spacing")

    placed = folder / "placed.tif"
    run("gdal_translate", "-q", "-a_srs", "EPSG:32632", "-a_ullr", 500000, 5000970, 501310, 5000000, source, placed)
    for name, options in {
        "text.asc": "-of AAIGrid",
        "points.xyz": "-of XYZ",
        "named.csv": "-of XYZ -co ADD_HEADER_LINE=YES -co COLUMN_SEPARATOR=,",
        "words.bil": "-of EHdr -ot Int16",
        "floats.flt": "-of EHdr -ot Float32",
        "words.bt": "-of BT -ot Int16",
        "floats.bt": "-of BT -ot Float32",
        "world.tif": "-co PROFILE=BASELINE -co TFW=YES",
    }.items():
        run("gdal_translate", "-q", "--config", "GDAL_PAM_ENABLED", "NO", *options.split(), placed, folder / name)
        compare(folder / name, folder / name)
    with zipfile.ZipFile(folder / "words.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for extension in ("bil", "hdr", "prj"):
            archive.write(folder / f"words.{extension}", f"dem/words.{extension}")
    compare(folder / "words.bil", folder / "words.zip")
    (folder / "text.asc.gz").write_bytes(gzip.compress((folder / "text.asc").read_bytes()))
    compare(folder / "text.asc", folder / "text.asc.gz")

    # GDAL gives a Terragen file a scale and an offset, and no place.
    terragen, unscaled = folder / "land.ter", folder / "unscaled.tif"
    extremes = ["-co", "MINUSERPIXELVALUE=-500", "-co", "MAXUSERPIXELVALUE=1500"]
    run("gdal_translate", "-q", "-of", "Terragen", "-ot", "Float32", *extremes, placed, terragen)
    run("gdal_translate", "-q", "-unscale", "-ot", "Float64", terragen, unscaled)
    compare(unscaled, terragen, place=slice(1, 2))

    windows = {"west.tif": "0 0 70 97", "north.tif": "69 0 62 40", "south.tif": "70 40 61 57"}
    for name, window in {**windows, "part.tif": "30 20 90 60"}.items():
        run("gdal_translate", "-q", "-srcwin", *window.split(), placed, folder / name)
    tiles = [folder / name for name in reversed(windows)]
    compare(placed, *tiles)
    compare(folder / "part.tif", "--crop", "30,20,90x60", *tiles)


def check_scales(source: Path, folder: Path) -> None:
    """Files that are easily misread: the width and the heights that their meshes must have."""
    low, high = np.round(bands(source).min()), np.round(bands(source).max())
    foot = 1200 / 3937
    # Ours name their units, which would overrule what is assigned below.
    unitless = folder / "unitless.tif"
    run("gdal_translate", "-q", "--config", "GDAL_PAM_ENABLED", "NO", "-co", "PROFILE=BASELINE", source, unitless)
    for options, width, unit in [
        ("-ot Int16 -a_ullr 0 970 1310 0 -a_srs EPSG:2229+6360", 1300 * foot, foot),
        ("-ot Int16 -a_ullr 1310 0 0 970 -a_srs EPSG:32632", 1300, 1),
        ("-ot Int16 -a_ullr 10 0.0485 10.131 -0.0485", 14471.5, 1),
        ("-ot Int16 -a_scale 0.1", 130, 0.1),
        ("-ot Int16 -a_ullr 2300000 10000970 2301310 10000000 -a_srs EPSG:2277+5703 -a_scale 0.1", 1300 * foot, 0.1),
        ("-ot Int16 -a_ullr 0 8363183 1310 8362213 -a_srs EPSG:3395", 651.6, 1),
        ("-ot Int16 -a_ullr 0 485 1310 -485 -a_srs EPSG:3031", 1300 / 0.97277, 1),
        ("-ot Int16 -a_ullr 0 8363183 1310 8362213 -a_srs ESRI:54004", 651.6, 1),
        ("-ot Int16 -co SPARSE_OK=TRUE -co TILED=YES -a_nodata -9999 -srcwin 0 0 700 600", 699, 1),
        ("-ot Int16 -of COG -co SPARSE_OK=TRUE -a_nodata -9999 -srcwin 0 0 700 600", 699, 1),
    ]:
        theirs, mesh = folder / "odd.tif", folder / "odd.stl"
        run("gdal_translate", "-q", *options.split(), unitless, theirs)
        said = run(LANDBRUSH, "mesh", theirs, mesh, "--triangles", "100")
        found = re.findall(r"in (\S+) x .* from (\S+) to (\S+) m", said)[0]
        expect(np.allclose(np.array(found, dtype=float), [width, low * unit, high * unit], rtol=1e-3), f"{options}: {found}")


def check_meshes(source: Path, folder: Path, reading: list[str]) -> None:
    for shape in ["", "--error 2", "--triangles 3000", "--blocks", "--blocks --block-size 5"]:
        for extension in ["glb", "obj", "stl"]:
            out, what = folder / f"mesh.{extension}", f"{source.name} {shape} as {extension}"
            count = re.findall(r"(\d+) triangles", run(LANDBRUSH, "mesh", source, out, *shape.split(), *reading))
            report = run("assimp", "info", out, "--raw")
            expect(re.findall(r"Faces: +(\d+)", report) == count, f"Assimp loads {what}")
            if extension == "glb":
                expect_valid_gltf(out, what)
            elif extension == "stl":
                expect(trimesh.load_mesh(out).is_volume, f"{what} is watertight, and faces outwards")


def check_art(isle: Path, folder: Path) -> None:
    """Every built-in model, at its real size, and the materials' pictures."""
    names = ["broadleaf", "conifer", "bush", "reed", "rock", "house", "lighthouse", "spawn"]
    scatters = "".join(f'<scatter name="{name}" density="0"/>' for name in names[:-2])
    placed = "".join(f'<object name="{name}" x="60" y="40"/>' for name in names[-2:])
    source = folder / "art.xml"
    source.write_text(isle.read_text().replace("</terrain>", scatters + "</terrain>", 1).replace("</equislandscape>", placed + "</equislandscape>"))
    run(LANDBRUSH, "build", source, "--with", "materials,models", "--out", folder / "art")
    models = sorted((folder / "art").glob("art_model*.glb"))
    expect(len(models) >= 17, f"{len(models)} models are written")
    for model in models:
        expect_valid_gltf(model, model.name)
        low, high = trimesh.load_scene(model).bounds
        is_over_origin = low[0] < 0 < high[0] and low[2] < 0 < high[2]
        expect(is_over_origin and -3.3 < low[1] <= 0 and 0.4 < high[1] < 35, f"{model.name} stands on its origin, {high[1]:.1f} m high")
    pictures = sorted((folder / "art").glob("art_material_*.png"))
    expect(len(pictures) == 24, "eight materials have three pictures each")
    for picture in pictures:
        values = bands(picture)
        for axis in [1, 2]:
            steps = np.abs(values - np.roll(values, 1, axis)).mean(axis=(0, 3 - axis))
            expect(steps[0] <= steps[1:].max(), f"{picture.name} has no seam along axis {axis}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        isle, heights = folder / "isle.xml", folder / "isle_height.exr"
        run(LANDBRUSH, "new", isle, "--size", "131x97")
        run(LANDBRUSH, "build", isle, "--height", "float", "--out", folder)
        check_written(heights, bands(heights)[0], folder, [])
        check_read(folder / "metres.tif", folder)
        check_gis(folder / "metres.tif", folder)
        check_scales(folder / "metres.tif", folder)
        check_meshes(isle, folder, [])
        check_art(isle, folder)
        check_meshes(folder / "gray8_png.png", folder, ["--max", "30"])
        for given in map(Path, sys.argv[2:]):
            check_written(given, bands(given)[0], folder, ["--from", "float"])


if __name__ == "__main__":
    main()

"""Runs the Windows command line under Wine, and compares its files with those made on Linux.

windows.py LANDBRUSH LANDBRUSH.exe. It needs Wine and MinGW.
"""

import os
import sys
import tempfile
from pathlib import Path

from common import LANDBRUSH, expect, run

PRESETS = ["native", "unity", "unreal", "godot", "hterrain", "gltf", "print"]
LAYERS = "normal,splat,weight,types,slope,occlusion,water,relief,scatter,mesh,flow,sediment,wetness"
COMMANDS = [
    "new isle.xml --size 257x193 --seed 3",
    "check isle.xml",
    "build isle.xml",
    *(f"build isle.xml --preset {preset} --with {LAYERS}" for preset in PRESETS),
    # These replace files, and remove others.
    "build isle.xml --preset unity --out again",
    "build isle.xml --preset gltf --tiles 2x2 --out again",
    "build isle.xml --preset gltf --tiles 2x2 --tile 1,0 --out again",
    "new isle.xml --size 257x193 --seed 4 --force",
    "convert isle_height.png höhe.tif",
    "mesh höhe.tif isle.obj --triangles 5000",
    "render isle.xml lit.png",
    "import isle_map.png drawn.xml",
]
# Rust asks for random numbers through a library that Wine 8 lacks.
RANDOM_NUMBERS = """
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
"""


def prepare_wine(prefix: Path) -> None:
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=", LC_ALL="C.UTF-8")
    run("wineboot", "--init")
    source, library = prefix / "random.c", prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        source.write_text(RANDOM_NUMBERS)
        run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, source, "-ladvapi32")


def work_in(folder: Path, *program: object) -> tuple[str, dict[Path, bytes]]:
    """What the commands print, and the files that they leave."""
    folder.mkdir()
    said = "".join(run("env", "-C", folder, *program, *command.split()) for command in COMMANDS)
    files = {path.relative_to(folder): path.read_bytes() if path.is_file() else b"" for path in folder.rglob("*")}
    return said.replace("\\", "/"), files


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        prepare_wine(folder / "wine")
        said, files = work_in(folder / "linux", LANDBRUSH)
        said_there, files_there = work_in(folder / "windows", "wine", Path(sys.argv[2]).resolve())
        run("wineserver", "--wait")
        expect(files.keys() == files_there.keys(), f"both leave the same {len(files)} files {files.keys() ^ files_there.keys() or ''}")
        differing = [str(path) for path in files if files[path] != files_there[path]]
        expect(not differing, f"with the same bytes {differing or ''}")
        expect(said == said_there, "and both print the same")


if __name__ == "__main__":
    main()

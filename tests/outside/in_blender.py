"""Imports an export into Blender, reports on the scene and renders it, and then imports a later export over a user's changes."""

import json
import runpy
import shutil
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

FOLDER, LATER, STEM = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
KINDS = ["objects", "meshes", "curves", "materials", "images", "collections", "node_groups"]


def on_map(point: Any) -> list[float]:
    return [point[0], point[2], -point[1]]


def points_of(prefix: str) -> Any:
    return np.array([own.matrix_world @ vertex.co for own in bpy.data.objects if own.name.startswith(prefix) for vertex in own.data.vertices])


def render(name: str, eye: Any, target: Any) -> None:
    scene = bpy.context.scene
    scene.camera.location, scene.camera.rotation_euler = eye, (target - eye).to_track_quat("-Z", "Y").to_euler()
    scene.render.filepath = str(FOLDER / f"seen_blender_{name}.png")
    bpy.ops.render.render(write_still=True)


def measure() -> dict[str, Any]:
    for own in bpy.data.objects:
        for modifier in own.modifiers:
            if modifier.type == "NODES":
                modifier[modifier.node_group.interface.items_tree["Share in the viewport"].identifier] = 1.0
                own.update_tag()
    graph = bpy.context.evaluated_depsgraph_get()
    feet = [own.matrix_world.translation.copy() for own in graph.object_instances if own.is_instance]
    lands = [BVHTree.FromObject(own, graph) for own in bpy.data.objects if own.name.startswith("Land")]
    near = [any(land.ray_cast(foot + Vector((0, 0, 0.1)), (0, 0, -1), 0.2)[0] for land in lands) for foot in feet]
    points, marker = points_of("Land"), bpy.data.objects["spawn"].matrix_world
    north_west = points[(points[:, 0] < 5000) & (points[:, 1] > -5000)]
    return {
        "objects": len(feet),
        "nodes": len(bpy.data.objects),
        "on_ground": float(np.mean(near)),
        "peak": on_map(north_west[north_west[:, 2].argmax()].tolist()),
        "marker": on_map(marker.translation),
        "marker_front": on_map(marker.to_3x3() @ Vector((0, -1, 0))),
        "bridge": on_map(points_of("Bridges").mean(axis=0).tolist()),
        "names": [own.name for own in bpy.data.objects if not own.name.startswith("stream")],
    }


def import_again() -> dict[str, Any]:
    """From a text, as the Scripting workspace runs it."""
    cube, copy = bpy.data.objects["Cube"], bpy.data.objects["gone"].copy()
    copy.name = "Copy"
    bpy.data.collections[STEM].objects.link(copy)
    trees, land = bpy.data.collections["conifer"], next(own for own in bpy.data.objects if own.name.startswith("Water"))
    bpy.data.batch_remove(list(trees.objects))
    trees.objects.link(bpy.data.objects.new("Own tree", cube.data))
    paint = land.data.materials[0] = land.data.materials[0].copy()
    before = {kind: len(getattr(bpy.data, kind)) for kind in KINDS}
    names = {own.name for own in bpy.data.objects}
    shutil.copytree(LATER, FOLDER / "again", dirs_exist_ok=True)
    with bpy.context.temp_override(edit_text=bpy.data.texts.load(str(FOLDER / "again" / f"{STEM}_blender.py"))):
        bpy.ops.text.run_script()
    return {
        "added": [kind for kind in KINDS if len(getattr(bpy.data, kind)) > before[kind]],
        "removed": sorted(name for name in names if name not in bpy.data.objects and name != "gone model"),
        "kept": {"object": "Copy" in bpy.data.collections[STEM].objects, "tree": trees.objects.keys() == ["Own tree"], "material": land.data.materials[0] == paint},
    }


def main() -> None:
    runpy.run_path(str(FOLDER / f"{STEM}_blender.py"), run_name="__main__")
    seen, scene = measure(), bpy.context.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 6, False
    scene.render.resolution_x, scene.render.resolution_y, scene.camera.data.lens = 720, 450, 30
    scene.view_settings.view_transform = "Standard"
    marker = bpy.data.objects["spawn"].location
    render("above", Vector((5000, -13_000, 6000)), Vector((5000, -5600, 0)))
    render("near", marker + Vector((26, -22, 5)), marker + Vector((-20, 30, 2)))
    print("\nREPORT", json.dumps(seen | import_again()))


main()

"""Builds this folder's Landbrush export as a Blender scene. Run it again after each export.

It replaces what it made before, which it knows by a custom property, and keeps what you added or swapped.
"""

import math
import xml.etree.ElementTree as ET
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from manifest import Manifest, Standing

MARK = "landbrush"
# More objects than this make the viewport slow, so it shows a share of them. A render has them all.
MOST_IN_VIEWPORT = 4000
# EEVEE has room for about twenty pictures in one material.
MOST_MATERIALS = 8
# The colour of a world that the user has not changed.
DEFAULT_GREY = 0.050876


class Graph:
    """Adds nodes to a tree, in columns."""

    def __init__(self, tree: Any) -> None:
        self.tree = tree

    def add(self, kind: str, inputs: dict[int | str, Any] | None = None, **settings: Any) -> Any:
        count, node = len(self.tree.nodes), self.tree.nodes.new(kind)
        node.location = (300 * (count // 5), -300 * (count % 5))
        for name, value in settings.items():
            setattr(node, name, value)
        for key, value in (inputs or {}).items():
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[key])
            else:
                node.inputs[key].default_value = value
        return node

    def vector(self, operation: str, *inputs: Any) -> Any:
        return self.add("ShaderNodeVectorMath", dict(enumerate(inputs)), operation=operation).outputs[0]

    def attribute(self, name: str) -> Any:
        return self.add("GeometryNodeInputNamedAttribute", {"Name": name}, data_type="FLOAT_VECTOR").outputs[0]


class Importer:
    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.prefix = f"{manifest.stem}/"
        self.old = {}
        for kind in ["objects", "collections", "materials", "node_groups", "meshes", "curves", "images"]:
            for block in filter(self.is_ours, getattr(bpy.data, kind)):
                # A copy that the user has made is the user's, although it has the mark too.
                original = getattr(bpy.data, kind).get(block[f"{MARK}_name"], block)
                if original != block and original.get(MARK) == block[MARK]:
                    del block[MARK]
                else:
                    self.old[kind, block[MARK]], block[f"{MARK}_name"] = block, block.name
        self.wanted: set[str] = set()
        self.scene: Any = bpy.context.scene

    def is_ours(self, block: Any) -> bool:
        return block is not None and str(block.get(MARK, "")).startswith(self.prefix)

    def marked(self, block: Any, key: str = "") -> Any:
        block[MARK], block[f"{MARK}_name"] = self.prefix + key, block.name
        return block

    def find(self, kind: str, key: str) -> Any:
        self.wanted.add(self.prefix + key)
        return self.old.get((kind, self.prefix + key))

    def collection(self, key: str, name: str, parent: Any) -> Any:
        collection = self.find("collections", key) or self.marked(bpy.data.collections.new(name), key)
        if collection not in self.scene.collection.children_recursive:
            parent.children.link(collection)
        return collection

    def object(self, key: str, name: str, data: Any, collection: Any) -> Any:
        """Makes the object, or gives it the new data unless it has the user's own."""
        own = self.find("objects", key)
        if own is None:
            own = self.marked(bpy.data.objects.new(name, data), key)
            collection.objects.link(own)
        elif self.is_ours(own.data):
            for index, material in enumerate(own.data.materials[: len(data.materials)]):
                if material and not self.is_ours(material) and own.data != data:
                    data.materials[index] = material
            own.data = data
        return own

    def mesh(self, entry: ET.Element) -> Any:
        """Reads a GLB as one mesh, or as None if it is empty."""
        kinds: list[Any] = [bpy.data.objects, bpy.data.meshes, bpy.data.materials, bpy.data.images]
        before = {block for kind in kinds for block in kind}
        bpy.ops.import_scene.gltf(filepath=str(self.manifest.path(entry)), loglevel=40)
        added = [self.marked(block) for kind in kinds for block in kind if block not in before]
        objects = [block for block in added if isinstance(block, bpy.types.Object)]
        parts: list[Any] = [own for own in objects if own.type == "MESH" and own.visible_get()]
        others = [own for own in objects if own not in parts]
        if len(parts) > 1:
            parts[0].data = self.marked(parts[0].data.copy())
            with bpy.context.temp_override(active_object=parts[0], selected_editable_objects=parts):
                bpy.ops.object.join()
        mesh = parts[0].data if parts else None
        if mesh:
            mesh.transform(parts[0].matrix_world)
            for material in mesh.materials:
                if material and material.name.split(".")[0] == "foliage":
                    let_light_through(material)
        bpy.data.batch_remove(others + parts[:1])
        return mesh

    def image(self, entry: ET.Element, is_colour: bool) -> Any:
        image: Any = bpy.data.images.load(str(self.manifest.path(entry)), check_existing=True)
        image.reload()
        image.alpha_mode = "CHANNEL_PACKED"
        image.colorspace_settings.name = "sRGB" if is_colour else "Non-Color"
        return self.marked(image)

    def ground(self, tile: ET.Element) -> Any:
        """The world texture, with each material's pictures as its detail."""
        manifest, label = self.manifest, self.manifest.label(tile)
        material = self.find("materials", label) or self.marked(bpy.data.materials.new(f"{manifest.stem} {label}"), label)
        if bpy.app.version < (5, 0, 0):
            material.use_nodes = True
        material.node_tree.nodes.clear()
        graph = Graph(material.node_tree)
        place = graph.add("ShaderNodeTexCoord").outputs["Object"]

        def on_land(entry: ET.Element, is_colour: bool) -> Any:
            (east, left), (south, top) = manifest.texels(entry)
            uv = graph.vector("MULTIPLY_ADD", place, (east, south, 0), (left, 1 - top, 0))
            return graph.add("ShaderNodeTexImage", {0: uv}, image=self.image(entry, is_colour), extension="EXTEND")

        world = on_land(manifest.files("texture", tile)[0], True).outputs[0]
        weights: list[tuple[float, Any]] = []
        for entry in manifest.files("splat", tile):
            splat = on_land(entry, False)
            channels = graph.add("ShaderNodeSeparateXYZ", {0: splat.outputs[0]}).outputs
            weights += zip(pixels(splat.image).mean(axis=0), [*channels, splat.outputs[1]], strict=True)
        layers = zip(weights, manifest.files("material_albedo"), manifest.files("material_normal"), strict=False)
        colour, normal = world, graph.add("ShaderNodeNewGeometry").outputs["Normal"]
        # Bending the pictures hides their repeats.
        bent = graph.vector("MULTIPLY_ADD", graph.add("ShaderNodeTexNoise", {0: place, "Scale": 0.12, "Detail": 0}).outputs["Color"], (5, 5, 0), place)
        for (share, weight), albedo, bumps in sorted(layers, key=lambda layer: -layer[0][0])[:MOST_MATERIALS]:
            if share == 0:
                break
            uv = graph.vector("MULTIPLY", bent if albedo.get("tinted") == "true" else place, [1 / float(albedo.attrib["size"])] * 3)
            picture = graph.add("ShaderNodeTexImage", {0: uv}, image=self.image(albedo, True), projection="BOX", projection_blend=0.2)
            own = picture.outputs[0]
            if albedo.get("tinted") == "true":
                mean = np.maximum((pixels(picture.image)[:, :3] ** 2.2).mean(axis=0), 0.002)
                own = graph.vector("MULTIPLY", graph.vector("DIVIDE", own, mean), world)
            colour = graph.vector("MULTIPLY_ADD", graph.vector("SUBTRACT", own, world), weight, colour)
            tilt = graph.add("ShaderNodeTexImage", {0: uv}, image=self.image(bumps, False)).outputs[0]
            normal = graph.vector("MULTIPLY_ADD", graph.vector("MULTIPLY_ADD", tilt, (2, 2, 0), (-1, -1, 0)), weight, normal)
        inputs: dict[int | str, Any] = {"Base Color": colour, "Normal": graph.vector("NORMALIZE", normal)}
        surface = graph.add("ShaderNodeBsdfPrincipled", inputs | {"Roughness": 0.9, "Specular IOR Level": 0.15})
        graph.add("ShaderNodeOutputMaterial", {0: surface.outputs[0]})
        return material

    def instancer(self) -> Any:
        """Geometry nodes that stand one of a collection's objects on each point."""
        tree = self.find("node_groups", "instancer")
        if tree:
            return tree
        tree = self.marked(bpy.data.node_groups.new("Landbrush objects", "GeometryNodeTree"), "instancer")
        for name, kind in [("Points", "Geometry"), ("Models", "Collection"), ("Share in the viewport", "Float")]:
            tree.interface.new_socket(name, in_out="INPUT", socket_type=f"NodeSocket{kind}")
        tree.interface.new_socket("Objects", in_out="OUTPUT", socket_type="NodeSocketGeometry")
        graph = Graph(tree)
        points, models, share, *_ = graph.add("NodeGroupInput").outputs
        is_viewport = graph.add("GeometryNodeIsViewport").outputs[0]
        chance = graph.add("GeometryNodeSwitch", {"Switch": is_viewport, "False": 1.0, "True": share}, input_type="FLOAT").outputs[0]
        inputs: dict[int | str, Any] = {
            "Points": points,
            "Selection": graph.add("FunctionNodeRandomValue", {"Probability": chance}, data_type="BOOLEAN").outputs["Value"],
            "Instance": graph.add("GeometryNodeCollectionInfo", {0: models, "Separate Children": True, "Reset Children": True}).outputs[0],
            "Pick Instance": True,
            "Rotation": graph.attribute("rotation"),
            "Scale": graph.attribute("scale"),
        }
        graph.add("NodeGroupOutput", {0: graph.add("GeometryNodeInstanceOnPoints", inputs).outputs[0]})
        return tree

    def models(self, parent: Any) -> dict[str, Any]:
        """A collection for each name. One that holds an object of the user's is left alone."""
        shelf = self.collection("models", "Models", parent)
        shelf.hide_render = True
        collections = {}
        for name, forms in self.manifest.models().items():
            collection = collections[name] = self.collection(f"models/{name}", name, shelf)
            keys = [f"model/{name}/{index}" for index in range(len(forms))]
            self.wanted.update(self.prefix + key for key in keys)
            if all(self.is_ours(own) for own in collection.objects):
                for key, form in zip(keys, forms, strict=True):
                    self.object(key, f"{name} model", self.mesh(form), collection)
        return collections

    def scatter(self, name: str, objects: list[Standing], models: Any, collection: Any, share: float) -> None:
        x, y, z, degrees, scale = np.array([own[1:] for own in objects], dtype=np.float32).T
        points = self.marked(bpy.data.meshes.new(name))
        points.vertices.add(len(objects))
        points.vertices.foreach_set("co", np.column_stack([x, -z, y]).ravel())
        for attribute, columns in [("rotation", [0 * x, 0 * x, np.radians(degrees)]), ("scale", [scale] * 3)]:
            points.attributes.new(attribute, "FLOAT_VECTOR", "POINT").data.foreach_set("vector", np.column_stack(columns).ravel())
        own, tree = self.object(f"scatter/{name}", name, points, collection), self.instancer()
        if not own.modifiers:
            modifier = own.modifiers.new("Objects", "NODES")
            modifier.node_group = tree
            for socket, value in [("Models", models), ("Share in the viewport", share)]:
                modifier[tree.interface.items_tree[socket].identifier] = value

    def path(self, label: str, path: dict[str, Any], collection: Any) -> None:
        """Each point's radius is half the path's width."""
        x, y, z, width = np.array(path["points"], dtype=np.float32).T
        curve = self.marked(bpy.data.curves.new(label, "CURVE"))
        curve.dimensions = "3D"
        spline = curve.splines.new("POLY")
        spline.use_cyclic_u = path["closed"]
        spline.points.add(len(x) - 1)
        spline.points.foreach_set("co", np.column_stack([x, -z, y, np.ones_like(x)]).ravel())
        spline.points.foreach_set("radius", width / 2)
        spline.points.foreach_set("tilt", np.radians(np.array(path["banks"], dtype=np.float32)))
        self.object(f"path/{label}", label, curve, collection)

    def run(self) -> None:
        manifest = self.manifest
        placed, scattered = manifest.objects()
        paths = manifest.paths()
        # Files are read into the active collection, which must not be a hidden one.
        view_layer: Any = bpy.context.view_layer
        view_layer.active_layer_collection = view_layer.layer_collection
        root = self.collection("root", manifest.stem, self.scene.collection)
        for entry in manifest.files("mesh") + manifest.files("water_mesh") + manifest.files("bridges"):
            label, layer, mesh = manifest.label(entry), entry.get("layer"), self.mesh(entry)
            if mesh:
                if layer == "mesh":
                    mesh.materials[0] = self.ground(entry)
                own = self.object(label, label, mesh, root)
                if layer != "water_mesh" and not own.modifiers:
                    own.modifiers.new("Collision", "COLLISION")
        models = self.models(root)
        share = min(1.0, MOST_IN_VIEWPORT / max(sum(map(len, scattered.values())), 1))
        for name, objects in scattered.items():
            self.scatter(name, objects, models[name], root, share)
        for label, standing in placed.items():
            meshes = (own.data for own in models[standing.name].all_objects if own.type == "MESH")
            own = self.object(f"placed/{label}", label, next(meshes, None) or self.marked(bpy.data.meshes.new(label)), root)
            own.location, own.scale = (standing.x, -standing.z, standing.y), [standing.scale] * 3
            own.rotation_euler = (0, 0, math.radians(standing.degrees))
        curves = self.collection("paths", "Paths", root)
        for label, path in paths.items():
            self.path(label, path, curves)
        if not self.old:
            self.show()
        self.tidy()

    def tidy(self) -> None:
        """Removes what the landscape no longer has, and hides the models."""
        objects = [own for own in bpy.data.objects if self.is_ours(own) and own[MARK] not in self.wanted]
        for child in (child for own in objects for child in own.children):
            child.matrix_basis, child.parent = child.matrix_world.copy(), None
        bpy.data.batch_remove(objects)
        kinds: list[Any] = [bpy.data.meshes, bpy.data.curves, bpy.data.materials, bpy.data.images]
        for kind in kinds:
            bpy.data.batch_remove([block for block in kind if self.is_ours(block) and block.users == 0])
        emptied = [own for own in bpy.data.collections if self.is_ours(own) and not own.all_objects]
        bpy.data.batch_remove([own for own in emptied if own[MARK] not in self.wanted])
        layers: list[Any] = [layer.layer_collection for layer in self.scene.view_layers]
        while layers:
            layer = layers.pop()
            layers += layer.children
            if layer.collection.get(MARK) == f"{self.prefix}models":
                layer.exclude = True

    def show(self) -> None:
        """Lights the land, and turns each 3D view to it."""
        width = max(self.manifest.width, self.manifest.depth)
        # A ray passes many leaves, and turns black if it runs out.
        self.scene.cycles.transparent_max_bounces = max(self.scene.cycles.transparent_max_bounces, 64)
        if not any(light.type == "SUN" for light in bpy.data.lights):
            light: Any = bpy.data.lights.new("Sun", "SUN")
            sun = bpy.data.objects.new("Sun", light)
            light.energy, sun.rotation_euler = 4, (0.9, 0, -0.9)
            self.scene.collection.objects.link(sun)
        sky = self.scene.world and self.scene.world.node_tree and self.scene.world.node_tree.nodes.get("Background")
        if sky and np.allclose(sky.inputs[0].default_value[:3], DEFAULT_GREY, atol=1e-4):
            sky.inputs[0].default_value = (0.3, 0.45, 0.8, 1)
        spaces: list[Any] = [area.spaces[0] for screen in bpy.data.screens for area in screen.areas if area.type == "VIEW_3D"]
        for view in [*spaces, *bpy.data.cameras]:
            view.clip_start, view.clip_end = max(view.clip_start, min(width / 10_000, 1)), max(view.clip_end, 5 * width)
        for space in spaces:
            space.shading.type = "MATERIAL"
            space.region_3d.view_location = (self.manifest.width / 2, -self.manifest.depth / 2, 0)
            space.region_3d.view_distance = 1.3 * width


def let_light_through(material: Any) -> None:
    """The normals of leaves follow their crown, which suits a game. A ray tracer needs the true ones."""
    graph, kinds = Graph(material.node_tree), {node.type: node for node in material.node_tree.nodes}
    surface = kinds.get("BSDF_PRINCIPLED")
    if not (surface and surface.inputs["Base Color"].is_linked and surface.inputs["Alpha"].is_linked):
        return
    normal = graph.add("ShaderNodeNewGeometry").outputs["True Normal"]
    colour, alpha = (surface.inputs[name].links[0].from_socket for name in ("Base Color", "Alpha"))
    through = graph.add("ShaderNodeBsdfTranslucent", {"Color": graph.vector("MULTIPLY", colour, alpha), "Normal": normal})
    graph.tree.links.new(normal, surface.inputs["Normal"])
    graph.tree.links.new(graph.add("ShaderNodeAddShader", {0: surface.outputs[0], 1: through.outputs[0]}).outputs[0], kinds["OUTPUT_MATERIAL"].inputs[0])
    material.use_backface_culling = False


def pixels(image: Any) -> Any:
    values = np.empty(len(image.pixels), dtype=np.float32)
    image.pixels.foreach_get(values)
    return values.reshape(-1, 4)


def own_path() -> Path:
    """In the Text Editor, `__file__` is only the name of the text."""
    text = bpy.data.texts.get(Path(__file__).name)
    return Path(bpy.path.abspath(text.filepath) if text and not Path(__file__).is_file() else __file__).resolve()


if __name__ == "__main__":
    if bpy.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    Importer(Manifest(own_path())).run()

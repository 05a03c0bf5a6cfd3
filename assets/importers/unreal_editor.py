"""Adds this folder's Landbrush export to the open Unreal level, around the Landscape that you imported.

Run it again after each export. It replaces what it made before, which it knows by a tag, and keeps what
you added or swapped.
"""

import re
import xml.etree.ElementTree as ET
import zlib
from pathlib import Path
from typing import Any, TypeVar

import unreal
from manifest import Manifest, Standing

Asset = TypeVar("Asset", bound=unreal.Object)
Spawned = TypeVar("Spawned", bound=unreal.Actor)
# A material's node, and the name of one of its outputs.
Pin = tuple[unreal.MaterialExpression, str]

MARK = unreal.Name("Landbrush")
CULL_CM = 300_000
# A path has a point every 2 m, and a spline needs fewer.
SPLINE_STEP = 5
MATERIALS = unreal.MaterialEditingLibrary
SAMPLER = unreal.MaterialSamplerType


def asset_name(name: str) -> str:
    """Unreal allows few characters. A checksum keeps names apart that differ in the others."""
    plain = re.sub(r"[^A-Za-z0-9_]", "_", name)
    return plain if plain == name else f"{plain}_{zlib.crc32(name.encode()):08x}"


def listed(items: list[Any]) -> Any:
    """Unreal takes a list wherever its reference says Array."""
    return items


def in_level(x: float, y: float, z: float) -> unreal.Vector:
    return unreal.Vector(100 * x, 100 * z, 100 * y)


def transform(own: Standing) -> unreal.Transform:
    scale = unreal.Vector(own.scale, own.scale, own.scale)
    return unreal.Transform(in_level(own.x, own.y, own.z), unreal.Rotator(yaw=-own.degrees), scale)


def marked(asset: Asset) -> Asset:
    """A copy that the user makes has the mark too, but lies at another path."""
    unreal.EditorAssetLibrary.set_metadata_tag(asset, MARK, asset.get_path_name())
    return asset


def is_replaceable(asset: unreal.Object | None) -> bool:
    return asset is None or unreal.EditorAssetLibrary.get_metadata_tag(asset, MARK) == asset.get_path_name()


class Graph:
    """Adds nodes to a material."""

    def __init__(self, material: unreal.Material) -> None:
        self.material = material
        # One call leaves about half of them.
        for _ in range(MATERIALS.get_num_material_expressions(material).bit_length() + 1):
            MATERIALS.delete_all_material_expressions(material)

    def add(self, kind: Any, inputs: dict[str, Pin] | None = None, **settings: object) -> Pin:
        node = MATERIALS.create_material_expression(self.material, kind)
        for name, value in settings.items():
            node.set_editor_property(name, value)
        for name, (source, output) in (inputs or {}).items():
            MATERIALS.connect_material_expressions(source, output, node, name)
        return node, ""

    def pair(self, first: float, second: float) -> Pin:
        return self.add(unreal.MaterialExpressionConstant2Vector, r=first, g=second)

    def times(self, a: Pin, b: Pin) -> Pin:
        return self.add(unreal.MaterialExpressionMultiply, {"A": a, "B": b})

    def plus(self, a: Pin | None, b: Pin) -> Pin:
        return self.add(unreal.MaterialExpressionAdd, {"A": a, "B": b}) if a else b

    def sample(self, texture: unreal.Texture, kind: Any, uv: Pin, repeats: bool, **settings: object) -> Pin:
        # Shared samplers lift the limit of 16 pictures.
        modes = unreal.SamplerSourceMode
        source = modes.SSM_WRAP_WORLD_GROUP_SETTINGS if repeats else modes.SSM_CLAMP_WORLD_GROUP_SETTINGS
        node, _ = self.add(unreal.MaterialExpressionTextureSample, {"UVs": uv}, texture=texture, sampler_type=kind, sampler_source=source, **settings)
        return node, "RGB"


class Importer:
    def __init__(self, manifest: Manifest) -> None:
        actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
        editor = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem)
        if actors is None or editor is None:
            raise RuntimeError("Run this script in the Unreal editor, with a level open.")
        self.manifest, self.actors, self.world = manifest, actors, editor.get_editor_world()
        self.folder = f"/Game/Landbrush/{asset_name(manifest.stem)}"
        self.prefix = f"Landbrush {asset_name(manifest.stem)} "
        self.tools = unreal.AssetToolsHelpers.get_asset_tools()
        self.stale: dict[str, unreal.Actor] = {}
        self.textures: dict[str, unreal.Texture] = {}
        # In a partitioned world, only loaded actors are listed.
        unloaded: Any = unreal.WorldPartitionBlueprintLibrary.get_actor_descs()
        if unloaded:
            unreal.WorldPartitionBlueprintLibrary.load_actors(listed([actor.guid for actor in unloaded]))
        # Of an actor and the user's copy of it, the original is the first.
        for actor in actors.get_all_level_actors():
            for tag in map(str, actor.tags):
                if tag.startswith(self.prefix):
                    self.stale.setdefault(tag, actor)

    def load(self, entry: ET.Element, kind: type[Asset]) -> list[Asset]:
        """Imports a file into a folder of its own, over what is there."""
        task = unreal.AssetImportTask()
        task.filename = str(self.manifest.path(entry))
        task.destination_path = f"{self.folder}/{asset_name(Path(entry.attrib['name']).stem)}"
        task.automated = task.replace_existing = True
        self.tools.import_asset_tasks(listed([task]))
        return [marked(asset) for asset in task.get_objects() if isinstance(asset, kind)]

    def texture(self, entry: ET.Element, kind: Any) -> unreal.Texture:
        name, compression = entry.attrib["name"], unreal.TextureCompressionSettings
        if name not in self.textures:
            texture = self.textures[name] = self.load(entry, unreal.Texture)[0]
            settings = {SAMPLER.SAMPLERTYPE_NORMAL: compression.TC_NORMALMAP, SAMPLER.SAMPLERTYPE_LINEAR_GRAYSCALE: compression.TC_GRAYSCALE}
            texture.set_editor_property("virtual_texture_streaming", False)
            texture.set_editor_property("srgb", kind == SAMPLER.SAMPLERTYPE_COLOR)
            texture.set_editor_property("compression_settings", settings.get(kind, compression.TC_DEFAULT))
            # The materials' normal maps have green up, as for OpenGL.
            texture.set_editor_property("flip_green_channel", kind == SAMPLER.SAMPLERTYPE_NORMAL)
        return self.textures[name]

    def asset(self, name: str, kind: type[Asset], factory: unreal.Factory) -> Asset:
        path, library = f"{self.folder}/{asset_name(name)}", unreal.EditorAssetLibrary
        exists = library.does_asset_exist(path)
        asset = library.load_asset(path) if exists else self.tools.create_asset(asset_name(name), self.folder, kind.static_class(), factory)
        if not isinstance(asset, kind):
            raise TypeError(f"{path} is not a {kind.__name__}. Move it away, and run this script again.")
        return marked(asset)

    def actor(self, group: str, label: str, kind: type[Spawned]) -> Spawned:
        tag = self.prefix + asset_name(f"{group}_{label}")
        actor = self.stale.pop(tag, None)
        if actor is None:
            actor = self.actors.spawn_actor_from_class(kind.static_class(), unreal.Vector())
            actor.tags = listed([tag])
            actor.set_actor_label(label)
            actor.set_folder_path(unreal.Name(f"{asset_name(self.manifest.stem)}/{group}"))
        actor.modify()
        return kind.cast(actor)

    def mesh_actor(self, group: str, label: str, mesh: unreal.StaticMesh) -> unreal.StaticMeshActor:
        actor = self.actor(group, label, unreal.StaticMeshActor)
        if is_replaceable(actor.static_mesh_component.static_mesh):
            actor.static_mesh_component.set_static_mesh(mesh)
        return actor

    def ground(self, tile: ET.Element) -> unreal.Material:
        """The world texture, with each material's pictures as its detail."""
        manifest = self.manifest
        material = self.asset(f"Ground_{tile.get('tile', '0,0').replace(',', '_')}", unreal.Material, unreal.MaterialFactoryNew())
        graph = Graph(material)
        place = graph.add(unreal.MaterialExpressionComponentMask, {"": graph.add(unreal.MaterialExpressionWorldPosition)}, r=True, g=True)

        def on_land(entry: ET.Element, kind: Any) -> Pin:
            (east, left), (south, top) = manifest.texels(entry)
            uv = graph.plus(graph.times(place, graph.pair(east / 100, south / 100)), graph.pair(left, top))
            return graph.sample(self.texture(entry, kind), kind, uv, False)

        world = on_land(manifest.files("texture", tile)[0], SAMPLER.SAMPLERTYPE_COLOR)
        maps = {
            "albedo": (unreal.MaterialProperty.MP_BASE_COLOR, SAMPLER.SAMPLERTYPE_COLOR),
            "normal": (unreal.MaterialProperty.MP_NORMAL, SAMPLER.SAMPLERTYPE_NORMAL),
            "roughness": (unreal.MaterialProperty.MP_ROUGHNESS, SAMPLER.SAMPLERTYPE_LINEAR_GRAYSCALE),
        }
        weights = [on_land(entry, SAMPLER.SAMPLERTYPE_LINEAR_GRAYSCALE) for entry in manifest.files("weight", tile)]
        for name, (output, kind) in maps.items():
            total = None
            for weight, entry in zip(weights, manifest.files(f"material_{name}"), strict=True):
                repeats, texture = 0.01 / float(entry.attrib["size"]), self.texture(entry, kind)
                uv = graph.times(place, graph.pair(repeats, repeats))
                own = graph.sample(texture, kind, uv, True)
                if entry.get("tinted") == "true":
                    mean = graph.sample(texture, kind, uv, True, mip_value_mode=unreal.TextureMipValueMode.TMVM_MIP_LEVEL, const_mip_value=14)
                    own = graph.times(graph.add(unreal.MaterialExpressionDivide, {"A": own, "B": mean}), world)
                total = graph.plus(total, graph.times(own, weight))
            if total:
                MATERIALS.connect_material_property(*total, output)
        MATERIALS.layout_material_expressions(material)
        MATERIALS.recompile_material(material)
        return material

    def dress_landscapes(self) -> None:
        """A tile's Landscape is the one at its north-west corner."""
        landscapes = [actor for actor in self.actors.get_all_level_actors() if isinstance(actor, unreal.Landscape)]
        for tile in self.manifest.files("height"):
            material, step_cm = self.ground(tile), 100 * float(tile.attrib["metrespersample"])
            x, y = (step_cm * int(tile.get(first, 0)) for first in ("column", "row"))
            there = [own for own in landscapes if abs(own.get_actor_location().x - x) + abs(own.get_actor_location().y - y) < step_cm]
            if not there:
                steps = f"{self.manifest.stem}_import.txt"
                unreal.log_warning(f"No Landscape is at X {x:.0f}, Y {y:.0f}. Import and place it as {steps} says, and run this script again.")
            for landscape in there:
                if is_replaceable(landscape.landscape_material):
                    landscape.set_editor_property("landscape_material", material)

    def foliage(self, scattered: dict[str, list[Standing]]) -> dict[str, unreal.StaticMesh]:
        """Returns the first mesh of each name."""
        kind, firsts = unreal.FoliageType_InstancedStaticMesh, dict[str, unreal.StaticMesh]()
        for path in unreal.EditorAssetLibrary.list_assets(self.folder, recursive=False):
            old = unreal.EditorAssetLibrary.load_asset(path)
            if isinstance(old, kind) and is_replaceable(old):
                unreal.InstancedFoliageActor.remove_all_instances(self.world, old)
        for name, forms in self.manifest.models().items():
            for index, form in enumerate(forms):
                foliage = self.asset(f"Foliage{index + 1}_{name}", kind, unreal.FoliageType_InstancedStaticMeshFactory())
                if is_replaceable(foliage.mesh):
                    mesh, *others = self.load(form, unreal.StaticMesh)
                    if others:
                        unreal.log_warning(f"{form.get('name')} has several meshes, and only the first is used. Join them into one.")
                    foliage.set_editor_property("mesh", mesh)
                    foliage.set_editor_property("cull_distance", unreal.Int32Interval(0, CULL_CM))
                firsts.setdefault(name, foliage.mesh)
                own = scattered.get(name, [])[index :: len(forms)]
                unreal.InstancedFoliageActor.add_instances(self.world, foliage, listed([transform(each) for each in own]))
        return firsts

    def spline(self, label: str, path: dict[str, Any]) -> None:
        """Each point's Y scale is the path's width in metres."""
        actor = self.actor("Paths", label, unreal.Actor)
        parts = unreal.get_engine_subsystem(unreal.SubobjectDataSubsystem)
        if parts and not actor.get_component_by_class(unreal.SplineComponent.static_class()):
            root = parts.k2_gather_subobject_data_for_instance(actor)[0]
            parts.add_new_subobject(unreal.AddNewSubobjectParams(root, unreal.SplineComponent.static_class()))
        spline = unreal.SplineComponent.cast(actor.get_component_by_class(unreal.SplineComponent.static_class()))
        points = path["points"][:-1:SPLINE_STEP] + path["points"][-1:]
        spline.set_spline_points(listed([in_level(*point[:3]) for point in points]), unreal.SplineCoordinateSpace.WORLD, False)
        for index, point in enumerate(points):
            spline.set_scale_at_spline_point(index, unreal.Vector(1, point[3], 1), False)
        spline.set_closed_loop(path["closed"])

    def run(self) -> None:
        manifest = self.manifest
        placed, scattered = manifest.objects()
        self.dress_landscapes()
        for entry in manifest.files("water_mesh") + manifest.files("bridges"):
            for mesh in self.load(entry, unreal.StaticMesh):
                # Nanite suits neither clear water nor exact collision.
                mesh.set_editor_property("nanite_settings", unreal.MeshNaniteSettings())
                actor = self.mesh_actor("Land", manifest.label(entry), mesh)
                if entry.get("layer") == "bridges":
                    body = unreal.BodySetup.cast(mesh.get_editor_property("body_setup"))
                    body.set_editor_property("collision_trace_flag", unreal.CollisionTraceFlag.CTF_USE_COMPLEX_AS_SIMPLE)
                else:
                    actor.set_actor_enable_collision(False)
        meshes = self.foliage(scattered)
        for label, own in placed.items():
            self.mesh_actor("Objects", label, meshes[own.name]).set_actor_transform(transform(own), False, True)
        for label, path in manifest.paths().items():
            self.spline(label, path)
        for old in self.stale.values():
            self.actors.destroy_actor(old)
        unreal.EditorAssetLibrary.save_directory(self.folder)


if __name__ == "__main__":
    Importer(Manifest(Path(__file__).resolve())).run()

//! What each preset's engine takes. `docs/engines/` says where these facts come from.

use super::importers::Importer;
use crate::foundation::HeightEncoding;
use crate::foundation::HeightEncoding::{Float, Gray16, Raw16};
use crate::generation::Diagonals;
use crate::model::{Description, ExportSettings, Layer, Materials, Preset};

pub struct Rules {
    pub label: &'static str,
    pub help: &'static str,
    /// The usual one first.
    pub encodings: &'static [HeightEncoding],
    pub raw_extension: &'static str,
    /// With none, any size will do.
    pub lattice: Option<Lattice>,
    pub texture_sides: TextureSides,
    pub takes_tiles: bool,
    /// Layers that are always written, besides those that any importer needs.
    layers: &'static [Layer],
    pub(super) importers: &'static [Importer],
    pub most_materials: usize,
    /// The metres between its samples must be a multiple of this.
    pub spacing_step_m: Option<f64>,
    pub has_control_map: bool,
    /// The engine's colour map format, if it cannot use the plain texture.
    pub colour_map: Option<ColourMap>,
    pub diagonals: Diagonals,
    axes: Axes,
    pub water_mesh_extension: Option<&'static str>,
    pub is_printed: bool,
    pub triangles: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourMap {
    /// sRGB with roughness in alpha, where 50% is neutral.
    WithRoughness,
    /// Linear RGB, because the engine does not decode sRGB.
    Linear,
}

/// x is east in all of them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Axes {
    /// z is south.
    YUp,
    /// z is north.
    YUpLeftHanded,
    /// y is south.
    ZUpLeftHanded,
}

/// The heightmap sizes that an engine accepts.
#[derive(Clone, Copy)]
pub struct Lattice {
    /// For the longer side, or for each tile's.
    pub sides: &'static [u32],
    /// The shortest legal other side, given the longer one and the least that it may be.
    pub other_side: fn(u32, u32) -> u32,
    /// Why the other side has to grow.
    pub need: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextureSides {
    Any,
    AsHeights,
    /// For each tile.
    Among(&'static [u32]),
}

const NATIVE: Rules = Rules {
    label: "Your own loader",
    help: "heights, texture and a manifest, at any size",
    encodings: &HeightEncoding::ALL,
    raw_extension: "r16",
    lattice: None,
    texture_sides: TextureSides::Any,
    takes_tiles: true,
    layers: &[],
    importers: &[],
    most_materials: Materials::MOST,
    spacing_step_m: None,
    has_control_map: false,
    colour_map: None,
    diagonals: Diagonals::FromNorthEast,
    axes: Axes::YUp,
    water_mesh_extension: None,
    is_printed: false,
    triangles: 200_000,
};

const SQUARES: Lattice = Lattice {
    sides: &[33, 65, 129, 257, 513, 1025, 2049, 4097],
    other_side: |longer, _| longer,
    need: "a square",
};

const UNITY: Rules = Rules {
    label: "Unity",
    help: "a Terrain, and a menu item that builds the scene",
    encodings: &[Raw16],
    raw_extension: "raw",
    lattice: Some(SQUARES),
    texture_sides: TextureSides::Among(&[16, 32, 64, 128, 256, 512, 1024, 2048, 4096]),
    layers: &[Layer::Splat],
    importers: &[Importer::Unity],
    axes: Axes::YUpLeftHanded,
    // It reads no glTF without a package.
    water_mesh_extension: Some("obj"),
    ..NATIVE
};

const UNREAL: Rules = Rules {
    label: "Unreal",
    help: "heights for a Landscape, and a script for the rest",
    encodings: &[Gray16, Raw16],
    lattice: Some(Lattice {
        sides: &[127, 253, 505, 1009, 2017, 4033, 8129],
        other_side: |longer, least| {
            let (quads, sections) = unreal_component(longer);
            (least - 1).max(1).next_multiple_of(quads * sections) + 1
        },
        need: "whole components",
    }),
    layers: &[Layer::Weight],
    importers: &[Importer::Unreal],
    diagonals: Diagonals::FromNorthWest,
    axes: Axes::ZUpLeftHanded,
    water_mesh_extension: Some("glb"),
    ..NATIVE
};

const TERRAIN_3D: Rules = Rules {
    label: "Godot (Terrain3D)",
    help: "a script that builds the scene with the Terrain3D plugin",
    encodings: &[Float, Raw16],
    lattice: Some(Lattice {
        sides: &[
            64, 128, 256, 512, 768, 1024, 1536, 2048, 3072, 4096, 6144, 8192, 12_288, 16_384,
        ],
        other_side: |longer, least| least.next_multiple_of(terrain_3d_region(longer)),
        need: "whole regions",
    }),
    texture_sides: TextureSides::AsHeights,
    takes_tiles: false,
    importers: &[Importer::Godot],
    most_materials: 32,
    // Its Inspector rounds other spacings, and its importer loses regions to rounding with them.
    spacing_step_m: Some(0.25),
    has_control_map: true,
    colour_map: Some(ColourMap::WithRoughness),
    diagonals: Diagonals::FromNorthWest,
    water_mesh_extension: Some("glb"),
    ..NATIVE
};

const H_TERRAIN: Rules = Rules {
    label: "Godot (HTerrain)",
    help: "a script that builds the scene with the HTerrain plugin",
    encodings: &[Raw16],
    raw_extension: "raw",
    lattice: Some(Lattice {
        sides: SQUARES.sides.split_at(1).1,
        ..SQUARES
    }),
    texture_sides: TextureSides::AsHeights,
    layers: &[Layer::Splat],
    importers: &[Importer::Godot],
    // Its importer takes one splat map.
    most_materials: 4,
    colour_map: Some(ColourMap::Linear),
    diagonals: Diagonals::Alternating,
    water_mesh_extension: Some("glb"),
    ..NATIVE
};

const GLTF: Rules = Rules {
    label: "Blender, Godot, web (glTF)",
    help: "a mesh, a web page, and scripts for Blender and Godot",
    layers: &[Layer::Mesh, Layer::Splat],
    importers: &[Importer::Blender, Importer::Godot, Importer::Web],
    water_mesh_extension: Some("glb"),
    ..NATIVE
};

const PRINT: Rules = Rules {
    label: "3D print",
    help: "a closed STL in millimetres, and a relief picture",
    layers: &[Layer::Relief],
    is_printed: true,
    triangles: 500_000,
    ..NATIVE
};

impl Rules {
    pub fn of(preset: Preset) -> &'static Self {
        match preset {
            Preset::Native => &NATIVE,
            Preset::Unity => &UNITY,
            Preset::Unreal => &UNREAL,
            Preset::Godot => &TERRAIN_3D,
            Preset::HTerrain => &H_TERRAIN,
            Preset::Gltf => &GLTF,
            Preset::Print => &PRINT,
        }
    }

    /// Whether an export with these settings has a mesh of the land.
    pub fn makes_triangles(&self, settings: &ExportSettings) -> bool {
        self.is_printed || self.takes_a_mesh() || settings.layers.contains(&Layer::Mesh)
    }

    pub fn always_writes(&self, layer: Layer, description: &Description) -> bool {
        let terrains = &description.terrains;
        let has_objects = || {
            !description.objects.is_empty()
                || terrains.iter().any(|terrain| terrain.objects_on(1.0) > 0.0)
        };
        let is_imported = match layer {
            Layer::Materials => true,
            Layer::Scatter | Layer::Models => has_objects(),
            Layer::Paths => !description.paths.is_empty() || description.streams.is_some(),
            _ => false,
        };
        self.layers.contains(&layer) || (is_imported && !self.importers.is_empty())
    }

    /// Whether normal maps follow the DirectX convention. In OpenGL's, green is north.
    pub fn green_is_south(&self) -> bool {
        self.axes == Axes::ZUpLeftHanded
    }

    /// Whether the land reaches its engine as a mesh, and not as heights.
    pub fn takes_a_mesh(&self) -> bool {
        self.layers.contains(&Layer::Mesh)
    }

    /// Whether the engine is left-handed with y up. Its RAW files then start at the south edge.
    pub fn z_is_north(&self) -> bool {
        self.axes == Axes::YUpLeftHanded
    }

    pub fn words(preset: Preset) -> (&'static str, &'static str) {
        (Self::of(preset).label, Self::of(preset).help)
    }
}

/// The quads along a section and the sections along a component, in a landscape with this longer side.
pub fn unreal_component(side: u32) -> (u32, u32) {
    match side {
        ..=505 => (63, 1),
        506..=4033 => (63, 2),
        _ => (127, 2),
    }
}

/// The side of a `Terrain3D` region. At most sixteen fit along each axis from the origin.
pub fn terrain_3d_region(side: u32) -> u32 {
    (side / 16).next_power_of_two().max(side.min(256))
}

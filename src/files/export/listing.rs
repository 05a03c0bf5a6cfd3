//! The manifest of a plan. It lists every tile, whichever of them are written now.

use super::assets::Assets;
use super::content::{Content, Series, Stores};
use super::fingerprint;
use super::layers::TYPES;
use super::layout::Tile;
use super::objects;
use super::plan::ExportPlan;
use crate::files::codecs::manifest::{Entry, Manifest, MaterialEntry, TerrainEntry};
use crate::foundation::AskedSize;

pub const CHANNELS: [char; 4] = ['R', 'G', 'B', 'A'];

pub fn manifest(plan: &ExportPlan) -> Manifest {
    let ([world_width_m, world_depth_m], landscape) = (plan.extent_m(), &plan.landscape);
    let [map_width_m, map_depth_m] = landscape
        .size()
        .extent_m(landscape.cell_size_m())
        .map(|metres| plan.heights.is_extended().then_some(metres));
    let materials = plan.materials.list().iter();
    let materials = materials.filter(|_| plan.has_materials()).enumerate();
    let terrains = landscape.description.terrains.iter();
    let terrains = terrains.filter(|_| plan.has(TYPES)).enumerate();
    let tiles = AskedSize::Exact(plan.heights.tiles);
    let source = plan.is_tiled.then(|| checksum(plan));
    Manifest {
        version: 1,
        world_width_m,
        world_depth_m,
        map_width_m,
        map_depth_m,
        first_row: "north",
        preset: plan.preset.map(Into::into),
        tiles: plan.is_tiled.then(|| tiles.to_string()),
        files: entries(plan)
            .into_iter()
            .map(|entry| Entry {
                source: source.clone(),
                is_tinted: plan.assets.is_tinted(&entry.name),
                ..entry
            })
            .collect(),
        materials: materials
            .map(|(id, material)| MaterialEntry {
                id,
                name: one_line(&material.name),
                colour: material.colour.to_string(),
                splat: id / 4,
                channel: CHANNELS[id % 4],
            })
            .collect(),
        terrains: terrains
            .map(|(id, terrain)| TerrainEntry {
                id,
                name: one_line(&terrain.name),
                map_colour: terrain.map_colour.to_string(),
            })
            .collect(),
    }
}

/// The files of every tile, without their checksum and tint.
pub fn entries(plan: &ExportPlan) -> Vec<Entry> {
    let of_tile = |tile| (plan.contents.iter()).map(move |content| entry(plan, *content, tile));
    let assets = plan.assets.entries().map(|entry| Entry {
        tile: plan.is_tiled.then(|| tile_label(Assets::TILE)),
        material: entry.material.as_deref().map(one_line),
        object: entry.object.as_deref().map(one_line),
        ..entry
    });
    plan.heights
        .all_tiles()
        .flat_map(of_tile)
        .chain(assets)
        .collect()
}

/// A checksum of every input to a tile's files that their entries do not record.
fn checksum(plan: &ExportPlan) -> String {
    let landscape = &plan.landscape;
    let mut sum = crc32fast::Hasher::new();
    fingerprint::feed(landscape, &mut |bytes| sum.update(bytes));
    let preset = plan.preset.unwrap_or_default();
    sum.update(format!("{preset} {} {}", plan.triangles, plan.print_width_mm).as_bytes());
    format!("{:08x}", sum.finalize())
}

pub fn tile_label([column, row]: Tile) -> String {
    format!("{column},{row}")
}

/// Replaces control characters with spaces, since they would break XML and the import instructions.
pub fn one_line(name: &str) -> String {
    let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    name.replace(is_unprintable, " ")
}

fn entry(plan: &ExportPlan, content: Content, tile: Tile) -> Entry {
    let (layout, span) = (plan.layout_of(content), plan.landscape.description.span);
    let listed = Entry {
        layer: content.name().to_owned(),
        name: plan.name(content, tile),
        tile: plan.is_tiled.then(|| tile_label(tile)),
        placed: (content == Content::Scatter)
            .then(|| objects::placed_in(plan, tile).count())
            .filter(|count| *count > 0),
        ..Entry::default()
    };
    let Some((picture, index)) = content.picture() else {
        return listed;
    };
    let stores = (picture.stores)(plan.rules);
    let (encoding, range) = match stores {
        Stores::Heights => (plan.encoding.name(), Some([span.min_m, span.max_m])),
        Stores::Png(name) | Stores::Exr(name) => (name, None),
        Stores::Scaled(name, range) => (name, Some(range)),
    };
    let region = layout.region(tile);
    Entry {
        width: Some(region.size().width),
        height: Some(region.size().height),
        metres_per_sample: Some(plan.metres(layout.sampling.spacing_px())),
        encoding: Some(encoding.to_owned()),
        min: range.map(|[min, _]| min),
        max: range.map(|[_, max]| max),
        first_row: (stores == Stores::Heights && plan.rules.z_is_north())
            .then(|| "south".to_owned()),
        material: (picture.series == Series::EachMaterial)
            .then(|| one_line(&plan.materials.list()[index].name)),
        column: plan.is_tiled.then_some(region.left),
        row: plan.is_tiled.then_some(region.top),
        ..listed
    }
}

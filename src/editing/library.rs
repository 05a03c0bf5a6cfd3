//! The terrains that come with Landbrush.

use std::sync::LazyLock;

use super::scale::{Fitting, Scale};
use crate::foundation::Size;
use crate::model::{
    Description, Landscape, Markup, PerLayer, Terrain, TerrainMap, Texture, WaterKind, xml,
};

/// A world with no peak this high has no snow line.
const LOWEST_SNOWY_PEAK_M: f64 = 500.0;

/// The library, as the description of the world that it was tuned in.
pub fn description() -> &'static Description {
    static LIBRARY: LazyLock<Description> = LazyLock::new(|| {
        xml::read(include_bytes!("../../assets/library.xml"))
            .expect("the embedded library is valid")
            .description
    });
    &LIBRARY
}

/// The library's description at another scale, and how its terrains are to be fitted to that.
pub fn world(size: Size, seed: i64, scale: Scale) -> (Description, Fitting) {
    let mut world = Description {
        seed,
        markup: Markup::default(),
        ..description().clone()
    };
    scale.apply(&mut world, size);
    let fitting =
        Fitting::between(description(), &world).with_landforms(landform_factor(size).max(0.05));
    (world, fitting)
}

/// The landforms' size factor. Painted areas scale with the map, so landforms must too.
pub fn landform_factor(size: Size) -> f64 {
    (f64::from(size.width - 1) * f64::from(size.height - 1)).sqrt() / 1024.0
}

/// One of the library's terrains, changed to suit `world`.
pub fn fitted(terrain: &Terrain, world: &Description, fitting: &Fitting) -> Terrain {
    let mut terrain = fitting.fit(terrain);
    if world.span.max_m < LOWEST_SNOWY_PEAK_M
        && let Some(Texture::Ranged(ranged)) = &mut terrain.texture
    {
        let ranges = &mut ranged.ranges;
        ranges.retain(|range| range.markup.caption() != Some("Snow"));
    }
    terrain
}

/// A small landscape that shows off one terrain of `world`.
pub fn sample(world: &Description, terrain: &Terrain) -> Landscape {
    let (is_ground, rise_px) = (terrain.kind.is_ground(), terrain.height.rise_px);
    // A ground terrain is shown on the lower terrain that is nearest in colour.
    let colour = |of: &Terrain| of.shown_texture().mean_colour(of.height.bottom as f32);
    let lower = world.ground_terrains().filter(|other| {
        is_ground && other.height.top < terrain.height.top && other.height.rise_px == 0.0
    });
    let ground = lower
        .min_by_key(|other| colour(other).distance_squared(colour(terrain)))
        .or_else(|| world.ground_terrains().next())
        .unwrap_or(terrain);

    let is_cliff = is_ground && terrain.edge.cliff > 0.0;
    let is_sea = terrain.kind.water_kind() == Some(WaterKind::Sea);
    let width = match () {
        () if is_ground && rise_px > 0.0 => (2.3 * rise_px).clamp(128.0, 640.0),
        () if (is_ground && !is_cliff) || is_sea => 192.0,
        () => 112.0,
    };
    let is_painted = |x: i32, y: i32| {
        let [x, y] = [x, y].map(|at| 2.0 * f64::from(at) / width - 1.0);
        let bend = y + 0.7 * x * (x * x - 1.2);
        match () {
            () if is_sea => bend > -0.35,
            () if is_cliff => x * x + y * y < 0.5,
            () if terrain.is_drawn_as_line() => bend.abs() < 0.05,
            () => {
                (is_ground && rise_px == 0.0) || x * x + y * y < if is_ground { 0.76 } else { 0.55 }
            }
        }
    };
    let size = Size::new(width as u32, width as u32);
    let (painted, bare) = (terrain.id, ground.id);
    // A cliff shows best against the sea.
    let sea = world
        .terrains
        .iter()
        .find(|other| is_cliff && other.kind.water_kind() == Some(WaterKind::Sea));
    let around = sea.map_or(bare, |sea| sea.id);
    let map = TerrainMap::from_fn(size, |x, y| if is_painted(x, y) { painted } else { around });
    let layers = PerLayer::from_array([map, TerrainMap::filled(size, bare)]);
    Landscape::from_layers(world.clone(), layers)
}

//! The terrains that come with Landbrush.

use std::sync::LazyLock;

use super::fitting::{rounded, scaled};
use super::{Fitting, Scale};
use crate::foundation::Size;
use crate::foundation::noise::Basis;
use crate::model::{
    Description, Landscape, Markup, Measure, PerLayer, Streams, Terrain, TerrainMap, Texture,
    WaterKind, parameter, xml,
};

/// The size of map that the library was tuned on.
const MAP: Size = Size::new(1025, 1025);
/// The ranges that a world lacks unless it has a peak this high, by their captions.
const BELTS: [(&str, f64); 5] = [
    ("Snow", 500.0),
    ("Heights", TREE_LINE_M),
    ("Alps", TREE_LINE_M),
    ("Above the trees", TREE_LINE_M),
    // In a small world, a damp hollow is narrower than a treetop.
    ("Woods", 60.0),
];
const TREE_LINE_M: f64 = 400.0;
/// In a world narrower than this, streams would be rills.
const NARROWEST_WITH_STREAMS_M: f64 = 1000.0;

/// The library, as the description of the world that it was tuned in.
pub fn description() -> &'static Description {
    static LIBRARY: LazyLock<Description> = LazyLock::new(|| {
        xml::read(include_bytes!("../../assets/library.xml"))
            .expect("the embedded library is valid")
            .description
    });
    &LIBRARY
}

/// The library's description at another scale. Its terrains are still to be [`fitted`].
pub fn world(size: Size, seed: i64, scale: Scale) -> Description {
    let mut world = Description {
        seed,
        markup: Markup::default(),
        ..description().clone()
    };
    // The library's own width, on this map, is what is then stretched.
    world.cell_size_m = Scale::default().cell_size_m(size);
    scale.apply(&mut world, size);
    world.valley_px = valley_px(&world, size);
    world.streams = streams(&world, size).filter(|_| scale.width_m >= NARROWEST_WITH_STREAMS_M);
    world
}

pub fn fitting(world: &Description, size: Size) -> Fitting {
    Fitting::by_scale((description(), MAP), (world, size))
}

/// One of the library's terrains, changed to suit `world` on a map of `size`.
pub fn fitted(terrain: &Terrain, world: &Description, size: Size) -> Terrain {
    let (mut terrain, peak_m) = (
        fitting(world, size).fit(terrain),
        Scale::of(world, size).peak_m,
    );
    if let Some(texture) = &mut terrain.texture {
        drop_belts(texture, peak_m);
    }
    if world.noise == Basis::Classic && terrain.kind.water_kind() == Some(WaterKind::River) {
        // With that noise a river cannot wind, and all of its crumble would widen it.
        terrain.edge.crumble_px = scaled(terrain.edge.crumble_px, 1.0 / 7.0, &parameter::CRUMBLE);
    }
    if peak_m < TREE_LINE_M {
        for scatter in terrain.scatters.iter_mut().filter(|own| own.thinning > 0.0) {
            (scatter.heights[1], scatter.thinning, scatter.gullies) = (1.0, 0.0, 0.0);
        }
    }
    terrain
}

fn drop_belts(texture: &mut Texture, peak_m: f64) {
    if let Texture::Ranged(ranged) = texture {
        let count = ranged.ranges.len();
        ranged.ranges.retain_mut(|range| {
            drop_belts(&mut range.texture, peak_m);
            let caption = range.markup.caption();
            !BELTS
                .iter()
                .any(|(own, least_m)| caption == Some(own) && peak_m < *least_m)
        });
        // The meadow takes the place of the woods, or it would be a ring around them.
        if ranged.measure == Measure::Wetness
            && ranged.ranges.len() < count
            && let Some(wettest) = ranged.ranges.last_mut()
        {
            wettest.top = 1.0;
        }
    }
}

fn valley_px(world: &Description, size: Size) -> f64 {
    parameter::VALLEYS.clamp((description().valley_px * fitting(world, size).landforms).round())
}

/// Gives a world that has no use for valleys yet the valleys that a template of its size has.
pub fn size_first_valleys(world: &mut Description, size: Size) {
    if !world.uses_flow() {
        world.valley_px = valley_px(world, size);
    }
}

fn streams(world: &Description, size: Size) -> Option<Streams> {
    let (mut streams, fitting) = (description().streams.clone()?, fitting(world, size));
    let length = fitting.outlines * world.cell_size_m / description().cell_size_m;
    let least_km2 = Streams::least_catchment_px2(size) * world.cell_size_m.powi(2) / 1e6;
    let km2 = (streams.catchment_km2 * length * length).max(least_km2);
    streams.catchment_km2 = rounded(km2, 3, &parameter::CATCHMENT);
    Some(streams)
}

/// Turns streams on, as many as a template has, and adds the library's river if there is no water to make them of.
pub fn add_streams(world: &mut Description, size: Size) {
    size_first_valleys(world, size);
    world.streams = streams(world, size);
    if let Some(river) = description()
        .stream_terrain()
        .filter(|_| world.stream_terrain().is_none())
    {
        super::terrains::adopt(world, fitted(river, world, size));
    }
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
    Landscape::from_layers(
        Description {
            streams: None,
            ..world.clone()
        },
        layers,
    )
}

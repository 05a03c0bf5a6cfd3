//! A landscape around a heightmap: one terrain with its heights, coloured by height and slope.

use super::{Scale, library, terrains};
use crate::foundation::{Grid, HeightSpan, Heightfield, Size};
use crate::model::{
    Description, HeightImage, Landscape, PerLayer, Ranged, TerrainId, TerrainKind, TerrainMap,
    Texture, WaterKind, parameter, xml,
};

/// Snow lies above this, and above three quarters of the way up.
const SNOW_LINE_M: f64 = 2900.0;

/// The map size that gives a heightmap square cells, at its finer spacing if the size limit allows.
pub fn square_celled(field: &Heightfield) -> Size {
    let cell_m = field.spacing_m[0].min(field.spacing_m[1]);
    let extent_m = field.extent_m();
    let cell_m = cell_m.max(extent_m[0].max(extent_m[1]) / f64::from(Size::MAX_MAP_SIDE - 1));
    let [width, height] = extent_m.map(|metres| (metres / cell_m).round() as u32 + 1);
    Size::new(width, height)
}

/// The pixel size of `map`: the true one if `field` has a spacing, or else one that gives believable slopes.
pub fn cell_size_m(field: &Heightfield, has_spacing: bool, map: Size) -> f64 {
    // A picture of a whole country is far rougher than one of a single mountain, and needs more room.
    let steps = field
        .values
        .region()
        .rows()
        .flat_map(|y| field.values.row(y).windows(2))
        .map(|pair| f64::from((pair[1] - pair[0]).abs()));
    let climb_m = steps.sum::<f64>() * field.scale_offset.step_m() / f64::from(field.size().height);
    let natural_m = (7.0 * field.extremes().length_m())
        .max(climb_m / 0.15)
        .clamp(100.0, *Scale::METRES.end());
    let [east_m, south_m] = field.extent_m();
    let width_m = if has_spacing {
        east_m.max(south_m)
    } else {
        format!("{natural_m:.1e}").parse().unwrap_or(natural_m)
    };
    Scale::natural(width_m).cell_size_m(map)
}

/// Water that is painted wherever the ground is no higher than its level.
#[derive(Clone, Copy)]
pub struct Sea<'a> {
    pub level_m: f64,
    /// The samples that are sea whatever their heights.
    pub outside: Option<&'a Grid<bool>>,
}

/// The level of the sea that a heightmap seems to have. A measured sea floor gets none, since painted water would replace it.
pub fn sea_level_m(field: &Heightfield, is_measured: bool, has_outside: bool) -> Option<f64> {
    let (values, scale_offset, heights) = (&field.values, field.scale_offset, field.extremes());
    let share_above = |level_m: f64| {
        values
            .cells()
            .iter()
            .filter(|value| scale_offset.metres(**value) > level_m)
            .count() as f64
            / values.cells().len() as f64
    };
    if has_outside {
        let is_coastal = heights.min_m < 0.05 * heights.max_m && heights.max_m > 0.0 && is_measured;
        return Some(if is_coastal {
            0.0
        } else {
            (heights.min_m - (0.01 * heights.length_m()).max(0.1)).floor()
        });
    } else if is_measured {
        // Surveys give the open sea a height of 0.
        let flat = share_above(-0.01) - share_above(0.0);
        return (flat > 0.05 && heights.max_m > 1.0).then_some(0.0);
    }
    // An island is low all round its edge, and its deepest water is about black.
    if f64::from(values.extremes()[0]) > 0.1 * f64::from(values.extremes()[1]) {
        return None;
    }
    let mut rim: Vec<f32> = values.region().rim().map(|at| values[at]).collect();
    rim.sort_by(f32::total_cmp);
    let rim_m = scale_offset.metres(rim[rim.len() * 99 / 100]);
    let level_m = ((rim_m + 0.01 * heights.length_m()) * 10.0).round() / 10.0;
    (heights.height(level_m) < 0.3 && (0.05..0.85).contains(&share_above(level_m)))
        .then_some(level_m)
}

pub fn landscape(
    image: HeightImage,
    span: HeightSpan,
    map: Size,
    cell_size_m: f64,
    sea: Option<Sea>,
) -> Landscape {
    let mut description = xml::read(include_bytes!("../../assets/real_ground.xml"))
        .expect("the embedded terrain is valid")
        .description;
    description.markup.before.clear();
    // Fractions may overshoot their range a little, and must not be cut off.
    let mut span = span.union(image.extremes());
    if let Some(Sea { level_m, .. }) = sea {
        let room_m = 0.04 * span.length_m();
        span = span.union(HeightSpan {
            min_m: (level_m - room_m).floor(),
            max_m: level_m + room_m,
        });
    }
    (description.span, description.cell_size_m) = (span, parameter::CELL_SIZE.clamp(cell_size_m));
    let terrain = &mut description.terrains[0];
    if let Some(Texture::Ranged(ranged)) = &mut terrain.texture {
        fit(ranged, &image, span, sea.as_ref().map(|sea| sea.level_m));
    }
    let (file, scale_offset) = (image.file.clone(), image.scale_offset());
    terrain.height.image = Some(image);
    let land = TerrainMap::filled(map, TerrainId::default());
    let Some((water, sea)) =
        sea.and_then(|sea| Some((add_sea(&mut description, map, sea.level_m)?, sea)))
    else {
        return Landscape::new(description, land);
    };
    let values = &file.field.values;
    let [samples, pixels] = [values.region().size(), map].map(|size| size.extent_m(1.0));
    let shown = TerrainMap::from_fn(map, |x, y| {
        let [x, y] = [(0, x), (1, y)]
            .map(|(axis, at)| f64::from(at) * samples[axis] / pixels[axis].max(1.0));
        let is_outside = sea
            .outside
            .is_some_and(|outside| outside[(x.round() as i32, y.round() as i32)]);
        let is_sea =
            is_outside || scale_offset.metres(values.on_triangles([x, y]) as f32) <= sea.level_m;
        if is_sea { water } else { TerrainId::default() }
    });
    Landscape::from_layers(description, PerLayer::from_array([shown, land]))
}

/// Adds the library's sea, with an edge that leaves the coast as the heightmap has it.
fn add_sea(world: &mut Description, map: Size, level_m: f64) -> Option<TerrainId> {
    let mut kinds = library::description().terrains.iter();
    let kind = kinds.find(|kind| kind.kind.water_kind() == Some(WaterKind::Sea))?;
    let id = terrains::adopt(world, kind.clone())?;
    // Its colours are fitted to the world's sea level, so that comes first.
    if let TerrainKind::Water(water) = &mut world.terrain_mut(id)?.kind {
        water.level_m = level_m;
    }
    let (mut sea, room_m) = (
        library::fitted(kind, world, map),
        level_m - world.span.min_m,
    );
    if let TerrainKind::Water(water) = &mut sea.kind {
        water.depth_m = water.depth_m.min((99.0 * room_m).floor() / 100.0);
        water.shelf_px = water
            .shelf_px
            .min(f64::from(map.longer_side()) / 25.0)
            .round();
    }
    (sea.id, sea.edge.bleed_px, sea.edge.crumble_px) = (id, 2.0, 0.0);
    *world.terrain_mut(id)? = sea;
    Some(id)
}

/// Spreads the colours over the heights that there are, and drops the sea or the snow if there is none.
fn fit(ranged: &mut Ranged, image: &HeightImage, span: HeightSpan, sea_m: Option<f64>) {
    let mut land = image.extremes();
    let scale_offset = image.scale_offset();
    let values = image.file.field.values.cells();
    // A normalised image has no sea: its black is just its lowest land.
    let is_submerged = |value: &&f32| scale_offset.metres(**value) <= 0.0;
    let has_sea = sea_m.is_none()
        && !image.file.options.is_scaled()
        && land.max_m > 1.0
        && values.iter().filter(is_submerged).count() > values.len() / 20;
    if has_sea {
        land.min_m = 0.0;
    }
    land.min_m = sea_m.unwrap_or(land.min_m).min(land.max_m);
    let snow_m = land.metres(0.75).max(SNOW_LINE_M);
    let height = |metres: f64| (span.height(metres).clamp(0.0, 1.0) * 1e5).round() / 1e5;
    ranged.ranges.retain_mut(|range| {
        let [bottom_m, top_m] = match range.markup.caption() {
            Some("Sea") if has_sea => [span.min_m, 0.9],
            Some("Snow") if snow_m < land.max_m => [snow_m, span.max_m],
            Some("Sea" | "Snow") => return false,
            Some("Lowland") if has_sea => [0.2, land.metres(range.top)],
            Some("Lowland") => [span.min_m, land.metres(range.top)],
            _ if snow_m < land.max_m => {
                [land.metres(range.bottom), snow_m + 0.05 * land.length_m()]
            }
            _ => [land.metres(range.bottom), span.max_m],
        };
        (range.bottom, range.top) = (height(bottom_m.min(top_m)), height(top_m));
        true
    });
}

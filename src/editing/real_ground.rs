//! A landscape around a heightmap: one terrain with its heights, coloured by height and slope.

use super::Scale;
use crate::foundation::{HeightSpan, Heightfield, Size};
use crate::model::{
    HeightImage, Landscape, Ranged, TerrainId, TerrainMap, Texture, parameter, xml,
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
    let natural_m = (7.0 * field.extremes().length_m()).clamp(100.0, *Scale::METRES.end());
    let [east_m, south_m] = field.extent_m();
    let width_m = if has_spacing {
        east_m.max(south_m)
    } else {
        format!("{natural_m:.1e}").parse().unwrap_or(natural_m)
    };
    Scale::natural(width_m).cell_size_m(map)
}

pub fn landscape(image: HeightImage, span: HeightSpan, map: Size, cell_size_m: f64) -> Landscape {
    let mut description = xml::read(include_bytes!("../../assets/real_ground.xml"))
        .expect("the embedded terrain is valid")
        .description;
    description.markup.before.clear();
    // Fractions may overshoot their range a little, and must not be cut off.
    let span = if image.file.options.fractions {
        span.union(image.extremes())
    } else {
        span
    };
    (description.span, description.cell_size_m) = (span, parameter::CELL_SIZE.clamp(cell_size_m));
    let terrain = &mut description.terrains[0];
    if let Some(Texture::Ranged(ranged)) = &mut terrain.texture {
        fit(ranged, &image, span);
    }
    terrain.height.image = Some(image);
    Landscape::new(description, TerrainMap::filled(map, TerrainId::default()))
}

/// Spreads the colours over the heights that there are, and drops the sea or the snow if there is none.
fn fit(ranged: &mut Ranged, image: &HeightImage, span: HeightSpan) {
    let mut land = image.extremes();
    let scale_offset = image.scale_offset();
    let values = image.file.field.values.cells();
    // A normalised image has no sea: its black is just its lowest land.
    let is_submerged = |value: &&f32| scale_offset.metres(**value) <= 0.0;
    let has_sea = !image.file.options.is_scaled()
        && land.max_m > 1.0
        && values.iter().filter(is_submerged).count() > values.len() / 20;
    if has_sea {
        land.min_m = 0.0;
    }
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

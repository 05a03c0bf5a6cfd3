//! A heightmap's georeferencing, from which its ground spacing follows.

use std::path::Path;

use glam::{DAffine2, DVec2};

use super::crs::{Crs, Model};
use crate::files::stem_of;
use crate::foundation::{LengthUnit, ScaleOffset, Size};
use crate::model::parameter::CELL_SIZE;

/// A `GeoTIFF`'s tags, each empty if it is missing.
#[derive(Clone, Default)]
pub struct Tags {
    pub pixel_scale: Vec<f64>,
    pub tie_points: Vec<f64>,
    pub transformation: Vec<f64>,
    pub crs: Crs,
}

/// The metres along a row and down a column, in the middle of the picture.
#[derive(Default)]
pub struct Spacing {
    pub metres: Option<[f64; 2]>,
    /// What had to be assumed.
    pub doubt: Option<&'static str>,
}

impl Tags {
    /// An SRTM tile is a degree square, and a name like `N45E006` gives its south-west corner.
    pub fn of_srtm_tile(path: &Path, size: Size) -> Option<Self> {
        let name = stem_of(path).to_ascii_uppercase();
        let degrees = |letter: usize, digits: usize, [plus, minus]: [&str; 2]| {
            let number = f64::from(name.get(letter + 1..=letter + digits)?.parse::<u8>().ok()?);
            let sign = name.get(letter..=letter)?;
            (sign == plus || sign == minus).then_some(if sign == plus { number } else { -number })
        };
        let (south, west) = (degrees(0, 2, ["N", "S"])?, degrees(3, 3, ["E", "W"])?);
        let step = size.extent_m(1.0).map(f64::recip);
        Some(Self::north_up(step, [west, south + 1.0], Crs::srtm()))
    }

    /// Tags for a heightmap that has a spacing but is not georeferenced.
    pub fn spaced(spacing_m: [f64; 2]) -> Self {
        Self::north_up(spacing_m, [0.0; 2], Crs::local(LengthUnit::METRE))
    }

    pub fn north_up([across, down]: [f64; 2], [west, north]: [f64; 2], crs: Crs) -> Self {
        Self {
            pixel_scale: vec![across, down, 0.0],
            tie_points: vec![0.0, 0.0, 0.0, west, north, 0.0],
            transformation: Vec::new(),
            crs,
        }
    }

    pub fn placed(place: DAffine2, crs: Crs) -> Self {
        let (across, down, origin) = (place.x_axis, place.y_axis, place.translation);
        if across.y == 0.0 && down.x == 0.0 {
            return Self::north_up([across.x, -down.y], origin.into(), crs);
        }
        let line = |axis: usize| [across[axis], down[axis], 0.0, origin[axis]];
        let transformation = [line(0), line(1), [0.0; 4], [0.0, 0.0, 0.0, 1.0]].concat();
        Self {
            transformation,
            crs,
            ..Self::default()
        }
    }

    /// From a column and a row to the easting and the northing of that sample's middle.
    pub fn middles(&self) -> Option<DAffine2> {
        Some(self.place_from_sample()? * self.to_middle())
    }

    /// The tags of every `step`th sample from `first` on.
    pub fn part(&self, first: DVec2, step: i32) -> Self {
        let kept = DAffine2::from_scale_angle_translation(DVec2::splat(step.into()), 0.0, first);
        let place = self
            .middles()
            .map(|middles| middles * kept * self.to_middle().inverse());
        place.map_or_else(
            || self.clone(),
            |place| Self::placed(place, self.crs.clone()),
        )
    }

    fn to_middle(&self) -> DAffine2 {
        DAffine2::from_translation(DVec2::splat(if self.crs.has_point_samples() {
            0.0
        } else {
            0.5
        }))
    }

    /// Takes the place from a world file, if it has none of its own.
    pub fn or_placed_by(self, world_file: Option<Self>) -> Self {
        match world_file.filter(|_| !self.is_placed()) {
            Some(place) if self.crs.keys.is_empty() => place,
            Some(place) => Self {
                crs: self.crs,
                ..place
            },
            None => self,
        }
    }

    pub fn is_placed(&self) -> bool {
        self.place_from_sample().is_some()
    }

    /// Rewrites the geotransform so that north is up and west is left. Returns whether the columns and
    /// the rows must be reversed to match.
    pub fn turn_north_up(&mut self, size: Size) -> [bool; 2] {
        let Some(mut place) = self.place_from_sample() else {
            return [false; 2];
        };
        let reversed = [place.x_axis.x < 0.0, place.y_axis.y > 0.0];
        if reversed.contains(&true) {
            // Samples that are points span one less than samples that are areas.
            let shortfall = u32::from(self.crs.has_point_samples());
            let spans = size.sides().map(|side| f64::from(side - shortfall));
            for axis in [0, 1].into_iter().filter(|axis| reversed[*axis]) {
                place.translation += place.matrix2.col(axis) * spans[axis];
                *place.matrix2.col_mut(axis) *= -1.0;
            }
            *self = Self::placed(place, self.crs.clone());
        }
        reversed
    }

    pub fn spacing(&self, size: Size) -> Spacing {
        let Some(place) = self.place_from_sample() else {
            return Spacing::default();
        };
        let middle = place.transform_point2(DVec2::from(size.sides().map(f64::from)) / 2.0);
        let (steps, model) = ([place.x_axis, place.y_axis], self.crs.model());
        let passes_for_degrees =
            model.is_none() && place.x_axis.x.abs() < 0.05 && middle.y.abs() < 90.0;
        let (metres, doubt) = if model == Some(Model::Geographic) || passes_for_degrees {
            let degrees = self.crs.angular_unit_degrees();
            let unit_m = self.crs.degree_m(middle.y * degrees) * degrees;
            let doubt = "it names no coordinate system, and its spacing is taken to be in degrees";
            let metres = steps.map(|step| (step * unit_m).length());
            (metres, passes_for_degrees.then_some(doubt))
        } else {
            self.grid_spacing(middle, steps)
        };
        let metres = Some(metres).filter(|both| both.iter().all(|m| CELL_SIZE.allowed.contains(m)));
        let unusable = "the spacing that it gives is not one that land can have, and is not used";
        let doubt = metres.map_or(Some(unusable), |_| doubt);
        Spacing { metres, doubt }
    }

    fn grid_spacing(&self, middle: DVec2, steps: [DVec2; 2]) -> ([f64; 2], Option<&'static str>) {
        let stated = self.crs.linear_unit();
        let unit = stated
            .or(self.crs.height_unit())
            .unwrap_or(LengthUnit::METRE);
        let scales = steps.map(|step| self.crs.ground_scale(middle * unit.0, step));
        // A grid such as UTM is accurate to 0.1%, so its round spacing is kept.
        let is_stretched = scales.iter().flatten().any(|k| (k - 1.0).abs() > 0.01);
        let scale = |axis: usize| scales[axis].filter(|_| is_stretched).unwrap_or(1.0);
        let is_projected = self.crs.model() == Some(Model::Projected);
        let doubt = match stated {
            None if unit != LengthUnit::METRE => {
                Some("its spacing has no unit, and is taken to be in that of its heights")
            }
            None if is_projected => {
                Some("its coordinate system is not known, and its spacing is taken to be in metres")
            }
            _ if is_projected && scales.contains(&None) => {
                Some("its projection is not known, and is taken not to stretch the ground")
            }
            _ => None,
        };
        let metres = [0, 1].map(|axis| steps[axis].length() * unit.0 * scale(axis));
        (metres, doubt)
    }

    /// With a vertical system, GDAL keeps a band's scale and offset here, and not in its own tag.
    pub fn vertical_scale_offset(&self) -> Option<ScaleOffset> {
        let (&[_, _, scale], &[_, _, value, _, _, height, ..]) =
            (&self.pixel_scale[..], &self.tie_points[..])
        else {
            return None;
        };
        let scale_offset = ScaleOffset::new(height - value * scale, scale, 1.0);
        (self.crs.has_vertical_system() && scale > 0.0 && scale_offset.metres(1.0).is_finite())
            .then_some(scale_offset)
    }

    /// For heights that have been converted to plain metres.
    pub fn set_heights_in_metres(&mut self) {
        if self.vertical_scale_offset().is_some() {
            (self.pixel_scale[2], self.tie_points[2], self.tie_points[5]) = (1.0, 0.0, 0.0);
        }
        self.crs.set_heights_in_metres();
    }

    /// The geotransform: from a column and a row to an easting and a northing.
    fn place_from_sample(&self) -> Option<DAffine2> {
        let (scale, tie_points) = (&self.pixel_scale[..], &self.tie_points[..]);
        let columns = match (scale, tie_points, &self.transformation[..]) {
            (&[across, down, ..], &[column, row, _, east, north, ..], _) => {
                let (left, top) = (east - column * across, north + row * down);
                [across, 0.0, 0.0, -down, left, top]
            }
            (&[across, down, ..], ..) => [across, 0.0, 0.0, -down, 0.0, 0.0],
            (.., numbers) if numbers.len() >= 8 => [0, 4, 1, 5, 3, 7].map(|index| numbers[index]),
            _ => return None,
        };
        Some(DAffine2::from_cols_array(&columns))
    }
}

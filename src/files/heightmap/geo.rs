//! Where on Earth a heightmap lies, as far as that gives the metres between its samples.

use std::path::Path;

use crate::files::stem_of;
use crate::foundation::Size;
use crate::model::parameter::CELL_SIZE;

const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
const FOOT_M: f64 = 0.3048;
const SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;

/// A `GeoTIFF`'s tags, each empty if it is missing.
#[derive(Clone, Default)]
pub struct Tags {
    pub pixel_scale: Vec<f64>,
    pub tie_points: Vec<f64>,
    pub transformation: Vec<f64>,
    pub keys: Vec<u16>,
    pub doubles: Vec<f64>,
    pub text: String,
}

impl Tags {
    const MODEL: u16 = 1024;
    const RASTER: u16 = 1025;
    const PROJECTION: u16 = 3072;
    const LINEAR_UNIT: u16 = 3076;
    const VERTICAL_SYSTEM: u16 = 4096;
    const VERTICAL_UNIT: u16 = 4099;

    pub fn is_placed(&self) -> bool {
        self.affine().is_some()
    }

    /// Describes the same place with north up and west on the left. Returns whether the columns, and the
    /// rows, must be reversed to match.
    pub fn turn_north_up(&mut self, size: Size) -> [bool; 2] {
        let Some([east, north]) = self.affine() else {
            return [false; 2];
        };
        let reversed = [east[0] < 0.0, north[1] > 0.0];
        if reversed.contains(&true) {
            // Samples that are points span one less than samples that are areas.
            let is_points = self.key(Self::RASTER) == Some(2);
            let spans =
                [size.width, size.height].map(|side| f64::from(side - u32::from(is_points)));
            let turned = |mut line: [f64; 3]| {
                for axis in [0, 1].into_iter().filter(|axis| reversed[*axis]) {
                    line[2] += line[axis] * spans[axis];
                    line[axis] = -line[axis];
                }
                [line[0], line[1], 0.0, line[2]]
            };
            self.transformation =
                [turned(east), turned(north), [0.0; 4], [0.0, 0.0, 0.0, 1.0]].concat();
            (self.pixel_scale, self.tie_points) = Default::default();
        }
        reversed
    }

    /// Along a row and down a column, in the middle of the picture.
    pub fn spacing_m(&self, size: Size) -> Option<[f64; 2]> {
        let ([east, north], middle) = (self.affine()?, self.middle_northing(size)?);
        let [east_m, north_m] = match (self.key(Self::MODEL), self.key(Self::PROJECTION)) {
            (Some(2), _) => degree_m(middle),
            _ if self.passes_for_degrees(size) => degree_m(middle),
            // Web Mercator's metres are true only on the equator.
            (_, Some(3857)) => [1.0 / libm::cosh(middle / EQUATOR_RADIUS_M); 2],
            _ => {
                [self.unit_m(Self::LINEAR_UNIT)
                    .unwrap_or(self.height_unit_m()); 2]
            }
        };
        usable([0, 1].map(|axis| (east[axis] * east_m).hypot(north[axis] * north_m)))
    }

    /// What had to be assumed about its spacing.
    pub fn doubt(&self, size: Size) -> Option<&'static str> {
        let is_in_unnamed_feet = self.key(Self::MODEL) == Some(1)
            && self.key(Self::LINEAR_UNIT).is_none()
            && self.height_unit_m() < 1.0;
        (self
            .passes_for_degrees(size)
            .then_some("it names no coordinate system, and its spacing is taken to be in degrees"))
        .or(is_in_unnamed_feet
            .then_some("its heights are in feet, so its spacing is taken to be too"))
    }

    pub fn height_unit_m(&self) -> f64 {
        // The usual vertical systems in feet come with no unit of their own.
        self.unit_m(Self::VERTICAL_UNIT)
            .unwrap_or(match self.key(Self::VERTICAL_SYSTEM) {
                Some(5702 | 6360 | 8052) => SURVEY_FOOT_M,
                Some(8050 | 8228) => FOOT_M,
                _ => 1.0,
            })
    }

    fn passes_for_degrees(&self, size: Size) -> bool {
        self.key(Self::MODEL).is_none()
            && self.affine().is_some_and(|[east, _]| east[0].abs() < 0.05)
            && self
                .middle_northing(size)
                .is_some_and(|middle| middle.abs() < 90.0)
    }

    fn middle_northing(&self, size: Size) -> Option<f64> {
        let [_, north] = self.affine()?;
        Some(
            north[0] * f64::from(size.width) / 2.0
                + north[1] * f64::from(size.height) / 2.0
                + north[2],
        )
    }

    /// For heights that have been converted to metres: forgets a vertical system in any other unit.
    pub fn set_heights_in_metres(&mut self) {
        const USER_DEFINED: u16 = 32767;
        if self.height_unit_m() < 1.0 {
            for entry in self.keys.as_chunks_mut::<4>().0.iter_mut().skip(1) {
                match entry[0] {
                    Self::VERTICAL_UNIT => entry[3] = 9001,
                    Self::VERTICAL_SYSTEM => entry[3] = USER_DEFINED,
                    _ => {}
                }
            }
        }
    }

    /// Easting and northing, each as what a column adds, what a row adds, and the first corner's.
    fn affine(&self) -> Option<[[f64; 3]; 2]> {
        match (
            &self.pixel_scale[..],
            &self.tie_points[..],
            &self.transformation[..],
        ) {
            (&[across, down, ..], &[column, row, _, east, north, ..], _) => Some([
                [across, 0.0, east - column * across],
                [0.0, -down, north + row * down],
            ]),
            (&[across, down, ..], ..) => Some([[across, 0.0, 0.0], [0.0, -down, 0.0]]),
            (.., numbers) if numbers.len() >= 8 => {
                Some([0, 4].map(|row| [numbers[row], numbers[row + 1], numbers[row + 3]]))
            }
            _ => None,
        }
    }

    fn key(&self, id: u16) -> Option<u16> {
        let entries = self.keys.as_chunks::<4>().0.iter().skip(1);
        entries
            .filter(|entry| entry[..2] == [id, 0])
            .map(|entry| entry[3])
            .next()
    }

    fn unit_m(&self, key: u16) -> Option<f64> {
        Some(match self.key(key)? {
            9002 => FOOT_M,
            9003 => SURVEY_FOOT_M,
            _ => 1.0,
        })
    }
}

/// An SRTM tile is a degree square, and a name like `N45E006` gives its south-west corner.
pub fn srtm_spacing_m(path: &Path, size: Size) -> Option<[f64; 2]> {
    let name = stem_of(path).to_ascii_uppercase();
    let degrees = f64::from(name.get(1..3)?.parse::<u8>().ok()?);
    let south_edge = match (name.get(..1)?, name.get(3..4)?) {
        ("N", "E" | "W") => degrees,
        ("S", "E" | "W") => -degrees,
        _ => return None,
    };
    let (degree_m, spans) = (degree_m(south_edge + 0.5), size.extent_m(1.0));
    usable([0, 1].map(|axis| degree_m[axis] / spans[axis]))
}

/// A degree of longitude and one of latitude, on the WGS 84 ellipsoid.
fn degree_m(latitude: f64) -> [f64; 2] {
    const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;
    let (sine, cosine) = libm::sincos(latitude.to_radians());
    let squash = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
    let across_m = EQUATOR_RADIUS_M.to_radians() / squash.sqrt();
    [
        across_m * cosine,
        across_m * (1.0 - ECCENTRICITY_SQUARED) / squash,
    ]
}

fn usable(spacing_m: [f64; 2]) -> Option<[f64; 2]> {
    spacing_m
        .iter()
        .all(|metres| CELL_SIZE.allowed.contains(metres))
        .then_some(spacing_m)
}

//! Where on Earth a heightmap lies, as far as that gives the metres between its samples.

use std::path::Path;

use crate::files::stem_of;
use crate::foundation::Size;
use crate::model::parameter::CELL_SIZE;

const EQUATOR_RADIUS_M: f64 = 6_378_137.0;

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
    const PROJECTION: u16 = 3072;
    const LINEAR_UNIT: u16 = 3076;
    const VERTICAL_UNIT: u16 = 4099;

    pub fn is_placed(&self) -> bool {
        self.affine().is_some()
    }

    /// Whether its first row is its southern one.
    pub fn is_south_up(&self) -> bool {
        self.affine().is_some_and(|[_, north]| north[1] > 0.0)
    }

    /// The same place, for rows in the other order.
    pub fn turn_over(&mut self, size: Size) {
        if let Some([east, north]) = self.affine() {
            let row = |[column, row, start]: [f64; 3]| {
                [column, -row, 0.0, start + row * f64::from(size.height)]
            };
            self.transformation = [row(east), row(north), [0.0; 4], [0.0, 0.0, 0.0, 1.0]].concat();
            (self.pixel_scale, self.tie_points) = Default::default();
        }
    }

    /// Along a row and down a column, in the middle of the picture.
    pub fn spacing_m(&self, size: Size) -> Option<[f64; 2]> {
        let [east, north] = self.affine()?;
        let middle = north[0] * f64::from(size.width) / 2.0
            + north[1] * f64::from(size.height) / 2.0
            + north[2];
        let [east_m, north_m] = match (self.key(Self::MODEL), self.key(Self::PROJECTION)) {
            (Some(2), _) => degree_m(middle),
            // Web Mercator's metres are true only on the equator.
            (_, Some(3857)) => [1.0 / libm::cosh(middle / EQUATOR_RADIUS_M); 2],
            _ => [self.unit_m(Self::LINEAR_UNIT); 2],
        };
        usable([0, 1].map(|axis| (east[axis] * east_m).hypot(north[axis] * north_m)))
    }

    pub fn height_unit_m(&self) -> f64 {
        self.unit_m(Self::VERTICAL_UNIT)
    }

    /// Says that the heights are in metres, where it said anything.
    pub fn set_heights_in_metres(&mut self) {
        for entry in self
            .keys
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .filter(|entry| entry[0] == Self::VERTICAL_UNIT)
        {
            entry[3] = 9001;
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

    fn unit_m(&self, key: u16) -> f64 {
        match self.key(key) {
            Some(9002) => 0.3048,
            Some(9003) => 1200.0 / 3937.0,
            _ => 1.0,
        }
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

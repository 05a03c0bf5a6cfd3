//! The coordinate reference system in a `GeoTIFF`'s keys. `epsg_utils` and `proj4rs` supply the EPSG data.

mod wkt;

use glam::{DVec2, DVec3};
use proj4rs::Proj;

use crate::foundation::LengthUnit;

const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

const MODEL: u16 = 1024;
const RASTER: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const USER_DEFINED: u16 = 32767;
const METRE: u16 = 9001;
const IN_DOUBLES: u16 = 34736;

/// The key directory, and the numbers and the text that it points into.
#[derive(Clone, Default)]
pub struct Crs {
    pub keys: Vec<u16>,
    pub doubles: Vec<f64>,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Model {
    Projected,
    Geographic,
    /// A local (engineering) grid, which is not georeferenced.
    Local,
}

impl Crs {
    /// WGS 84, with samples that are points.
    pub fn srtm() -> Self {
        Self::of(&[(MODEL, 2), (RASTER, 2), (GEOGRAPHIC_SYSTEM, 4326)])
    }

    pub fn geographic() -> Self {
        Self::of(&[(MODEL, 2)])
    }

    pub fn local(unit: LengthUnit) -> Self {
        let code = unit_code(unit);
        let mut crs = Self::of(&[
            (MODEL, USER_DEFINED),
            (LINEAR_UNIT, code.unwrap_or(USER_DEFINED)),
        ]);
        crs.set_double(LINEAR_UNIT_SIZE, code.is_none().then_some(unit.0));
        crs
    }

    /// Whether both have an EPSG code, and the codes differ.
    pub fn differs_from(&self, other: &Self) -> bool {
        let code = |crs: &Self| {
            crs.key(PROJECTED_SYSTEM)
                .or(crs.key(GEOGRAPHIC_SYSTEM))
                .filter(|code| *code != USER_DEFINED)
        };
        code(self)
            .zip(code(other))
            .is_some_and(|(own, other)| own != other)
    }

    fn of(keys: &[(u16, u16)]) -> Self {
        let mut crs = Self::default();
        for &(id, value) in keys {
            crs.set(id, value);
        }
        crs
    }

    pub fn model(&self) -> Option<Model> {
        let has = |id| self.key(id).is_some();
        match self.key(MODEL) {
            Some(2) => Some(Model::Geographic),
            Some(1) => Some(Model::Projected),
            _ if has(PROJECTED_SYSTEM) || has(PROJECTION_METHOD) => Some(Model::Projected),
            Some(_) => Some(Model::Local),
            None if has(LINEAR_UNIT) => Some(Model::Local),
            None => has(GEOGRAPHIC_SYSTEM).then_some(Model::Geographic),
        }
    }

    /// Whether the raster type is `PixelIsPoint`, and not `PixelIsArea`.
    pub fn has_point_samples(&self) -> bool {
        self.key(RASTER) == Some(2)
    }

    /// The unit of eastings and northings. `GeoTIFF` 1.1 omits it when the EPSG code implies it.
    pub fn linear_unit(&self) -> Option<LengthUnit> {
        let implied = || {
            let code = self.key(PROJECTED_SYSTEM)?;
            let retired = || LengthUnit::of_metres(Proj::from_epsg_code(code).ok()?.to_meter());
            length_unit(&epsg_axis(code)?).or_else(retired)
        };
        let own = || LengthUnit::of_metres(self.double(LINEAR_UNIT_SIZE)?);
        (self.key(LINEAR_UNIT).and_then(coded_unit))
            .or_else(own)
            .or_else(implied)
    }

    pub fn has_vertical_system(&self) -> bool {
        self.key(VERTICAL_SYSTEM).is_some() || self.key(VERTICAL_UNIT).is_some()
    }

    pub fn height_unit(&self) -> Option<LengthUnit> {
        let implied = || length_unit(&epsg_axis(self.key(VERTICAL_SYSTEM)?)?);
        let stated = self.key(VERTICAL_UNIT).and_then(coded_unit);
        stated.or_else(implied)
    }

    /// The height unit as version 1 of the landscape format reads it. Saved landscapes depend on this.
    pub fn height_unit_in_version_1(&self) -> LengthUnit {
        match (self.key(VERTICAL_UNIT), self.key(VERTICAL_SYSTEM)) {
            (Some(9002), _) | (None, Some(8050 | 8228)) => LengthUnit::FOOT,
            (Some(9003), _) | (None, Some(5702 | 6360 | 8052)) => LengthUnit::SURVEY_FOOT,
            _ => LengthUnit::METRE,
        }
    }

    pub fn measures_depth(&self) -> bool {
        let axis = self.key(VERTICAL_SYSTEM).and_then(epsg_axis);
        axis.is_some_and(|axis| axis["direction"] == "down")
    }

    /// For heights that have been converted to metres: forgets a vertical system in any other unit.
    pub fn set_heights_in_metres(&mut self) {
        let Some(unit) = self.height_unit().filter(|unit| *unit != LengthUnit::METRE) else {
            return;
        };
        // With no linear unit, the spacing is in the height unit, so record that unit before replacing it.
        let code = unit_code(unit);
        let is_geographic = self.model() == Some(Model::Geographic);
        if let (None, Some(code), false) = (self.linear_unit(), code, is_geographic) {
            self.set(LINEAR_UNIT, code);
        }
        self.set(VERTICAL_SYSTEM, USER_DEFINED);
        self.set(VERTICAL_UNIT, METRE);
    }

    /// The degrees in one unit of a geographic system.
    pub fn angular_unit_degrees(&self) -> f64 {
        let implied = || {
            let axis = epsg_axis(self.key(GEOGRAPHIC_SYSTEM)?)?;
            Some(axis["unit"]["conversion_factor"].as_f64()?.to_degrees())
        };
        match self.key(ANGULAR_UNIT) {
            Some(9101) => 1_f64.to_degrees(),
            Some(9103) => 1.0 / 60.0,
            Some(9104) => 1.0 / 3600.0,
            Some(9105 | 9106) => 0.9,
            Some(_) => 1.0,
            None => implied().unwrap_or(1.0),
        }
    }

    /// The equatorial radius: WGS 84's, unless the file is of another body, such as the Moon or Mars.
    fn radius_m(&self) -> f64 {
        let stated = self.double(SEMI_MAJOR_AXIS);
        stated
            .filter(|metres| (metres / EQUATOR_RADIUS_M - 1.0).abs() > 0.01)
            .unwrap_or(EQUATOR_RADIUS_M)
    }

    /// The metres in a degree of longitude and of latitude, on an ellipsoid with WGS 84's flattening.
    pub fn degree_m(&self, latitude: f64) -> DVec2 {
        let (sine, cosine) = libm::sincos(latitude.to_radians());
        let squash = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
        DVec2::new(cosine, (1.0 - ECCENTRICITY_SQUARED) / squash) * self.radius_m().to_radians()
            / squash.sqrt()
    }

    /// Ground metres per grid metre (the inverse scale factor) at `place_m` along `direction`.
    /// `None` if the projection is unknown or undefined there.
    pub fn ground_scale(&self, place_m: DVec2, direction: DVec2) -> Option<f64> {
        const STEP_M: f64 = 100.0;
        let coded = self
            .key(PROJECTED_SYSTEM)
            .and_then(|code| Proj::from_epsg_code(code).ok());
        let grid = coded.or_else(|| self.own_projection())?;
        let globe = Proj::from_proj_string("+proj=longlat +ellps=WGS84").ok()?;
        let in_space = |place_m: DVec2| {
            let place = place_m / grid.to_meter();
            let (longitude, latitude) =
                proj4rs::adaptors::transform_xy(&grid, &globe, place.x, place.y).ok()?;
            let ((up, out), (east, front)) = (libm::sincos(latitude), libm::sincos(longitude));
            let normal_m = self.radius_m() / (1.0 - ECCENTRICITY_SQUARED * up * up).sqrt();
            Some(DVec3::new(out * front, out * east, up * (1.0 - ECCENTRICITY_SQUARED)) * normal_m)
        };
        let half_step = direction.try_normalize()? * STEP_M / 2.0;
        let ground_m = in_space(place_m - half_step)?.distance(in_space(place_m + half_step)?);
        Some(ground_m / STEP_M).filter(|scale| scale.is_normal())
    }

    /// A user-defined projection, which the keys give as a method and its parameters.
    fn own_projection(&self) -> Option<Proj> {
        let method = match self.key(PROJECTION_METHOD)? {
            1 => "tmerc",
            7 => "merc",
            8 | 9 => "lcc",
            10 => "laea",
            11 => "aea",
            12 => "aeqd",
            13 => "eqdc",
            14 | 15 => "stere",
            16 => "sterea",
            17 => "eqc",
            18 => "cass",
            20 => "mill",
            22 => "poly",
            23 => "robin",
            24 => "sinu",
            28 => "cea",
            _ => return None,
        };
        // Each method has its own key for what is the same parameter to PROJ.
        let first = |ids: &[u16]| ids.iter().find_map(|id| self.double(*id));
        let (origin, parallel) = (first(&[3081, 3085, 3089]), first(&[3078]));
        let (origin, parallel) = match self.key(PROJECTION_METHOD)? {
            9 => (origin, origin),
            // Polar stereographic gives its latitude of true scale as its origin.
            15 => (origin.map(|latitude| 90_f64.copysign(latitude)), origin),
            _ => (origin, parallel),
        };
        let unit_m = self.linear_unit().map_or(1.0, |unit| unit.0);
        let in_metres = |ids: &[u16]| first(ids).map(|length| length * unit_m);
        let parameters = [
            ("lat_0", origin),
            ("lat_1", parallel),
            ("lat_ts", parallel),
            ("lat_2", first(&[3079])),
            ("k_0", first(&[3092, 3093])),
            ("x_0", in_metres(&[3082, 3086, 3090])),
            ("y_0", in_metres(&[3083, 3087, 3091])),
            ("a", Some(self.radius_m())),
            ("es", Some(ECCENTRICITY_SQUARED)),
        ];
        let words = parameters
            .map(|(name, value)| value.map_or(String::new(), |value| format!("+{name}={value}")));
        Proj::from_proj_string(&format!("+proj={method} {}", words.join(" "))).ok()
    }

    /// The keys after the header. Each is an id, the tag that holds its value, a count, and the value or its index.
    fn entries(&self) -> impl Iterator<Item = &[u16; 4]> {
        self.keys.as_chunks().0.iter().skip(1)
    }

    fn key(&self, id: u16) -> Option<u16> {
        Some(self.entries().find(|entry| entry[..2] == [id, 0])?[3])
    }

    fn double(&self, id: u16) -> Option<f64> {
        let entry = self.entries().find(|key| key[..2] == [id, IN_DOUBLES])?;
        let value = *self.doubles.get(usize::from(entry[3]))?;
        value.is_finite().then_some(value)
    }

    fn set(&mut self, id: u16, value: u16) {
        self.set_entry(id, 0, value);
    }

    fn set_double(&mut self, id: u16, value: Option<f64>) {
        if let Some(value) = value {
            self.set_entry(id, IN_DOUBLES, self.doubles.len() as u16);
            self.doubles.push(value);
        }
    }

    fn set_entry(&mut self, id: u16, holder: u16, value: u16) {
        let others = self.entries().filter(|entry| entry[0] != id).copied();
        let mut entries: Vec<_> = others.chain([[id, holder, 1, value]]).collect();
        entries.sort_unstable();
        let revision = self.keys.get(2).copied().unwrap_or(0);
        let header = [1, 1, revision, entries.len() as u16];
        self.keys = [&header, entries.as_flattened()].concat();
    }
}

/// A system's first axis, in PROJJSON. It is null for a deprecated or unknown code.
fn epsg_axis(code: u16) -> Option<serde_json::Value> {
    let text = epsg_utils::epsg_to_projjson(code.into()).unwrap_or("null");
    let system: serde_json::Value = serde_json::from_str(text).ok()?;
    Some(system["coordinate_system"]["axis"][0].clone())
}

fn length_unit(axis: &serde_json::Value) -> Option<LengthUnit> {
    match axis["unit"].as_str() {
        Some(name) => LengthUnit::named(name),
        None => LengthUnit::of_metres(axis["unit"]["conversion_factor"].as_f64()?),
    }
}

fn unit_code(unit: LengthUnit) -> Option<u16> {
    (9001..9100).find(|code| coded_unit(*code) == Some(unit))
}

/// The unit with this EPSG unit code, which neither crate looks up.
fn coded_unit(code: u16) -> Option<LengthUnit> {
    LengthUnit::named(match code {
        METRE => "m",
        9002 => "ft",
        9003 => "us-ft",
        1025 => "mm",
        1033 => "cm",
        9014 => "fathom",
        9036 => "km",
        9093 => "mi",
        9096 => "yd",
        _ => return None,
    })
}

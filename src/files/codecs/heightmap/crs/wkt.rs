//! Turns the well-known text of a `.prj` file into `GeoTIFF` keys. Esri's has no EPSG code, so it is spelt out.

use super::{
    Crs, GEOGRAPHIC_SYSTEM, MODEL, PROJECTED_SYSTEM, PROJECTION_METHOD, SEMI_MAJOR_AXIS,
    USER_DEFINED,
};
use crate::foundation::LengthUnit;

/// The first whose name is part of the projection's applies.
const METHODS: [(&str, u16); 11] = [
    ("transverse_mercator", 1),
    ("gauss_kruger", 1),
    ("oblique_mercator", 3),
    ("mercator", 7),
    ("lambert_conformal", 8),
    ("lambert_azimuthal", 10),
    ("albers", 11),
    ("polar_stereographic", 15),
    ("stereographic", 16),
    ("equirectangular", 17),
    ("sinusoidal", 24),
];
const PARAMETERS: [(&str, u16); 9] = [
    ("standard_parallel_1", 3078),
    ("standard_parallel_2", 3079),
    ("central_meridian", 3080),
    ("latitude_of_origin", 3081),
    ("false_easting", 3082),
    ("false_northing", 3083),
    ("longitude_of_center", 3088),
    ("latitude_of_center", 3089),
    ("scale_factor", 3092),
];

impl Crs {
    pub fn from_wkt(text: &str) -> Option<Self> {
        let text = text
            .to_lowercase()
            .replace(|c: char| c.is_whitespace() || c == '"', "");
        // A vertical system may follow, with a unit of its own.
        let text = text.split("vert_cs[").next()?.split("vertcs[").next()?;
        let item =
            |start: &str, index: usize| text.rsplit_once(start)?.1.split([',', ']']).nth(index);
        let number = |start: &str, index| item(start, index)?.parse::<f64>().ok();
        let mut crs = if text.contains("projcs[") {
            let mut crs = Self::local(number("unit[", 1).and_then(LengthUnit::of_metres)?);
            // The system's own code follows that of its unit.
            let (_, after_unit) = text.rsplit_once("unit[")?;
            let code =
                item("authority[epsg,", 0).filter(|_| after_unit.matches("authority[").count() > 1);
            let name = item("projection[", 0)?;
            let method = METHODS.iter().find(|(known, _)| name.contains(known));
            crs.set(MODEL, 1);
            crs.set(
                PROJECTED_SYSTEM,
                code.and_then(|code| code.parse().ok())
                    .unwrap_or(USER_DEFINED),
            );
            crs.set(
                PROJECTION_METHOD,
                method.map_or(USER_DEFINED, |(_, code)| *code),
            );
            for (name, id) in PARAMETERS {
                crs.set_double(id, number(&format!("parameter[{name},"), 0));
            }
            crs
        } else {
            text.contains("geogcs[").then(Self::geographic)?
        };
        if text.contains("wgs_1984") {
            crs.set(GEOGRAPHIC_SYSTEM, 4326);
        } else {
            crs.set_double(SEMI_MAJOR_AXIS, number("spheroid[", 1));
        }
        Some(crs)
    }
}

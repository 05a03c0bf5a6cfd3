//! Binary STL: x east, y north and z up.

use std::io::{self, Write};

use glam::Vec3Swizzles;

use super::Summary;
use crate::foundation::mesh::{Watertight, bounds, unit_normal};

/// With a width, it is scaled to that along its longer side, and stands on z = 0.
pub fn write(
    out: &mut impl Write,
    solid: &impl Watertight,
    width_mm: Option<f64>,
) -> io::Result<Summary> {
    let mut triangles = 0;
    let [low, high] = bounds(solid.faces().inspect(|_| triangles += 1).flatten());
    let factor = width_mm.map_or(1.0, |width| width as f32 / high.xz().max_element());
    let floor = width_mm.map_or(0.0, |_| low.y);
    write!(out, "{:80}", "Landbrush terrain")?;
    out.write_all(&(triangles as u32).to_le_bytes())?;
    for face in solid.faces() {
        let corners =
            face.map(|[x, y, z]| [x, high.z - z, y - floor].map(|length| length * factor));
        let normal = unit_normal(corners).to_array();
        for number in normal.iter().chain(corners.as_flattened()) {
            out.write_all(&number.to_le_bytes())?;
        }
        out.write_all(&[0; 2])?;
    }
    Ok(Summary::new(triangles, [low, high], factor))
}

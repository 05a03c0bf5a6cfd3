//! Binary STL: x east, y north and z up.

use std::io::{self, Write};

use crate::foundation::mesh::{Solid, unit_normal};

/// With a width, it is scaled to that along its longer side, and stands on z = 0.
pub fn write(out: &mut impl Write, solid: &Solid, width_mm: Option<f64>) -> io::Result<()> {
    let [low, high] = solid.bounds();
    let (factor, floor) = (factor(solid, width_mm), width_mm.map_or(0.0, |_| low.y));
    write!(out, "{:80}", "Landbrush terrain")?;
    out.write_all(&(solid.faces.len() as u32).to_le_bytes())?;
    for face in &solid.faces {
        let corners =
            face.map(|[x, y, z]| [x, high.z - z, y - floor].map(|length| length * factor));
        let normal = unit_normal(corners).to_array();
        for number in normal.iter().chain(corners.as_flattened()) {
            out.write_all(&number.to_le_bytes())?;
        }
        out.write_all(&[0; 2])?;
    }
    Ok(())
}

/// The file's units for each metre.
pub fn factor(solid: &Solid, width_mm: Option<f64>) -> f32 {
    let [_, high] = solid.bounds();
    width_mm.map_or(1.0, |width| width as f32 / high.x.max(high.z))
}

//! Wavefront OBJ, and its material.

use std::io::{self, Write};

use crate::foundation::mesh::Geometry;

/// `name` names both the object and its material.
pub fn write(
    out: &mut impl Write,
    mesh: &impl Geometry,
    name: &str,
    material_file: Option<&str>,
) -> io::Result<()> {
    writeln!(out, "# Metres, with y up")?;
    if let Some(file) = material_file {
        writeln!(out, "mtllib {file}")?;
    }
    writeln!(out, "o {name}")?;
    for [x, y, z] in mesh.positions() {
        writeln!(out, "v {x} {y} {z}")?;
    }
    // OBJ's v axis points up.
    for [u, v] in mesh.uvs() {
        writeln!(out, "vt {u} {}", 1.0 - v)?;
    }
    for [x, y, z] in mesh.normals() {
        writeln!(out, "vn {x} {y} {z}")?;
    }
    if material_file.is_some() {
        writeln!(out, "usemtl {name}")?;
    }
    for triangle in mesh.triangles() {
        let [a, b, c] = triangle.map(|vertex| vertex + 1);
        writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
    }
    Ok(())
}

pub fn write_material(out: &mut impl Write, texture_file: &str) -> io::Result<()> {
    // A name that starts with a hyphen would be read as an option.
    let is_like_option = texture_file.starts_with('-');
    let folder = if is_like_option { "./" } else { "" };
    writeln!(
        out,
        "newmtl land\nKa 0 0 0\nKd 1 1 1\nKs 0 0 0\nillum 1\nmap_Kd {folder}{texture_file}"
    )
}

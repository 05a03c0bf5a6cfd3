//! Binary glTF 2.0, with the texture inside.

use std::io::{self, Write};
use std::mem::offset_of;

use bytemuck::cast_slice;
use glam::Vec3;
use serde_json::{Value, json};

use crate::art::{Prop, Vertex};
use crate::foundation::mesh::{Geometry, bounds};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const CLAMP_TO_EDGE: u32 = 33071;

/// A mesh's material.
#[derive(Clone, Copy)]
pub enum Finish<'a> {
    /// With this PNG.
    Textured(&'a [u8]),
    Water,
    Stone,
}

pub fn write(
    out: &mut impl Write,
    mesh: &impl Geometry,
    name: &str,
    finish: Finish,
) -> io::Result<()> {
    let png = match finish {
        Finish::Textured(png) => png,
        Finish::Water | Finish::Stone => &[],
    };
    let counts @ (vertices, triangles) = (mesh.positions().count(), mesh.triangles().count());
    let (mut views, mut offset) = (Vec::new(), 0);
    for (words, target) in [
        (3 * vertices, VERTICES),
        (3 * vertices, VERTICES),
        (2 * vertices, VERTICES),
        (3 * triangles, INDICES),
    ] {
        views.push(
            json!({ "buffer": 0, "byteOffset": offset, "byteLength": 4 * words, "target": target }),
        );
        offset += 4 * words;
    }
    if !png.is_empty() {
        views.push(json!({ "buffer": 0, "byteOffset": offset, "byteLength": png.len() }));
    }
    let binary_length = (offset + png.len()).next_multiple_of(4);
    let document = document(
        counts,
        bounds(mesh.positions()),
        name,
        finish,
        &views,
        binary_length,
    );
    pack(out, &document, binary_length, |out| {
        (mesh.positions().chain(mesh.normals()).flatten())
            .chain(mesh.uvs().flatten())
            .map(f32::to_bits)
            .chain(mesh.triangles().flatten())
            .try_for_each(|word| out.write_all(&word.to_le_bytes()))?;
        out.write_all(png)?;
        out.write_all(&[0; 3][..binary_length - offset - png.len()])
    })
}

/// Writes a model, with its pictures inside.
pub fn write_prop(out: &mut impl Write, prop: &Prop, name: &str) -> io::Result<()> {
    let [
        mut views,
        mut accessors,
        mut primitives,
        mut materials,
        mut textures,
        mut images,
    ] = [(); 6].map(|()| Vec::new());
    let mut binary = Vec::new();
    let mut view = |bytes: &[u8], mut fields: Value| {
        (fields["buffer"], fields["byteOffset"], fields["byteLength"]) =
            (0.into(), binary.len().into(), bytes.len().into());
        binary.extend(bytes);
        binary.resize(binary.len().next_multiple_of(4), 0);
        views.push(fields);
        views.len() - 1
    };
    let little_endian = |words: &[u32]| {
        words
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .collect::<Vec<_>>()
    };
    for (index, part) in prop.parts.iter().enumerate() {
        // A double-sided material would flip the normals of foliage, so it gets back faces of its own.
        let backs = part
            .triangles
            .iter()
            .filter(|_| part.is_foliage)
            .map(|&[a, b, c]| [a, c, b]);
        let triangles: Vec<_> = part.triangles.iter().copied().chain(backs).collect();
        let vertices = view(
            &little_endian(cast_slice(&part.vertices)),
            json!({ "target": VERTICES, "byteStride": size_of::<Vertex>() }),
        );
        let indices = view(
            &little_endian(triangles.as_flattened()),
            json!({ "target": INDICES }),
        );
        let mut png = io::Cursor::new(Vec::new());
        part.picture
            .write_to(&mut png, image::ImageFormat::Png)
            .map_err(io::Error::other)?;
        images
            .push(json!({ "bufferView": view(png.get_ref(), json!({})), "mimeType": "image/png" }));
        textures.push(json!({ "source": index, "sampler": 0 }));
        materials.push(json!({
            "name": part.name,
            "alphaMode": if part.is_foliage { "MASK" } else { "OPAQUE" },
            "pbrMetallicRoughness": { "baseColorTexture": { "index": index }, "metallicFactor": 0, "roughnessFactor": 0.9 },
        }));
        let first = accessors.len();
        accessors.extend([
            (offset_of!(Vertex, position), "VEC3"),
            (offset_of!(Vertex, normal), "VEC3"),
            (offset_of!(Vertex, uv), "VEC2"),
            (offset_of!(Vertex, colour), "VEC3"),
        ].map(|(offset, kind)| json!({ "bufferView": vertices, "byteOffset": offset, "componentType": FLOAT, "type": kind, "count": part.vertices.len() })));
        let positions = part.vertices.iter().map(|vertex| vertex.position);
        [accessors[first]["min"], accessors[first]["max"]] =
            bounds(positions).map(|corner| json!(corner.to_array()));
        accessors.push(json!({ "bufferView": indices, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * triangles.len() }));
        primitives.push(json!({
            "attributes": { "POSITION": first, "NORMAL": first + 1, "TEXCOORD_0": first + 2, "COLOR_0": first + 3 },
            "indices": first + 4,
            "material": index,
        }));
    }
    let document = json!({
        "asset": { "version": "2.0", "generator": "Landbrush" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0, "name": name }],
        "meshes": [{ "name": name, "primitives": primitives }],
        "materials": materials,
        "textures": textures,
        "samplers": [{ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR }],
        "images": images,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{ "byteLength": binary.len() }],
    });
    pack(out, &document, binary.len(), |out| out.write_all(&binary))
}

/// Writes the header and the JSON, and then has `binary` write its bytes, if there are any.
fn pack<W: Write>(
    out: &mut W,
    document: &Value,
    binary_length: usize,
    binary: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');

    let word = |length: usize| {
        u32::try_from(length)
            .map(u32::to_le_bytes)
            .map_err(|_| io::Error::other("a GLB holds at most 4 GB; use fewer triangles"))
    };
    let binary_chunk = if binary_length > 0 {
        8 + binary_length
    } else {
        0
    };
    let total = word(20 + text.len() + binary_chunk)?;
    out.write_all([*b"glTF", word(2)?, total, word(text.len())?, *b"JSON"].as_flattened())?;
    out.write_all(&text)?;
    if binary_length == 0 {
        return Ok(());
    }
    out.write_all([word(binary_length)?, *b"BIN\0"].as_flattened())?;
    binary(out)
}

fn document(
    (count, triangles): (usize, usize),
    bounds: [Vec3; 2],
    name: &str,
    finish: Finish,
    views: &[Value],
    binary_length: usize,
) -> Value {
    let asset = json!({ "version": "2.0", "generator": "Landbrush" });
    // A tile may have no water, and glTF forbids empty meshes.
    if triangles == 0 {
        return json!({ "asset": asset, "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": [{ "name": name }] });
    }
    let [min, max] = bounds.map(|corner| corner.to_array());
    let mut document = json!({
        "asset": asset,
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0, "name": name }],
        "meshes": [{
            "name": name,
            "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2 }, "indices": 3, "material": 0 }],
        }],
        "accessors": [
            { "bufferView": 0, "componentType": FLOAT, "type": "VEC3", "count": count, "min": min, "max": max },
            { "bufferView": 1, "componentType": FLOAT, "type": "VEC3", "count": count },
            { "bufferView": 2, "componentType": FLOAT, "type": "VEC2", "count": count },
            { "bufferView": 3, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * triangles },
        ],
        "bufferViews": views,
        "buffers": [{ "byteLength": binary_length }],
    });
    // Left out, the metallic factor would be 1.
    if let Finish::Textured(_) = finish {
        document["materials"] = json!([{
            "name": "land",
            "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0, "roughnessFactor": 1 },
        }]);
        document["textures"] = json!([{ "source": 0, "sampler": 0 }]);
        document["samplers"] = json!([{ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE }]);
        document["images"] = json!([{ "bufferView": 4, "mimeType": "image/png" }]);
    } else if let Finish::Stone = finish {
        document["materials"] = json!([{
            "name": "stone",
            "pbrMetallicRoughness": { "baseColorFactor": [0.36, 0.34, 0.3, 1], "metallicFactor": 0, "roughnessFactor": 1 },
        }]);
    } else {
        document["materials"] = json!([{
            "name": "water",
            "alphaMode": "BLEND",
            "pbrMetallicRoughness": { "baseColorFactor": [0.03, 0.14, 0.22, 0.75], "metallicFactor": 0, "roughnessFactor": 0.15 },
        }]);
    }
    document
}

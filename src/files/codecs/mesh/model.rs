//! Reads a user's GLB as one still model.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use glam::{Mat3, Mat4, Vec3};
use gltf::accessor::DataType::{self, F32, U8, U16, U32};
use gltf::accessor::Dimensions::{self, Scalar, Vec2 as Two, Vec3 as Three, Vec4 as Four};
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Material, Node, Primitive, Semantic};
use image::RgbaImage;

use crate::art::{Part, Prop, Vertex};
use crate::files::Error;
use crate::files::codecs::picture::{MOST_ART_SIDE, has_broken_palette};
use crate::files::storage::read_at_most;

const MOST_BYTES: u64 = 128 << 20;
const MOST_TRIANGLES: usize = 200_000;
const MOST_MATERIALS: usize = 32;
const MOST_NODES: usize = 100_000;
/// Larger pictures are reduced for the 3D view, and more so in a model with many materials.
const SHOWN_SIDE: u32 = 1024;

/// The model, and the bytes of its file.
pub fn read(path: &Path) -> Result<(Prop, Vec<u8>), Error> {
    let bytes = read_at_most(path, MOST_BYTES + 1).map_err(Error::io("read", path))?;
    Ok((decode(&bytes).map_err(Error::about(path))?, bytes))
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("this GLB is damaged ({cause})")
}

fn decode(bytes: &[u8]) -> Result<Prop, String> {
    if bytes.len() as u64 > MOST_BYTES {
        return Err(format!(
            "it is over {} MB, the limit for a model",
            MOST_BYTES >> 20
        ));
    }
    let Some([b'g', b'l', b'T', b'F', _, _, _, _, length @ ..]) = bytes.first_chunk::<12>() else {
        return Err("this is not a GLB; export the model as binary glTF".to_owned());
    };
    // Here and below, what the gltf crate would panic on is checked first.
    if !(12..=bytes.len()).contains(&(u32::from_le_bytes(*length) as usize)) {
        return Err("this GLB is cut short".to_owned());
    }
    let glb = gltf::Glb::from_slice(bytes).map_err(damaged)?;
    let mut root: gltf::json::Root = serde_json::from_slice(&glb.json).map_err(damaged)?;
    // The others change only how a surface shines, or where its picture lies.
    root.extensions_required
        .retain(|name| !name.starts_with("KHR_materials_") && name != "KHR_texture_transform");
    if let Some(extension) = root.extensions_required.first() {
        return Err(format!(
            "it needs {}, which is not read; export it with no compression",
            extension.escape_debug()
        ));
    }
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives
        .flat_map(|each| each.attributes.values())
        .any(|index| index.value() >= root.accessors.len())
    {
        return Err(damaged("an accessor is missing"));
    } else if root.buffers.iter().any(|buffer| buffer.uri.is_some())
        || root
            .images
            .iter()
            .any(|image| image.buffer_view.is_none() || image.mime_type.is_none())
    {
        return Err("it refers to other files; export it with its pictures inside".to_owned());
    }
    let document = Document::from_json(root).map_err(damaged)?;
    let scene = document.default_scene().or(document.scenes().next());
    let mut waiting: Vec<(Node, Mat4)> = scene
        .iter()
        .flat_map(gltf::Scene::nodes)
        .map(|node| (node, Mat4::IDENTITY))
        .collect();
    let mut reader = Reader {
        binary: glb.bin.as_deref().unwrap_or_default(),
        parts: BTreeMap::new(),
        pictures: BTreeMap::new(),
        shown_side: SHOWN_SIDE
            / document
                .materials()
                .len()
                .clamp(1, MOST_MATERIALS)
                .div_ceil(4)
                .isqrt() as u32,
        triangles: 0,
        vertices: 0,
    };
    let mut visited = 0;
    while let Some((node, above)) = waiting.pop() {
        let transform = above * Mat4::from_cols_array_2d(&node.transform().matrix());
        waiting.extend(node.children().map(|child| (child, transform)));
        visited += 1;
        if visited + waiting.len() > MOST_NODES {
            return Err(format!(
                "it has over {MOST_NODES} nodes, or they form a loop"
            ));
        }
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            reader.add(&primitive, transform)?;
        }
    }
    let parts: Vec<Part> = reader
        .parts
        .into_values()
        .filter(|part| !part.triangles.is_empty())
        .collect();
    if parts.is_empty() {
        return Err("it has no triangles".to_owned());
    }
    Ok(Prop { parts })
}

struct Reader<'a> {
    binary: &'a [u8],
    /// By the index of their material.
    parts: BTreeMap<Option<usize>, Part>,
    /// By the index of their view, and whether they are cut out.
    pictures: BTreeMap<(usize, bool), Arc<RgbaImage>>,
    shown_side: u32,
    triangles: usize,
    vertices: usize,
}

impl Reader<'_> {
    fn add(&mut self, primitive: &Primitive, transform: Mat4) -> Result<(), String> {
        let material = primitive.material();
        let surface = material.pbr_metallic_roughness();
        let set = surface
            .base_color_texture()
            .map_or(0, |texture| texture.tex_coord());
        if matches!(primitive.mode(), Mode::TriangleStrip | Mode::TriangleFan) {
            return Err(
                "it has triangle strips or fans; export it with plain triangles".to_owned(),
            );
        }
        let Some(positions) = primitive
            .get(&Semantic::Positions)
            .filter(|_| primitive.mode() == Mode::Triangles)
        else {
            return Ok(());
        };
        let count = positions.count();
        self.admit(primitive, positions, set)?;
        let data = primitive.reader(|_| Some(self.binary));
        let (mut normals, mut uvs) = (
            data.read_normals(),
            data.read_tex_coords(set)
                .map(gltf::mesh::util::ReadTexCoords::into_f32),
        );
        let mut colours = data
            .read_colors(0)
            .map(gltf::mesh::util::ReadColors::into_rgb_f32);
        let (turn, tint) = (
            Mat3::from_mat4(transform).inverse().transpose(),
            Vec3::from_slice(&surface.base_color_factor()),
        );
        let vertex = |position: [f32; 3]| Vertex {
            position: transform.transform_point3(position.into()).into(),
            normal: (turn
                * normals
                    .as_mut()
                    .and_then(Iterator::next)
                    .map_or(Vec3::ZERO, Vec3::from))
            .normalize_or_zero()
            .into(),
            uv: uvs.as_mut().and_then(Iterator::next).unwrap_or_default(),
            colour: (tint
                * colours
                    .as_mut()
                    .and_then(Iterator::next)
                    .map_or(Vec3::ONE, Vec3::from))
            .clamp(Vec3::ZERO, Vec3::ONE)
            .into(),
        };
        let vertices: Vec<Vertex> = data
            .read_positions()
            .into_iter()
            .flatten()
            .map(vertex)
            .collect();
        let indices: Vec<u32> = data.read_indices().map_or_else(
            || (0..count as u32).collect(),
            |read| read.into_u32().collect(),
        );
        if indices
            .iter()
            .any(|index| *index as usize >= vertices.len())
        {
            return Err(damaged("a triangle has no such vertex"));
        } else if !vertices.iter().all(|vertex| {
            vertex
                .position
                .iter()
                .all(|metres| metres.abs() <= 10_000.0)
        }) {
            return Err("it reaches over 10 km from its origin; a model is in metres".to_owned());
        }
        let has_normals = primitive.get(&Semantic::Normals).is_some();
        let part = self.part(&material)?;
        append(
            part,
            &vertices,
            &indices,
            [has_normals, transform.determinant() < 0.0],
        );
        Ok(())
    }

    /// Checks its accessors, and counts it against the limits. `set` is that of its texture coordinates.
    fn admit(
        &mut self,
        primitive: &Primitive,
        positions: Accessor,
        set: u32,
    ) -> Result<(), String> {
        let count = positions.count();
        self.check(Some(positions), &[F32], &[Three])?;
        self.check(primitive.get(&Semantic::Normals), &[F32], &[Three])?;
        self.check(
            primitive.get(&Semantic::TexCoords(set)),
            &[F32, U8, U16],
            &[Two],
        )?;
        self.check(
            primitive.get(&Semantic::Colors(0)),
            &[F32, U8, U16],
            &[Three, Four],
        )?;
        self.check(primitive.indices(), &[U8, U16, U32], &[Scalar])?;
        self.triangles += primitive.indices().map_or(count, |indices| indices.count()) / 3;
        self.vertices += count;
        if self.triangles > MOST_TRIANGLES || self.vertices > 5 * MOST_TRIANGLES {
            return Err(format!(
                "it has over {MOST_TRIANGLES} triangles or {} vertices, the limits for a model",
                5 * MOST_TRIANGLES
            ));
        }

        Ok(())
    }

    fn check(
        &self,
        accessor: Option<Accessor>,
        types: &[DataType],
        dimensions: &[Dimensions],
    ) -> Result<(), String> {
        let Some(accessor) = accessor else {
            return Ok(());
        };
        let Some(view) = accessor.view().filter(|_| accessor.sparse().is_none()) else {
            return Err("it has sparse accessors, which are not read".to_owned());
        };
        let (stride, length) = (
            view.stride().unwrap_or(accessor.size()),
            self.bytes(&view)?.len(),
        );
        let is_sound = types.contains(&accessor.data_type())
            && dimensions.contains(&accessor.dimensions())
            && stride >= accessor.size()
            && (1..=length).contains(&accessor.count())
            && accessor
                .offset()
                .saturating_add(stride.saturating_mul(accessor.count() - 1) + accessor.size())
                <= length;
        is_sound
            .then_some(())
            .ok_or_else(|| damaged("an accessor does not fit its data"))
    }

    fn bytes(&self, view: &gltf::buffer::View) -> Result<&[u8], String> {
        let bytes = self
            .binary
            .get(view.offset()..view.offset().saturating_add(view.length()));
        bytes.ok_or_else(|| damaged("a view lies outside its data"))
    }

    fn part(&mut self, material: &Material) -> Result<&mut Part, String> {
        let key = material.index();
        let part = match self.parts.remove(&key) {
            Some(part) => part,
            None if self.parts.len() == MOST_MATERIALS => {
                return Err(format!(
                    "it has over {MOST_MATERIALS} materials, the limit for a model"
                ));
            }
            None => {
                let mut part = Part::plain("model");
                if let Some(texture) = material.pbr_metallic_roughness().base_color_texture()
                    && let gltf::image::Source::View { view, .. } =
                        texture.texture().source().source()
                {
                    part.is_foliage = material.alpha_mode() != gltf::material::AlphaMode::Opaque;
                    let key = (view.index(), part.is_foliage);
                    part.picture = match self.pictures.get(&key) {
                        Some(known) => known.clone(),
                        None => picture(self.bytes(&view)?, self.shown_side, part.is_foliage)?,
                    };
                    self.pictures.insert(key, part.picture.clone());
                }
                part
            }
        };
        Ok(self.parts.entry(key).or_insert(part))
    }
}

/// Without normals, each triangle is flat.
fn append(
    part: &mut Part,
    vertices: &[Vertex],
    indices: &[u32],
    [has_normals, is_mirrored]: [bool; 2],
) {
    let first = part.vertices.len() as u32;
    part.vertices
        .extend(vertices.iter().filter(|_| has_normals));
    for &[a, b, c] in indices.as_chunks().0 {
        let triangle = if is_mirrored { [a, c, b] } else { [a, b, c] };
        if has_normals {
            part.triangles.push(triangle.map(|index| first + index));
        } else {
            let corners = triangle.map(|index| vertices[index as usize]);
            let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y).into();
            part.triangles
                .push([0, 1, 2].map(|corner| part.vertices.len() as u32 + corner));
            part.vertices
                .extend(corners.map(|corner| Vertex { normal, ..corner }));
        }
    }
}

fn picture(bytes: &[u8], side: u32, is_cut_out: bool) -> Result<Arc<RgbaImage>, String> {
    if png::Decoder::new(Cursor::new(bytes))
        .read_info()
        .is_ok_and(|png| has_broken_palette(png.info()))
    {
        return Err(damaged("a picture's palette is broken"));
    }
    let mut reader = image::ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(damaged)?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MOST_ART_SIDE), Some(MOST_ART_SIDE));
    reader.limits(limits);
    let mut picture = reader.decode().map_err(|cause| {
        format!("one of its pictures is damaged, or has a side over {MOST_ART_SIDE} ({cause})")
    })?;
    if picture.width().max(picture.height()) > side {
        picture = picture.thumbnail(side, side);
    }
    if picture.width().min(picture.height()) == 0 {
        return Err(damaged("a picture is empty"));
    }
    if !is_cut_out {
        picture = picture.into_rgb8().into();
    }
    Ok(picture.into_rgba8().into())
}

//! Which objects are drawn, and how: the largest on screen as meshes, and the others as impostors, each within a budget.

use std::collections::{HashMap, HashSet};
use std::f32::consts::TAU;
use std::sync::{Arc, Weak};

use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{self, BufferUsages};
use glam::{DVec3, Vec3Swizzles};

use super::RenderInput;
use super::art::Art;
use super::gpu::buffer;
use crate::foundation::TileKey;
use crate::foundation::noise::scramble;
use crate::generation::Land;
use crate::gui::scene::assets::Assets;
use crate::gui::scene::patch::Patch;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MeshInstance {
    /// Relative to the eye.
    pub foot: [f32; 3],
    pub radians: f32,
    pub scale: f32,
    /// From 0 to 1. It varies the colour.
    pub variety: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ImpostorInstance {
    /// Map pixels east, the ground's height from 0 to 1, and map pixels south.
    foot: [f32; 3],
    radians: f32,
    middle_m: f32,
    radius_m: f32,
    model: f32,
    /// The ground's colour, and its variety.
    ground: [u8; 4],
}

/// One tile's objects, largest first.
pub struct TileObjects {
    land: Weak<Land>,
    /// Each with its exact foot.
    objects: Vec<(ImpostorInstance, DVec3)>,
    impostors: wgpu::Buffer,
    /// The lowest foot and the highest.
    extremes: [f32; 2],
}

/// A sphere relative to the eye, around a tile or an object.
type Sphere = (DVec3, f64);

/// The objects of one frame.
#[derive(Default)]
pub struct Selection {
    /// An object is a mesh within so many of its radii from the eye, and is drawn at all within so many.
    pub mesh_reach: f64,
    pub object_reach: f64,
    /// Each with its model and whether it is coarse, and sorted by those.
    meshes: Vec<((usize, bool), MeshInstance, Sphere)>,
    /// Each tile's impostors, and how many of them may be large enough.
    impostors: Vec<(wgpu::Buffer, u32, Sphere)>,
}

impl TileObjects {
    fn new(device: &wgpu::Device, patch: &Patch, assets: &Assets) -> Self {
        let (key, land) = (patch.source, &patch.content.land);
        let mut objects: Vec<_> = patch
            .content
            .objects(key)
            .filter_map(|object| {
                let models = assets.kinds.get(&(object.name, object.shape))?;
                // A placed object keeps its form and colour as it is turned.
                let bits = object.scatter.map_or(128 << 8, |_| {
                    scramble(u64::from(object.scale.to_bits()) << 8 | u64::from(object.turn))
                        & 0xffff
                });
                let model = models[usize::from(bits as u8) % models.len()];
                let [x, z] = object.place().map(|at| at * key.spacing_px());
                let [middle_m, radius_m] = assets.models[model]
                    .sphere
                    .map(|metres| metres * object.scale);
                let ([red, green, blue], foot) = (
                    land.colours[object.sample],
                    DVec3::new(x, object.height.into(), z),
                );
                let instance = ImpostorInstance {
                    foot: foot.as_vec3().into(),
                    radians: f32::from(object.turn) * TAU / 256.0,
                    middle_m,
                    radius_m,
                    model: model as f32,
                    ground: [red, green, blue, (bits >> 8) as u8],
                };
                Some((instance, foot))
            })
            .collect();
        objects.sort_unstable_by(|a, b| b.0.radius_m.total_cmp(&a.0.radius_m));
        let instances: Vec<_> = objects.iter().map(|(instance, _)| *instance).collect();
        Self {
            land: Arc::downgrade(land),
            extremes: [f32::min, f32::max].map(|pick| {
                instances
                    .iter()
                    .map(|own| own.foot[1])
                    .reduce(pick)
                    .unwrap_or(0.0)
            }),
            impostors: buffer(device, &instances, BufferUsages::VERTEX),
            objects,
        }
    }

    /// Keeps in `tiles` the objects of the ground in and around the view. Returns whether they have changed.
    pub fn update(
        tiles: &mut HashMap<TileKey, Self>,
        device: &wgpu::Device,
        input: &RenderInput,
    ) -> bool {
        let ground = input.ground;
        let patches = ground
            .patches
            .iter()
            .chain(&ground.beside)
            .filter(|_| input.shows_objects);
        // An ancestor that stands in for a missing tile does so for all its descendants, unless its objects are thinned out.
        let is_usable = |patch: &&Patch| {
            patch.source.level <= patch.key.level.max(0)
                || patch.source.spacing_px() < 12.0 * ground.world.metre
        };
        let sources: HashMap<TileKey, &Patch> = patches
            .filter(is_usable)
            .map(|patch| (patch.source, patch))
            .collect();
        let is_topmost = |key: &&TileKey| (1..8).all(|up| !sources.contains_key(&key.ancestor(up)));
        let wanted: HashSet<&TileKey> = sources.keys().filter(is_topmost).collect();
        let before = tiles.len();
        tiles.retain(|key, tile| {
            wanted.contains(key) && tile.land.as_ptr() == Arc::as_ptr(&sources[key].content.land)
        });
        let has_changed = tiles.len() != before || tiles.len() != wanted.len();
        for key in wanted {
            tiles
                .entry(*key)
                .or_insert_with(|| Self::new(device, sources[key], input.assets));
        }
        has_changed
    }

    /// How many are less than `reach` of their radii away, at `distance_m`.
    fn count_within(&self, reach: f64, distance_m: f64) -> usize {
        self.objects
            .partition_point(|(own, _)| f64::from(own.radius_m) * reach > distance_m)
    }
}

impl Selection {
    pub fn new(tiles: &HashMap<TileKey, TileObjects>, input: &RenderInput, art: &Art) -> Self {
        let (world, eye, budget) = (
            &input.ground.world,
            input.viewpoint.eye,
            input.quality.budget(),
        );
        let (focal_px, frustum) = (input.focal_px(), input.viewpoint.frustum_normals());
        let near = nearest_first(tiles, input);
        let mut object_reach = focal_px / budget.impostor_px;
        let in_view = || {
            near.iter()
                .filter(|(_, _, sphere, _)| is_within(&frustum, *sphere))
        };
        for _ in 0..40 {
            if in_view()
                .map(|(tile, distance_m, ..)| tile.count_within(object_reach, *distance_m))
                .sum::<usize>()
                > budget.impostors
            {
                object_reach *= 0.85;
            }
        }
        let mut mesh_reach = (focal_px / budget.coarse_px).min(object_reach);
        let mut candidates = Vec::new();
        for (tile, distance_m, ..) in &near {
            for (own, foot) in &tile.objects[..tile.count_within(mesh_reach, *distance_m)] {
                let foot = foot.with_y(foot.y * world.height) - eye;
                let radii = foot.length() / (f64::from(own.radius_m) * world.metre);
                candidates.extend((radii < mesh_reach).then_some((radii, own, foot)));
            }
        }
        candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut meshes, mut triangles) = (Vec::new(), 0);
        let mut add = |model: usize, is_coarse, instance: MeshInstance| {
            let [middle, radius] = art.assets.models[model]
                .sphere
                .map(|metres| f64::from(metres * instance.scale) * world.metre);
            meshes.push((
                (model, is_coarse),
                instance,
                (
                    glam::Vec3::from(instance.foot).as_dvec3() + DVec3::Y * middle,
                    radius,
                ),
            ));
        };
        for (radii, own, foot) in candidates {
            let model = own.model as usize;
            // Those behind the eye count too, so that turning changes nothing. About a third are in view.
            let is_coarse = radii > focal_px / budget.fine_px || triangles > 2 * budget.triangles;
            if triangles > 3 * budget.triangles {
                mesh_reach = radii;
                break;
            }
            triangles += art.meshes[model].levels[usize::from(is_coarse)].1;
            let (scale, variety) = (
                own.radius_m / art.assets.models[model].sphere[1],
                f32::from(own.ground[3]) / 255.0,
            );
            add(
                model,
                is_coarse,
                MeshInstance {
                    foot: foot.as_vec3().into(),
                    radians: own.radians,
                    scale,
                    variety,
                },
            );
        }
        if let Some((foot, radians)) = input.figure.filter(|_| !art.meshes.is_empty()) {
            add(
                0,
                false,
                MeshInstance {
                    foot: (foot - eye).as_vec3().into(),
                    radians,
                    scale: 1.0,
                    variety: 0.5,
                },
            );
        }
        meshes.sort_by_key(|(key, ..)| *key);
        let impostors = near.iter().map(|(tile, distance_m, sphere, _)| {
            (
                tile.impostors.clone(),
                tile.count_within(object_reach, *distance_m) as u32,
                *sphere,
            )
        });
        Self {
            mesh_reach,
            object_reach,
            meshes,
            impostors: impostors.filter(|(_, count, _)| *count > 0).collect(),
        }
    }

    /// Draws the meshes that `is_seen` passes, and returns how many objects and triangles they are.
    pub fn draw_meshes(
        &self,
        pass: &mut wgpu::RenderPass,
        device: &wgpu::Device,
        art: &Art,
        all_coarse: bool,
        is_seen: impl Fn(Sphere) -> bool,
    ) -> [u64; 2] {
        let seen: Vec<_> = self
            .meshes
            .iter()
            .filter(|(_, _, sphere)| is_seen(*sphere))
            .collect();
        if seen.is_empty() {
            return [0; 2];
        }
        let instances: Vec<_> = seen.iter().map(|(_, instance, _)| *instance).collect();
        pass.set_vertex_buffer(
            1,
            buffer(device, &instances, BufferUsages::VERTEX).slice(..),
        );
        let (mut first, mut triangles) = (0, 0);
        for batch in seen.chunk_by(|a, b| a.0 == b.0) {
            let ((model, is_coarse), end) = (batch[0].0, first + batch.len() as u32);
            let (parts, each) = &art.meshes[model].levels[usize::from(is_coarse || all_coarse)];
            for part in parts {
                part.draw(pass, first..end);
            }
            (first, triangles) = (end, triangles + each * batch.len());
        }
        [first.into(), triangles as u64]
    }

    /// Returns how many were drawn.
    pub fn draw_impostors(
        &self,
        pass: &mut wgpu::RenderPass,
        is_seen: impl Fn(Sphere) -> bool,
    ) -> u64 {
        let seen = self
            .impostors
            .iter()
            .filter(|(_, _, sphere)| is_seen(*sphere));
        seen.map(|(instances, count, _)| {
            pass.set_vertex_buffer(0, instances.slice(..));
            pass.draw(0..4, 0..*count);
            u64::from(*count)
        })
        .sum()
    }
}

/// The tiles that have objects, each with its distance in metres and a sphere around it.
fn nearest_first<'a>(
    tiles: &'a HashMap<TileKey, TileObjects>,
    input: &RenderInput,
) -> Vec<(&'a TileObjects, f64, Sphere, TileKey)> {
    let (world, eye) = (&input.ground.world, input.viewpoint.eye);
    let mut near: Vec<_> = tiles
        .iter()
        .filter_map(|(key, tile)| {
            let ((corner, side), largest) = (
                Patch::square(*key),
                f64::from(tile.objects.first()?.0.radius_m) * world.metre,
            );
            let [low, high] = tile.extremes.map(|height| f64::from(height) * world.height);
            let [low, high] = [corner.extend(low), (corner + side).extend(high)].map(DVec3::xzy);
            let sphere = (
                low.midpoint(high) - eye,
                low.distance(high) / 2.0 + 2.0 * largest,
            );
            Some((
                tile,
                eye.distance(eye.clamp(low, high)) / world.metre,
                sphere,
                *key,
            ))
        })
        .collect();
    near.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.3.cmp(&b.3)));
    near
}

/// Whether a sphere reaches inside all the planes with these inward normals.
pub fn is_within(frustum: &[DVec3; 4], (middle, radius): Sphere) -> bool {
    frustum
        .iter()
        .all(|inward| inward.dot(middle) > -radius * inward.length())
}

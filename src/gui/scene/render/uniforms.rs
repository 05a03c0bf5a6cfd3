//! Per-frame uniforms and per-instance data. The structs in the shaders have the same fields.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::RenderInput;
use super::cascades::Cascade;
use crate::art::Recipe;
use crate::files::MaterialSource;
use crate::foundation::Region;
use crate::foundation::curve::smoothstep;
use crate::gui::scene::assets::Coat;
use crate::gui::scene::patch::Patch;
use crate::gui::scene::shadow_map::ShadowMap;
use crate::model::Materials;

/// Samples around the tile, so that filtering and slopes leave no seams.
pub const TILE_MARGIN: i32 = 2;

/// The period of the shader's noise. The eye's position is passed modulo this, to keep its precision.
const NOISE_PERIOD_M: f64 = 4096.0;

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    pub clip_from_eye: [f32; 16],
    /// `right` and `up` are scaled so that, added to `forward`, they reach the pane's edges.
    right: [f32; 3],
    metre: f32,
    up: [f32; 3],
    height: f32,
    forward: [f32; 3],
    style: u32,
    eye: [f32; 3],
    /// The y that the map's walls go down to.
    base: f32,
    sun: [f32; 3],
    has_sea: u32,
    sea_colour: [f32; 3],
    sea_depth: f32,
    extent: [f32; 2],
    /// The extent, relative to the eye.
    far_corner: [f32; 2],
    noise_origin_m: [f32; 2],
    /// The distance at which haze starts, and its density per map pixel.
    haze: [f32; 2],
    /// The contour index at the floor, and the number of intervals from there to the ceiling.
    contours: [f32; 2],
    /// The shadow map's sample spacing, in map pixels.
    shade_spacing: f32,
    open_sky: f32,
    /// 0 hides the grid.
    grid_px: f32,
    /// Ground that rises by more than this, as it is drawn, is tinted.
    steep: f32,
    focal_px: f32,
    /// The time for wind and waves.
    seconds: f32,
    sun_right: [f32; 3],
    /// From 0 under a high sun to 1 at sunset.
    dusk: f32,
    sun_up: [f32; 3],
    cascade_count: u32,
    /// As in [`super::objects::Selection`].
    pub object_reach: f32,
    pub mesh_reach: f32,
    material_count: u32,
    /// Whether any material keeps its own colour from afar.
    has_own_colours: u32,
    cascades: [[f32; 4]; 4],
    materials: [Material; Materials::MOST_SHOWN],
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Material {
    mean: [f32; 3],
    /// Pictures to a metre.
    repeats: f32,
    /// How much of its own colour it keeps, near the eye and far from it.
    own: [f32; 2],
    /// As [`Recipe::blades`].
    blades: [f32; 2],
    /// 1 if its repeats are hidden.
    shuffle: f32,
    /// Pictures to a metre for a second, larger copy, or 0.
    crag_repeats: f32,
    padding: [f32; 2],
}

impl Material {
    fn new(source: &MaterialSource, coat: &Coat) -> Self {
        // A whole number of pictures fits the period, so that the ground does not jump when the origin does.
        let repeats =
            |size_m: f64| ((NOISE_PERIOD_M / size_m).round().max(1.0) / NOISE_PERIOD_M) as f32;
        let (recipe, is_as_given) = (source.recipe, coat.has_own_albedo && !source.art.is_tinted);
        Self {
            mean: (coat.mean / 255.0).into(),
            repeats: repeats(source.size_m()),
            own: if is_as_given {
                [1.0; 2]
            } else {
                [
                    if coat.has_own_albedo {
                        0.0
                    } else {
                        recipe.own_colour()
                    },
                    0.0,
                ]
            },
            blades: if is_as_given {
                [0.0; 2]
            } else {
                recipe.blades()
            },
            shuffle: (!is_as_given).into(),
            crag_repeats: if recipe == Recipe::Rock && !is_as_given {
                repeats(64.0)
            } else {
                0.0
            },
            padding: [0.0; 2],
        }
    }
}

impl Frame {
    pub fn new(input: &RenderInput, cascades: &[Cascade]) -> Self {
        let (viewpoint, world) = (input.viewpoint, &input.ground.world);
        let (eye, gaze) = (viewpoint.eye, viewpoint.gaze);
        let sea = input.shadow_map.and_then(|shadow_map| shadow_map.sea);
        // Haze starts beyond the map's nearest point, so that the map stays clear from far away.
        let far_corner = DVec3::new(world.extent.x, 0.3 * world.height, world.extent.y);
        let from_map = eye.distance(eye.clamp(DVec3::ZERO, far_corner));
        let thickness = if input.settings.has_haze { 0.34 } else { 0.03 }
            / (world.width().max(2500.0 * world.metre) + 0.5 * from_map);
        let right =
            gaze.right() * viewpoint.tan_half_fov * f64::from(viewpoint.pane.aspect_ratio());
        let noise_origin_m = (eye.xz() / world.metre).rem_euclid(DVec2::splat(NOISE_PERIOD_M));
        let (up, sun) = (
            gaze.up() * viewpoint.tan_half_fov,
            glam::Vec3::from(input.look.light.sun()).xzy(),
        );
        let [middle, half] = input.piece.map(DVec2::as_vec2);
        let crop = glam::Mat4::from_scale(half.recip().extend(1.0))
            * glam::Mat4::from_translation(-middle.extend(0.0));
        let axes = cascades
            .first()
            .map_or([DVec3::ZERO; 3], |cascade| cascade.axes);
        let coats = &input.assets.materials;
        let materials = std::array::from_fn(|index| {
            coats
                .get(index)
                .map_or(Material::zeroed(), |(source, coat)| {
                    Material::new(source, coat)
                })
        });
        Self {
            clip_from_eye: (crop * viewpoint.clip_from_eye()).to_cols_array(),
            right: (right.as_vec3() * half.x).into(),
            metre: world.metre as f32,
            up: (up.as_vec3() * half.y).into(),
            height: world.height as f32,
            forward: (gaze.forward().as_vec3()
                + right.as_vec3() * middle.x
                + up.as_vec3() * middle.y)
                .into(),
            style: input.settings.style as u32,
            eye: eye.as_vec3().into(),
            base: sea.map_or(-0.015 * world.width(), |sea| {
                f64::from(sea.level) * world.height
            }) as f32,
            sun: sun.into(),
            has_sea: sea.is_some().into(),
            sea_colour: sea.unwrap_or_default().colour.map(|value| value / 255.0),
            sea_depth: sea.unwrap_or_default().depth,
            extent: world.extent.as_vec2().into(),
            far_corner: (world.extent - eye.xz()).as_vec2().into(),
            noise_origin_m: noise_origin_m.as_vec2().into(),
            haze: [1.2 * from_map as f32, thickness as f32],
            contours: input.look.contours_m.map_or([0.0; 2], |interval_m| {
                [
                    (input.span.min_m / interval_m).rem_euclid(5.0) as f32,
                    (input.span.length_m() / interval_m) as f32,
                ]
            }),
            shade_spacing: input.shadow_map.map_or(1.0, |map| map.spacing_px as f32),
            open_sky: ShadowMap::OPEN_SKY / 255.0,
            grid_px: input.grid_px.unwrap_or(0.0) as f32,
            steep: input.look.steep_degrees.map_or(1e30, |degrees| {
                degrees.to_radians().tan() * input.settings.exaggeration
            }),
            focal_px: input.focal_px() as f32,
            seconds: input.seconds,
            sun_right: axes[0].as_vec3().into(),
            dusk: 1.0 - smoothstep((sun.y - 0.08) / 0.42),
            sun_up: axes[1].as_vec3().into(),
            cascade_count: cascades.len() as u32,
            object_reach: 0.0,
            mesh_reach: 0.0,
            material_count: coats.len() as u32,
            has_own_colours: materials
                .iter()
                .any(|material: &Material| material.own[1] > 0.0)
                .into(),
            cascades: std::array::from_fn(|index| {
                cascades.get(index).map_or([0.0; 4], Cascade::uniform)
            }),
            materials,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// Relative to the eye.
    corner: [f32; 2],
    cell_px: f32,
    /// The y that its skirts reach down to. They hide cracks against patches of another level or age.
    skirt: f32,
    /// Its corner in its tile's textures.
    first_texel: [f32; 2],
    cell_texels: f32,
    texel_px: f32,
}

impl Instance {
    /// One instance for each of the patch's grids that lies on the map.
    pub fn of(patch: &Patch, input: &RenderInput) -> impl Iterator<Item = Self> {
        let world = &input.ground.world;
        let (corner, side) = Patch::square(patch.key);
        let (tile_corner, _) = Patch::square(patch.source);
        let (texel_px, cell_px) = (patch.source.spacing_px(), patch.cell_px());
        let first_texel = move |at: DVec2| (at - tile_corner) / texel_px + f64::from(TILE_MARGIN);
        Region::square(0, 0, patch.grids)
            .points()
            .map(move |(x, y)| {
                corner + DVec2::new(x.into(), y.into()) * side / f64::from(patch.grids)
            })
            .filter(|corner| corner.cmplt(world.extent).all())
            .map(move |corner| Self {
                corner: (corner - input.viewpoint.eye.xz()).as_vec2().into(),
                cell_px: cell_px as f32,
                skirt: (f64::from(patch.content.extremes[0]) * world.height - 0.1 * side) as f32,
                first_texel: first_texel(corner).as_vec2().into(),
                cell_texels: (cell_px / texel_px) as f32,
                texel_px: texel_px as f32,
            })
    }
}

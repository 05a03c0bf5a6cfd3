//! Per-frame uniforms and per-instance data. The structs in `scene.wgsl` have the same fields.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::RenderInput;
use crate::foundation::Region;
use crate::gui::scene::patch::Patch;
use crate::gui::scene::shadow_map::ShadowMap;

/// Samples around the tile, so that filtering and slopes leave no seams.
pub const TILE_MARGIN: i32 = 2;

/// The period of the shader's noise. The eye's position is passed modulo this, to keep its precision.
const NOISE_PERIOD_M: f64 = 4096.0;

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    clip_from_eye: [f32; 16],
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
    /// An object's draw distance per metre of its size.
    object_reach: f32,
    /// 0 hides the grid.
    grid_px: f32,
    /// Ground that rises by more than this, as it is drawn, is tinted.
    steep: f32,
    padding: f32,
}

impl Frame {
    pub fn new(input: &RenderInput) -> Self {
        let (viewpoint, world) = (input.viewpoint, &input.ground.world);
        let (eye, gaze) = (viewpoint.eye, viewpoint.gaze);
        let sea = input.shadow_map.and_then(|shadow_map| shadow_map.sea);
        // Haze starts beyond the map's nearest point, so that the map stays clear from far away.
        let far_corner = DVec3::new(world.extent.x, 0.3 * world.height, world.extent.y);
        let from_map = eye.distance(eye.clamp(DVec3::ZERO, far_corner));
        let thickness =
            if input.settings.has_haze { 0.34 } else { 0.03 } / (world.width() + 0.5 * from_map);
        let right =
            gaze.right() * viewpoint.tan_half_fov * f64::from(viewpoint.pane.aspect_ratio());
        let noise_origin_m = (eye.xz() / world.metre).rem_euclid(DVec2::splat(NOISE_PERIOD_M));
        Self {
            clip_from_eye: viewpoint.clip_from_eye().to_cols_array(),
            right: right.as_vec3().into(),
            metre: world.metre as f32,
            up: (gaze.up() * viewpoint.tan_half_fov).as_vec3().into(),
            height: world.height as f32,
            forward: gaze.forward().as_vec3().into(),
            style: input.settings.style as u32,
            eye: eye.as_vec3().into(),
            base: sea.map_or(-0.015 * world.width(), |sea| {
                f64::from(sea.level) * world.height
            }) as f32,
            sun: glam::Vec3::from(input.look.light.sun()).xzy().into(),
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
            object_reach: input.objects.map_or(0.0, |detail| {
                world.metre * viewpoint.focal_length() / detail.min_size_points
            }) as f32,
            grid_px: input.grid_px.unwrap_or(0.0) as f32,
            steep: input.look.steep_degrees.map_or(1e30, |degrees| {
                degrees.to_radians().tan() * input.settings.exaggeration
            }),
            padding: 0.0,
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

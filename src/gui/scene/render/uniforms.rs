//! What `scene.wgsl` is told about a frame and about a grid. Its structures have the same fields.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3Swizzles};

use super::Shot;
use crate::foundation::Region;
use crate::gui::scene::patch::Patch;
use crate::gui::scene::shadow_map::ShadowMap;

/// Samples around the tile, so that filtering and slopes leave no seams.
pub const TILE_MARGIN: i32 = 2;

/// The shader's noises repeat after this many metres, so it needs the eye's place only within that.
const NOISE_PERIOD_M: f64 = 4096.0;

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Frame {
    clip_from_eye: [f32; 16],
    /// With `forward`, these two reach the pane's right edge and its top.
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
    /// The extent, counted from the eye.
    far_corner: [f32; 2],
    noise_origin_m: [f32; 2],
    /// The distance at which haze starts, and how much each pixel further adds.
    haze: [f32; 2],
    /// The number of the contour line at the floor, and how many more there are to the ceiling.
    contours: [f32; 2],
    shade_spacing: f32,
    open_sky: f32,
    /// The distance within which an object shows, for each metre of its size. The other three pad it.
    object_reach: [f32; 4],
}

impl Frame {
    pub fn new(shot: &Shot) -> Self {
        let (viewpoint, world) = (shot.viewpoint, &shot.ground.world);
        let (eye, gaze) = (viewpoint.eye, viewpoint.gaze);
        let sea = shot.shadow_map.and_then(|shadow_map| shadow_map.sea);
        // From far off, the map itself stays clear, and only what lies beyond it fades.
        let from_map = eye.distance(eye.clamp(
            glam::DVec3::ZERO,
            glam::DVec3::new(world.extent.x, 0.3 * world.height, world.extent.y),
        ));
        let thickness =
            if shot.settings.has_haze { 0.34 } else { 0.03 } / (world.width() + 0.5 * from_map);
        Self {
            clip_from_eye: viewpoint.clip_from_eye().to_cols_array(),
            right: (gaze.right() * viewpoint.spread * f64::from(viewpoint.pane.aspect_ratio()))
                .as_vec3()
                .into(),
            metre: world.metre as f32,
            up: (gaze.up() * viewpoint.spread).as_vec3().into(),
            height: world.height as f32,
            forward: gaze.forward().as_vec3().into(),
            style: shot.settings.style as u32,
            eye: eye.as_vec3().into(),
            base: sea.map_or(-0.015 * world.width(), |sea| {
                f64::from(sea.level) * world.height
            }) as f32,
            sun: glam::Vec3::from(shot.look.light.sun()).xzy().into(),
            has_sea: sea.is_some().into(),
            sea_colour: sea.unwrap_or_default().colour.map(|value| value / 255.0),
            sea_depth: sea.unwrap_or_default().depth,
            extent: world.extent.as_vec2().into(),
            far_corner: (world.extent - eye.xz()).as_vec2().into(),
            noise_origin_m: (eye.xz() / world.metre)
                .rem_euclid(DVec2::splat(NOISE_PERIOD_M))
                .as_vec2()
                .into(),
            haze: [1.2 * from_map as f32, thickness as f32],
            contours: shot.look.contours_m.map_or([0.0; 2], |interval_m| {
                [
                    (shot.span.min_m / interval_m).rem_euclid(5.0) as f32,
                    (shot.span.length_m() / interval_m) as f32,
                ]
            }),
            shade_spacing: shot
                .shadow_map
                .map_or(1.0, |shadow_map| shadow_map.spacing_px as f32),
            open_sky: ShadowMap::OPEN_SKY / 255.0,
            object_reach: [shot.objects.map_or(0.0, |detail| {
                world.metre * viewpoint.focal_length() / detail.least_points
            }) as f32; 4],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// Counted from the eye.
    corner: [f32; 2],
    cell_px: f32,
    /// The y that its skirts hang down to. They close the gaps to neighbours of another level or age.
    skirt: f32,
    /// Its corner in its tile's textures.
    first_texel: [f32; 2],
    cell_texels: f32,
    texel_px: f32,
}

impl Instance {
    /// One for each of its grids that is on the map.
    pub fn of(patch: &Patch, shot: &Shot) -> impl Iterator<Item = Self> {
        let ((corner, side), texel_px, cell_px) = (
            Patch::square(patch.key),
            patch.source.spacing_px(),
            patch.cell_px(),
        );
        let corners = Region::square(0, 0, patch.grids)
            .points()
            .map(move |(column, row)| {
                corner + DVec2::new(column.into(), row.into()) * side / f64::from(patch.grids)
            });
        corners
            .filter(|corner| corner.cmplt(shot.ground.world.extent).all())
            .map(move |corner| Self {
                corner: (corner - shot.viewpoint.eye.xz()).as_vec2().into(),
                cell_px: cell_px as f32,
                skirt: (f64::from(patch.content.extremes[0]) * shot.ground.world.height
                    - 0.1 * side) as f32,
                first_texel: ((corner - Patch::square(patch.source).0) / texel_px
                    + f64::from(TILE_MARGIN))
                .as_vec2()
                .into(),
                cell_texels: (cell_px / texel_px) as f32,
                texel_px: texel_px as f32,
            })
    }
}

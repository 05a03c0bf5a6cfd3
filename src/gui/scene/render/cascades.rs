//! Sharp shadows near the camera: the scene's depth as the sun sees it, in ever larger squares.

use eframe::wgpu::{self, TextureUsages};
use glam::{DMat4, DVec2, DVec3, Vec3Swizzles};

use super::RenderInput;
use super::gpu::{texture, view};
use super::target::Target;
use crate::gui::scene::settings::Style;

/// One square across the sun's rays. Positions are relative to the eye.
#[derive(Clone, Copy)]
pub struct Cascade {
    /// Right, up, and towards the sun.
    pub axes: [DVec3; 3],
    middle: DVec2,
    radius: f64,
    /// How far it reaches along the rays, either way.
    depth: f64,
}

impl Cascade {
    const NEAREST_M: f64 = 13.0;
    /// Texels larger than this would show no tree's shadow, and the land's own map does as well.
    const COARSEST_TEXEL_M: f64 = 3.0;

    pub fn all(input: &RenderInput) -> Vec<Self> {
        if input.settings.style != Style::Solid || !input.look.light.casts_shadows {
            return Vec::new();
        }
        let (viewpoint, world, budget) =
            (input.viewpoint, &input.ground.world, input.quality.budget());
        let sun = glam::Vec3::from(input.look.light.sun()).xzy().as_dvec3();
        let right = DVec3::Y.cross(sun).normalize_or(DVec3::X);
        let (axes, eye) = ([right, sun.cross(right), sun], viewpoint.eye);
        // From high up, the first square starts at the ground. Its size goes in steps, so that edges do not crawl.
        let below = input
            .ground
            .height_at(eye.xz().clamp(DVec2::ZERO, world.extent));
        let altitude = (eye.y - below.unwrap_or(0.0)).max(0.0);
        let nearest = Self::NEAREST_M * world.metre * if budget.cascades > 2 { 1.0 } else { 2.0 };
        let first = nearest * (altitude / nearest).max(1.0).log2().ceil().exp2();
        let side = f64::from(budget.cascade_side);
        let radii: Vec<f64> = (0..budget.cascades as i32)
            .map(|index| first * (if budget.cascades > 2 { 4.0 } else { 7.0_f64 }).powi(index))
            .filter(|radius| 2.0 * radius / side <= Self::COARSEST_TEXEL_M * world.metre)
            .collect();
        let cascade = |radius: &f64| {
            let ahead = viewpoint.gaze.ahead() * 0.6 * radius * viewpoint.gaze.pitch.cos();
            let focus = eye + DVec3::new(ahead.x, -altitude, ahead.y);
            let (across, texel) = (
                |point: DVec3| DVec2::new(point.dot(axes[0]), point.dot(axes[1])),
                2.0 * radius / side,
            );
            Self {
                axes,
                middle: (across(focus) / texel).round() * texel - across(eye),
                radius: *radius,
                depth: 3.0 * radii[radii.len() - 1],
            }
        };
        radii.iter().map(cascade).collect()
    }

    /// Whether a sphere may cast a shadow in it.
    pub fn touches(&self, middle: DVec3, radius: f64) -> bool {
        let [x, y, z] = self.axes.map(|axis| axis.dot(middle));
        (DVec2::new(x, y) - self.middle).abs().max_element() < self.radius + radius
            && z.abs() < self.depth + radius
    }

    /// Its middle, and the scales that bring it to -1..1 across and -0.5..0.5 along the rays.
    pub fn uniform(&self) -> [f32; 4] {
        [
            self.middle.x,
            self.middle.y,
            1.0 / self.radius,
            0.5 / self.depth,
        ]
        .map(|value| value as f32)
    }

    pub fn clip_from_eye(&self) -> glam::Mat4 {
        let [right, up, sun] = self.axes;
        let rows = [
            right.extend(-self.middle.x) / self.radius,
            up.extend(-self.middle.y) / self.radius,
            (sun * 0.5 / self.depth).extend(0.5),
            glam::DVec4::W,
        ];
        DMat4::from_cols_array_2d(&rows.map(Into::into))
            .transpose()
            .as_mat4()
    }
}

/// A depth texture with room for two by two cascades.
pub fn depths(device: &wgpu::Device, side: u32) -> wgpu::TextureView {
    view(&device.create_texture(&wgpu::TextureDescriptor {
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        ..texture(
            [(2 * side).min(device.limits().max_texture_dimension_2d); 2],
            Target::DEPTH,
        )
    }))
}

pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    depths: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depths,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: wgpu::StoreOp::Store,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

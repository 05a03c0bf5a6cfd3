//! Scattered objects in the 2D view: true to size when zoomed in, or else dots for the marked terrain.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Mesh, Rect, TextureHandle, TextureOptions, Vec2, vec2};
use strum::VariantArray;

use super::overlays::FULL_UV;
use super::pane::Pane;
use crate::foundation::curve::smoothstep;
use crate::foundation::{Rgb, TileKey};
use crate::generation::Object;
use crate::gui::widgets::{self, Symbol};
use crate::model::{Point, ProxyShape, TerrainId};
use crate::preview::{Light, Tile};

#[derive(Default)]
pub struct ObjectLayer {
    /// A shaded sphere sprite, and the light that it was rendered for.
    ball: Option<(Light, TextureHandle)>,
}

/// Which objects to draw, and how.
#[derive(Clone, Copy)]
pub struct ObjectStyle {
    pub light: Light,
    pub cell_size_m: f64,
    pub has_shapes: bool,
    pub marked: Option<TerrainId>,
}

impl ObjectStyle {
    /// `zoom` is in points for each map pixel.
    pub fn shows_any(self, zoom: f64) -> bool {
        let is_large = |shape: &ProxyShape| {
            Symbol::of(*shape).radius_m * (zoom / self.cell_size_m) as f32 > ObjectLayer::MIN_RADIUS
        };
        self.marked.is_some() || self.has_shapes && ProxyShape::VARIANTS.iter().any(is_large)
    }
}

impl ObjectLayer {
    /// In points. Smaller ones would be too many to draw, and too small to see.
    const MIN_RADIUS: f32 = 1.8;
    const DOT_RADIUS: f32 = 1.7;
    /// The screen area for each dot, in square points. Denser dots are thinned out.
    const AREA_PER_DOT: f64 = 120.0;

    pub fn paint(&mut self, pane: &Pane, tiles: &HashMap<TileKey, Tile>, style: ObjectStyle) {
        let points_per_metre = (pane.camera.zoom() / style.cell_size_m) as f32;
        let shapes = ProxyShape::VARIANTS.iter().copied();
        let models: Vec<Symbol> = shapes.map(Symbol::of).collect();
        let radii: Vec<f32> = models
            .iter()
            .map(|model| model.radius_m * points_per_metre)
            .collect();
        let is_near =
            |object: &Object| style.has_shapes && radii[object.shape as usize] > Self::MIN_RADIUS;
        if !style.shows_any(pane.camera.zoom()) {
            return;
        }
        self.ball.take_if(|(light, _)| *light != style.light);
        let (_, ball) = self.ball.get_or_insert_with(|| {
            let (ctx, image) = (pane.painter.ctx(), ball(style.light));
            let texture = ctx.load_texture("ball", image, TextureOptions::LINEAR);
            (style.light, texture)
        });
        let [mut shadows, mut bodies] = [(); 2].map(|()| Mesh::with_texture(ball.id()));
        let add = |mesh: &mut Mesh, middle, radius: f32, colour| {
            let rect = Rect::from_center_size(middle, Vec2::splat(2.0 * radius));
            if rect.intersects(pane.rect) {
                mesh.add_rect_with_uv(rect, FULL_UV, colour);
            }
        };
        let [east, south, _] = style.light.sun();
        for key in pane.visible_tiles(None) {
            let Some(tile) = tiles.get(&key) else {
                continue;
            };
            let objects = || tile.content.objects(key);
            let on_screen = |object: &Object| {
                let [x, y] = object.place().map(|samples| samples * key.spacing_px());
                pane.on_screen(Point::new(x, y))
            };
            for object in objects().filter(|object| is_near(object)) {
                let (middle, usual) = (on_screen(object), radii[object.shape as usize]);
                let radius = usual * object.scale;
                let opacity = smoothstep(2.0 * (usual / Self::MIN_RADIUS - 1.0));
                let tint = 0.86 + 0.28 * f32::from(object.turn.wrapping_mul(37)) / 255.0;
                let channels = models[object.shape as usize].colour.channels();
                let colour = Rgb::from_channels(channels.map(|value| 1.3 * value * tint));
                let colour = widgets::colour32(colour).gamma_multiply(opacity);
                let shadow = Color32::from_black_alpha((90.0 * opacity) as u8);
                let offset = vec2(east, south) * 0.9 * radius;
                add(&mut shadows, middle - offset, radius, shadow);
                add(&mut bodies, middle, radius, colour);
            }
            let dots = || {
                objects().filter(|object| {
                    object
                        .scatter
                        .is_some_and(|(id, _)| Some(id) == style.marked)
                        && !is_near(object)
                })
            };
            let room = (f64::from(TileKey::SIDE) * key.spacing_px() * pane.camera.zoom()).powi(2)
                / Self::AREA_PER_DOT;
            let share = room / dots().count().max(1) as f64;
            let (rim, fill) = (
                Color32::from_black_alpha(200),
                Color32::from_rgb(255, 236, 120),
            );
            for object in dots().filter(|object| f64::from(object.turn) < 256.0 * share) {
                add(&mut shadows, on_screen(object), Self::DOT_RADIUS + 0.9, rim);
                add(&mut bodies, on_screen(object), Self::DOT_RADIUS, fill);
            }
        }
        pane.painter
            .extend([shadows, bodies].map(egui::Shape::mesh));
    }
}

fn ball(light: Light) -> ColorImage {
    const SIDE: usize = 32;
    let sun = light.sun();
    let pixel = |index: usize| {
        let [x, y] =
            [index % SIDE, index / SIDE].map(|at| (2.0 * at as f32 + 1.0) / SIDE as f32 - 1.0);
        let up = (1.0 - x * x - y * y).max(0.0).sqrt();
        let brightness = 0.5 + 0.5 * (x * sun[0] + y * sun[1] + up * sun[2]).max(0.0);
        Color32::from_gray((255.0 * brightness) as u8)
            .gamma_multiply(smoothstep(8.0 * (1.0 - x.hypot(y))))
    };
    ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(pixel).collect())
}

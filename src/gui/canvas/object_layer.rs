//! Scattered objects from above: at their true size once that shows, and as dots for a marked terrain.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Mesh, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};
use strum::VariantArray;

use super::pane::Pane;
use crate::foundation::curve::smoothstep;
use crate::foundation::{Rgb, TileKey};
use crate::generation::Object;
use crate::gui::scene::proxy_meshes::{self, ProxyMesh};
use crate::gui::widgets;
use crate::model::{Point, ProxyShape, TerrainId};
use crate::preview::{Light, Tile};

#[derive(Default)]
pub struct ObjectLayer {
    /// A ball in the light that it was made for.
    ball: Option<(Light, TextureHandle)>,
}

/// What is to be drawn.
#[derive(Clone, Copy)]
pub struct Showing {
    pub light: Light,
    pub cell_size_m: f64,
    pub has_shapes: bool,
    pub marked: Option<TerrainId>,
}

impl ObjectLayer {
    /// In points. Smaller ones would be too many to draw, and too small to see.
    const LEAST_RADIUS: f32 = 1.8;
    const DOT_RADIUS: f32 = 1.7;
    /// The square points of a tile for each of its dots.
    const ROOM_A_DOT: f64 = 120.0;

    pub fn paint(&mut self, pane: &Pane, tiles: &HashMap<TileKey, Tile>, showing: Showing) {
        let points_a_metre = (pane.camera.zoom() / showing.cell_size_m) as f32;
        let models: Vec<ProxyMesh> = ProxyShape::VARIANTS
            .iter()
            .map(|shape| ProxyMesh::of(*shape))
            .collect();
        let radii: Vec<f32> = models
            .iter()
            .map(|model| model.radius_m() * points_a_metre)
            .collect();
        let is_near = |object: &Object| {
            showing.has_shapes && radii[object.shape as usize] > Self::LEAST_RADIUS
        };
        if showing.marked.is_none()
            && !(showing.has_shapes && radii.iter().any(|radius| *radius > Self::LEAST_RADIUS))
        {
            return;
        }
        self.ball.take_if(|(light, _)| *light != showing.light);
        let (_, ball) = self.ball.get_or_insert_with(|| {
            (
                showing.light,
                pane.painter.ctx().load_texture(
                    "ball",
                    ball(showing.light),
                    TextureOptions::LINEAR,
                ),
            )
        });
        let [mut shadows, mut bodies] = [(); 2].map(|()| Mesh::with_texture(ball.id()));
        let add = |mesh: &mut Mesh, middle, radius: f32, colour| {
            let rect = Rect::from_center_size(middle, Vec2::splat(2.0 * radius));
            if rect.intersects(pane.rect) {
                mesh.add_rect_with_uv(
                    rect,
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    colour,
                );
            }
        };
        let [east, south, _] = showing.light.sun();
        for (key, tile) in pane
            .visible_tiles(None)
            .into_iter()
            .filter_map(|key| Some((key, tiles.get(&key)?)))
        {
            let objects = || tile.content.objects(key);
            let on_screen = |object: &Object| {
                let [x, y] = object.place().map(|samples| samples * key.spacing_px());
                pane.on_screen(Point::new(x, y))
            };
            for object in objects().filter(|object| is_near(object)) {
                let (middle, usual) = (on_screen(object), radii[object.shape as usize]);
                let (radius, opacity) = (
                    usual * object.scale,
                    smoothstep(2.0 * (usual / Self::LEAST_RADIUS - 1.0)),
                );
                let colour = Rgb::from_channels(
                    models[object.shape as usize]
                        .colour
                        .channels()
                        .map(|value| 1.3 * value * proxy_meshes::tint(object.turn)),
                );
                add(
                    &mut shadows,
                    middle - vec2(east, south) * 0.9 * radius,
                    radius,
                    Color32::from_black_alpha((90.0 * opacity) as u8),
                );
                add(
                    &mut bodies,
                    middle,
                    radius,
                    widgets::colour32(colour).gamma_multiply(opacity),
                );
            }
            let dots = || {
                objects()
                    .filter(|object| Some(object.terrain) == showing.marked && !is_near(object))
            };
            let room = (f64::from(TileKey::SIDE) * key.spacing_px() * pane.camera.zoom()).powi(2)
                / Self::ROOM_A_DOT;
            let share = room / dots().count().max(1) as f64;
            for object in dots().filter(|object| f64::from(object.turn) < 256.0 * share) {
                add(
                    &mut shadows,
                    on_screen(object),
                    Self::DOT_RADIUS + 0.9,
                    Color32::from_black_alpha(200),
                );
                add(
                    &mut bodies,
                    on_screen(object),
                    Self::DOT_RADIUS,
                    Color32::from_rgb(255, 236, 120),
                );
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

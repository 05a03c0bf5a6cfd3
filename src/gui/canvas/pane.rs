use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2};

use super::camera::Camera;
use crate::foundation::{Grid, Region, TileKey};
use crate::model::Point;

/// One view of the map, for one frame.
pub struct Pane {
    pub painter: Painter,
    pub rect: Rect,
    pub camera: Camera,
}

/// A tile's picture on the GPU.
pub struct TileTexture {
    handle: TextureHandle,
    /// Its samples, on the grid of its level.
    region: Region,
}

impl TileTexture {
    pub fn new(ctx: &egui::Context, picture: &Grid<[u8; 3]>, options: TextureOptions) -> Self {
        Self::translucent(
            ctx,
            &picture.map(|[red, green, blue]| Color32::from_rgb(red, green, blue)),
            options,
        )
    }

    pub fn translucent(
        ctx: &egui::Context,
        picture: &Grid<Color32>,
        options: TextureOptions,
    ) -> Self {
        let region = picture.region();
        let image = ColorImage::new([region.width(), region.height()], picture.cells().to_vec());
        Self {
            handle: ctx.load_texture("tile", image, options),
            region,
        }
    }
}

impl Pane {
    pub fn new(ui: &Ui, rect: Rect, camera: &Camera) -> Self {
        Self {
            painter: ui.painter_at(rect),
            rect,
            camera: *camera,
        }
    }

    pub fn on_screen(&self, at: Point) -> Pos2 {
        self.camera.screen_from_map(self.rect, at)
    }

    /// It may reach off the map.
    pub fn visible_pixels(&self) -> Region {
        let pixel = |at| self.camera.map_from_screen(self.rect, at).pixel();
        let ((left, top), (right, bottom)) = (pixel(self.rect.min), pixel(self.rect.max));
        Region::new(left..right + 1, top..bottom + 1)
    }

    /// The tiles in view, at about a sample for each screen pixel, nearest to `focus` first.
    pub fn visible_tiles(&self, focus: Option<Point>) -> Vec<TileKey> {
        let map = self.camera.map_size();
        let pixels_per_point = self.painter.pixels_per_point();
        let map_px_per_screen_px = 1.0 / (self.camera.zoom() * f64::from(pixels_per_point));
        // On a high-DPI screen a sample may cover a little more than a pixel without looking soft.
        let bias = if pixels_per_point < 1.5 { 0.0 } else { 0.5 };
        let level = ((map_px_per_screen_px.log2() + bias) as i8).clamp(0, TileKey::top_level(map));
        let mut keys: Vec<_> = TileKey::covering(map, level, self.visible_pixels()).collect();
        let (x, y) = focus.unwrap_or(self.camera.centre()).pixel();
        let tile_at = |pixel: i32| i64::from((pixel >> level).div_euclid(TileKey::SIDE));
        keys.sort_by_key(|key| {
            (i64::from(key.column) - tile_at(x)).pow(2) + (i64::from(key.row) - tile_at(y)).pow(2)
        });
        keys
    }

    /// Fills the area of tile `place` from the texture of `source`, which may be an ancestor.
    pub fn paint_tile(&self, place: TileKey, source: TileKey, texture: &TileTexture) {
        let map = self.camera.map_size();
        // A sample is drawn as a square around its position.
        let edge = |sample: i32, side: u32| {
            ((f64::from(sample) - 0.5) * f64::from(place.stride_px()))
                .clamp(-0.5, f64::from(side) - 0.5)
        };
        let region = place.region();
        let [min, max] = [(region.left, region.top), (region.right, region.bottom)]
            .map(|(x, y)| Point::new(edge(x, map.width), edge(y, map.height)));
        let share = |at: f64, first: i32, count: usize| {
            ((at / f64::from(source.stride_px()) + 0.5 - f64::from(first)) / count as f64) as f32
        };
        let held = texture.region;
        let uv = |at: Point| {
            let u = share(at.x, held.left, held.width());
            pos2(u, share(at.y, held.top, held.height()))
        };
        self.painter.image(
            texture.handle.id(),
            Rect::from_min_max(self.on_screen(min), self.on_screen(max)),
            Rect::from_min_max(uv(min), uv(max)),
            Color32::WHITE,
        );
    }
}

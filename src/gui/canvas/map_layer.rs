use egui::{TextureFilter, TextureOptions};

use super::pane::Pane;
use super::raster_textures::RasterTextures;
use crate::foundation::Rgb;
use crate::gui::widgets;
use crate::model::{Landscape, TerrainId};

/// Draws the terrain map.
pub struct MapLayer {
    /// The colours that the textures have.
    palette: [Rgb; 256],
    textures: RasterTextures<TerrainId>,
}

impl MapLayer {
    pub fn new(landscape: &Landscape) -> Self {
        Self {
            palette: landscape.description.palette(),
            textures: RasterTextures::new(&landscape.map),
        }
    }

    pub fn paint(&mut self, pane: &Pane, landscape: &Landscape) {
        let palette = landscape.description.palette();
        if palette != self.palette {
            *self = Self::new(landscape);
        }
        let crisp = TextureOptions {
            magnification: TextureFilter::Nearest,
            ..TextureOptions::LINEAR
        };
        self.textures
            .paint(pane, &landscape.map, crisp, |id, _, _| {
                widgets::colour32(palette[id.index()])
            });
    }
}

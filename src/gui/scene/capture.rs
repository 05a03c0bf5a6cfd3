//! A picture of the 3D view at any size. It is drawn a piece in each frame, so that the window stays alive.

use std::path::PathBuf;

use egui::{Pos2, Rect, vec2};
use glam::DVec2;

use super::render::{RenderInput, Renderer};
use super::viewpoint::Viewpoint;
use crate::foundation::{Grid, Region, Size};

pub struct Capture {
    /// Its pane is the picture, with a point for each pixel.
    pub viewpoint: Viewpoint,
    pub path: PathBuf,
    pub picture: Grid<[u8; 3]>,
    pub failure: Option<String>,
    pieces: Vec<Region>,
    done: usize,
    /// For how many frames all that it needs has been there. A request takes a frame to show as pending.
    calm_frames: u8,
}

impl Capture {
    pub const MOST_SIDE: u32 = 16_384;
    const PIECE_SIDE: i32 = 1024;

    pub fn new(viewpoint: Viewpoint, size: Size, path: PathBuf) -> Self {
        let whole = Region::from(size);
        let piece =
            |(column, row)| Region::square(column, row, Self::PIECE_SIDE).intersection(whole);
        Self {
            viewpoint: Viewpoint {
                pane: Rect::from_min_size(Pos2::ZERO, vec2(size.width as f32, size.height as f32)),
                ..viewpoint
            },
            path,
            picture: Grid::filled(whole, [0; 3]),
            failure: None,
            pieces: whole
                .squares(Self::PIECE_SIDE)
                .points()
                .map(piece)
                .collect(),
            done: 0,
            calm_frames: 0,
        }
    }

    pub fn percent(&self) -> usize {
        100 * self.done / self.pieces.len()
    }

    pub fn is_over(&self) -> bool {
        self.done == self.pieces.len() || self.failure.is_some()
    }

    /// Draws the next piece, once the land has had time to become ready.
    pub fn advance(&mut self, renderer: &mut Renderer, mut input: RenderInput, is_ready: bool) {
        self.calm_frames = if is_ready {
            self.calm_frames.saturating_add(1)
        } else {
            0
        };
        let Some(&piece) = self.pieces.get(self.done).filter(|_| self.calm_frames > 2) else {
            return;
        };
        let whole = DVec2::from(self.picture.region().size().sides().map(f64::from));
        let [low, high] = [(piece.left, piece.top), (piece.right, piece.bottom)]
            .map(|(x, y)| 2.0 * DVec2::new(x.into(), y.into()) / whole - 1.0);
        input.piece = [
            low.midpoint(high) * DVec2::new(1.0, -1.0),
            (high - low) / 2.0,
        ];
        match renderer.capture(&input, piece.size().sides()) {
            Ok(pixels) => self.picture.paste(&pixels.moved_to(piece)),
            Err(reason) => self.failure = Some(reason),
        }
        self.done += 1;
    }
}

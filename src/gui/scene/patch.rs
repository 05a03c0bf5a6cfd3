use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec2;

use crate::foundation::TileKey;
use crate::foundation::curve::on_triangles;
use crate::preview::{Tile, TileContent};

/// A square of ground drawn from one tile. Its heights must match those that `land.wgsl` computes, which
/// only draws knife crests a little lower.
#[derive(Clone)]
pub struct Patch {
    /// The area that it covers, which may be at a finer level than any generated tile.
    pub key: TileKey,
    /// The tile that it reads: its own, or an ancestor.
    pub source: TileKey,
    pub content: Arc<TileContent>,
    /// How many instances of the grid mesh lie along its side.
    pub grids: i32,
}

impl Patch {
    /// Cells along the side of a grid.
    pub const CELLS: i32 = 32;

    /// Reads the least outdated tile among `wanted` and its ancestors; of equals, the finest.
    pub fn new(
        key: TileKey,
        wanted: TileKey,
        grids: i32,
        tiles: &HashMap<TileKey, Tile>,
    ) -> Option<Self> {
        let (source, tile) =
            Tile::above(wanted, tiles).max_by_key(|(_, tile)| tile.land_outdated_at)?;
        Some(Self {
            key,
            source,
            grids,
            content: tile.content.clone(),
        })
    }

    /// The level of a patch whose cells are as far apart as the samples of a tile at `level`.
    pub fn level_for_cells(level: i8, grids: i32) -> i8 {
        level - (TileKey::SIDE / (Self::CELLS * grids)).ilog2() as i8
    }

    /// The north-west corner of a tile, and its side, in map pixels.
    pub fn square(key: TileKey) -> (DVec2, f64) {
        let side = f64::from(TileKey::SIDE) * key.spacing_px();
        (DVec2::new(key.column.into(), key.row.into()) * side, side)
    }

    /// The height of its triangles, from 0 to 1.
    pub fn surface_at(&self, place: DVec2) -> f64 {
        let cell = place / self.cell_px();
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE]
            .map(|corner| self.at_corner((cell.floor() + corner) * self.cell_px()));
        on_triangles(corners, cell.x.fract(), cell.y.fract())
    }

    /// The height of the block at `place`, from 0 to 1.
    pub fn block_at(&self, place: DVec2) -> f64 {
        let middle = ((place / self.cell_px()).floor() + 0.5) * self.cell_px();
        self.sample((middle / self.source.spacing_px()).floor())
    }

    pub fn cell_px(&self) -> f64 {
        Self::square(self.key).1 / f64::from(Self::CELLS * self.grids)
    }

    /// A vertex's height, filtered as in the shader's `smoothed_y_at`.
    fn at_corner(&self, place: DVec2) -> f64 {
        if self.cell_px() < 2.0 * self.source.spacing_px() {
            return self.between_samples(place);
        }
        let aside = DVec2::new(0.375, 0.125) * self.cell_px();
        [aside, -aside, aside.perp(), -aside.perp()]
            .into_iter()
            .map(|offset| self.between_samples((place + offset).max(DVec2::ZERO)))
            .sum::<f64>()
            / 4.0
    }

    fn between_samples(&self, place: DVec2) -> f64 {
        let at = place / self.source.spacing_px();
        let lerp = |from: f64, to: f64, share: f64| from + (to - from) * share;
        let (north_west, share) = (at.floor(), at.fract());
        let [north, south] = [north_west, north_west + DVec2::Y]
            .map(|west| lerp(self.sample(west), self.sample(west + DVec2::X), share.x));
        lerp(north, south, share.y)
    }

    fn sample(&self, at: DVec2) -> f64 {
        let land = &self.content.land;
        let at = land.region().nearest(at.x as i32, at.y as i32);
        f64::from(land.heights[at] + land.water.as_ref().map_or(0.0, |water| water[at].depth))
    }
}

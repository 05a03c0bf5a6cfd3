use super::{Region, Sampling, Size};

/// One tile of a pyramid over the map. Level 0 has one sample per pixel; each level up halves the
/// resolution, and each level down doubles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileKey {
    pub level: i8,
    pub column: i32,
    pub row: i32,
}

impl TileKey {
    /// Samples along a side.
    pub const SIDE: i32 = 128;

    /// The lowest level that is generated for most worlds: what an export at four times the size would have.
    pub const FINEST_LEVEL: i8 = -2;

    /// The lowest level for a map with pixels of this size. Large ones need more levels to be seen on foot.
    pub fn finest_level(cell_size_m: f64) -> i8 {
        (3.5 / cell_size_m)
            .log2()
            .floor()
            .clamp(-8.0, Self::FINEST_LEVEL.into()) as i8
    }

    /// The first level at which one tile holds the whole map.
    pub fn top_level(map: Size) -> i8 {
        let spans = (map.longer_side() - 1).div_ceil(Self::SIDE as u32 - 1);
        spans.next_power_of_two().ilog2() as i8
    }

    /// The tiles of `level`, which is 0 or more, that show any of `pixels`.
    pub fn covering(map: Size, level: i8, pixels: Region) -> impl Iterator<Item = Self> {
        let samples = pixels.squares(1 << level).expanded(1);
        let samples = samples.intersection(Self::sampling(map, level).bounds());
        samples
            .squares(Self::SIDE)
            .points()
            .map(move |(column, row)| Self { level, column, row })
    }

    pub fn sampling(map: Size, level: i8) -> Sampling {
        Sampling::anchored(map, Self::spacing_at(level))
    }

    fn spacing_at(level: i8) -> f64 {
        f64::from(1 << level.max(0)) / f64::from(1 << (-level).max(0))
    }

    /// Map pixels from one sample to the next.
    pub fn spacing_px(self) -> f64 {
        Self::spacing_at(self.level)
    }

    /// The step between the map pixels that it reads.
    pub fn stride_px(self) -> i32 {
        1 << self.level.max(0)
    }

    /// Its samples, which may run past the map's edge.
    pub fn region(self) -> Region {
        Region::square(self.column, self.row, Self::SIDE)
    }

    /// The tile `levels` up that holds this one.
    pub fn ancestor(self, levels: i8) -> Self {
        Self {
            level: self.level + levels,
            column: self.column >> levels,
            row: self.row >> levels,
        }
    }

    /// The tiles of its level that touch it.
    pub fn neighbours(self, map: Size) -> impl Iterator<Item = Self> {
        let all = Self::sampling(map, self.level).bounds().squares(Self::SIDE);
        let around = Region::square(self.column, self.row, 1).expanded(1);
        let level = self.level;
        let places = around.intersection(all).points();
        places
            .map(move |(column, row)| Self { level, column, row })
            .filter(move |key| *key != self)
    }

    /// The four tiles one level down, row by row.
    pub fn children(self) -> [Self; 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(east, south)| Self {
            level: self.level - 1,
            column: 2 * self.column + east,
            row: 2 * self.row + south,
        })
    }
}

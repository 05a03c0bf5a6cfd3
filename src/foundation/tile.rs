use super::{Region, Sampling, Size};

/// One square of a pyramid over the map. Level 0 has a sample a pixel; each level halves that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TileKey {
    pub level: u8,
    pub column: i32,
    pub row: i32,
}

impl TileKey {
    /// Samples along a side.
    pub const SIDE: i32 = 128;

    /// The first level at which one tile holds the whole map.
    pub fn top_level(map: Size) -> u8 {
        let spans = (map.longer_side() - 1).div_ceil(Self::SIDE as u32 - 1);
        spans.next_power_of_two().ilog2() as u8
    }

    /// The tiles of `level` that show any of `pixels`.
    pub fn covering(map: Size, level: u8, pixels: Region) -> impl Iterator<Item = Self> {
        let samples = pixels.squares(1 << level).expanded(1);
        let samples = samples.intersection(Self::sampling(map, level).bounds());
        samples
            .squares(Self::SIDE)
            .points()
            .map(move |(column, row)| Self { level, column, row })
    }

    pub fn sampling(map: Size, level: u8) -> Sampling {
        Sampling::anchored(map, f64::from(1 << level))
    }

    /// Map pixels from one sample to the next.
    pub fn stride_px(self) -> i32 {
        1 << self.level
    }

    /// Its samples, which may run past the map's edge.
    pub fn region(self) -> Region {
        Region::square(self.column, self.row, Self::SIDE)
    }

    /// The tile `levels` up that holds this one.
    pub fn ancestor(self, levels: u8) -> Self {
        Self {
            level: self.level + levels,
            column: self.column >> levels,
            row: self.row >> levels,
        }
    }

    /// The tiles of its level that touch it.
    pub fn neighbours(self, map: Size) -> impl Iterator<Item = Self> {
        let all = Self::sampling(map, self.level).bounds().squares(Self::SIDE);
        let around = Region::square(self.column, self.row, 1)
            .expanded(1)
            .intersection(all)
            .points();
        around
            .map(move |(column, row)| Self {
                column,
                row,
                ..self
            })
            .filter(move |key| *key != self)
    }

    /// The four tiles one level down, or none at level 0.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.level
            .checked_sub(1)
            .into_iter()
            .flat_map(move |level| {
                let children = Region::square(self.column, self.row, 2).points();
                children.map(move |(column, row)| Self { level, column, row })
            })
    }
}

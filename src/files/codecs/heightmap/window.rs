//! Which samples of a ground are kept as it is read.

use crate::foundation::{Grid, Region, Size};

/// The default keeps every sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    /// In samples, from the north-west corner of the whole ground.
    pub crop: Option<Region>,
    pub thinning: Thinning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Thinning {
    #[default]
    None,
    /// Keeps every nth sample along each side.
    Every(u32),
    /// The least that leaves no side longer than this.
    ToSide(u32),
}

/// A window on a ground of a known size. Readers hand it their samples, in any order.
#[derive(Clone, Copy)]
pub struct Picker {
    pub whole: Size,
    pub area: Region,
    pub step: i32,
    /// Whether the file's columns run from the east, and its rows from the south.
    reversed: [bool; 2],
}

impl Window {
    /// The longest side of a ground that is cropped or thinned.
    pub const MOST_SIDE: u32 = 500_000;

    /// For when only its size and its place are wanted, which most formats can give without reading on.
    pub(super) fn corner() -> Self {
        Self {
            crop: Some(Region::square(0, 0, 1)),
            thinning: Thinning::None,
        }
    }

    pub(super) fn on(self, whole: Size) -> Result<Picker, String> {
        let limit = Size::MAX_MAP_SIDE;
        if !whole.is_within(Self::MOST_SIDE) {
            let most = Self::MOST_SIDE;
            return Err(format!(
                "it is {whole}; a map's sides must be from 1 to {limit}, and those of a ground that is cropped or reduced at most {most}"
            ));
        }
        let area = self
            .crop
            .map_or(whole.into(), |crop| crop.intersection(whole.into()));
        if area.is_empty() {
            return Err(format!("the crop lies outside its {whole} samples"));
        }
        let step = match self.thinning {
            Thinning::None => 1,
            Thinning::Every(step) => step,
            Thinning::ToSide(side) => (area.size().longer_side() - 1).div_ceil(side.max(2) - 1),
        };
        let picker = Picker {
            whole,
            area,
            step: step.max(1) as i32,
            reversed: [false; 2],
        };
        if picker.size().is_within(limit) {
            Ok(picker)
        } else {
            Err(format!(
                "it is {}; a map's sides must be from 1 to {limit} (--reduce {limit} thins it as it is read, and --crop takes a part)",
                picker.size()
            ))
        }
    }
}

impl Picker {
    pub fn reversed(self, reversed: [bool; 2]) -> Self {
        Self { reversed, ..self }
    }

    /// Of what is kept.
    pub fn size(&self) -> Size {
        let [width, height] = self
            .area
            .size()
            .sides()
            .map(|side| side.div_ceil(self.step as u32));
        Size::new(width, height)
    }

    pub fn keeps_all(&self) -> bool {
        self.size() == self.whole
    }

    /// Where the file's column (`axis` 0) or row goes, if it is kept.
    pub fn target(&self, axis: usize, index: i32) -> Option<i32> {
        let kept = [self.area.columns(), self.area.rows()][axis].clone();
        let index = self.turned(axis, index);
        let from_first = index - kept.start;
        (kept.contains(&index) && from_first % self.step == 0).then_some(from_first / self.step)
    }

    /// The file's column or row that a kept one comes from.
    pub fn source(&self, axis: usize, index: i32) -> i32 {
        self.turned(
            axis,
            [self.area.left, self.area.top][axis] + index * self.step,
        )
    }

    fn turned(&self, axis: usize, index: i32) -> i32 {
        if self.reversed[axis] {
            self.whole.sides()[axis] as i32 - 1 - index
        } else {
            index
        }
    }

    /// Whether any of the file's samples in `region` is kept.
    pub fn wants(&self, region: Region) -> bool {
        region.columns().any(|x| self.target(0, x).is_some())
            && region.rows().any(|y| self.target(1, y).is_some())
    }

    /// Copies what is kept of `part`, which is in the file's own coordinates.
    pub fn put<T: Copy>(&self, part: &Grid<T>, kept: &mut Grid<T>) {
        let pairs = |axis| move |index| Some((index, self.target(axis, index)?));
        let columns: Vec<_> = part.region().columns().filter_map(pairs(0)).collect();
        for (y, row) in part.region().rows().filter_map(pairs(1)) {
            for &(x, column) in &columns {
                kept[(column, row)] = part[(x, y)];
            }
        }
    }

    pub fn pick<T>(&self, sample: impl Fn(i32, i32) -> T) -> Grid<T> {
        Grid::from_fn(self.size().into(), |x, y| {
            sample(self.source(0, x), self.source(1, y))
        })
    }
}

//! The samples of an export: how many, how far apart, and how they are cut into tiles.

use super::rules::{Lattice, Rules, TextureSides};
use crate::files::Error;
use crate::foundation::{AskedSize, Region, Sampling, Size};
use crate::generation::SizeError;

/// A column and a row, counted from the north-west.
pub type Tile = [u32; 2];

#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    /// The samples that lie on the map.
    pub sampling: Sampling,
    /// The whole output. If an engine needs more than the map, it is padded to the east or south.
    pub frame: Size,
    /// Columns and rows.
    pub tiles: Size,
}

impl Layout {
    const MOST_TILES: usize = 4096;

    pub fn of_heights(
        map: Size,
        rules: &Rules,
        asked: Option<AskedSize>,
        tiles: Size,
    ) -> Result<Self, Error> {
        if !(1..=Self::MOST_TILES).contains(&tiles.area()) {
            return Err(Error::unsuitable(format!(
                "{tiles} tiles are not possible: there may be from 1 to {} in all",
                Self::MOST_TILES
            )));
        } else if tiles.area() > 1 && !rules.takes_tiles {
            return Err(Error::unsuitable(format!(
                "{} cuts one heightmap into regions by itself, so it takes no tiles",
                rules.label
            )));
        }
        let Some(lattice) = rules.lattice else {
            return Self::stretched(map, asked.map_or(map, |asked| asked.for_map(map)), tiles);
        };
        let legal = Self::legal_sides(lattice.sides, map, tiles);
        let misfit = |side: &u32| side.abs_diff(map.longer_side());
        let nearest = legal.iter().copied().min_by_key(misfit);
        let side = asked.map(AskedSize::longer_side).or(nearest).unwrap_or(0);
        let more =
            if rules.takes_tiles && legal.last() < Some(&side) && side <= Size::MAX_OUTPUT_SIDE {
                ", and for more it takes tiles (--tiles CxR)"
            } else {
                ""
            };
        let refusal = format!("{}{} takes no heightmap", with_tiles(tiles), rules.label);
        check_side(side, &legal, &refusal)
            .map_err(|error| Error::unsuitable(format!("{error}{more}")))?;
        let sampling = Sampling::even(map, side);
        let frame = frame(lattice, rules.label, sampling, tiles)?;
        if let Some(AskedSize::Exact(size)) = asked
            && size != frame
        {
            SizeError::check(map, size)?;
        }
        Ok(Self {
            sampling,
            frame,
            tiles,
        })
    }

    /// The same frame, with its samples a multiple of `step_px` apart. The spacing is rounded up, so
    /// that the map still fits. It is rounded down only if that loses just the last row and column, as
    /// for 1,024 m on 1,024 samples.
    pub fn with_spacing_in_steps_of(self, step_px: f64) -> Self {
        let is_whole = |steps: f64| (steps / steps.round() - 1.0).abs() < 1e-9;
        let steps = self.sampling.spacing_px() / step_px;
        if is_whole(steps) {
            return self;
        }
        let samples = f64::from(self.frame.longer_side());
        let tight = steps * (samples - 1.0) / samples;
        let steps = if is_whole(tight) {
            tight.round()
        } else {
            steps.ceil()
        };
        Self {
            sampling: Sampling::anchored(self.sampling.map_size(), steps * step_px),
            ..self
        }
    }

    /// The texture's layout, which covers the same ground.
    pub fn of_texture(self, rules: &Rules, asked: Option<u32>) -> Result<Self, Error> {
        let (map, own) = (self.sampling.map_size(), self.frame.longer_side());
        let side = match (rules.texture_sides, asked) {
            (TextureSides::Among(sides), _) => {
                let legal = Self::legal_sides(sides, map, self.tiles);
                let fitting = legal.iter().copied().rfind(|side| *side <= own);
                let side = asked.or(fitting).unwrap_or(0);
                let (tiles, engine) = (with_tiles(self.tiles), rules.label);
                check_side(side, &legal, &format!("{tiles}{engine} takes no splat map"))?;
                side
            }
            (TextureSides::AsHeights, Some(side)) if side != own => {
                return Err(Error::unsuitable(format!(
                    "{} needs its maps to be as large as the heights, which are {own} a side and not {side}",
                    rules.label
                )));
            }
            (_, asked) => asked.unwrap_or(own),
        };
        if side == own {
            Ok(self)
        } else if rules.lattice.is_none() {
            Self::stretched(map, map.with_longer_side(side), self.tiles)
        } else {
            SizeError::check(map, map.with_longer_side(side))?;
            Self {
                sampling: Sampling::even(map, side),
                frame: self.frame.with_longer_side(side),
                ..self
            }
            .with_room_for_tiles()
        }
    }

    /// The smallest texture, from the usual one up, that gives a sample to as many of `widths_px` as any does.
    pub fn of_texture_showing(self, rules: &Rules, widths_px: &[f64]) -> Result<Self, Error> {
        const LARGEST: u32 = 4097;
        let usual = self.of_texture(rules, None)?;
        let own = usual.frame.longer_side();
        let sides = match rules.texture_sides {
            TextureSides::Among(sides) => {
                Self::legal_sides(sides, self.sampling.map_size(), self.tiles)
            }
            TextureSides::Any => (1..12).map(|power| ((own - 1) << power) + 1).collect(),
            TextureSides::AsHeights => Vec::new(),
        };
        let larger = sides
            .into_iter()
            .filter(|side| (own..=LARGEST).contains(side))
            .filter_map(|side| self.of_texture(rules, Some(side)).ok());
        let missed = |layout: &Self| {
            let spacing_px = layout.sampling.spacing_px();
            widths_px.iter().filter(|px| **px < spacing_px).count()
        };
        let layouts = std::iter::once(usual).chain(larger);
        Ok(layouts.min_by_key(missed).unwrap_or(usual))
    }

    /// The longer sides that give each tile one of `sides`.
    pub fn legal_sides(sides: &[u32], map: Size, tiles: Size) -> Vec<u32> {
        let count = u64::from(tiles.sides()[longer_axis(map)]);
        let wholes = sides.iter().map(|side| count * u64::from(side - 1) + 1);
        wholes
            .filter(|side| *side <= Size::MAX_OUTPUT_SIDE.into())
            .map(|side| side as u32)
            .collect()
    }

    /// A tile's samples. It shares those on its edges with its neighbours.
    pub fn region(&self, tile: Tile) -> Region {
        let [columns, rows] = [0, 1].map(|axis| {
            let start = |index: u32| {
                (index * (self.frame.sides()[axis] - 1) / self.tiles.sides()[axis]) as i32
            };
            start(tile[axis])..start(tile[axis] + 1) + 1
        });
        Region::new(columns, rows)
    }

    /// The samples that cover the ground of another layout's tile.
    pub fn region_over(&self, other: &Self, tile: Tile) -> Region {
        let theirs = other.region(tile);
        let [columns, rows] = [(0, theirs.columns()), (1, theirs.rows())].map(|(axis, samples)| {
            let [ours, others] =
                [self, other].map(|layout| u64::from(layout.frame.sides()[axis] - 1));
            (samples.start as u64 * ours / others.max(1)) as i32
                ..((samples.end - 1) as u64 * ours).div_ceil(others.max(1)) as i32 + 1
        });
        Region::new(columns, rows)
    }

    /// Row by row.
    pub fn all_tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        Region::from(self.tiles)
            .points()
            .map(|(column, row)| [column as u32, row as u32])
    }

    pub fn is_extended(&self) -> bool {
        let on_map = self.sampling.bounds().size();
        self.frame.width > on_map.width || self.frame.height > on_map.height
    }

    fn stretched(map: Size, frame: Size, tiles: Size) -> Result<Self, Error> {
        SizeError::check(map, frame)?;
        Self {
            sampling: Sampling::stretched(map, frame),
            frame,
            tiles,
        }
        .with_room_for_tiles()
    }

    fn with_room_for_tiles(self) -> Result<Self, Error> {
        let Self { frame, tiles, .. } = self;
        if (0..2).any(|axis| tiles.sides()[axis] >= frame.sides()[axis].max(2)) {
            return Err(Error::unsuitable(format!(
                "{frame} samples are too few for {tiles} tiles: each needs two along a side"
            )));
        }
        Ok(self)
    }
}

fn longer_axis(size: Size) -> usize {
    usize::from(size.height > size.width)
}

/// The smallest size that holds the samples on the map, and that the engine takes. Tiles are square.
fn frame(lattice: Lattice, engine: &str, on_map: Sampling, tiles: Size) -> Result<Size, Error> {
    let long = longer_axis(on_map.map_size());
    let (mut sides, mut counts) = (on_map.bounds().size().sides(), tiles.sides());
    let short = 1 - long;
    if tiles.area() == 1 {
        sides[short] = (lattice.other_side)(sides[long], sides[short]);
        return Ok(Size::new(sides[0], sides[1]));
    }
    let spans = (sides[long] - 1) / counts[long];
    let needed = (sides[short] - 1).div_ceil(spans).max(1);
    if !(needed..=counts[long]).contains(&counts[short]) {
        counts[short] = needed;
        return Err(Error::unsuitable(format!(
            "{engine} needs square tiles, so this map takes {} x {} and not {tiles}",
            counts[0], counts[1]
        )));
    }
    Ok(Size::new(counts[0] * spans + 1, counts[1] * spans + 1))
}

fn with_tiles(tiles: Size) -> String {
    if tiles.area() > 1 {
        format!("in {tiles} tiles, ")
    } else {
        String::new()
    }
}

fn check_side(side: u32, legal: &[u32], refusal: &str) -> Result<(), Error> {
    let Err(above) = legal.binary_search(&side) else {
        return Ok(());
    };
    let advice = match (legal[..above].last(), legal.get(above)) {
        (Some(below), Some(above)) => format!("the nearest that it takes are {below} and {above}"),
        (Some(below), None) => format!("the largest that it takes is {below}"),
        (None, Some(above)) => format!("the smallest that it takes is {above}"),
        (None, None) => {
            return Err(Error::unsuitable(format!(
                "{refusal} within the limit of {} a side; use fewer tiles",
                Size::MAX_OUTPUT_SIDE
            )));
        }
    };
    Err(Error::unsuitable(format!(
        "{refusal} of {side} samples a side; {advice}"
    )))
}

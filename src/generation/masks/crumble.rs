//! `crumble`: noise displaces the borders between terrains (a domain warp).

use std::sync::{Arc, OnceLock};

use super::meander::Meander;
use super::rivers::NearRivers;
use crate::foundation::curve::whole_part;
use crate::foundation::noise::{Basis, Noise};
use crate::foundation::simd::vectorised;
use crate::foundation::{Grid, Region, Sampling, differing};
use crate::generation::invalidation::Invalidation;
use crate::generation::noises;
use crate::model::{
    Chunk, Description, Landscape, MapLayer, Terrain, TerrainId, TerrainMap, TerrainSet, WaterKind,
};

/// The terrain map with its borders crumbled, worked out a chunk at a time as it is read.
///
/// Its cells lie `stride_px` map pixels apart, and its edge repeats outward without end.
pub struct CrumbledMap {
    description: Arc<Description>,
    layer: MapLayer,
    painted: TerrainMap,
    stride_px: i32,
    cells: Sampling,
    /// At each terrain id's index.
    crumble_px: [f64; 256],
    /// One for each distinct crumble value, shortest first.
    shifts: Vec<Shift>,
    meanders: Vec<Meander>,
    /// The map's chunks and one ring around them, which stands for all that is further out.
    places: Region,
    /// The chunks at `places`, grouped in squares that are allocated on first read.
    chunks: Grid<OnceLock<Grid<OnceLock<Chunk>>>>,
}

/// The side of one such square, in chunks.
const SQUARE: i32 = 16;

/// The movement of the borders whose smaller crumble value is `distance_px`.
struct Shift {
    distance_px: f64,
    noises: [Noise; 2],
}

impl CrumbledMap {
    pub fn new(landscape: &Landscape, layer: MapLayer, stride_px: i32) -> Self {
        // A shift of under half a cell could not show.
        let least_px = (f64::from(stride_px) / 2.0).max(1.0);
        let (mut crumble_px, mut meanders) = ([0.0; 256], Vec::new());
        for terrain in &landscape.description.terrains {
            let is_river = terrain.kind.water_kind() == Some(WaterKind::River);
            if !is_river || landscape.description.noise == Basis::Classic {
                crumble_px[terrain.id.index()] = terrain.edge.crumble_px;
            } else if terrain.edge.crumble_px >= f64::from(stride_px) {
                // Less than a cell, it could not reach the next one.
                meanders.push(Meander::new(terrain, &landscape.description));
            }
        }
        let mut distances = crumble_px.to_vec();
        distances.retain(|px| *px >= least_px);
        distances.sort_by(f64::total_cmp);
        distances.dedup();
        let anchor = noises::Anchor::of(&landscape.description);
        let shift = |distance_px| Shift {
            distance_px,
            noises: noises::crumble(anchor, distance_px),
        };
        let cells = Sampling::anchored(landscape.size(), f64::from(stride_px));
        let places = cells.bounds().squares(Chunk::SIDE).expanded(1);
        Self {
            description: landscape.description.clone(),
            layer,
            painted: landscape.layers()[layer].clone(),
            stride_px,
            cells,
            crumble_px,
            meanders,
            shifts: distances.into_iter().map(shift).collect(),
            places,
            chunks: Grid::from_fn(places.squares(SQUARE), |_, _| OnceLock::new()),
        }
    }

    /// The same cells, with every border left where it was painted.
    pub fn as_painted(landscape: &Landscape, layer: MapLayer, stride_px: i32) -> Self {
        Self {
            shifts: Vec::new(),
            meanders: Vec::new(),
            ..Self::new(landscape, layer, stride_px)
        }
    }

    /// Reuses the chunks of `old` that no new paint is near. Requires [`Invalidation::keeps_borders`].
    pub fn inherit(&mut self, old: Self, invalidation: &Invalidation) {
        self.chunks = old.chunks;
        let furthest_px = self.furthest_shift_px();
        let squares = self.chunks.cells_mut().iter_mut();
        for chunks in squares.filter_map(OnceLock::get_mut) {
            for place @ (column, row) in chunks.region().points() {
                let cells =
                    Region::square(column, row, Chunk::SIDE).clamped_to(self.cells.bounds());
                let read = || self.cells.pixels_under(cells).expanded(furthest_px);
                if chunks[place].get().is_some() && invalidation.change.repaints(self.layer, read())
                {
                    chunks[place].take();
                }
            }
        }
    }

    /// The greatest distance from a cell to the painted pixel that it reads.
    fn furthest_shift_px(&self) -> i32 {
        let reaches = self.meanders.iter().map(|meander| meander.reach_px);
        let distances = self.shifts.iter().map(|shift| shift.distance_px);
        distances.chain(reaches).fold(0.0, f64::max) as i32 + self.stride_px / 2
    }

    pub fn description(&self) -> &Description {
        &self.description
    }

    pub fn painted(&self) -> &TerrainMap {
        &self.painted
    }

    /// The cells that are on the map.
    pub fn cells(&self) -> Region {
        self.cells.bounds()
    }

    pub fn get(&self, x: i32, y: i32) -> TerrainId {
        let (x, y) = self.cells().nearest(x, y);
        let (column, row) = Chunk::place_of(x, y);
        self.chunk(column, row).get(x, y)
    }

    /// A copy of some cells.
    pub fn region(&self, cells: Region) -> Grid<TerrainId> {
        let on_map = cells.clamped_to(self.cells());
        let mut ids = Grid::filled(on_map, TerrainId::default());
        for (column, row) in on_map.squares(Chunk::SIDE).points() {
            self.chunk(column, row)
                .paste_into(&mut ids, Region::square(column, row, Chunk::SIDE));
        }
        ids.reframed(cells)
    }

    /// The terrains that `cells` hold, and maybe more. It crumbles nothing.
    pub fn terrains_near(&self, cells: Region) -> TerrainSet {
        let pixels = self.cells.pixels_under(cells);
        (self.painted).terrains_near(pixels.expanded(self.furthest_shift_px()))
    }

    pub fn stride_px(&self) -> i32 {
        self.stride_px
    }

    /// The chunk at any column and row. Far outside the map, it is the nearest chunk of the outer ring.
    pub fn chunk(&self, column: i32, row: i32) -> &Chunk {
        let (column, row) = self.places.nearest(column, row);
        let (across, down) = (column.div_euclid(SQUARE), row.div_euclid(SQUARE));
        let chunks = self.chunks[(across, down)].get_or_init(|| {
            Grid::from_fn(Region::square(across, down, SQUARE), |_, _| OnceLock::new())
        });
        chunks[(column, row)].get_or_init(|| {
            let square = Region::square(column, row, Chunk::SIDE);
            self.crumble(square.clamped_to(self.cells.bounds()), square)
        })
    }

    /// Crumbles the cells `on_map`, and repeats their edge over `square`.
    fn crumble(&self, on_map: Region, square: Region) -> Chunk {
        let map = &self.painted;
        let pixels = self.cells.pixels_under(on_map);
        if let Some(id) = map.only_terrain_near(pixels.expanded(self.furthest_shift_px() + 1)) {
            return Chunk::Uniform(id);
        }
        let applies = |shift: &&Shift| self.moves_any(shift, pixels);
        let shifts: Vec<&Shift> = self.shifts.iter().filter(applies).collect();
        let is_near = |own: &&Meander| map.holds(own.river, pixels.expanded(own.reach_px as i32));
        let meanders: Vec<&Meander> = self.meanders.iter().filter(is_near).collect();
        if self.stride_px == 1 && on_map == square && shifts.is_empty() && meanders.is_empty() {
            return map.chunk(Chunk::place_of(square.left, square.top)).clone();
        }
        let painted = self.painted_cells(on_map);
        let mut crumbled = painted.clone();
        for shift in shifts {
            self.apply(shift, &painted, &mut crumbled);
        }
        for meander in meanders {
            let around = on_map.expanded(meander.reach_px as i32 / self.stride_px);
            let painted = self.painted_cells(around.intersection(self.cells()));
            meander.apply(&self.cells, &painted, &mut crumbled);
        }
        Chunk::new(crumbled.reframed(square))
    }

    fn painted_cells(&self, cells: Region) -> Grid<TerrainId> {
        if self.stride_px > 1 {
            self.downsampled(cells)
        } else {
            self.painted.pixels(cells)
        }
    }

    /// One pixel for each cell. A river or a road that passes between two is not missed.
    fn downsampled(&self, cells: Region) -> Grid<TerrainId> {
        let (map, stride) = (&self.painted, self.stride_px);
        let lines = self.description.those(Terrain::is_drawn_as_line);
        // For each chunk beneath the cells, whether a line is in it or near it.
        let pixels = self.cells.pixels_under(cells).expanded(stride);
        let has_lines = Grid::from_fn(pixels.squares(Chunk::SIDE), |column, row| {
            let around = Region::square(column, row, Chunk::SIDE).expanded(stride / 2);
            !lines.is_empty() && map.terrains_near(around).overlaps(lines)
        });
        // Lines are seldom under three pixels wide.
        let offsets = (3..=stride / 2 + 1).step_by(3).map(|by| by - 1);
        let line_near = |(x, y): (i32, i32)| {
            let around = |by| [(x - by, y), (x + by, y), (x, y - by), (x, y + by)];
            let mut ids = offsets.clone().flat_map(around).map(|(x, y)| map.get(x, y));
            ids.find(|id| lines.contains(*id))
        };
        let mut ids = Grid::filled(cells, TerrainId::default());
        let cell_from = |px: i32| (px + stride - 1).div_euclid(stride);
        for place @ (column, row) in has_lines.region().points() {
            let square = Region::square(column, row, Chunk::SIDE);
            let over = Region::new(
                cell_from(square.left)..cell_from(square.right),
                cell_from(square.top)..cell_from(square.bottom),
            );
            let over = over.intersection(cells);
            let (corner_x, corner_y) = map.bounds().nearest(square.left, square.top);
            match map.chunk(Chunk::place_of(corner_x, corner_y)) {
                Chunk::Uniform(id) if !has_lines[place] => ids.fill(over, *id),
                chunk => {
                    for (x, y) in over.points() {
                        let pixel = (x * stride, y * stride);
                        let line = has_lines[place].then(|| line_near(pixel)).flatten();
                        let (on_x, on_y) = map.bounds().nearest(pixel.0, pixel.1);
                        ids[(x, y)] = line.unwrap_or_else(|| chunk.get(on_x, on_y));
                    }
                }
            }
        }
        ids
    }

    /// The terrains that a step by `shift` from `pixels` may meet.
    fn reachable(&self, shift: &Shift, pixels: Region) -> impl Iterator<Item = &Terrain> + Clone {
        let around = pixels.expanded(shift.distance_px as i32);
        let near = self.painted.terrains_near(around);
        let terrains = self.description.terrains.iter();
        terrains.filter(move |terrain| near.contains(terrain.id))
    }

    /// Whether a border that moves by `shift` may be near enough to reach `pixels`.
    fn moves_any(&self, shift: &Shift, pixels: Region) -> bool {
        let mut crumbles_px = self
            .reachable(shift, pixels)
            .map(|terrain| self.crumble_px[terrain.id.index()])
            .filter(|px| *px >= shift.distance_px);
        crumbles_px.clone().count() >= 2 && crumbles_px.any(|px| px <= shift.distance_px)
    }

    /// Gives each cell the terrain at its displaced position, if the border between the two moves by `shift`.
    fn apply(&self, shift: &Shift, painted: &Grid<TerrainId>, crumbled: &mut Grid<TerrainId>) {
        let region = painted.region();
        let map = &self.painted;
        let reach_px = shift.distance_px as i32;
        // Over more pixels, looking for the borders would cost more than it saves.
        let near = (self.stride_px == 1 && reach_px <= Chunk::SIDE)
            .then(|| map.pixels(region.expanded(reach_px).intersection(map.bounds())));
        let spans = spans_near_borders(near.as_ref(), region, reach_px);
        // As an `f32`, a distance just under a whole number rounds up, and its steps could then leave `near`.
        let near = near
            .filter(|_| shift.distance_px as f32 as i32 == reach_px)
            .map(|near| {
                if near.region() == region.expanded(reach_px) {
                    near
                } else {
                    near.reframed(region.expanded(reach_px))
                }
            });
        if spans.is_empty() {
            return;
        }
        let noises = shift.noises.each_ref();
        let [mut east, mut south] = noises.map(|noise| noise.rows(&self.cells, region.columns()));
        let pixels = self.cells.pixels_under(region);
        let firmer: TerrainSet = self
            .reachable(shift, pixels)
            .filter(|terrain| self.crumble_px[terrain.id.index()] < shift.distance_px)
            .map(|terrain| terrain.id)
            .collect();
        let rivers = NearRivers::new(&self.description, map, pixels, shift.distance_px);
        let mut steps = vec![(0, 0); region.width()];
        let mut leaving = vec![0; region.width()];
        for span in spans {
            let (y, columns) = (span.top, span.columns());
            let easts = east.row(y, columns.clone());
            let noise = easts.iter().zip(south.row(y, columns.clone()));
            let distance_px = shift.distance_px as f32;
            vectorised!(for (out, (east, south)) in steps.iter_mut().zip(noise) {
                *out = step(*east, *south, distance_px);
            });
            let y_px = self.cells.y_px(y) as i32;
            let (steps, owns) = (&steps[..columns.len()], painted.span(y, columns.clone()));
            for &index in may_leave(near.as_ref(), (columns.start, y), steps, &mut leaving) {
                let (x, own, (dx, dy)) = (columns.start + index as i32, owns[index], steps[index]);
                let x_px = (x * self.stride_px).min(map.size().width as i32 - 1);
                let at = |(dx, dy): (i32, i32)| {
                    let (far_x, far_y) = (x_px + dx, y_px + dy);
                    (near.as_ref())
                        .map_or_else(|| map.get(far_x, far_y), |near| near[(far_x, far_y)])
                };
                if at((dx, dy)) == own {
                    continue;
                }
                let freedom = rivers.freedom(own, x_px, y_px);
                let (dx, dy) = ((dx as f32 * freedom) as i32, (dy as f32 * freedom) as i32);
                let other = at((dx, dy));
                if other == own || freedom <= 0.0 {
                    continue;
                }
                let smaller = self.crumble_px[own.index()].min(self.crumble_px[other.index()]);
                if smaller.total_cmp(&shift.distance_px).is_eq()
                    && (firmer.is_empty() || self.is_clear((x_px, y_px), (dx, dy), firmer))
                {
                    crumbled[(x, y)] = other;
                }
            }
        }
    }

    /// Whether a step crosses no `firmer` terrain. Without this, hills would hop over rivers.
    fn is_clear(&self, (x, y): (i32, i32), (dx, dy): (i32, i32), firmer: TerrainSet) -> bool {
        let passed = Region::square(x, y, 1).union(Region::square(x + dx, y + dy, 1));
        if !self.painted.terrains_near(passed).overlaps(firmer) {
            return true;
        }
        // One axis at a time, so as not to slip through a diagonal line.
        let moves = dx.abs() + dy.abs();
        let (mut across, mut due) = (0, moves / 2);
        (1..moves).all(|done| {
            due += dx.abs();
            if due >= moves {
                (across, due) = (across + 1, due - moves);
            }
            let (east, south) = (across * dx.signum(), (done - across) * dy.signum());
            !firmer.contains(self.painted.get(x + east, y + south))
        })
    }
}

/// For each row of `cells`, the part that may be within `reach_px` of a border in `near`, if any is.
fn spans_near_borders(near: Option<&Grid<TerrainId>>, cells: Region, reach_px: i32) -> Vec<Region> {
    let row = |y: i32| Region::new(cells.columns(), y..y + 1);
    let Some(near) = near else {
        return cells.rows().map(row).collect();
    };
    let Region { left, bottom, .. } = near.region();
    // Where each row's part starts and ends.
    let mut ends = vec![(i32::MAX, i32::MIN); cells.height()];
    for y in near.region().rows() {
        let (here, below) = (near.row(y), near.row((y + 1).min(bottom - 1)));
        for [a, b] in [[&here[..here.len() - 1], &here[1..]], [here, below]] {
            let reached = differing(left, a, b).map(|columns| {
                let border = Region::new(columns, y..y + 1);
                border.expanded(reach_px + 1).intersection(cells)
            });
            if let Some(reached) = reached.filter(|reached| !reached.is_empty()) {
                let first = (reached.top - cells.top) as usize;
                for (start, end) in &mut ends[first..][..reached.height()] {
                    (*start, *end) = (reached.left.min(*start), reached.right.max(*end));
                }
            }
        }
    }
    (cells.rows().zip(ends))
        .filter(|(_, (start, end))| start < end)
        .map(|(y, (start, end))| Region::new(start..end, y..y + 1))
        .collect()
}

/// The indices of the `steps`, from a row of cells that starts at `(x, y)`, that may end on another terrain.
///
/// Most do not, and which ones is too random for a branch to predict. `near` must cover every step.
fn may_leave<'a>(
    near: Option<&Grid<TerrainId>>,
    (x, y): (i32, i32),
    steps: &[(i32, i32)],
    indices: &'a mut [usize],
) -> &'a [usize] {
    let Some(near) = near else {
        indices
            .iter_mut()
            .zip(0..)
            .for_each(|(out, index)| *out = index);
        return &indices[..steps.len()];
    };
    let (cells, start, width) = (
        near.cells(),
        near.offset(x, y),
        near.region().width() as i32,
    );
    let mut count = 0;
    for (index, (own, (dx, dy))) in cells[start..].iter().zip(steps).enumerate() {
        let end = (start + index).wrapping_add_signed((dy * width + dx) as isize);
        indices[count] = index;
        count += usize::from(cells[end] != *own);
    }
    &indices[..count]
}

/// A step in whole pixels, no longer than `distance_px`, from two noises in -1..1.
#[inline(always)]
fn step(east: f32, south: f32, distance_px: f32) -> (i32, i32) {
    let scale = distance_px / (east * east + south * south).max(1.0).sqrt();
    let (east, south) = (east * scale, south * scale);
    let shortened = |value: f32, slack: f32| {
        let length = whole_part(value.abs() + slack) as i32;
        if value < 0.0 { -length } else { length }
    };
    let (dx, dy) = (shortened(east, 0.5), shortened(south, 0.5));
    if (dx * dx + dy * dy) as f32 <= distance_px * distance_px {
        (dx, dy)
    } else {
        (shortened(east, 0.0), shortened(south, 0.0))
    }
}

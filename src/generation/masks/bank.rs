//! Dry land falls or rises to meet water and roads, over their bleed.

use super::crumble::CrumbledMap;
use super::shore::{Shore, ShoreGrid};
use crate::foundation::curve::{ease_out, lerp, smoothstep};
use crate::foundation::simd::vectorised;
use crate::foundation::{Field, Grid, Region, Sampling};
use crate::generation::invalidation::Invalidation;
use crate::model::{Description, Terrain, WaterKind};

/// The slopes beside one terrain that keeps its outline.
pub struct Bank {
    grid: ShoreGrid,
    shore: Shore,
    /// The distance from the shore as a share of the bleed, and the level there.
    field: Field<2>,
    /// The share of the bleed that is taken as still on the shore.
    verge: f32,
    /// The bank's width per unit of height, as a fraction of the bleed. `None` for a sea, whose bank uses all of it.
    width_per_height: Option<f32>,
}

impl Bank {
    /// A valley side's horizontal run per metre of rise, where the bleed is wide enough.
    const RUN: f64 = 2.4;

    /// `None` if the terrain has no bleed.
    pub fn new(terrain: &Terrain, description: &Description, stride_px: i32) -> Option<Self> {
        let bleed_px = Some(terrain.edge.bleed_px).filter(|px| *px >= 0.5)?;
        let grid = ShoreGrid::new(bleed_px, stride_px);
        let is_sea = terrain.kind.water_kind() == Some(WaterKind::Sea);
        let except =
            description.those(|other| other.id == terrain.id || other.kind.water().is_some());
        let height_px = description.span.length_m() / description.cell_size_m;
        Some(Self {
            grid,
            shore: Shore {
                of: terrain.id.into(),
                except,
            },
            field: grid.field(description),
            // Both banks of a narrow river fall on the same nodes, which inflates the distance measured there.
            verge: if is_sea {
                0.0
            } else {
                (0.5 * grid.node_px / bleed_px).min(0.5) as f32
            },
            width_per_height: (!is_sea).then(|| (Self::RUN * height_px / bleed_px).min(1e6) as f32),
        })
    }

    pub fn inherit(&mut self, old: Self, invalidation: &Invalidation) {
        self.grid.inherit(&mut self.field, old.field, invalidation);
    }

    /// The distances from the shore and the levels at it, given the level at each cell that has one.
    pub fn measure(
        &self,
        map: &CrumbledMap,
        sampling: &Sampling,
        region: Region,
        level: impl Fn(i32, i32) -> Option<f32>,
    ) -> [Grid<f32>; 2] {
        self.field.sample(sampling, region, |nodes| {
            let sources = self.grid.sources(map, self.shore, nodes, &level);
            let mut distances = self.grid.distances(map, &sources, self.shore.of, nodes);
            let mut levels = self.grid.values(&sources, nodes);
            // Erosion reads the land beneath the water too, so it must be right far from any shore.
            for node in nodes.points() {
                if distances[node] < 0.0 {
                    let (x, y) = self.grid.cell_at(map, node);
                    match level(x, y) {
                        Some(level) if distances[node] <= -1.0 => levels[node] = level,
                        Some(_) => {}
                        None => distances[node] = -distances[node],
                    }
                }
            }
            [distances, levels]
        })
    }
}

/// The fraction of `apart`, the land's height relative to the shore's level, that remains at `distance`.
#[inline(always)]
fn kept(verge: f32, width_per_height: Option<f32>, distance: f32, apart: f32) -> f32 {
    // Short of 1, so that rounding in the spline leaves no trace beyond the bleed.
    let way = (distance - verge) / (0.999 - verge);
    let (width, straightness) = match width_per_height {
        Some(per_height) => (
            lerp(0.2, 1.0, ease_out(0.6 * per_height * apart.abs())),
            0.45,
        ),
        None => (1.0, 0.15),
    };
    lerp(smoothstep(way / width), ease_out(way / width), straightness)
}

/// Blends overlapping banks in any order. A bank's weight grows steeply towards its own shore, so it dominates there.
pub struct BankBlend {
    strengths: Grid<f32>,
    moves: Grid<f32>,
}

impl BankBlend {
    pub fn new(region: Region) -> Self {
        Self {
            strengths: Grid::filled(region, 0.0),
            moves: Grid::filled(region, 0.0),
        }
    }

    /// All the grids cover just the region.
    pub fn add(&mut self, bank: &Bank, [distances, levels]: [&Grid<f32>; 2], heights: &Grid<f32>) {
        let [distances, levels, heights] = [distances, levels, heights].map(Grid::cells);
        let sums = [self.strengths.cells_mut(), self.moves.cells_mut()];
        // A loop for each kind of bank, so that both vectorise.
        vectorised!(match bank.width_per_height {
            Some(per_height) => Self::add_to(
                sums,
                bank.verge,
                Some(per_height),
                [distances, levels, heights]
            ),
            None => Self::add_to(sums, bank.verge, None, [distances, levels, heights]),
        });
    }

    #[inline(always)]
    fn add_to(
        [strengths, moves]: [&mut [f32]; 2],
        verge: f32,
        width_per_height: Option<f32>,
        [distances, levels, heights]: [&[f32]; 3],
    ) {
        let inputs = distances.iter().zip(levels).zip(heights);
        for ((total, moved), ((distance, level), height)) in
            strengths.iter_mut().zip(moves).zip(inputs)
        {
            let kept = kept(verge, width_per_height, *distance, level - height);
            let strength = (1.0 - kept) / (kept + 1e-7);
            *total += strength;
            *moved += strength * (level - height);
        }
    }

    pub fn apply(self, heights: &mut Grid<f32>) -> Banked {
        let kept = self.strengths.map(|strength| 1.0 / (1.0 + strength));
        let mut levels = self.moves;
        let shares = kept.cells().iter().zip(self.strengths.cells());
        let outputs = heights.cells_mut().iter_mut().zip(levels.cells_mut());
        for ((height, level), (kept, strength)) in outputs.zip(shares) {
            let moved = *level;
            *level = *height + moved / strength.max(f32::MIN_POSITIVE);
            *height += moved * kept;
        }
        Banked { kept, levels }
    }
}

/// How the banks changed the heights, for erosion and roads to read.
pub struct Banked {
    /// The weight of the original height: 0 on a shore, and 1 beyond the banks.
    pub kept: Grid<f32>,
    /// The shore level that each height was blended towards.
    pub levels: Grid<f32>,
}

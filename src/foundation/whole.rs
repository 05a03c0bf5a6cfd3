//! Work on whole grids, spread over rayon's threads. No result depends on their number.

use std::ops::Range;

use rayon::prelude::*;

use super::blur::{self, Kernel};
use super::curve::lerp;
use super::simd::vectorised;
use super::spline::Resampler;
use super::{Grid, Region, Sampling};

const BAND_ROWS: i32 = 64;

/// Makes a grid a band of rows at a time.
pub fn in_bands<T: Copy + Default + Send>(
    region: Region,
    band: impl Fn(Region) -> Grid<T> + Sync,
) -> Grid<T> {
    let mut grid = Grid::filled(region, T::default());
    let bands = grid
        .cells_mut()
        .par_chunks_mut(region.width() * BAND_ROWS as usize);
    bands.enumerate().for_each(|(index, cells)| {
        let top = region.top + index as i32 * BAND_ROWS;
        let rows = top..region.bottom.min(top + BAND_ROWS);
        cells.copy_from_slice(band(Region::new(region.columns(), rows)).cells());
    });
    grid
}

/// Combines grids of one region, cell by cell.
pub fn combined<const N: usize, T: Copy + Default + Send>(
    grids: [&Grid<f32>; N],
    combine: impl Fn([f32; N]) -> T + Copy + Sync,
) -> Grid<T> {
    const CHUNK: usize = 1 << 14;
    let mut result = Grid::filled(grids[0].region(), T::default());
    let chunks = result.cells_mut().par_chunks_mut(CHUNK);
    chunks.enumerate().for_each(|(index, out)| {
        vectorised!({
            let (inputs, combine) = (
                grids.map(|grid| &grid.cells()[index * CHUNK..][..out.len()]),
                combine,
            );
            for (at, out) in out.iter_mut().enumerate() {
                let mut values = [0.0; N];
                for (value, input) in values.iter_mut().zip(inputs) {
                    *value = input[at];
                }
                *out = combine(values);
            }
        });
    });
    result
}

/// Convolved, with its edges repeated outward.
pub fn filtered(grid: &Grid<f32>, kernel: &Kernel) -> Grid<f32> {
    in_bands(grid.region(), |band| {
        kernel.blur(&grid.reframed(band.expanded(kernel.reach())), band)
    })
}

/// Blurred by a Gaussian of `sigma` cells.
pub fn blurred(grid: &Grid<f32>, sigma: f32) -> Grid<f32> {
    filtered(
        grid,
        &Kernel::gaussian(sigma.into(), (2.5 * sigma).ceil() as i32),
    )
}

/// Every other cell, averaged with those around it.
pub fn halved(grid: &Grid<f32>, nodes: Region) -> Grid<f32> {
    in_bands(nodes, |band| {
        blur::shared_between_nodes(&grid.reframed(blur::cells_feeding(band, 2)), band, 2)
    })
}

/// Nodes that lie `node_px` apart, interpolated at every sample.
pub fn enlarged(nodes: &Grid<f32>, node_px: f64, sampling: &Sampling) -> Grid<f32> {
    in_bands(sampling.bounds(), |band| {
        let resampler = Resampler::new(sampling, band, node_px);
        resampler.resample(&nodes.reframed(resampler.nodes()))
    })
}

/// Interpolates `grid` bilinearly for each cell of two grids of offsets. It is `ratio` times as coarse, and they are in their own cells.
pub fn warped(grid: &Grid<f32>, ratio: f32, [easts, souths]: &[Grid<f32>; 2]) -> Grid<f32> {
    let (bounds, scale) = (grid.region(), ratio.recip());
    let (grid, last) = (
        grid.reframed(bounds.union(bounds.moved(1, 1))),
        [bounds.right, bounds.bottom].map(|end| (end - 1) as f32),
    );
    in_bands(easts.region(), |band| {
        Grid::from_fn(band, |x, y| {
            let east = ((x as f32 + easts[(x, y)]) * scale).max(0.0).min(last[0]);
            let south = ((y as f32 + souths[(x, y)]) * scale).max(0.0).min(last[1]);
            let (x, y) = (east as i32, south as i32);
            let along = |y| lerp(grid[(x, y)], grid[(x + 1, y)], east - x as f32);
            lerp(along(y), along(y + 1), south - y as f32)
        })
    })
}

/// Every `factor`th cell, reduced with those that are nearest to it.
pub fn pooled(
    grid: &Grid<f32>,
    nodes: Region,
    factor: i32,
    reduce: impl Fn(f32, f32) -> f32 + Copy + Sync,
) -> Grid<f32> {
    let around = |x, y| {
        Region::square(x * factor, y * factor, 1)
            .expanded(factor / 2)
            .clamped_to(grid.region())
    };
    in_bands(nodes, |band| {
        let mut cells = Vec::with_capacity(band.area());
        for y in band.rows() {
            let rows = around(0, y).rows();
            let mut all = grid.row(rows.start).to_vec();
            for row in rows.skip(1) {
                all.iter_mut()
                    .zip(grid.row(row))
                    .for_each(|(all, own)| *all = reduce(*all, *own));
            }
            cells.extend(band.columns().map(|x| {
                let own = &all[around(x, y).left as usize..around(x, y).right as usize];
                own.iter().copied().fold(own[0], reduce)
            }));
        }
        Grid::from_cells(band, cells)
    })
}

/// Each cell reduced with all within `radius` of it: a dilation with `max`, and an erosion with `min`.
pub fn over_discs(
    grid: &Grid<f32>,
    radius: f32,
    reduce: impl Fn(f32, f32) -> f32 + Copy,
) -> Grid<f32> {
    let (region, reach) = (grid.region(), radius as i32);
    let (wide, mut result) = (grid.reframed(region.expanded(reach)), grid.clone());
    let offsets = Region::square(0, 0, 1).expanded(reach).points();
    for (east, south) in offsets.filter(|(x, y)| (x * x + y * y) as f32 <= radius * radius) {
        for y in region.rows() {
            let others = wide.span(y + south, region.moved(east, 0).columns());
            result
                .row_mut(y)
                .iter_mut()
                .zip(others)
                .for_each(|(own, other)| *own = reduce(*own, *other));
        }
    }
    result
}

/// The highest of the cones that stand on the cells, each losing `fall` from cell to cell.
pub fn spread(grid: &Grid<f32>, fall: f32) -> Grid<f32> {
    let nodes = grid.region();
    let mut cones = grid.reframed(nodes.expanded(1));
    for way in [1, -1] {
        let order = |all: Range<i32>| {
            let mirror = all.start + all.end - 1;
            all.map(move |index| if way > 0 { index } else { mirror - index })
        };
        for y in order(nodes.rows()) {
            for x in order(nodes.columns()) {
                let straight = cones[(x - way, y)].max(cones[(x, y - way)]) - fall;
                let diagonal = cones[(x - 1, y - way)].max(cones[(x + 1, y - way)]) - 1.4 * fall;
                cones[(x, y)] = cones[(x, y)].max(straight.max(diagonal));
            }
        }
    }
    cones.reframed(nodes)
}

/// The length of the gradient, for each cell.
pub fn steepness(grid: &Grid<f32>) -> Grid<f32> {
    in_bands(grid.region(), |band| {
        let wide = grid.reframed(band.expanded(1));
        let mut lengths = Grid::filled(band, 0.0);
        vectorised!(for y in band.rows() {
            let row = |east, south| wide.span(y + south, band.moved(east, 0).columns()).iter();
            let sides = row(1, 0).zip(row(-1, 0)).zip(row(0, 1).zip(row(0, -1)));
            for (length, ((east, west), (south, north))) in lengths.row_mut(y).iter_mut().zip(sides)
            {
                *length = 0.5
                    * ((east - west) * (east - west) + (south - north) * (south - north)).sqrt();
            }
        });
        lengths
    })
}

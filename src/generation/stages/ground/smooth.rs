//! `hfsmooth`: a blur of the mixed heights.
//!
//! A narrow blur runs on the output's own samples. A wide one would need huge margins there, so it runs
//! on coarser nodes that are anchored to the map, and is then interpolated.

use std::sync::OnceLock;

use crate::foundation::blur::{self, Kernel};
use crate::foundation::spline::Resampler;
use crate::foundation::{Grid, Region, Sampling};

/// Gives the unsmoothed heights in a region of some samples.
type Mixer<'a> = &'a dyn Fn(&Sampling, Region) -> Grid<f32>;

pub enum Smoothing {
    Narrow(Kernel),
    Wide(WideSmoothing),
}

impl Smoothing {
    pub fn new(radius_px: f64, output: &Sampling, stride_px: i32) -> Self {
        let node_px = blur::coarsest_nodes(radius_px);
        if node_px < 2.0 * output.spacing_px() {
            return Self::Narrow(Kernel::with_radius(radius_px / output.spacing_px()));
        }

        let cell_px = node_px.min(f64::from(stride_px));
        let node_cells = (node_px / cell_px) as i32;
        let cells = Sampling::anchored(output.map_size(), cell_px);
        // Nodes more than two outside the map repeat the values of the second.
        let nodes = cells.bounds().squares(node_cells).expanded(2);
        let blocks = (node_cells >= WideSmoothing::KEPT_FROM_NODE_CELLS).then(|| {
            let places = nodes.squares(WideSmoothing::BLOCK_CELLS / node_cells);
            Grid::from_fn(places, |_, _| OnceLock::new())
        });
        let kernel = Kernel::for_nodes(radius_px / cell_px, 0.0, node_cells);
        Self::Wide(WideSmoothing {
            cells,
            node_cells,
            nodes,
            kernel,
            blocks,
        })
    }
}

pub struct WideSmoothing {
    /// Where heights are mixed: the map's cells, or finer ones for a much enlarged output.
    cells: Sampling,
    node_cells: i32,
    nodes: Region,
    kernel: Kernel,
    /// The heights at the nodes, kept where many regions need the same ones.
    blocks: Option<Grid<OnceLock<Grid<f32>>>>,
}

impl WideSmoothing {
    /// Finer nodes would take much memory to keep, and their margins are cheap to make again.
    const KEPT_FROM_NODE_CELLS: i32 = 8;
    const BLOCK_CELLS: i32 = 256;

    pub fn heights(&self, output: &Sampling, region: Region, mixer: Mixer) -> Grid<f32> {
        let node_px = self.cells.spacing_px() * f64::from(self.node_cells);
        let resampler = Resampler::new(output, region, node_px);
        let needed = resampler.nodes().expanded(self.kernel.reach());
        let known = needed.clamped_to(self.nodes);
        let unblurred = self.at_nodes(mixer, known).reframed(needed);
        resampler.resample(&self.kernel.blur(&unblurred, resampler.nodes()))
    }

    fn at_nodes(&self, mixer: Mixer, nodes: Region) -> Grid<f32> {
        let Some(blocks) = &self.blocks else {
            return self.mix(mixer, nodes);
        };
        let side = Self::BLOCK_CELLS / self.node_cells;
        let mut heights = Grid::filled(nodes, 0.0);
        for (column, row) in nodes.squares(side).points() {
            let block = Region::square(column, row, side).intersection(self.nodes);
            heights.paste(blocks[(column, row)].get_or_init(|| self.mix(mixer, block)));
        }
        heights
    }

    fn mix(&self, mixer: Mixer, nodes: Region) -> Grid<f32> {
        let cells = blur::cells_feeding(nodes, self.node_cells);
        let on_map = cells.clamped_to(self.cells.bounds());
        let heights = mixer(&self.cells, on_map);
        blur::shared_between_nodes(&heights.reframed(cells), nodes, self.node_cells)
    }
}

//! The result of the drainage pass: how the land moves, and where its water runs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::levels::Levels;
use crate::foundation::blur::Kernel;
use crate::foundation::spline::Resampler;
use crate::foundation::whole::{filtered, halved};
use crate::foundation::{Grid, Region, Sampling, Size};
use crate::model::{Landscape, Point};

/// The floor of a large valley lies this share of the way from the sea up to the painted ground.
pub const VALLEY_FLOOR: f32 = 0.34;

/// Its default moves nothing. Clones share their data.
#[derive(Clone, Debug, Default)]
pub struct Drainage {
    pub maps: Option<Arc<Maps>>,
    /// In a draft, `maps` are those of an earlier state, and this moves the land on from them.
    pub draft: Option<Arc<NodeMap>>,
    /// The levels of the water that it drains to, and the landscape that they are of.
    pub levels: Option<(Landscape, Arc<Levels>)>,
}

/// They are all on one grid of nodes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Maps {
    /// The height that the painted ground gains.
    pub moves: NodeMap,
    /// As in [`crate::model::Measure`].
    pub wetness: NodeMap,
    pub sediment: NodeMap,
    /// From -1 on a crest or a crag to 1 in a gully.
    pub gullies: NodeMap,
    /// The area that drains through each node, in square pixels.
    pub flow: NodeMap,
    pub network: FlowNetwork,
}

/// Where each node's water goes. Nodes are named by their place in a grid's cells.
#[derive(Debug, Serialize, Deserialize)]
pub struct FlowNetwork {
    pub sampling: Sampling,
    /// Of the land, or of painted water.
    pub heights: Grid<f32>,
    pub is_wet: Grid<bool>,
    /// An outlet has itself.
    pub receivers: Grid<u32>,
    /// The area that reaches each node by way of `receivers`, in square pixels. It grows downstream.
    pub catchments: Grid<f32>,
}

impl FlowNetwork {
    /// The node nearest to a point, if that is on the map.
    pub fn node_at(&self, at: Point) -> Option<usize> {
        let node_px = self.sampling.spacing_px();
        let (x, y) = Point::new(at.x / node_px, at.y / node_px).pixel();
        (self.heights.region().contains(x, y)).then(|| self.heights.offset(x, y))
    }
}

/// A value at each node, with coarser copies for outputs that could not show them all.
#[derive(Debug, Serialize, Deserialize)]
pub struct NodeMap {
    map: Size,
    /// Each with the spacing of its nodes, the finest first.
    copies: Vec<(f64, Grid<f32>)>,
}

impl NodeMap {
    /// It is sampled a little blurred, and so never outside the range of its values.
    pub fn smooth(values: Grid<f32>, nodes: &Sampling) -> Self {
        let map = nodes.map_size();
        let coarser = |(node_px, values): &(f64, Grid<f32>)| {
            let nodes = Sampling::anchored(map, 2.0 * node_px).bounds();
            (nodes.size().longer_side() > 8).then(|| (2.0 * node_px, halved(values, nodes)))
        };
        let copies = std::iter::successors(Some((nodes.spacing_px(), values)), coarser).collect();
        Self { map, copies }
    }

    /// It is sampled along a curve through its values.
    pub fn exact(values: Grid<f32>, nodes: &Sampling) -> Self {
        let mut own = Self::smooth(values, nodes);
        for (_, values) in &mut own.copies {
            *values = filtered(values, &Kernel::spline_inverse());
        }
        own
    }

    /// `None` if it is of a map of another size.
    pub fn sample(&self, sampling: &Sampling, region: Region) -> Option<Grid<f32>> {
        let finer = self
            .copies
            .partition_point(|(node_px, _)| *node_px <= sampling.spacing_px());
        let (node_px, values) = &self.copies[finer.saturating_sub(1)];
        (self.map == sampling.map_size()).then(|| {
            let resampler = Resampler::new(sampling, region, *node_px);
            resampler.resample(&values.reframed(resampler.nodes()))
        })
    }
}

impl Drainage {
    /// Whether the two give the same land.
    pub fn is_same(&self, other: &Self) -> bool {
        fn address<T>(part: Option<&Arc<T>>) -> Option<*const T> {
            part.map(Arc::as_ptr)
        }
        address(self.maps.as_ref()) == address(other.maps.as_ref())
            && address(self.draft.as_ref()) == address(other.draft.as_ref())
    }

    /// One of its maps, if it has them.
    pub fn sample(
        &self,
        map: fn(&Maps) -> &NodeMap,
        sampling: &Sampling,
        region: Region,
    ) -> Option<Grid<f32>> {
        map(self.maps.as_ref()?).sample(sampling, region)
    }
}

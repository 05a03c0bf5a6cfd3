use super::curve::on_triangles;
use super::{Grid, HeightSpan, ScaleOffset, Size};

/// Heights in metres on a regular grid.
///
/// x runs east and z south from the north-west sample, and y is up, as in glTF.
#[derive(Clone, PartialEq)]
pub struct Heightfield {
    /// The raw stored values, so that no encoding loses precision. The region starts at 0, 0.
    pub(crate) values: Grid<f32>,
    pub(crate) scale_offset: ScaleOffset,
    /// Between columns, and between rows.
    pub(crate) spacing_m: [f64; 2],
}

impl std::fmt::Debug for Heightfield {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Heightfield")
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}

impl Heightfield {
    /// Its columns and rows.
    #[must_use]
    pub fn size(&self) -> Size {
        self.values.region().size()
    }

    /// Metres from the first sample to the last: in x, and in z.
    #[must_use]
    pub fn extent_m(&self) -> [f64; 2] {
        let spans = self.size().extent_m(1.0);
        [0, 1].map(|axis| spans[axis] * self.spacing_m[axis])
    }

    /// The height of its full mesh at any place. Beyond an edge, the edge's height holds.
    #[must_use]
    pub fn height_at(&self, x_m: f64, z_m: f64) -> f64 {
        let spans = self.size().extent_m(1.0);
        // Unlike `clamp`, `max` and `min` also turn NaN into 0.
        let along =
            |metres: f64, axis: usize| (metres / self.spacing_m[axis]).max(0.0).min(spans[axis]);
        let (x, y) = (along(x_m, 0), along(z_m, 1));
        let corners = self.values.corners_around([x, y]);
        on_triangles(corners.map(|at| self.metres(at)), x.fract(), y.fract())
    }

    pub(crate) fn metres(&self, sample: (i32, i32)) -> f64 {
        self.scale_offset.metres(self.values[sample])
    }

    /// Its lowest and highest points, which may be the same.
    pub(crate) fn extremes(&self) -> HeightSpan {
        let values = self.values.extremes();
        let [min_m, max_m] = values.map(|value| self.scale_offset.metres(value));
        HeightSpan { min_m, max_m }
    }
}

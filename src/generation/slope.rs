use crate::foundation::{Grid, Region, Sampling};
use crate::model::Description;

/// Measures slopes on one grid of samples.
#[derive(Clone, Copy, Debug)]
pub struct Slopes {
    sampling: Sampling,
    /// One unit of height, in map pixels.
    height_px: f32,
}

impl Slopes {
    pub fn new(description: &Description, sampling: &Sampling) -> Self {
        Self {
            sampling: *sampling,
            height_px: (description.span.length_m() / description.cell_size_m) as f32,
        }
    }

    /// One unit of height, in sample spacings.
    pub fn relief(&self) -> f32 {
        self.height_px / self.sampling.spacing_px().max(1e-6) as f32
    }

    /// The gradient east and south, in metres per metre. Where the map goes on, `heights` reaches a
    /// sample beyond `region`.
    pub fn of(&self, heights: &Grid<f32>, region: Region) -> Grid<[f32; 2]> {
        let heights = heights.reframed(region.expanded(1));
        let per_height = |run_px: f64| {
            if run_px > 0.0 {
                self.height_px / run_px as f32
            } else {
                0.0
            }
        };
        let easts: Vec<f32> = region
            .columns()
            .map(|x| per_height(self.sampling.x_px(x + 1) - self.sampling.x_px(x - 1)))
            .collect();
        let mut slopes = Vec::with_capacity(region.area());
        for y in region.rows() {
            let south = per_height(self.sampling.y_px(y + 1) - self.sampling.y_px(y - 1));
            let [above, below] = [y - 1, y + 1].map(|y| heights.span(y, region.columns()));
            let across = heights.row(y).iter().zip(&heights.row(y)[2..]).zip(&easts);
            slopes.extend(across.zip(above.iter().zip(below)).map(
                |(((left, right), east), (above, below))| {
                    [(right - left) * east, (below - above) * south]
                },
            ));
        }
        Grid::from_cells(region, slopes)
    }
}

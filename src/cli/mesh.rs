use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;

use super::console::{list, progress_bar, say, warn, warn_about};
use super::input::{DecodeArguments, Input};
use super::refuse;
use super::values::{metres, output_size, take_output};
use crate::editing::real_ground;
use crate::files::{self, Error, Heightmap, LandscapeFile, MeshExport, MeshFormat, Warning};
use crate::foundation::mesh::{Mesh as Triangles, MeshDetail, MeshShape, Solid};
use crate::foundation::{AskedSize, Grid, HeightSpan, Heightfield, Region};
use crate::generation::Solution;
use crate::model::parameter::CELL_SIZE;

#[derive(Args)]
#[command(override_usage = "landbrush mesh [OPTIONS] <IN>... <OUT.glb|obj|stl>")]
pub struct Mesh {
    /// The landscape, the heightmap or several adjoining tiles; then the mesh to write
    #[arg(value_name = "FILES", required = true)]
    files: Vec<PathBuf>,
    /// Stretch the heights, so that black or the floor is at 0, and white or the ceiling at this
    #[arg(long, value_name = "METRES", conflicts_with = "range", value_parser = |text: &str| metres(text, &CELL_SIZE.allowed))]
    max: Option<f64>,
    /// From one sample to the next [default: what the file says, or else 1]
    #[arg(long, value_name = "METRES", value_parser = |text: &str| metres(text, &CELL_SIZE.allowed))]
    spacing: Option<f64>,
    /// Use few triangles, yet stay this near to every sample [default: two triangles for each cell]
    #[arg(long, value_name = "METRES", group = "shape", allow_negative_numbers = true, value_parser = |text: &str| metres(text, &(0.0..=HeightSpan::LIMIT_M)))]
    error: Option<f64>,
    /// Use at most this many triangles, where they matter most
    #[arg(long, value_name = "N", group = "shape", value_parser = clap::value_parser!(u32).range(2..=Triangles::MAX_TRIANGLES as i64))]
    triangles: Option<u32>,
    /// Make a flat-topped column of each sample
    #[arg(long, group = "shape")]
    blocks: bool,
    /// Make each column this many samples wide [default: 1]
    #[arg(long, value_name = "N", requires = "blocks", conflicts_with_all = ["error", "triangles"], value_parser = clap::value_parser!(u16).range(1..=1024))]
    block_size: Option<u16>,
    /// Generate a landscape with this many samples along its longer side [default: the map's]
    #[arg(long, value_name = "N|WxH")]
    size: Option<AskedSize>,
    /// Scale an STL to this many millimetres along its longer side [default: a unit for each metre]
    #[arg(long, value_name = "MM", value_parser = clap::value_parser!(u16).range(1..))]
    print_width: Option<u16>,
    #[command(flatten)]
    options: DecodeArguments,
}

type Textured = (Heightfield, Grid<[u8; 3]>);

impl Mesh {
    pub fn run(mut self) -> Result<(), Error> {
        let out = take_output(&mut self.files, None);
        let mut export = self.export(out);
        let (field, texture) = match Input::open(&self.files, &self.options)? {
            Input::Landscape(file) => {
                export.sources = file.sources();
                self.of_landscape(&file, &export)?
            }
            Input::Heightmap(heightmap) => self.of_heightmap(*heightmap, &export)?,
        };
        let summary = export.write(&field, &texture, &mut || ControlFlow::Continue(()))?;
        let [width, depth, height] = summary.size;
        let unit = self.print_width.map_or("m", |_| "mm");
        let heights = field.extremes();
        say(&format!(
            "{} triangles in {width:.1} x {depth:.1} x {height:.1} {unit}, of land from {:.2} to {:.2} m",
            summary.triangles, heights.min_m, heights.max_m
        ));
        list(&export.paths());
        Ok(())
    }

    fn export(&self, out: PathBuf) -> MeshExport {
        let Some(format) = MeshFormat::named_by(&out) else {
            refuse("the mesh's name must end in .glb, .obj or .stl");
        };
        let budget = self.triangles.map(|budget| budget as usize);
        let fewest = Solid::FEWEST_TRIANGLES;
        if format != MeshFormat::Stl && self.print_width.is_some() {
            refuse("--print-width is for an STL");
        } else if format == MeshFormat::Stl && budget.is_some_and(|budget| budget < fewest) {
            refuse(&format!("a closed solid needs at least {fewest} triangles"));
        }
        let by_error = self.error.map(MeshDetail::Error);
        let detail = by_error.or(budget.map(MeshDetail::Triangles));
        MeshExport {
            target: out,
            format,
            shape: if self.blocks {
                MeshShape::Blocks(self.block_size.unwrap_or(1))
            } else {
                MeshShape::Surface(detail.unwrap_or_default())
            },
            print_width_mm: self.print_width.map(f64::from),
            sources: self.files.clone(),
        }
    }

    fn of_landscape(&self, file: &LandscapeFile, export: &MeshExport) -> Result<Textured, Error> {
        let landscape = file.landscape();
        let solution = Solution::new(landscape);
        warn_about(file, &solution);
        let (mut field, texture) =
            export.land(&solution, output_size(self.size, landscape), progress_bar())?;
        self.stretch(&mut field, landscape.description.span, self.max);
        Ok((field, texture))
    }

    fn of_heightmap(&self, heightmap: Heightmap, export: &MeshExport) -> Result<Textured, Error> {
        if self.size.is_some() {
            refuse("--size is for a landscape; for fewer triangles, use --error or --triangles");
        }
        let mut field = heightmap.field.clone();
        let (range, size) = (heightmap.range, field.size());
        // The default 800 m of relief would turn a picture a few hundred metres wide into spikes.
        let natural_m = self.spacing.unwrap_or(1.0) * f64::from(size.longer_side()) / 8.0;
        let is_unsized = heightmap.is_unmeasured() && !heightmap.has_spacing;
        let max_m = self.max.or(is_unsized.then_some(natural_m));
        self.stretch(&mut field, range, max_m);
        say(&match max_m {
            None => heightmap.to_string(),
            Some(max_m) => format!(
                "{}: {size} samples of {}, stretched over 0:{max_m} (--max)",
                files::shown(&self.files[0]),
                heightmap.encoding
            ),
        });
        let [east_m, south_m] = field.extent_m();
        if self.spacing.is_none()
            && self.max.is_none()
            && !heightmap.has_spacing
            && field.extremes().length_m() > east_m.max(south_m)
        {
            warn(&[Warning::new(
                &self.files[0],
                "it does not say how far apart its samples are, and at 1 m the land is higher than it is wide; add --spacing",
            )]);
        }
        if export.format == MeshFormat::Stl {
            return Ok((field, Grid::filled(Region::default(), [0; 3])));
        }
        let cell_size_m = real_ground::cell_size_m(&heightmap.field, heightmap.has_spacing, size);
        let landscape =
            real_ground::landscape(heightmap.into_image(range)?, range, size, cell_size_m, None);
        Ok((
            field,
            export
                .land(&Solution::new(&landscape), size, progress_bar())?
                .1,
        ))
    }

    fn stretch(&self, field: &mut Heightfield, range: HeightSpan, max_m: Option<f64>) {
        if let Some(max_m) = max_m {
            let (factor, offset_m) = range.stretch_to(HeightSpan { min_m: 0.0, max_m });
            field.scale_offset = field.scale_offset.stretched(factor, offset_m);
        }
        field.spacing_m = self.spacing.map_or(field.spacing_m, |metres| [metres; 2]);
    }
}

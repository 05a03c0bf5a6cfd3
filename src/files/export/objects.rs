//! The placed and the scattered objects as CSV.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::ops::ControlFlow;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::layout::Tile;
use super::plan::ExportPlan;
use crate::foundation::Region;
use crate::foundation::mesh::Drape;
use crate::generation::{Generator, Stand, Standing};
use crate::model::PlacedObject;

pub struct Objects<'a> {
    pub plan: &'a ExportPlan,
    pub exported: &'a Generator,
    pub tile: Tile,
    /// The mesh that they stand on, if the engine loads one in place of the heightmap.
    pub mesh: Option<&'a Drape>,
}

impl Objects<'_> {
    const MOST_A_PIECE: f64 = 100_000.0;

    /// If `progress` stops it, the file is left unfinished.
    pub fn write(
        &self,
        out: &mut impl Write,
        pool: &ThreadPool,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> io::Result<()> {
        writeln!(out, "name,x,y,z,rotation,scale")?;
        out.write_all(pool.install(|| self.placed_lines()).as_bytes())?;
        let layout = &self.plan.heights;
        let pixels = layout.sampling.pixels_under(layout.region(self.tile));
        let squares = pixels.squares(Generator::PIECE_SIDE);
        let each = squares.points().map(|(column, row)| {
            Region::square(column, row, Generator::PIECE_SIDE).intersection(pixels)
        });
        let mut pieces = each
            .enumerate()
            .flat_map(|(done, square)| {
                self.pieces(square)
                    .into_iter()
                    .map(move |piece| (done, piece))
            })
            .peekable();
        while let Some(&(done, _)) = pieces.peek() {
            let count = 2 * pool.current_num_threads();
            let batch: Vec<_> = pieces.by_ref().take(count).collect();
            let texts: Vec<String> = pool.install(|| {
                let jobs = batch.into_par_iter().with_max_len(1);
                jobs.map(|(_, piece)| self.lines(piece)).collect()
            });
            texts
                .iter()
                .try_for_each(|text| out.write_all(text.as_bytes()))?;
            if progress(done as f32 / squares.area() as f32).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Splits `pixels` like a quadtree until each part's objects fit in memory, and skips parts with none.
    fn pieces(&self, pixels: Region) -> Vec<Region> {
        let densest = self
            .exported
            .on_map()
            .terrains_near(pixels)
            .iter()
            .map(|terrain| terrain.objects_on(self.plan.landscape.cell_size_m()))
            .fold(0.0, f64::max);
        if densest <= 0.0 {
            return Vec::new();
        } else if densest * pixels.area() as f64 <= Self::MOST_A_PIECE || pixels.area() == 1 {
            return vec![pixels];
        }
        let halves = |ends: std::ops::Range<i32>| {
            let middle = ends.start.midpoint(ends.end);
            [ends.start..middle, middle..ends.end]
        };
        let quarters = halves(pixels.rows()).into_iter().flat_map(|rows| {
            halves(pixels.columns()).map(|columns| Region::new(columns, rows.clone()))
        });
        quarters
            .filter(|quarter| !quarter.is_empty())
            .flat_map(|quarter| self.pieces(quarter))
            .collect()
    }

    fn stand(&self) -> Stand<'_> {
        Stand {
            generator: self.exported,
            diagonals: self.plan.rules.diagonals,
        }
    }

    fn lines(&self, pixels: Region) -> String {
        let mut text = String::new();
        for object in self
            .stand()
            .scattered(pixels, |place| owns(self.plan, self.tile, place))
        {
            self.add_line(&mut text, object, true);
        }
        text
    }

    fn placed_lines(&self) -> String {
        let (own, mut text): (Vec<_>, _) =
            (placed_in(self.plan, self.tile).collect(), String::new());
        for (object, standing) in own.iter().zip(self.stand().placed(&own)) {
            self.add_line(&mut text, standing, object.height_m.is_none());
        }
        text
    }

    fn add_line(&self, text: &mut String, object: Standing, is_on_ground: bool) {
        let [x, y, south] = object.position;
        let mesh = self.mesh.filter(|_| is_on_ground);
        let y = mesh.and_then(|mesh| mesh.height_at(x, south)).unwrap_or(y);
        let (z, decimals) = (self.plan.z_m(south), self.plan.decimals());
        // Writing to a string cannot fail.
        let _ = writeln!(
            text,
            "{},{x:.decimals$},{y:.decimals$},{z:.decimals$},{:.1},{:.3}",
            field(object.name),
            object.rotation_degrees,
            object.scale
        );
    }
}

pub fn placed_in(plan: &ExportPlan, tile: Tile) -> impl Iterator<Item = &PlacedObject> {
    let [east_px, south_px] = plan.heights.sampling.steps_px();
    let objects = plan.landscape.description.objects.iter();
    objects.filter(move |object| owns(plan, tile, [object.at.x / east_px, object.at.y / south_px]))
}

/// Whether a place among the samples is in a tile. One on a seam belongs to the tile east or south of it.
fn owns(plan: &ExportPlan, tile: Tile, place: [f64; 2]) -> bool {
    let region = plan.heights.region(tile);
    let axes = [region.columns(), region.rows()];
    axes.into_iter().enumerate().all(|(axis, samples)| {
        let is_last = tile[axis] + 1 == plan.heights.tiles.sides()[axis];
        // The export can end a sample short of the map.
        (f64::from(samples.start)..f64::from(samples.end - 1) + 1e-6).contains(&place[axis])
            && (is_last || place[axis] < f64::from(samples.end - 1))
    })
}

/// A name as a one-line CSV field, escaped so that a spreadsheet never runs it as a formula.
fn field(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    let is_like_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    let mark = if is_like_formula { "'" } else { "" };
    if name.contains([',', ';', '"']) {
        format!("\"{mark}{}\"", name.replace('"', "\"\""))
    } else {
        format!("{mark}{name}")
    }
}

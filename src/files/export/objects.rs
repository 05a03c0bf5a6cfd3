//! The scattered objects as CSV.
//!
//! They are placed on the map's own samples, so every size and preset gets the same ones. Only their
//! heights are the export's.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::ops::ControlFlow;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::layout::Tile;
use super::plan::Plan;
use crate::foundation::Region;
use crate::generation::{Generator, Object, Thinning, Wanted};

pub struct Objects<'a> {
    pub plan: &'a Plan,
    pub on_map: &'a Generator,
    pub exported: &'a Generator,
    pub tile: Tile,
}

/// An object, and its place among the export's samples.
type Placed = (Object, [f64; 2]);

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
        let (landscape, pixels) = (
            &self.plan.landscape,
            self.plan
                .heights
                .sampling
                .pixels_under(self.plan.heights.region(self.tile)),
        );
        let densest = landscape
            .description
            .terrains
            .iter()
            .filter(|terrain| landscape.map.holds(terrain.id, landscape.map.bounds()))
            .map(|terrain| terrain.objects_on(landscape.cell_size_m()))
            .fold(0.0, f64::max);
        let side = ((Self::MOST_A_PIECE / densest).sqrt() as i32).clamp(1, Generator::PIECE_SIDE);
        let squares = pixels.squares(side);
        let mut pieces = squares
            .points()
            .map(|(column, row)| Region::square(column, row, side).intersection(pixels));
        let at_once = 2 * pool.current_num_threads();
        for done in (0..squares.area())
            .step_by(at_once)
            .take_while(|_| densest > 0.0)
        {
            let batch: Vec<Region> = pieces.by_ref().take(at_once).collect();
            let texts: Vec<String> = pool.install(|| {
                batch
                    .into_par_iter()
                    .with_max_len(1)
                    .map(|piece| self.lines(piece))
                    .collect()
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

    fn lines(&self, pixels: Region) -> String {
        let (landscape, mut text) = (&self.plan.landscape, String::new());
        let wanted = Wanted {
            objects: Some(Thinning::None),
            ..Wanted::default()
        };
        let steps_px = self.plan.heights.sampling.steps_px();
        let mut groups: BTreeMap<[i32; 2], Vec<Placed>> = BTreeMap::new();
        for object in self.on_map.generate_piece(pixels, wanted).objects {
            let place = [0, 1].map(|axis| object.place()[axis] / steps_px[axis]);
            if self.owns(place) {
                groups
                    .entry(place.map(|at| at as i32 / Generator::PIECE_SIDE))
                    .or_default()
                    .push((object, place));
            }
        }
        let decimals = (3.0
            - landscape
                .cell_size_m()
                .min(landscape.description.span.length_m())
                .log10()
                .min(0.0))
        .ceil() as usize;
        for group in groups.values() {
            for ((object, _), height) in group.iter().zip(self.heights(group)) {
                let name = landscape
                    .description
                    .terrain(object.terrain)
                    .map_or("", |terrain| {
                        &terrain.scatters[usize::from(object.scatter)].name
                    });
                let [x, south] = object.place().map(|px| px * landscape.cell_size_m());
                let (y, z, degrees) = (
                    landscape.metres(height),
                    self.plan.z_m(south),
                    f32::from(object.turn) * 360.0 / 256.0,
                );
                // Writing to a string cannot fail.
                let _ = writeln!(
                    text,
                    "{},{x:.decimals$},{y:.decimals$},{z:.decimals$},{degrees:.1},{:.3}",
                    field(name),
                    object.scale
                );
            }
        }
        text
    }

    /// One on a seam goes to the tile east or south of it.
    fn owns(&self, place: [f64; 2]) -> bool {
        let region = self.plan.heights.region(self.tile);
        [region.columns(), region.rows()]
            .into_iter()
            .enumerate()
            .all(|(axis, samples)| {
                let is_last = self.tile[axis] + 1 == self.plan.heights.tiles.sides()[axis];
                place[axis] >= f64::from(samples.start)
                    && (is_last || place[axis] < f64::from(samples.end - 1))
            })
    }

    /// Of the exported ground under objects that stand close together.
    fn heights(&self, group: &[Placed]) -> Vec<f32> {
        let sampling = self.exported.sampling();
        if sampling == self.on_map.sampling() {
            return group.iter().map(|(object, _)| object.height).collect();
        }
        let cells = group
            .iter()
            .map(|(_, place)| place.map(|at| at as i32))
            .map(|[x, y]| Region::new(x..x + 2, y..y + 2));
        let region = cells
            .reduce(Region::union)
            .unwrap_or_default()
            .clamped_to(sampling.bounds());
        let heights = self
            .exported
            .generate_with(region, Wanted::default())
            .heights;
        group
            .iter()
            .map(|(_, place)| heights.on_triangles(*place) as f32)
            .collect()
    }
}

/// A name as CSV has it, on one line. A spreadsheet takes it for text, and never for a formula.
fn field(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    let mark = if name.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    if name.contains([',', ';', '"']) {
        format!("\"{mark}{}\"", name.replace('"', "\"\""))
    } else {
        format!("{mark}{name}")
    }
}

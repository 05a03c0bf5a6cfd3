//! The scattered objects as CSV.
//!
//! They are placed on the map's own samples, so every size and preset gets the same ones. Only their
//! heights are the export's, and those that its water would cover are left out.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::ops::ControlFlow;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::layout::Tile;
use super::plan::ExportPlan;
use super::rules::Diagonals;
use crate::foundation::Region;
use crate::foundation::curve::on_triangles;
use crate::foundation::mesh::Drape;
use crate::generation::{Channels, Generator, Object, Thinning};

pub struct Objects<'a> {
    pub plan: &'a ExportPlan,
    pub on_map: &'a Generator,
    pub exported: &'a Generator,
    pub tile: Tile,
    /// What they stand on, if that is not the heights.
    pub mesh: Option<&'a Drape>,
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
        let pixels = self
            .plan
            .heights
            .sampling
            .pixels_under(self.plan.heights.region(self.tile));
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
            let batch: Vec<_> = pieces
                .by_ref()
                .take(2 * pool.current_num_threads())
                .collect();
            let texts: Vec<String> = pool.install(|| {
                batch
                    .into_par_iter()
                    .with_max_len(1)
                    .map(|(_, piece)| self.lines(piece))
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

    /// The parts of `pixels` that may have objects, each with few enough to hold at once.
    fn pieces(&self, pixels: Region) -> Vec<Region> {
        let densest = self
            .on_map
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
            [
                ends.start..ends.start.midpoint(ends.end),
                ends.start.midpoint(ends.end)..ends.end,
            ]
        };
        let quarters = halves(pixels.rows()).into_iter().flat_map(|rows| {
            halves(pixels.columns()).map(|columns| Region::new(columns, rows.clone()))
        });
        quarters
            .filter(|quarter| !quarter.is_empty())
            .flat_map(|quarter| self.pieces(quarter))
            .collect()
    }

    fn lines(&self, pixels: Region) -> String {
        let (landscape, mut text) = (&self.plan.landscape, String::new());
        let wanted = Channels {
            objects: Some(Thinning::None),
            ..Channels::default()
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
                let Some(height) = height else {
                    continue;
                };
                let name = landscape
                    .description
                    .terrain(object.terrain)
                    .map_or("", |terrain| {
                        &terrain.scatters[usize::from(object.scatter)].name
                    });
                let [x, south] = object.place().map(|px| px * landscape.cell_size_m());
                let (y, z, degrees) = (
                    self.mesh
                        .and_then(|mesh| mesh.height_at(x, south))
                        .unwrap_or(landscape.metres(height)),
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
                // The export can end a sample short of the map.
                (f64::from(samples.start)..f64::from(samples.end) - 0.99).contains(&place[axis])
                    && (is_last || place[axis] < f64::from(samples.end - 1))
            })
    }

    /// Of the exported ground under objects that stand close together, where it is dry.
    fn heights(&self, group: &[Placed]) -> Vec<Option<f32>> {
        let (sampling, diagonals) = (self.exported.sampling(), self.plan.rules.diagonals);
        if sampling == self.on_map.sampling() && diagonals == Diagonals::FromNorthEast {
            return group
                .iter()
                .map(|(object, _)| Some(object.height))
                .collect();
        }
        let cells = group
            .iter()
            .map(|(_, place)| place.map(|at| at as i32))
            .map(|[x, y]| Region::new(x..x + 2, y..y + 2));
        let region = cells
            .reduce(Region::union)
            .unwrap_or_default()
            .clamped_to(sampling.bounds());
        let land = self.exported.generate_with(
            region,
            Channels {
                water: true,
                ..Channels::default()
            },
        );
        let height = |(_, place): &Placed| {
            let (corners, [east, south]) =
                (land.heights.corners_around(*place), place.map(f64::fract));
            let [nw, ne, sw, se] = corners.map(|corner| f64::from(land.heights[corner]));
            let height = if diagonals.is_from_north_west(place.map(|at| at as i32)) {
                on_triangles([ne, nw, se, sw], 1.0 - east, south)
            } else {
                on_triangles([nw, ne, sw, se], east, south)
            } as f32;
            let mut waters = land
                .water
                .iter()
                .flat_map(|water| corners.map(|corner| water[corner]));
            (!waters.any(|wet| wet.share > 0.0 && wet.level > height)).then_some(height)
        };
        group.iter().map(height).collect()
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

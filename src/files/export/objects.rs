//! The placed and the scattered objects as CSV.
//!
//! The scattered ones are placed at the map's resolution, so every size and preset gets the same ones. Their heights
//! come from the exported terrain, and those that its water would cover are left out.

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
    /// The mesh that they stand on, if the engine loads one in place of the heightmap.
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

    fn lines(&self, pixels: Region) -> String {
        let (landscape, mut text) = (&self.plan.landscape, String::new());
        let channels = Channels {
            objects: Some(Thinning::None),
            ..Channels::default()
        };
        let steps_px = self.plan.heights.sampling.steps_px();
        let mut groups: BTreeMap<[i32; 2], Vec<Placed>> = BTreeMap::new();
        for object in self.on_map.generate_piece(pixels, channels).objects {
            let place = [0, 1].map(|axis| object.place()[axis] / steps_px[axis]);
            if self.owns(place) {
                let square = place.map(|at| at as i32 / Generator::PIECE_SIDE);
                groups.entry(square).or_default().push((object, place));
            }
        }
        for group in groups.values() {
            let is_same_grid = self.exported.sampling() == self.on_map.sampling()
                && self.plan.rules.diagonals == Diagonals::FromNorthEast;
            let grounds = if is_same_grid {
                group
                    .iter()
                    .map(|(object, _)| (object.height, false))
                    .collect()
            } else {
                self.grounds(&group.iter().map(|(_, place)| *place).collect::<Vec<_>>())
            };
            for ((object, _), (height, is_wet)) in group.iter().zip(grounds) {
                let scatter = object.scatter.and_then(|(id, index)| {
                    landscape
                        .description
                        .terrain(id)?
                        .scatters
                        .get(usize::from(index))
                });
                if let Some(scatter) = scatter.filter(|_| !is_wet) {
                    let degrees = f32::from(object.turn) * 360.0 / 256.0;
                    let y = self.ground_m(object.place(), height);
                    self.add_line(
                        &mut text,
                        &scatter.name,
                        object.place(),
                        y,
                        [degrees, object.scale],
                    );
                }
            }
        }
        text
    }

    /// The placed objects of this tile, in their order.
    fn placed_lines(&self) -> String {
        let steps_px = self.plan.heights.sampling.steps_px();
        let objects = &self.plan.landscape.description.objects;
        let mut groups: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
        for (index, object) in objects.iter().enumerate() {
            let place = [object.at.x / steps_px[0], object.at.y / steps_px[1]];
            if self.owns(place) {
                let group = groups
                    .entry(place.map(|at| at as i32 / Generator::PIECE_SIDE))
                    .or_default();
                group.0.push(index);
                group.1.push(place);
            }
        }
        let grounds = groups
            .into_par_iter()
            .flat_map_iter(|(_, (indices, places))| indices.into_iter().zip(self.grounds(&places)));
        let mut text = String::new();
        for (index, (height, _)) in grounds.collect::<BTreeMap<_, _>>() {
            let (object, at) = (&objects[index], objects[index].at);
            let y = object
                .height_m
                .unwrap_or_else(|| self.ground_m([at.x, at.y], height));
            let numbers = [object.rotation_degrees.rem_euclid(360.0), object.scale]
                .map(|number| number as f32);
            self.add_line(&mut text, &object.name, [at.x, at.y], y, numbers);
        }
        text
    }

    /// The height of the mesh at a place in map pixels, or else `height` in metres.
    fn ground_m(&self, place_px: [f64; 2], height: f32) -> f64 {
        let [x, south] = place_px.map(|px| px * self.plan.landscape.cell_size_m());
        let on_mesh = self.mesh.and_then(|mesh| mesh.height_at(x, south));
        on_mesh.unwrap_or(self.plan.landscape.metres(height))
    }

    fn add_line(
        &self,
        text: &mut String,
        name: &str,
        place_px: [f64; 2],
        y: f64,
        [degrees, scale]: [f32; 2],
    ) {
        let [x, south] = place_px.map(|px| px * self.plan.landscape.cell_size_m());
        let (z, decimals) = (self.plan.z_m(south), self.plan.decimals());
        // Writing to a string cannot fail.
        let _ = writeln!(
            text,
            "{},{x:.decimals$},{y:.decimals$},{z:.decimals$},{degrees:.1},{scale:.3}",
            field(name)
        );
    }

    /// Whether `place` is in this tile. A place on a seam belongs to the tile east or south of it.
    fn owns(&self, place: [f64; 2]) -> bool {
        let region = self.plan.heights.region(self.tile);
        let axes = [region.columns(), region.rows()];
        axes.into_iter().enumerate().all(|(axis, samples)| {
            let is_last = self.tile[axis] + 1 == self.plan.heights.tiles.sides()[axis];
            // The export can end a sample short of the map.
            (f64::from(samples.start)..f64::from(samples.end - 1) + 1e-6).contains(&place[axis])
                && (is_last || place[axis] < f64::from(samples.end - 1))
        })
    }

    /// The exported ground's height at each of some nearby places, and whether water covers it.
    fn grounds(&self, places: &[[f64; 2]]) -> Vec<(f32, bool)> {
        let (sampling, diagonals) = (self.exported.sampling(), self.plan.rules.diagonals);
        let cells = places
            .iter()
            .map(|place| place.map(|at| at as i32))
            .map(|[x, y]| Region::new(x..x + 2, y..y + 2));
        let region = cells.reduce(Region::union).unwrap_or_default();
        let region = region.clamped_to(sampling.bounds());
        let channels = Channels {
            water: true,
            ..Channels::default()
        };
        let land = self.exported.generate_with(region, channels);
        let height = |place: &[f64; 2]| {
            let corners = land.heights.corners_around(*place);
            let [east, south] = place.map(f64::fract);
            let [nw, ne, sw, se] = corners.map(|corner| f64::from(land.heights[corner]));
            let height = if diagonals.is_from_north_west(place.map(|at| at as i32)) {
                on_triangles([ne, nw, se, sw], 1.0 - east, south)
            } else {
                on_triangles([nw, ne, sw, se], east, south)
            } as f32;
            let mut waters = land.water.iter().flat_map(|w| corners.map(|at| w[at]));
            (
                height,
                waters.any(|wet| wet.share > 0.0 && wet.level > height),
            )
        };
        places.iter().map(height).collect()
    }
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

//! The paths as JSON, and their bridges as a mesh. Each belongs to the tile where it starts.

use std::io;

use serde::Serialize;

use super::layout::Tile;
use super::plan::ExportPlan;
use crate::files::codecs::mesh::glb::{self, Finish};
use crate::files::codecs::mesh::obj;
use crate::files::storage::Out;
use crate::foundation::curve::to_hundredths;
use crate::foundation::mesh::Mesh;
use crate::generation::routes::Routes;
use crate::generation::{PathLine, Solution};
use crate::model::Point;

#[derive(Serialize)]
struct Document<'a> {
    paths: Vec<Line<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    name: &'a str,
    terrain: &'a str,
    kind: &'static str,
    closed: bool,
    /// Each is x, y, z and the width. A river's run downstream.
    points: Vec<[f64; 4]>,
    /// In degrees, for each point.
    banks: Vec<f64>,
    crossings: Vec<Span>,
}

/// A bridge, a ford or a causeway, by the indices of its first and last points.
#[derive(Serialize)]
struct Span {
    kind: &'static str,
    from: usize,
    to: usize,
}

fn starts_in(plan: &ExportPlan, tile: Tile, at: Point) -> bool {
    let (region, steps_px) = (plan.heights.region(tile), plan.heights.sampling.steps_px());
    [(at.x, region.columns()), (at.y, region.rows())]
        .into_iter()
        .enumerate()
        .all(|(axis, (px, samples))| {
            let place = px / steps_px[axis];
            (tile[axis] == 0 || place >= f64::from(samples.start))
                && (tile[axis] + 1 == plan.heights.tiles.sides()[axis]
                    || place < f64::from(samples.end - 1))
        })
}

pub fn write_lines(
    plan: &ExportPlan,
    solution: &Solution,
    tile: Tile,
    out: &mut Out,
) -> io::Result<()> {
    let factor = 10_f64.powi(plan.decimals() as i32);
    let point = |[x, y, south, width]: [f64; 4]| {
        [x, y, plan.z_m(south), width].map(|metres| (metres * factor).round() / factor)
    };
    let own = PathLine::all(solution, |start| starts_in(plan, tile, start));
    let paths = own.into_iter().map(|line| Line {
        name: line.name,
        terrain: line.terrain,
        kind: line.kind.into(),
        closed: line.is_closed,
        points: line.points.into_iter().map(point).collect(),
        banks: line.banks_degrees.into_iter().map(to_hundredths).collect(),
        crossings: line
            .crossings
            .into_iter()
            .map(|(points, kind)| Span {
                kind: kind.into(),
                from: *points.start(),
                to: *points.end(),
            })
            .collect(),
    });
    Ok(serde_json::to_writer(
        out,
        &Document {
            paths: paths.collect(),
        },
    )?)
}

pub fn write_bridges(
    plan: &ExportPlan,
    routes: &Routes,
    tile: Tile,
    name: &str,
    out: &mut Out,
) -> io::Result<()> {
    // A left-handed engine mirrors x on import.
    let sign = if plan.rules.z_is_north() { -1.0 } else { 1.0 };
    let mut mesh = Mesh::default();
    for route in routes.0.iter() {
        for segments in route
            .bridges()
            .filter(|segments| starts_in(plan, tile, route.stations[segments.start].at))
        {
            let bridge = route.bridge_mesh(segments, &plan.landscape.description);
            mesh.append(&bridge, [sign, 1.0, sign], [0.0, 0.0, plan.z_m(0.0) as f32]);
        }
    }
    if plan.rules.water_mesh_extension == Some("obj") {
        obj::write(out, &mesh, "bridges", None)
    } else {
        glb::write(out, &mesh, name, Finish::Stone)
    }
}

//! The paths as JSON, and their bridges as a mesh. Each belongs to the tile where it starts.

use std::io;

use serde::Serialize;

use super::layout::Tile;
use super::plan::ExportPlan;
use crate::files::codecs::mesh::glb::{self, Finish};
use crate::files::codecs::mesh::obj;
use crate::files::storage::Out;
use crate::foundation::curve::lerp;
use crate::foundation::curve::to_hundredths;
use crate::foundation::mesh::Mesh;
use crate::generation::Solved;
use crate::generation::routes::{Route, RouteKind, Routes};
use crate::model::{Path, Point};

/// Points are at most this far apart, unless all paths together would then have over `MOST_POINTS`.
const STEP_M: f64 = 1.99;
const MOST_POINTS: f64 = 2e6;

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
    solved: &Solved,
    tile: Tile,
    out: &mut Out,
) -> io::Result<()> {
    let (routes, streams) = (&solved.routes.0, &solved.streams.0);
    let lengths_px = routes
        .iter()
        .chain(streams.iter())
        .filter_map(|route| route.distances_px().pop());
    let step_m = STEP_M.max(lengths_px.sum::<f64>() * plan.landscape.cell_size_m() / MOST_POINTS);
    let named = plan
        .landscape
        .description
        .paths
        .iter()
        .map(Some)
        .zip(routes.iter());
    let all = named.chain(streams.iter().map(|stream| (None, stream)));
    let own = all.filter(|(_, route)| starts_in(plan, tile, route.stations[0].at));
    let paths = own
        .map(|(path, route)| line(plan, path, route, step_m))
        .collect();
    Ok(serde_json::to_writer(out, &Document { paths })?)
}

/// With no `path`, it is a stream.
fn line<'a>(plan: &'a ExportPlan, path: Option<&'a Path>, route: &Route, step_m: f64) -> Line<'a> {
    let (description, landscape) = (&plan.landscape.description, &plan.landscape);
    let (cell_m, factor) = (description.cell_size_m, 10_f64.powi(plan.decimals() as i32));
    let (mut points, mut banks, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
    for (index, from) in route.stations.iter().enumerate() {
        firsts.push(points.len());
        let to = route.stations.get(index + 1).unwrap_or(from);
        let run_m = from.at.distance(to.at) * cell_m;
        let rise_m = landscape.metres(to.height) - landscape.metres(from.height);
        let steps = ((run_m * run_m + rise_m * rise_m).sqrt().min(4.0 * run_m) / step_m)
            .ceil()
            .max(1.0);
        for share in (0..steps as u32).map(|step| f64::from(step) / steps) {
            let at = from.at.towards(to.at, share);
            let width_m =
                2.0 * cell_m * f64::from(lerp(from.half_width_px, to.half_width_px, share as f32));
            let point = [
                at.x * cell_m,
                landscape.metres(from.height) + rise_m * share,
                plan.z_m(at.y * cell_m),
                width_m,
            ];
            points.push(point.map(|metres| (metres * factor).round() / factor));
            let tilt = f64::from(lerp(from.tilt, to.tilt, share as f32))
                * description.span.length_m()
                / cell_m;
            banks.push(to_hundredths(libm::atan(tilt).to_degrees()));
        }
    }
    if let RouteKind::River {
        is_reversed: true, ..
    } = route.kind
    {
        points.reverse();
    }
    let crossings = route.stretches(|station| station.crossing).into_iter();
    Line {
        name: path.map_or("", |path| &path.name),
        terrain: description
            .terrain(route.terrain)
            .map_or("", |terrain| &terrain.name),
        kind: match route.kind {
            RouteKind::Strip => "strip",
            RouteKind::Road => "road",
            RouteKind::River { .. } if path.is_none() => "stream",
            RouteKind::River { .. } => "river",
        },
        closed: route.is_closed,
        points,
        banks,
        crossings: crossings
            .map(|(segments, kind)| Span {
                kind: kind.into(),
                from: firsts[segments.start],
                to: firsts[segments.end],
            })
            .collect(),
    }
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

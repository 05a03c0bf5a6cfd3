//! Edits to paths and lake levels.

use super::fill::fill;
use super::terrains;
use crate::foundation::Region;
use crate::foundation::curve::to_hundredths;
use crate::model::parameter::place::PATH_WIDTH;
use crate::model::{
    Description, LakeLevel, Landscape, Markup, OnCurve, Path, PathPoint, Point, TerrainId,
    TerrainMap, WaterKind,
};

/// A path through `points`, like the last one of its terrain, or else as wide as suits the world.
pub fn new_path(description: &Description, terrain: TerrainId, points: &[Point]) -> Path {
    let is_river = description.waters().contains(terrain);
    let (usual_m, least_px, most_px) = if is_river {
        (20.0, 2.0, 20.0)
    } else {
        (6.0, 0.6, 32.0)
    };
    let width_m = f64::clamp(
        usual_m,
        least_px * description.cell_size_m,
        most_px * description.cell_size_m,
    );
    let rounded_m = format!("{width_m:.1e}").parse().unwrap_or(width_m);
    let path = Path::new(terrain, PATH_WIDTH.clamp(rounded_m), points);
    match description
        .paths
        .iter()
        .rfind(|last| last.terrain == terrain)
    {
        Some(last) => Path {
            width_m: last.width_m,
            max_grade_percent: last.max_grade_percent,
            crossing: last.crossing,
            ..path
        },
        None => path,
    }
}

/// Adds a path at the end of the list.
pub fn add_path(description: &mut Description, path: Path) {
    terrains::make_nameable(description, path.terrain);
    description.paths_mut().push(path);
}

/// A river that follows a stream, given as places with their widths in metres.
pub fn path_along(terrain: TerrainId, stream: &[(Point, f64)]) -> Path {
    /// Douglas-Peucker, to within about the stream's own meanders.
    fn keep(stream: &[(Point, f64)], tolerance_px: f64, kept: &mut Vec<(Point, f64)>) {
        let ends = [stream[0].0, stream[stream.len() - 1].0];
        let errors = stream
            .iter()
            .map(|(at, _)| at.distance_to_segment(ends))
            .enumerate();
        match errors.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((index, error_px)) if error_px > tolerance_px => {
                keep(&stream[..=index], tolerance_px, kept);
                keep(&stream[index..], tolerance_px, kept);
            }
            _ => kept.push(stream[stream.len() - 1]),
        }
    }
    let mut kept = vec![stream[0]];
    keep(
        stream,
        0.6 * stream[0].0.distance(stream[1].0).max(1.0),
        &mut kept,
    );
    let width = |metres: f64| PATH_WIDTH.clamp(to_hundredths(metres));
    let point = |&(at, width_m): &(Point, f64)| PathPoint {
        width_m: Some(width(width_m)),
        ..at.tidied().into()
    };
    Path {
        points: kept.iter().map(point).collect(),
        ..Path::new(terrain, width(stream[stream.len() - 1].1), &[])
    }
}

/// Removes one point, or the whole path if it would be left with too few. Returns whether the path remains.
pub fn remove_point(description: &mut Description, path: usize, point: usize) -> bool {
    let paths = description.paths_mut();
    let remains = paths[path].points.len() > 2;
    if remains {
        paths[path].points.remove(point);
        paths[path].is_closed &= paths[path].points.len() > 2;
    } else {
        paths.remove(path);
    }
    remains
}

/// The topmost path that passes within `radius_px` of a point or covers it, and its nearest place.
pub fn path_at(description: &Description, at: Point, radius_px: f64) -> Option<(usize, OnCurve)> {
    let (around, cell_m) = (at.surroundings(radius_px), description.cell_size_m);
    description
        .paths
        .iter()
        .enumerate()
        .rev()
        .find_map(|(index, path)| {
            path.boxes(cell_m).find(|pixels| pixels.overlaps(around))?;
            let on_segment = |pair: &[OnCurve]| OnCurve {
                at: pair[0]
                    .at
                    .towards(pair[1].at, at.share_along([pair[0].at, pair[1].at])),
                ..pair[1]
            };
            let curve = path.curve(4.0_f64.max(radius_px));
            let nearest = curve
                .windows(2)
                .map(on_segment)
                .min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))?;
            (nearest.at.distance(at) <= radius_px.max(path.width_m / cell_m / 2.0))
                .then_some((index, nearest))
        })
}

/// The terrain that shows at a point: that of a path there, or else the painted one.
pub fn terrain_at(landscape: &Landscape, at: Point) -> TerrainId {
    let (description, (x, y)) = (&landscape.description, at.pixel());
    path_at(description, at, 0.5).map_or_else(
        || landscape.map.get(x, y),
        |(index, _)| description.paths[index].terrain,
    )
}

/// Leans each point of a path into its bend: the tightest by `degrees`, and gentler ones by less.
pub fn bank_into_bends(path: &mut Path, degrees: f64) {
    let count = path.points.len();
    let curvature = |index: usize| {
        let [a, b, c] = [count - 1, 0, 1].map(|step| path.points[(index + step) % count].at);
        let is_end = !path.is_closed && (index == 0 || index + 1 == count);
        // With y running south, this is positive in a right turn.
        let cross = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
        if is_end {
            0.0
        } else {
            cross / (a.distance(b) * b.distance(c) * a.distance(c)).max(1e-9)
        }
    };
    let curvatures: Vec<_> = (0..count).map(curvature).collect();
    let tightest = curvatures
        .iter()
        .fold(1e-9, |most: f64, own| most.max(own.abs()));
    for (point, curvature) in path.points.iter_mut().zip(curvatures) {
        point.bank_degrees = (degrees * curvature / tightest).round() + 0.0;
    }
}

/// The point that names the lake at `at`: that of its level, if it has been given one.
pub fn lake_point(landscape: &Landscape, at: Point) -> Point {
    let marked = marked(landscape, at);
    let mut given = landscape.description.lakes.iter().map(|lake| lake.at);
    let is_in_it = |own: &Point| {
        let (x, y) = own.pixel();
        marked.bounds().contains(x, y) && marked.get(x, y) == MARK
    };
    given.rfind(is_in_it).unwrap_or(at.tidied())
}

/// No terrain has the last id.
const MARK: TerrainId = TerrainId(u8::MAX);

/// The map with the connected area at a point painted in `MARK`.
fn marked(landscape: &Landscape, at: Point) -> TerrainMap {
    let mut marked = landscape.map.clone();
    fill(&mut marked, at.pixel(), MARK);
    marked
}

/// The lake levels, each with its point moved into `area` if its lake reaches there.
pub fn lakes_within(landscape: &Landscape, area: Region) -> Vec<LakeLevel> {
    let within = |lake: &LakeLevel| {
        let ((x, y), map) = (lake.at.pixel(), &landscape.map);
        let lakes = landscape.description.waters_of(&[WaterKind::Lake]);
        if area.contains(x, y) || !map.bounds().contains(x, y) || !lakes.contains(map.get(x, y)) {
            return None;
        }
        let marked = marked(landscape, lake.at);
        let places = marked
            .places_in(area)
            .filter(|place| marked.chunk(*place).contains(MARK));
        let mut pixels =
            places.flat_map(|place| marked.chunk_region(place).intersection(area).points());
        let (x, y) = pixels.find(|&(x, y)| marked.get(x, y) == MARK)?;
        Some(Point::new(x.into(), y.into()))
    };
    let moved = |lake: &LakeLevel| LakeLevel {
        at: within(lake).unwrap_or(lake.at),
        ..lake.clone()
    };
    landscape.description.lakes.iter().map(moved).collect()
}

/// Gives the lake at a [point](lake_point) a level, or with `None` lets it find its own.
pub fn set_lake_level(description: &mut Description, at: Point, level_m: Option<f64>) {
    match (
        description.lakes.iter().rposition(|lake| lake.at == at),
        level_m,
    ) {
        (Some(index), Some(level_m)) => description.lakes[index].level_m = level_m,
        (None, Some(level_m)) => description.lakes.push(LakeLevel {
            at,
            level_m,
            markup: Markup::default(),
        }),
        (_, None) => description.lakes.retain(|lake| lake.at != at),
    }
}

/// Moves every path, object and lake level with the map. `turn` gives an object's new rotation in degrees.
pub fn move_all(
    description: &mut Description,
    moved: impl Fn(Point) -> Point,
    is_mirrored: bool,
    turn: impl Fn(f64) -> f64,
) {
    for point in description
        .paths_mut()
        .iter_mut()
        .flat_map(|path| &mut path.points)
    {
        point.at = moved(point.at).tidied();
        point.bank_degrees *= if is_mirrored { -1.0 } else { 1.0 };
    }
    for object in description.objects_mut() {
        (object.at, object.rotation_degrees) =
            (moved(object.at).tidied(), turn(object.rotation_degrees));
    }
    for lake in &mut description.lakes {
        lake.at = moved(lake.at).tidied();
    }
}

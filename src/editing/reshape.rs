//! Flips, rotates, crops and resizes the whole map, with all its layers, places and pictures.

use std::convert::identity;

use super::{places, sculpting};
use crate::foundation::{Grid, Region, Size};
use crate::model::parameter::{CELL_SIZE, ORIGIN_X};
use crate::model::{
    Chunk, Landscape, MapLayer, Placement, Point, Terrain, TerrainId, TerrainMap, TerrainSet,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    FlipWestEast,
    FlipNorthSouth,
    Clockwise,
    Anticlockwise,
}

/// Flips or rotates the map. The noise stays fixed, so each terrain gets different hills.
pub fn turned(landscape: &Landscape, turn: Turn) -> Landscape {
    // The axes are swapped first, and then flipped.
    let (swaps, flips) = match turn {
        Turn::FlipWestEast => (false, [true, false]),
        Turn::FlipNorthSouth => (false, [false, true]),
        Turn::Clockwise => (true, [true, false]),
        Turn::Anticlockwise => (true, [false, true]),
    };
    let old = landscape.size();
    let size = if swaps {
        Size::new(old.height, old.width)
    } else {
        old
    };
    let source = |x: i32, y: i32| {
        let [width, height] = size.sides().map(|side| side as i32);
        let x = if flips[0] { width - 1 - x } else { x };
        let y = if flips[1] { height - 1 - y } else { y };
        if swaps { (y, x) } else { (x, y) }
    };
    let mut turned = landscape.with_layers(|map| {
        TerrainMap::from_chunks(size, |region| {
            let first = source(region.left, region.top);
            let last = source(region.right - 1, region.bottom - 1);
            let area = Region::square(first.0, first.1, 1).union(Region::square(last.0, last.1, 1));
            chunk(map, area, region, |pixels, x, y| pixels[source(x, y)])
        })
    });
    let swapped = |at: Point| if swaps { Point::new(at.y, at.x) } else { at };
    turned.sculpt = sculpting::remapped(&landscape.sculpt, size, |at| {
        swapped(at.mirrored(flips, size))
    });
    let rotated = |degrees: f64| {
        match turn {
            Turn::FlipWestEast => 180.0 - degrees,
            Turn::FlipNorthSouth => -degrees,
            Turn::Clockwise => degrees - 90.0,
            Turn::Anticlockwise => degrees + 90.0,
        }
        .rem_euclid(360.0)
    };
    places::move_all(
        turned.description_mut(),
        |at| swapped(at).mirrored(flips, size),
        !swaps,
        rotated,
    );
    move_images(&mut turned, |placement| {
        if swaps {
            placement.ends.reverse();
        }
        placement.is_transposed ^= swaps;
        for axis in (0..2).filter(|axis| flips[*axis]) {
            placement.ends[axis] = placement.ends[axis].map(|share| 1.0 - share);
        }
    });
    turned
}

/// Crops or extends the map to `area`, in current pixels. New pixels get `filling`, or else repeat
/// the edge.
pub fn reframed(landscape: &Landscape, area: Region, filling: Option<TerrainId>) -> Landscape {
    let old = landscape.map.bounds();
    let reframe = |map: &TerrainMap, filling: Option<TerrainId>| {
        TerrainMap::from_chunks(area.size(), |region| {
            let source = region.moved(area.left, area.top);
            match filling {
                Some(id) if !source.overlaps(old) => Chunk::Uniform(id),
                Some(id) if source.intersection(old) != source => {
                    Chunk::new(Grid::from_fn(region, |x, y| {
                        let (x, y) = (x + area.left, y + area.top);
                        if old.contains(x, y) {
                            map.get(x, y)
                        } else {
                            id
                        }
                    }))
                }
                _ => map.chunk_from(source, region),
            }
        })
    };
    // The ground layer always repeats its edge, in case `filling` is a cover.
    let layers = (landscape.layers())
        .map(|layer, map| reframe(map, filling.filter(|_| layer == MapLayer::Shown)));
    let mut reframed = Landscape::from_layers((*landscape.description).clone(), layers);
    let shift = [area.left, area.top].map(f64::from);
    let shifted = |at: Point, sign: f64| Point::new(at.x + sign * shift[0], at.y + sign * shift[1]);
    reframed.sculpt = sculpting::remapped(&landscape.sculpt, area.size(), |at| shifted(at, 1.0));
    reframed.description_mut().lakes = places::lakes_within(landscape, area);
    places::move_all(
        reframed.description_mut(),
        |at| shifted(at, -1.0),
        false,
        identity,
    );
    let origin_px = &mut reframed.description_mut().origin_px;
    *origin_px = [0, 1].map(|axis| ORIGIN_X.clamp(origin_px[axis] + shift[axis]));
    let [before, after] = [old, area].map(|region| spans(region.size()));
    move_images(&mut reframed, |placement| {
        placement.ends = [0, 1].map(|axis| {
            placement.ends[axis].map(|share| (share * before[axis] - shift[axis]) / after[axis])
        });
    });
    reframed
}

/// The same world in metres, on more pixels or fewer. `size` is in the map's proportions.
pub fn resized(landscape: &Landscape, size: Size) -> Landscape {
    let lines = landscape.description.those(Terrain::is_drawn_as_line);
    let mut resized = landscape.with_layers(|map| resampled(map, size, lines));
    let [before, after] = [landscape.size(), size].map(|size| f64::from(size.longer_span()));
    let (factor, description) = (after / before, resized.description_mut());
    description.cell_size_m = CELL_SIZE.clamp(description.cell_size_m / factor);
    description.origin_px = description.origin_px.map(|px| ORIGIN_X.clamp(px * factor));
    super::scale::multiply_pixels(description, factor);
    let scaled = |at: Point, [from, to]: [Size; 2]| {
        Point::new(
            at.x * spans(to)[0] / spans(from)[0],
            at.y * spans(to)[1] / spans(from)[1],
        )
    };
    places::move_all(
        description,
        |at| scaled(at, [landscape.size(), size]),
        false,
        identity,
    );
    resized.sculpt = sculpting::remapped(&landscape.sculpt, size, |at| {
        scaled(at, [size, landscape.size()])
    });
    resized
}

/// Resamples by a weighted majority vote, which smooths jagged borders. The terrains in `lines` get
/// extra weight, so that thin rivers and roads survive.
pub(super) fn resampled(map: &TerrainMap, size: Size, lines: TerrainSet) -> TerrainMap {
    let steps = [0, 1].map(|axis| f64::from(map.size().sides()[axis] - 1) / spans(size)[axis]);
    let shrinks = steps[0].max(steps[1]) > 1.0;
    // A line must win wherever it passes through a pixel of a smaller map.
    let (radii, line_strength) = if shrinks {
        (steps.map(|step| 0.5 * step.max(1.0) + 0.01), 1e6)
    } else {
        ([1.8; 2], 2.0)
    };
    let taps = |axis: usize, at: i32| {
        let middle = f64::from(at) * steps[axis];
        let reach = (middle - radii[axis]).ceil() as i32..=(middle + radii[axis]).floor() as i32;
        reach.map(move |tap| {
            let away = (f64::from(tap) - middle) / radii[axis];
            let weight = if shrinks {
                1.0 - 0.1 * away * away
            } else {
                (1.0 - away * away).powi(3)
            };
            (tap, weight as f32)
        })
    };
    TerrainMap::from_chunks(size, |region| {
        let [columns, rows] = [(0, region.columns()), (1, region.rows())].map(|(axis, all)| {
            all.map(|at| taps(axis, at).collect::<Vec<_>>())
                .collect::<Vec<_>>()
        });
        let reach = |all: &[Vec<(i32, f32)>]| {
            all[0][0].0..all.iter().flatten().last().map_or(0, |(tap, _)| tap + 1)
        };
        let mut votes: Vec<(TerrainId, f32)> = Vec::new();
        let source = Region::new(reach(&columns), reach(&rows));
        chunk(map, source, region, |pixels, x, y| {
            votes.clear();
            for (row, down) in &rows[(y - region.top) as usize] {
                for (column, across) in &columns[(x - region.left) as usize] {
                    let id = pixels[(*column, *row)];
                    let is_line = lines.contains(id);
                    let weight = down * across * if is_line { line_strength } else { 1.0 };
                    match votes.iter_mut().find(|(other, _)| *other == id) {
                        Some((_, sum)) => *sum += weight,
                        None => votes.push((id, weight)),
                    }
                }
            }
            let winner = votes.iter().max_by(|a, b| a.1.total_cmp(&b.1));
            winner.map_or(TerrainId::default(), |(id, _)| *id)
        })
    })
}

/// The chunk for `region`, made from the pixels of `source`. Outside the map, its edge repeats.
fn chunk(
    map: &TerrainMap,
    source: Region,
    region: Region,
    mut pixel: impl FnMut(&Grid<TerrainId>, i32, i32) -> TerrainId,
) -> Chunk {
    if let Some(id) = map.only_terrain_near(source) {
        return Chunk::Uniform(id);
    }
    let pixels = map.pixels(source.clamped_to(map.bounds())).reframed(source);
    Chunk::new(Grid::from_fn(region, |x, y| pixel(&pixels, x, y)))
}

fn move_images(landscape: &mut Landscape, change: impl Fn(&mut Placement)) {
    if let Some(tracing) = &mut landscape.description_mut().tracing {
        change(&mut tracing.placement);
    }
    for terrain in &mut landscape.description_mut().terrains {
        if let Some(image) = &mut terrain.height.image {
            change(&mut image.placement);
        }
    }
}

fn spans(size: Size) -> [f64; 2] {
    size.extent_m(1.0).map(|spans| spans.max(1.0))
}

//! XYZ grids: a line for each sample, with its easting, its northing and its height, in any order.

use std::collections::HashSet;
use std::path::Path;

use crate::files::codecs::heightmap::samples::Decoded;
use crate::files::codecs::heightmap::words::{Words, number};
use crate::files::codecs::heightmap::{Window, geo, sidecars};
use crate::files::{Error, Warning};
use crate::foundation::{Grid, Size};

const NO_GRID: &str =
    "its points do not lie on a regular grid; make a GeoTIFF of them with GDAL's gdal_grid";

pub fn read(path: &Path, window: Window, warnings: &mut Vec<Warning>) -> Result<Decoded, Error> {
    let no_grid = || Error::invalid(path, NO_GRID);
    let (mut seen, mut count) = ([HashSet::new(), HashSet::new()], 0_usize);
    each_point(path, |point| {
        count += 1;
        seen.iter_mut().zip(point).all(|(seen, place)| {
            seen.insert((place + 0.0).to_bits());
            seen.len() <= Window::MOST_SIDE as usize
        })
    })?;
    let [Some(east), Some(north)] = seen.map(Axis::through) else {
        return Err(if count == 0 {
            Error::invalid(path, "it holds no points")
        } else {
            no_grid()
        });
    };
    let size = Size::new(east.count, north.count);
    // Scattered points with rounded coordinates lie on a fine grid too, but leave most of it empty.
    if size.area() / 20 > count {
        return Err(no_grid());
    }
    if count > size.area() {
        warnings.push(Warning::new(
            path,
            "some places have several points, of which the last is used",
        ));
    }
    let picker = window
        .on(size)
        .map_err(Error::about(path))?
        .reversed([false, true]);
    let mut values = Grid::filled(picker.size().into(), f32::NAN);
    each_point(path, |[x, y, height]| {
        if let Some(at) = picker
            .target(0, east.index(x))
            .zip(picker.target(1, north.index(y)))
        {
            values[at] = height as f32;
        }
        true
    })?;
    let corner = [
        east.first - east.step / 2.0,
        north.first + north.step * (f64::from(north.count) - 0.5),
    ];
    let geo = geo::Tags::north_up(
        [east.step, north.step],
        corner,
        sidecars::crs(path).unwrap_or_default(),
    );
    Ok(Decoded::heights(values, None, geo, picker))
}

/// The first three numbers of a line.
pub fn point(line: &str) -> Option<[f64; 3]> {
    point_in(line, [0, 1, 2])
}

/// Commas are decimal if anything else parts the numbers.
const SEPARATORS: [&[char]; 2] = [&[';', ' ', '\t'], &[',']];

fn fields<'a>(line: &'a str, marks: &'a [char]) -> impl Iterator<Item = &'a str> {
    let words = line
        .split(marks)
        .map(|word| word.trim().trim_end_matches(',').trim_matches('"'));
    words.filter(|word| !word.is_empty())
}

fn point_in(line: &str, columns: [usize; 3]) -> Option<[f64; 3]> {
    SEPARATORS.into_iter().find_map(|marks| {
        let [x, y, height] = columns.map(|column| number(fields(line, marks).nth(column)?));
        Some([
            x.filter(|x| x.is_finite())?,
            y.filter(|y| y.is_finite())?,
            height?,
        ])
    })
}

/// The columns of x, y and the height, by their names. Three of any names are in that order.
fn columns(header: &str) -> Option<[usize; 3]> {
    let header = header.to_lowercase();
    let names: Vec<&str> = fields(&header, &[',', ';', ' ', '\t'])
        .filter(|name| !name.starts_with(['(', '[']))
        .collect();
    let [x, y, height] = [
        &["x", "e", "east", "lon"][..],
        &["y", "n", "north", "lat"],
        &["z", "h", "elev", "height", "alt"],
    ]
    .map(|known| {
        names.iter().position(|name| {
            known
                .iter()
                .any(|own| name == own || (own.len() > 1 && name.starts_with(own)))
        })
    });
    match (x, y, height.or((names.len() == 3).then_some(2))) {
        (Some(x), Some(y), Some(height)) => Some([x, y, height]),
        _ => (names.len() <= 3).then_some([0, 1, 2]),
    }
}

/// `visit` returns whether the points may still be a grid.
fn each_point(path: &Path, mut visit: impl FnMut([f64; 3]) -> bool) -> Result<(), Error> {
    let failed = Error::io("read", path);
    let (mut words, mut order) = (Words::of_text(path).map_err(&failed)?, [0, 1, 2]);
    for index in 0_u64.. {
        let line = words.line().map_err(&failed)?;
        match point_in(&line, order) {
            Some(point) if visit(point) => {}
            Some(_) => return Err(Error::invalid(path, NO_GRID)),
            None if line.is_empty() => break,
            None if line.trim().is_empty() => {}
            None if index == 0 => order = columns(&line).ok_or_else(|| {
                Error::invalid(
                    path,
                    "its first line does not say which of its columns are x, y and z; name them so",
                )
            })?,
            None => {
                return Err(Error::invalid(
                    path,
                    format!(
                        "the line {:?} is not three numbers: x, y and a height",
                        line.chars().take(60).collect::<String>()
                    ),
                ));
            }
        }
    }
    Ok(())
}

/// Evenly spaced coordinates, from the lowest.
struct Axis {
    first: f64,
    step: f64,
    count: u32,
}

impl Axis {
    /// Coordinates may be rounded, and some may be missing.
    fn through(seen: HashSet<u64>) -> Option<Self> {
        let mut places: Vec<f64> = seen.into_iter().map(f64::from_bits).collect();
        places.sort_by(f64::total_cmp);
        let mut gaps: Vec<f64> = places.windows(2).map(|pair| pair[1] - pair[0]).collect();
        gaps.sort_by(f64::total_cmp);
        let usual = *gaps.get(gaps.len().checked_sub(1)? / 2)?;
        let spans: f64 = gaps.iter().map(|gap| (gap / usual).round()).sum();
        let (first, step) = (places[0], (places[places.len() - 1] - places[0]) / spans);
        let axis = Self {
            first,
            step,
            count: (spans + 1.0) as u32,
        };
        let fits =
            |place: &f64| ((place - first) / step - f64::from(axis.index(*place))).abs() < 0.2;
        places.iter().all(fits).then_some(axis)
    }

    fn index(&self, place: f64) -> i32 {
        ((place - self.first) / self.step).round() as i32
    }
}

//! Joins adjoining tiles into one ground.

use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2};

use super::archive::{self, Member};
use super::samples::{Samples, Tags};
use super::window::{Picker, Thinning};
use super::{Container, Stored, Window, sidecars};
use crate::files::{Error, Warning, folder_of, name_of};
use crate::foundation::{DecodeOptions, Grid, HeightEncoding, NoData, Region, ScaleOffset};

const WARP: &str = "join them with GDAL: gdalwarp IN... OUT.tif";

impl Stored {
    /// Reads files, archives and folders as one ground. It can be decoded later with another range or encoding,
    /// unless it has no header.
    pub fn read(paths: &[PathBuf], options: &DecodeOptions, window: Window) -> Result<Self, Error> {
        let mut tiles = Vec::new();
        for path in paths {
            tiles.append(&mut archive::members(path, options)?);
        }
        match &tiles[..] {
            [] => Err(Error::unsuitable("no heightmap was named")),
            [only] => {
                let mut stored = Self::of_member(only, options, window)?;
                stored.path.clone_from(&only.source);
                Ok(stored)
            }
            _ => join(&tiles, options, window),
        }
    }

    /// Reads `path` as if it were called `name`, which it will be once a save is finished.
    pub fn read_as(path: &Path, name: &Path, options: &DecodeOptions) -> Result<Self, Error> {
        if path == name {
            Self::read(&[path.to_owned()], options, Window::default())
        } else {
            Self::of_file(path, name, options, Window::default())
        }
    }
}

fn join(tiles: &[Member], options: &DecodeOptions, window: Window) -> Result<Stored, Error> {
    let first = &tiles[0];
    if tiles.len() > archive::MOST_FILES {
        return Err(Error::invalid(
            &first.source,
            format!("at most {} tiles are joined", archive::MOST_FILES),
        ));
    }
    let origin = Stored::of_member(first, options, Window::corner())?;
    let mut areas: Vec<Region> = Vec::new();
    for tile in tiles {
        let area = area_on(
            &origin,
            &Stored::of_member(tile, options, Window::corner())?,
        )
        .map_err(Error::about(&tile.name))?;
        if let Some(twin) = areas.iter().position(|other| *other == area) {
            return Err(Error::invalid(
                &tile.name,
                format!(
                    "it covers the same ground as {}; unpack any archive, and open only one of them",
                    name_of(&tiles[twin].name)
                ),
            ));
        }
        areas.push(area);
    }
    if let Some(apart) = connected(&areas).iter().position(|is_joined| !is_joined) {
        return Err(Error::invalid(
            &tiles[apart].name,
            format!(
                "it does not adjoin {}, nor any tile that does",
                name_of(&first.name)
            ),
        ));
    }
    let all = areas.iter().copied().fold(areas[0], Region::union);
    let picker = window
        .on(all.size())
        .map_err(|problem| Error::invalid(&first.source, format!("joined, {problem}")))?;

    let mut values = Grid::filled(picker.size().into(), f32::NAN);
    let (mut warnings, mut white) = (Vec::<Warning>::new(), None);
    let gaps = all
        .area()
        .saturating_sub(areas.iter().map(|area| area.area()).sum());
    if gaps > all.area() / 100 && window.crop.is_none() {
        let message = format!(
            "the tiles leave {}% of their rectangle empty; if that is not open sea, one is missing",
            100 * gaps / all.area()
        );
        warnings.push(Warning::new(&first.source, message));
    }
    for (tile, area) in tiles.iter().zip(areas) {
        let Some((window, target)) = share(&picker, area.moved(-all.left, -all.top)) else {
            continue;
        };
        let mut stored = Stored::of_member(tile, options, window)?;
        stored
            .warnings
            .retain(|new| warnings.iter().all(|old| old.message != new.message));
        warnings.append(&mut stored.warnings);
        let (heights, own) = plain_values(stored, options).map_err(Error::about(&tile.name))?;
        if *white.get_or_insert(own) != own {
            return Err(Error::invalid(
                &tile.name,
                "it stores heights in another way than the tiles before it (--from float says that all are metres)",
            ));
        }
        values.update(&heights.moved_to(target), |old, new| {
            if new.is_nan() { old } else { new }
        });
    }
    let corner = DVec2::new(
        (all.left + picker.area.left).into(),
        (all.top + picker.area.top).into(),
    );
    let (white, geo) = (white.flatten(), origin.tags.geo.part(corner, picker.step));
    Ok(Stored {
        path: first.source.clone(),
        sources: tiles.iter().map(|tile| tile.source.clone()).collect(),
        whole: picker.whole,
        spacing_m: geo.spacing(picker.size()).metres,
        tags: Tags {
            is_in_metres: white.is_none(),
            scale_offset: options
                .unit
                .map(|unit| ScaleOffset::METRES.stretched(unit.0, 0.0)),
            geo,
            ..Tags::default()
        },
        samples: match white {
            Some(white) => Samples::Grey { values, white },
            None => Samples::Numbers(values),
        },
        is_verbatim: false,
        listed: None,
        warnings,
    })
}

/// `path`, and then the files of its kind in its folder that adjoin it, directly or through others.
pub fn adjoining(path: &Path, options: &DecodeOptions) -> Vec<PathBuf> {
    let (mut files, mut areas) = (Vec::new(), Vec::new());
    if let Some(origin) = headers(path, options).and_then(|own| own.into_iter().next()) {
        for file in std::iter::once(path.to_owned()).chain(others_like(path)) {
            let tiles = headers(&file, options).unwrap_or_default();
            let area = tiles
                .iter()
                .filter_map(|tile| area_on(&origin, tile).ok())
                .reduce(Region::union);
            if let Some(area) = area.filter(|area| !areas.contains(area)) {
                files.push(file);
                areas.push(area);
            }
        }
    }
    let joined = files.into_iter().zip(connected(&areas)).skip(1);
    std::iter::once(path.to_owned())
        .chain(joined.filter_map(|(file, is_joined)| is_joined.then_some(file)))
        .collect()
}

/// Refuses an output that is a further tile of the ground, as the last tile is when the output has been left out.
pub fn spare_tile(out: &Path, tiles: &[PathBuf]) -> Result<(), Error> {
    let options = &DecodeOptions::default();
    let is_placed = |path: &Path| {
        path.is_file()
            && (Container::named_by(path) != Some(Container::Png)
                || sidecars::world_file_of(path).is_some())
    };
    let Some(own) = is_placed(out)
        .then(|| headers(out, options)?.pop())
        .flatten()
    else {
        return Ok(());
    };
    let others = tiles
        .iter()
        .filter_map(|tile| headers(tile, options))
        .flatten();
    let areas: Vec<Region> = others
        .filter_map(|tile| area_on(&own, &tile).ok())
        .collect();
    let reaches = |by: i32| {
        areas
            .iter()
            .any(|area| area.overlaps(Region::from(own.whole).expanded(by)))
    };
    if reaches(1) && !reaches(-1) && !areas.contains(&own.whole.into()) {
        return Err(Error::invalid(
            out,
            "it is a tile that adjoins the others, and is not overwritten; name the file to write last",
        ));
    }
    Ok(())
}

fn headers(file: &Path, options: &DecodeOptions) -> Option<Vec<Stored>> {
    let members = archive::members(file, options).ok()?;
    members
        .iter()
        .map(|member| Stored::of_member(member, options, Window::corner()).ok())
        .collect()
}

/// The other files in its folder with the same extension.
pub fn others_like(path: &Path) -> Vec<PathBuf> {
    let mut files = archive::with_extension(
        folder_of(path),
        &path.extension().unwrap_or_default().to_string_lossy(),
    );
    files.retain(|file| file.file_name() != path.file_name());
    files
}

/// The samples of `origin`'s grid that `tile` covers.
fn area_on(origin: &Stored, tile: &Stored) -> Result<Region, String> {
    let name = name_of(&origin.path);
    let Some((own, first)) = tile.tags.geo.middles().zip(origin.tags.geo.middles()) else {
        return Err("tiles are joined by their coordinates, and not all have any; each needs a GeoTIFF's tags, a world file or an SRTM name".to_owned());
    };
    if tile.tags.geo.crs.differs_from(&origin.tags.geo.crs) {
        return Err(format!(
            "its coordinate system is not that of {name}; {WARP}"
        ));
    }
    let onto: DAffine2 = first.inverse() * own;
    let (start, sides) = (
        onto.translation.round(),
        DVec2::from(tile.whole.sides().map(f64::from)),
    );
    let fits = |corner: DVec2| onto.transform_point2(corner).distance(start + corner) < 0.25;
    if ![DVec2::ZERO, sides, sides.with_x(0.0)]
        .into_iter()
        .all(fits)
    {
        return Err(format!(
            "its samples do not line up with those of {name}; {WARP}"
        ));
    }
    // One that is further off adjoins nothing.
    let start = start.clamp_length_max(1e8);
    Ok(Region::from(tile.whole).moved(start.x as i32, start.y as i32))
}

/// Whether each area touches the first, directly or through others.
fn connected(areas: &[Region]) -> Vec<bool> {
    let mut is_joined: Vec<bool> = (0..areas.len()).map(|index| index == 0).collect();
    let mut front = Vec::from_iter(areas.first());
    while let Some(area) = front.pop() {
        for (other, is_joined) in areas.iter().zip(&mut is_joined) {
            if !*is_joined && other.overlaps(area.expanded(1)) {
                *is_joined = true;
                front.push(other);
            }
        }
    }
    is_joined
}

/// The window on a tile that covers `area` of the ground, and where its samples go.
fn share(picker: &Picker, area: Region) -> Option<(Window, Region)> {
    let [columns, rows] = [(0, area.columns()), (1, area.rows())].map(|(axis, all)| {
        let mut kept = all.filter_map(|index| picker.target(axis, index));
        let first = kept.next()?;
        Some(first..kept.next_back().unwrap_or(first) + 1)
    });
    let target = Region::new(columns?, rows?);
    let source = |axis, kept: std::ops::Range<i32>| {
        picker.source(axis, kept.start)..picker.source(axis, kept.end - 1) + 1
    };
    let crop = Region::new(source(0, target.columns()), source(1, target.rows()))
        .moved(-area.left, -area.top);
    Some((
        Window {
            crop: Some(crop),
            thinning: Thinning::Every(picker.step as u32),
        },
        target,
    ))
}

/// A tile's values with NaN at its voids: greys with their white, or else heights in the unit that was given, in which voids
/// that no tag names still have their usual values.
fn plain_values(
    stored: Stored,
    options: &DecodeOptions,
) -> Result<(Grid<f32>, Option<u16>), String> {
    let encoding = options.encoding.or(stored.evident_encoding());
    let encoding = encoding
        .filter(|encoding| !encoding.is_rgb())
        .ok_or("tiles in colour are not joined; convert each to a .tif first")?;
    let Stored { samples, tags, .. } = stored;
    let (mut values, white) = samples.into_values(encoding)?;
    let is_float = encoding == HeightEncoding::Float;
    let scale_offset = tags
        .scale_offset
        .filter(|_| is_float)
        .unwrap_or(ScaleOffset::METRES);
    let unit_m = options.unit.filter(|_| is_float).map_or(1.0, |unit| unit.0);
    let voids = [
        tags.void,
        options.nodata.value(),
        Some(super::voids::USUAL_VOID),
    ]
    .map(|void| void.map(|void| void as f32));
    for at in values.region().points() {
        let is_void =
            voids.contains(&Some(values[at])) || tags.mask.as_ref().is_some_and(|mask| mask[at]);
        values[at] = if is_void && options.nodata != NoData::None {
            f32::NAN
        } else {
            (scale_offset.metres(values[at]) / unit_m) as f32
        };
    }
    Ok((
        values,
        white.filter(|_| !is_float).map(|white| white as u16),
    ))
}

//! What the tests of several layers share.

use proptest::test_runner::{Config, RngSeed};

use crate::editing::sculpting::{Falloff, Operation, Stroke};
use crate::editing::{Scale, Symmetry, Template, places};
use crate::foundation::Size;
use crate::generation::{Generator, Land};
use crate::model::{Landscape, Path, PlacedObject, Point, TerrainId, TerrainMap, xml};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A landscape file whose map is `map.png`. Each terrain is given by its children, which
/// may follow more attributes and a `>`.
pub fn xml_text(root_attributes: &str, terrains: &[&str]) -> String {
    let terrain = |(index, children): (usize, &&str)| {
        let colour = [
            "000000", "ffffff", "ff0000", "0000ff", "00ff00", "ffff00", "00ffff",
        ][index];
        let close = if children.starts_with(char::is_alphabetic) && children.contains("'>") {
            " "
        } else {
            ">"
        };
        format!("<terrain name=\"t{index}\" mapcolour=\"{colour}\"{close}{children}</terrain>\n")
    };
    let terrains: String = terrains.iter().enumerate().map(terrain).collect();
    format!(
        "<equislandscape terrainmap=\"map.png\" {root_attributes}>\n{terrains}</equislandscape>"
    )
}

pub fn landscape(
    root_attributes: &str,
    terrains: &[&str],
    (width, height): (u32, u32),
    terrain_at: impl Fn(i32, i32) -> u8,
) -> Landscape {
    let description = xml::read(xml_text(root_attributes, terrains).as_bytes())
        .unwrap()
        .description;
    let map = TerrainMap::from_fn(Size::new(width, height), |x, y| TerrainId(terrain_at(x, y)));
    Landscape::new(description, map)
}

/// With covers over the ground, wherever `cover_at` is not 0.
pub fn covered(
    root_attributes: &str,
    terrains: &[&str],
    size: (u32, u32),
    ground_at: impl Fn(i32, i32) -> u8,
    cover_at: impl Fn(i32, i32) -> u8,
) -> Landscape {
    let mut bare = landscape(root_attributes, terrains, size, &ground_at);
    bare.map = TerrainMap::from_fn(bare.size(), |x, y| {
        TerrainId(match cover_at(x, y) {
            0 => ground_at(x, y),
            cover => cover,
        })
    });
    bare
}

/// The classic island, on pixels of 10 m, from -100 m to 900 m.
pub fn classic(size: Size, seed: i64) -> Landscape {
    Template::Classic.landscape(
        size,
        seed,
        Scale {
            width_m: f64::from(size.longer_side() - 1) * 10.0,
            peak_m: 900.0,
        },
    )
}

/// Adds some of everything that an author can put at a place, across the middle of the map.
pub fn correct(landscape: &mut Landscape, site_m: f64) {
    let [east, south] = landscape.size().extent_m(1.0);
    let at = |x: f64, y: f64| Point::new(x * east, y * south).tidied();
    let falloff = Falloff {
        radius_px: 0.1 * east,
        softness: 0.5,
        strength: 1.0,
    };
    for (operation, x) in [
        (Operation::Offset(site_m), 0.33),
        (Operation::Flatten(site_m), 0.66),
        (Operation::Clear(true), 0.5),
    ] {
        let mut stroke = Stroke::new(landscape, operation, Symmetry::None, None);
        stroke.sweep(&mut landscape.sculpt, [at(x, 0.4), at(x, 0.6)], falloff);
    }
    let description = landscape.description_mut();
    for (name, points) in [
        ("River", [at(0.45, 0.3), at(0.5, 0.6), at(0.4, 0.98)]),
        ("Road", [at(0.2, 0.6), at(0.5, 0.52), at(0.8, 0.45)]),
    ] {
        let terrain = description
            .with_name(name)
            .unwrap_or(description.background())
            .id;
        let path = Path {
            max_grade_percent: Some(10.0),
            ..places::new_path(description, terrain, &points)
        };
        places::add_path(description, path);
    }
    description
        .objects_mut()
        .extend([0.3, 0.5].map(|x| PlacedObject::new("spawn", at(x, 0.5))));
}

/// With no drainage and no streams.
pub fn undrained(landscape: &Landscape) -> Landscape {
    let mut plain = landscape.clone();
    let description = plain.description_mut();
    description.streams = None;
    for terrain in &mut description.terrains {
        terrain.height.drainage = 0.0;
    }
    plain
}

pub fn build(landscape: &Landscape) -> Land {
    build_at(landscape, landscape.size().longer_side())
}

pub fn build_at(landscape: &Landscape, longer_side: u32) -> Land {
    let size = landscape.size().with_longer_side(longer_side);
    Generator::new(landscape, size)
        .unwrap()
        .generate(size.into())
}

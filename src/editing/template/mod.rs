//! What a new landscape starts as.

mod classic;
mod scenes;
mod sketch;

use self::sketch::Sketch;
use super::{Scale, library};
use crate::foundation::Size;
use crate::model::{Description, Landscape, TerrainId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    #[default]
    Island,
    Alpine,
    Desert,
    Continent,
    Arena,
    Classic,
    Blank,
}

impl Template {
    pub const DEFAULT_SIZE: Size = Size::new(1025, 1025);
    pub const ALL: [Self; 7] = [
        Self::Island,
        Self::Alpine,
        Self::Desert,
        Self::Continent,
        Self::Arena,
        Self::Classic,
        Self::Blank,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Island => "island",
            Self::Alpine => "alpine",
            Self::Desert => "desert",
            Self::Continent => "continent",
            Self::Arena => "arena",
            Self::Classic => "classic",
            Self::Blank => "blank",
        }
    }

    /// Its label and its help.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Island => (
                "Island",
                "a range, a mountain lake, a river, forests and a road",
            ),
            Self::Alpine => ("Alpine", "snowy ranges and a glacier around a valley lake"),
            Self::Desert => ("Desert", "mesas, a canyon, badlands, dunes and a volcano"),
            Self::Continent => (
                "Continent",
                "900 km across, with chains of mountains, forests, a desert and great rivers",
            ),
            Self::Arena => (
                "Arena",
                "250 m across, with a closed, banked track and a raised deck",
            ),
            Self::Classic => (
                "Classic",
                "an island of six terrains, with no erosion, water or covers",
            ),
            Self::Blank => (
                "Blank",
                "an empty plain, and the island's terrains to paint with",
            ),
        }
    }

    /// The size of world that it is meant for.
    pub fn scale(self) -> Scale {
        match self {
            Self::Arena => Scale::natural(250.0),
            Self::Continent => Scale {
                width_m: 900_000.0,
                peak_m: 6000.0,
            },
            _ => Scale::default(),
        }
    }

    /// The terrain that a first stroke should paint: the one that reaches highest.
    pub fn showpiece(description: &Description) -> TerrainId {
        let grounds = description.ground_terrains().rev();
        let highest = grounds.max_by(|a, b| a.height.top.total_cmp(&b.height.top));
        highest.unwrap_or(description.background()).id
    }

    /// `size` is within the limits of a map.
    pub fn landscape(self, size: Size, seed: i64, scale: Scale) -> Landscape {
        let (names, paint): (&[&str], fn(&mut Sketch)) = match self {
            Self::Island => (scenes::ISLAND, scenes::island),
            Self::Alpine => (scenes::ALPINE, scenes::alpine),
            Self::Desert => (scenes::DESERT, scenes::desert),
            Self::Continent => (scenes::CONTINENT, scenes::continent),
            Self::Arena => (scenes::ARENA, scenes::arena),
            Self::Blank => (scenes::ISLAND, |_| {}),
            Self::Classic => return classic::landscape(size, seed, scale),
        };
        let mut world = library::world(size, seed, scale);
        world.terrains = names
            .iter()
            .filter_map(|name| library::description().with_name(name))
            .map(|terrain| library::fitted(terrain, &world, size))
            .collect();
        (0..)
            .zip(&mut world.terrains)
            .for_each(|(id, terrain)| terrain.id = TerrainId(id));
        // A desert has only dry washes.
        world.streams.take_if(|_| self == Self::Desert);
        // Rivers and roads widen in a small world, and must still show on a large map.
        let fitting = library::fitting(&world, size);
        let line_px = f64::midpoint(1.0, fitting.details).max(0.6 * fitting.outlines);
        let mut sketch = Sketch::new(world, size, line_px);
        paint(&mut sketch);
        sketch.finish()
    }
}

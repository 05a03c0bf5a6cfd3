//! A drawing becomes a landscape, once each of its colours has a meaning.

mod drawing;
mod flat;
mod labels;
mod lighting;
mod marks;
mod propose;
mod regions;
mod roles;
mod scribble;
mod specks;
mod tone;

pub use self::drawing::{Drawing, Swatch};
pub use self::labels::Role;
pub use self::scribble::{Reach, Scribble, tinted};
use super::{Scale, library, reshape, terrains};
use crate::foundation::areas::flood;
use crate::foundation::{Grid, Picture, Region, Rgb, Size};
use crate::model::{
    Description, Landscape, PerLayer, Terrain, TerrainId, TerrainMap, Tracing, TracingPicture,
};

/// What one of a drawing's swatches stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A terrain like the library's at this index.
    Terrain(u8),
    /// Outlines and lettering, which are filled from their neighbours.
    Ink,
}

impl Meaning {
    /// `ink`, or the name of one of the library's terrains, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let index = library::description()
            .terrains
            .iter()
            .position(|kind| kind.name.eq_ignore_ascii_case(name));
        index
            .map(|index| Self::Terrain(index as u8))
            .or(name.eq_ignore_ascii_case("ink").then_some(Self::Ink))
    }

    pub fn terrain(self) -> Option<&'static Terrain> {
        match self {
            Self::Terrain(index) => library::description().terrains.get(usize::from(index)),
            Self::Ink => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// For each swatch.
    pub meanings: Vec<Meaning>,
    /// Whether swatches with the same meaning become one terrain, and not one each.
    pub joins_alike: bool,
    pub scribbles: Vec<Scribble>,
    /// Smaller patches are filled from their neighbours.
    pub speck_pixels: usize,
    pub scale: Scale,
}

/// Why a result is unlikely to be what was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    OnlyLines,
    OneTerrain,
    NoLand,
}

/// Pixels that are yet to be filled.
const HOLE: TerrainId = TerrainId(u8::MAX);
/// The id of the library's first terrain, where it has no swatch.
const FIRST_OF_LIBRARY: u8 = 200;

impl Import {
    /// The most that a drawn border is made to wander.
    const CRUMBLE_PX: f64 = 2.0;

    pub fn proposed(drawing: &Drawing) -> Self {
        Self {
            meanings: propose::meanings(drawing),
            joins_alike: !drawing.is_flat,
            scribbles: Vec::new(),
            speck_pixels: if drawing.is_flat {
                0
            } else {
                (drawing.size.area() / 30_000).max(3)
            },
            scale: Scale::default(),
        }
    }

    pub fn doubt(&self, drawing: &Drawing) -> Option<Doubt> {
        let large = self
            .meanings
            .iter()
            .zip(&drawing.swatches)
            .filter(|(_, swatch)| drawing.is_flat || swatch.share > 0.002);
        let kinds: Vec<&Terrain> = large.filter_map(|(meaning, _)| meaning.terrain()).collect();
        match () {
            () if !self.scribbles.is_empty() => None,
            () if drawing.is_only_lines() => Some(Doubt::OnlyLines),
            () if kinds.iter().all(|kind| kind.id == kinds[0].id)
                && (self.joins_alike || kinds.len() < 2) =>
            {
                Some(Doubt::OneTerrain)
            }
            () => kinds
                .iter()
                .all(|kind| kind.kind.water().is_some())
                .then_some(Doubt::NoLand),
        }
    }

    /// The terrain that a swatch becomes. None for ink.
    pub fn id_of(&self, swatch: usize) -> Option<TerrainId> {
        let meaning = Some(self.meanings[swatch]).filter(|meaning| *meaning != Meaning::Ink)?;
        Some(if self.joins_alike {
            self.first_with(meaning)
        } else {
            TerrainId(swatch as u8)
        })
    }

    fn first_with(&self, meaning: Meaning) -> TerrainId {
        let unused = meaning.terrain().map_or(0, |kind| kind.id.0) + FIRST_OF_LIBRARY;
        TerrainId(
            self.meanings
                .iter()
                .position(|other| *other == meaning)
                .map_or(unused, |swatch| swatch as u8),
        )
    }

    /// At the size of `picture`, which stays with it as its tracing.
    pub fn landscape(&self, drawing: &Drawing, picture: &Picture) -> Landscape {
        let mut landscape = self.painted(drawing, drawing.size);
        if landscape.size() != drawing.size {
            let lines = landscape.description.those(Terrain::is_drawn_as_line);
            landscape = landscape.with_layers(|map| reshape::resampled(map, drawing.size, lines));
        }
        landscape.description_mut().tracing =
            Some(Tracing::fitted(TracingPicture::new(picture), drawing.size));
        landscape
    }

    /// The same land, with at most about `side` pixels a side.
    pub fn draft(&self, drawing: &Drawing, side: u32) -> Landscape {
        let landscape = self.painted(drawing, drawing.ids.region().size());
        if landscape.size().longer_side() > 2 * side {
            reshape::resized(&landscape, landscape.size().with_longer_side(side))
        } else {
            landscape
        }
    }

    /// The meaning of each pixel of the drawing's areas, before any scribble.
    pub fn kinds(&self, drawing: &Drawing) -> Grid<u8> {
        let (ids, step) = (self.filled(drawing), drawing.areas_step());
        Grid::from_fn(ids.region().squares(step), |x, y| {
            match self.meanings.get(ids[(x * step, y * step)].index()) {
                Some(Meaning::Terrain(kind)) => *kind,
                Some(Meaning::Ink) | None => 0,
            }
        })
    }

    /// With maps of the drawing's own resolution, and terrains that suit a map of `size`.
    fn painted(&self, drawing: &Drawing, size: Size) -> Landscape {
        let mut ids = self.filled(drawing);
        self.apply_scribbles(drawing, &mut ids);
        let map = TerrainMap::from_fn(ids.region().size(), |x, y| ids[(x, y)]);
        Landscape::from_layers(
            self.world(drawing, &map.counts(), size),
            PerLayer::from_fn(|_| map.clone()),
        )
    }

    /// Each pixel's terrain, with ink and specks filled from their neighbours.
    fn filled(&self, drawing: &Drawing) -> Grid<TerrainId> {
        let ids: Vec<TerrainId> = (0..self.meanings.len())
            .map(|swatch| self.id_of(swatch).unwrap_or(HOLE))
            .collect();
        let mut pixels = drawing.ids.map(|swatch| ids[usize::from(swatch)]);
        let fill = |pixels: &mut Grid<TerrainId>| flood(pixels, HOLE, |_, _| Some(1));
        if ids.contains(&HOLE) {
            if !drawing.is_flat {
                let lines = self.meanings.iter().zip(&ids).filter(|(meaning, _)| {
                    meaning.terrain().is_some_and(Terrain::is_drawn_as_line)
                });
                specks::widen_holes(&mut pixels, lines.map(|(_, id)| *id).collect());
            }
            fill(&mut pixels);
        }
        // Specks go after the ink is filled, so that a river which ink had cut up counts as one patch.
        let least = self.speck_pixels * pixels.cells().len() / drawing.size.area();
        if least > 1 {
            let mut opened = pixels.clone();
            specks::open(&mut opened, least);
            fill(&mut opened);
            pixels.update(&opened, |old, new| if new == HOLE { old } else { new });
        }
        pixels.map(|id| {
            if id == HOLE {
                TerrainId(FIRST_OF_LIBRARY)
            } else {
                id
            }
        })
    }

    fn apply_scribbles(&self, drawing: &Drawing, ids: &mut Grid<TerrainId>) {
        if self.scribbles.is_empty() {
            return;
        }
        let (areas, step) = (drawing.areas(), drawing.areas_step());
        let terrains: Vec<_> = (0..library::description().terrains.len())
            .map(|kind| self.first_with(Meaning::Terrain(kind as u8)))
            .collect();
        let kinds = scribble::spread(self, areas);
        for (x, y) in ids.region().points() {
            // The areas of a large flat picture are coarser than it, so each pixel follows one of its own colour.
            let (swatch, own) = (drawing.ids[(x, y)], (x / step, y / step));
            let near = Region::square(own.0, own.1, 1)
                .expanded(1)
                .intersection(kinds.region())
                .points();
            let is_inked = drawing.swatches[usize::from(swatch)].role.is_ink();
            let followed = std::iter::once(own)
                .chain(near)
                .find(|at| is_inked || areas.all[areas.ids[*at] as usize].colour == swatch);
            if let Some(kind) = followed.and_then(|at| kinds[at]) {
                ids[(x, y)] = terrains[usize::from(kind)];
            }
        }
    }

    /// A terrain for each id that is in use. Its map colour is the library's, or its own in a flat drawing.
    fn world(&self, drawing: &Drawing, counts: &[usize; 256], size: Size) -> Description {
        let mut world = library::world(size, 0, self.scale);
        let kind_of = |id: u8| {
            self.meanings
                .get(usize::from(id))
                .copied()
                .unwrap_or(Meaning::Terrain(id.saturating_sub(FIRST_OF_LIBRARY)))
        };
        let used = (0..u8::MAX).filter(|id| counts[usize::from(*id)] > 0);
        let mut wanted: Vec<_> = used
            .filter_map(|id| Some((id, kind_of(id).terrain()?)))
            .collect();
        if !wanted.iter().any(|(_, kind)| kind.kind.is_ground()) {
            wanted.push((FIRST_OF_LIBRARY, library::description().background()));
        }
        // Ground goes first, since the eraser paints the first terrain.
        wanted.sort_by_key(|(_, kind)| !kind.kind.is_ground());
        let fitted: Vec<_> = wanted
            .into_iter()
            .map(|(id, kind)| (id, library::fitted(kind, &world, size)))
            .collect();
        world.terrains.clear();
        for (id, kind) in fitted {
            let swatch = drawing.swatches.get(usize::from(id));
            // The colours of paper, of dim light or of a blue country would make a map that misleads.
            let is_taken = |colour: &Rgb| {
                world.with_map_colour(*colour).is_some()
                    || drawing
                        .swatches
                        .iter()
                        .any(|other| drawing.is_flat && other.colour == Some(*colour))
            };
            let mut usual = (0..=u8::MAX)
                .map(|step| Rgb(kind.map_colour.0.map(|value| value.wrapping_add(step))));
            let own = swatch
                .filter(|_| drawing.is_flat)
                .and_then(|swatch| swatch.colour)
                .filter(|colour| world.with_map_colour(*colour).is_none());
            let map_colour = own
                .or_else(|| usual.find(|colour| !is_taken(colour)))
                .unwrap_or(kind.map_colour);
            let mut terrain = Terrain {
                id: TerrainId(id),
                name: terrains::free_name(&world, &kind.name),
                map_colour,
                ..kind
            };
            terrain.edge.crumble_px = terrain.edge.crumble_px.min(Self::CRUMBLE_PX);
            world.terrains.push(terrain);
        }
        world
    }
}

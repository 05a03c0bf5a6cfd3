//! A picture, reduced to the few colours that it was drawn with and to what each seems to be for.

use std::sync::OnceLock;

use super::labels::{Labels, Role};
use super::lighting::Lighting;
use super::tone::{self, Hsv};
use super::{flat, marks, regions, roles};
use crate::foundation::areas::Areas;
use crate::foundation::{Grid, Picture, Region, Rgb, Size};

#[derive(Debug)]
pub struct Drawing {
    /// The picture's, and so the map's.
    pub size: Size,
    /// At least one, the commonest first.
    pub swatches: Vec<Swatch>,
    /// Each pixel's swatch. Unless the drawing is flat, it has at most `WORKING_SIDE` pixels a side.
    pub(super) ids: Grid<u8>,
    /// Whether it was painted in a few exact colours, so that no pixel is noise.
    pub is_flat: bool,
    /// The corners of what lies inside a margin, clockwise from the top left, in shares of the sides.
    pub page: Option<[[f64; 2]; 4]>,
    areas: OnceLock<Areas>,
}

#[derive(Clone, Copy, Debug)]
pub struct Swatch {
    /// None where the picture is transparent.
    pub colour: Option<Rgb>,
    /// The same in even light.
    pub(super) evened: Option<Rgb>,
    pub role: Role,
    /// Of the picture's area.
    pub share: f64,
}

impl Drawing {
    pub const MOST_COLOURS: usize = 64;
    /// A photograph has no more to tell than fits in this many pixels a side.
    const WORKING_SIDE: u32 = 1600;
    /// The longer side of the picture that is scribbled on.
    pub const SHOWN_SIDE: u32 = 1100;

    /// Finds at most `colours` colours, or as many as it seems to have.
    pub fn of(picture: &Picture, colours: Option<usize>) -> Self {
        if let Some(mut labels) = flat::labels(picture, colours) {
            labels.merge_to(colours.unwrap_or(usize::MAX));
            roles::of_colours(&mut labels, true);
            return Self::finished(picture, &labels, None, None);
        }
        let small = picture.reduced(Self::WORKING_SIDE);
        let tones = regions::without_grain(Lighting::of(&small.reduced(128)).evened(&small));
        let found = |tolerance| marks::labels(&tones, &regions::find(&tones, tolerance));
        let mut labels = found(1.0);
        if colours.is_some_and(|colours| {
            labels.counts().iter().filter(|count| **count > 0).count() < colours
        }) {
            labels = found(0.4);
        }
        labels.merge_to(colours.unwrap_or(24));
        let page = roles::of_regions(&mut labels);
        Self::finished(picture, &labels, Some(&small), page)
    }

    /// `unevened` gives the colours that the user sees, if the tones are not those.
    fn finished(
        picture: &Picture,
        labels: &Labels,
        unevened: Option<&Picture>,
        page: Option<[[f64; 2]; 4]>,
    ) -> Self {
        let (counts, mut sums) = (
            labels.counts(),
            vec![glam::DVec4::ZERO; labels.entries.len()],
        );
        for (id, pixel) in labels
            .ids
            .cells()
            .iter()
            .zip(unevened.map_or(&[][..], Grid::cells))
        {
            sums[usize::from(*id)] += tone::of(*pixel).as_dvec4();
        }
        let mut used: Vec<usize> = (0..counts.len()).filter(|id| counts[*id] > 0).collect();
        used.sort_by_key(|id| std::cmp::Reverse(counts[*id]));
        let mut ranks = [0; 256];
        (0..).zip(&used).for_each(|(rank, id)| ranks[*id] = rank);
        let swatch = |id: usize| {
            let (evened, role) = (tone::colour(labels.entries[id].0), labels.entries[id].1);
            let colour = unevened.map_or(evened, |_| {
                tone::colour((sums[id] / counts[id] as f64).as_vec4())
            });
            Swatch {
                colour,
                evened,
                role,
                share: counts[id] as f64 / labels.ids.cells().len() as f64,
            }
        };
        Self {
            size: picture.region().size(),
            swatches: used.into_iter().map(swatch).collect(),
            ids: labels.ids.map(|id| ranks[usize::from(id)]),
            is_flat: unevened.is_none(),
            page,
            areas: OnceLock::new(),
        }
    }

    /// Whether it is lines on paper, with no colour to say what lies between them.
    pub fn is_only_lines(&self) -> bool {
        let is_coloured = |swatch: &&Swatch| match swatch.role {
            Role::Area => !Hsv::of(swatch.evened).is_paper(),
            Role::Land | Role::Sea | Role::Lake => true,
            Role::Line | Role::River | Role::Ink | Role::Margin => false,
        };
        self.swatches
            .iter()
            .filter(is_coloured)
            .map(|swatch| swatch.share)
            .sum::<f64>()
            < 0.01
            && self.swatches.iter().any(|swatch| swatch.role == Role::Ink)
    }

    /// How many of its ids there are to a pixel of its areas.
    pub(super) fn areas_step(&self) -> i32 {
        self.ids
            .region()
            .size()
            .longer_side()
            .div_ceil(Self::WORKING_SIDE) as i32
    }

    /// What a scribble spreads through. The first call takes a moment.
    pub fn areas(&self) -> &Areas {
        self.areas.get_or_init(|| self.find_areas())
    }

    pub(in crate::editing) fn find_areas(&self) -> Areas {
        let (step, region) = (self.areas_step(), self.ids.region());
        Areas::new(&Grid::from_fn(region.squares(step), |x, y| {
            // A thin line must not fall between the pixels that are kept.
            let mut square = Region::square(x, y, step).intersection(region).points();
            square
                .all(|at| !self.swatches[usize::from(self.ids[at])].role.is_ink())
                .then(|| self.ids[(x * step, y * step)])
        }))
    }
}

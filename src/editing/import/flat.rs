//! Pictures that were painted in a few exact colours. Each pixel keeps its own.

use super::labels::{Labels, Role};
use super::roles::{breadths, of_thin};
use super::tone;
use crate::foundation::{Grid, Picture};

const MOST_COLOURS: usize = 32;

/// None if it has more colours than that, or is dithered, or is only lines on paper.
pub fn labels(picture: &Picture, asked: Option<usize>) -> Option<Labels> {
    let (mut palette, mut ids) = (Vec::new(), Vec::new());
    let (most, mut changes) = (asked.unwrap_or(0).max(MOST_COLOURS), 0);
    for run in picture.cells().chunk_by(PartialEq::eq) {
        let [red, green, blue, alpha] = run[0];
        let pixel = if alpha < 128 {
            [0; 4]
        } else {
            [red, green, blue, 255]
        };
        let id = palette
            .iter()
            .position(|known| *known == pixel)
            .unwrap_or(palette.len());
        palette.extend((id == palette.len()).then_some(pixel));
        if palette.iter().filter(|known| known[3] > 0).count() > most {
            return None;
        }
        changes += usize::from(run.len() == 1);
        ids.resize(ids.len() + run.len(), id as u8);
    }
    // In a tiny map, single pixels are places.
    if changes > ids.len() / 8 && picture.region().width() > 96 {
        return None;
    }
    let entries = palette
        .into_iter()
        .map(|pixel| (tone::of(pixel), Role::Area))
        .collect();
    let mut labels = Labels {
        ids: Grid::from_cells(picture.region(), ids),
        entries,
    };

    let (counts, side) = (labels.counts(), labels.side());
    let commonest = (0..counts.len()).max_by_key(|id| counts[*id])?;
    let thin_px = (side as f64 / 70.0).clamp(2.5, 30.0);
    for (id, breadth_px) in breadths(&labels).into_iter().enumerate() {
        // What covers much of the picture in small patches is no line.
        if id != commonest && breadth_px < thin_px && counts[id] < labels.ids.cells().len() / 6 {
            labels.entries[id].1 = of_thin(&labels, id, true);
        }
    }
    let has = |role| {
        labels
            .entries
            .iter()
            .filter(|entry| entry.1 == role)
            .count()
    };
    let is_line_art =
        has(Role::Area) == 1 && has(Role::Ink) > 0 && labels.hsv(commonest).is_paper();
    (!is_line_art).then_some(labels)
}

//! From a gesture to lit tiles. `baseline` is the seconds that `baseline.py` takes on the example.

use std::path::Path;

use landbrush::internal::{Preview, extended, mirrored};
use landbrush::{Landscape, Size};

use crate::common::{Outcome, new, percentile};
use crate::{Target, open, row};

pub const DABS: usize = 100;
const SLIDES: usize = 11;

pub fn dabs(example: &Landscape, baseline: f64, scratch: &Path) -> Outcome {
    let island = open(&new("island", "1024", scratch)?)?;
    let kinds = [
        (
            "the example",
            [example.clone(), mirrored(example, 8, 8)],
            100.0,
        ),
        (
            "`island`",
            [island.clone(), extended(&island, Size::new(8192, 8192))],
            40.0,
        ),
    ];
    for (index, (name, landscapes, fraction)) in kinds.into_iter().enumerate() {
        let mut previews = landscapes
            .each_ref()
            .map(|landscape| Preview::new(landscape, 0));
        let dab = |step: u32| {
            let [small, large] = previews.each_mut().map(|preview| {
                // On the island, it is always the eroded mountains.
                if index == 0 {
                    preview.pick(place(step + 1));
                }
                preview.dab(place(step))
            });
            Some([small?[0], large?[0], small?[2]])
        };
        // A dab on its own terrain changes nothing, and does not count.
        let times: Vec<_> = (1..10_000).filter_map(dab).take(DABS).collect();
        let [small, large, whole] = columns(&times, 95);
        let median = columns(&times, 50)[0];
        row(
            &format!("A dab on {name}, 95th percentile"),
            &format!("{} (median {})", ms(small), ms(median)),
            baseline / small,
            Target::Fraction(fraction),
        );
        row(
            ["The same, mirrored to 8192", "The same, in a sea of 8192"][index],
            &ms(large),
            large / small,
            Target::AtMost(1.3),
        );
        println!(
            "| Until all in its reach is final | {} | 1/{:.1} | |",
            ms(whole),
            baseline / whole
        );
    }
    Ok(())
}

pub fn sliders(example: &Landscape, baseline: f64, scratch: &Path) -> Outcome {
    for (name, landscape) in [
        ("the example", mirrored(example, 8, 8)),
        ("`island`", open(&new("island", "8192", scratch)?)?),
    ] {
        let mut preview = Preview::new(&landscape, 3);
        let times: Vec<_> = (0..SLIDES).filter_map(|_| preview.slide()).collect();
        let [draft, full, settled] = columns(&times, 50);
        row(
            &format!("A slider on {name} at 8192, quarter resolution"),
            &ms(draft),
            baseline / draft,
            Target::Fraction(25.0),
        );
        row(
            "The same, full resolution, before drainage settles",
            &ms(full),
            baseline / full,
            Target::Fraction(4.0),
        );
        println!(
            "| Until all is final | {} | 1/{:.1} | |",
            ms(settled),
            baseline / settled
        );
    }
    Ok(())
}

/// Evenly spread over the view, in no regular grid.
pub fn place(step: u32) -> (f64, f64) {
    let along = |share: f64| (f64::from(step) * share).fract() * 1023.0;
    (along(0.754_877_666), along(0.569_840_291))
}

pub fn columns<const N: usize>(times: &[[f64; N]], rank: usize) -> [f64; N] {
    std::array::from_fn(|index| {
        percentile(
            &mut times.iter().map(|each| each[index]).collect::<Vec<_>>(),
            rank,
        )
    })
}

pub fn ms(seconds: f64) -> String {
    format!("{:.1} ms", 1000.0 * seconds)
}

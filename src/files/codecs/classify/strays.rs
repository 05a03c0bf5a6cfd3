use std::collections::HashMap;
use std::fmt;

use crate::foundation::Rgb;

/// The pixels that were no terrain's exact colour. It displays as the warning about them.
#[derive(Debug, Default)]
pub struct Strays {
    /// `None` is transparent.
    tally: HashMap<Option<Rgb>, Tally>,
}

/// How many pixels have a colour, and where the first was found.
type Tally = (u32, (u16, u16));

impl Strays {
    pub fn add(&mut self, colour: Option<Rgb>, x: i32, y: i32) {
        let (count, _) = self
            .tally
            .entry(colour)
            .or_insert((0, (x as u16, y as u16)));
        *count += 1;
    }

    /// Where the pixel that the warning names is.
    pub fn place(&self) -> (i32, i32) {
        self.commonest()
            .map_or((0, 0), |(_, (_, (x, y)))| (x.into(), y.into()))
    }

    fn commonest(&self) -> Option<(Option<Rgb>, Tally)> {
        self.tally
            .iter()
            .map(|(colour, tally)| (*colour, *tally))
            .max_by_key(|(colour, (count, _))| (*count, *colour))
    }
}

impl fmt::Display for Strays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((colour, (its_count, (x, y)))) = self.commonest() else {
            return Ok(());
        };
        let colour = colour.map_or("transparent".to_owned(), |colour| colour.to_string());
        let fate = "no terrain's map colour, and went to the likeliest terrain";
        match self.tally.values().map(|(count, _)| count).sum() {
            1_u32 => write!(f, "1 pixel has {fate}: {colour} at {x}, {y}"),
            count => write!(
                f,
                "{count} pixels have {fate}; the commonest is {colour} ({its_count} of them, as at {x}, {y})"
            ),
        }
    }
}

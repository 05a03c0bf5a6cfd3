use std::fmt;
use std::str::FromStr;

/// An 8-bit sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rgb(pub [u8; 3]);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "write a colour as six hex digits, like FF8000, or three numbers 0 to 255, like (255,128,0)"
)]
pub struct NotAColour;

impl Rgb {
    pub fn channels(self) -> [f32; 3] {
        self.0.map(f32::from)
    }

    /// The nearest colour to channels in 0..=255.
    #[inline]
    pub fn from_channels([red, green, blue]: [f32; 3]) -> Self {
        #[expect(clippy::manual_clamp, reason = "what is not a number becomes 0")]
        let nearest =
            |channel: f32| super::curve::whole_part((channel + 0.5).max(0.0).min(255.0)) as u8;
        Self([nearest(red), nearest(green), nearest(blue)])
    }

    /// The colour `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.channels(), other.channels());
        Self::from_channels(std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share))
    }

    pub fn distance_squared(self, other: Self) -> u32 {
        let pairs = self.0.iter().zip(other.0);
        pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Rgb {
    type Err = NotAColour;

    fn from_str(text: &str) -> Result<Self, NotAColour> {
        let text = text.trim().to_ascii_lowercase();
        if text.contains(',') {
            let tuple = text.strip_prefix("rgb").unwrap_or(&text).trim_start();
            let inside = tuple.strip_prefix('(').and_then(|t| t.strip_suffix(')'));
            let words = inside.unwrap_or(tuple).split(',');
            let channels: Option<Vec<_>> =
                words.map(|word| word.trim().parse::<u8>().ok()).collect();
            let channels = channels.and_then(|channels| channels.try_into().ok());
            return channels.map(Self).ok_or(NotAColour);
        }
        let digits = text.strip_prefix('#').or_else(|| text.strip_prefix("0x"));
        let digits = digits.unwrap_or(&text);
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(NotAColour);
        }
        let number = u32::from_str_radix(digits, 16).map_err(|_| NotAColour)?;
        let [_, rgb @ ..] = number.to_be_bytes();
        Ok(Self(rgb))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_spellings_are_one_colour() {
        for text in [
            "FF8000",
            "#ff8000",
            "0xFF8000",
            " ( 255 , 128,0 ) ",
            "RGB(255,128,0)",
        ] {
            assert_eq!(text.parse(), Ok(Rgb([255, 128, 0])), "{text}");
        }
        let words = ["", "red", "ff80", "+f8000", "ff80é"];
        for text in words.into_iter().chain(["(256,0,0)", "(1,2)", "(1,2,3,4)"]) {
            assert_eq!(text.parse::<Rgb>(), Err(NotAColour), "{text}");
        }
    }
}

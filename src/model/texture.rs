use super::Markup;
use super::parameter::{self, Parameter};
use crate::foundation::Rgb;

/// How a terrain is coloured.
#[derive(Clone, Debug, PartialEq)]
pub enum Texture {
    Plain(Colour),
    Noisy(Noisy),
    Ranged(Ranged),
    Weighted(Weighted),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Colour {
    pub value: Rgb,
    pub markup: Markup,
}

/// Two colours mixed by noise.
#[derive(Clone, Debug, PartialEq)]
pub struct Noisy {
    pub scale: f64,
    /// The mean share of the second colour.
    pub weight: f64,
    pub offset: f64,
    pub colours: [Colour; 2],
    pub markup: Markup,
}

/// Textures chosen by a measure of the ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranged {
    pub measure: Measure,
    /// At least one, in the order written.
    pub ranges: Vec<ColourRange>,
    pub markup: Markup,
}

/// The quantity that a range's limits measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Measure {
    /// From 0 to 1.
    Height,
    /// Degrees.
    Slope,
    /// From 0 on a dry crest to 1 where water gathers.
    Wetness,
    /// From 0 on bare ground to 1 on scree, fans, valley floors and beaches.
    Sediment,
    /// From 0 on a slope that faces south, through a half on level ground, to 1 on one that faces north.
    Aspect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ColourRange {
    pub bottom: f64,
    pub top: f64,
    /// Above 0 it starts sooner in erosion's gullies; below 0, on its ridges.
    pub gullies: f64,
    /// Above 0 it starts sooner on slopes that face north; below 0, on those that face south.
    pub shade: f64,
    /// How far noise moves its ends, from 0 to 1.
    pub ragged: f64,
    pub texture: Texture,
    /// If `None`, it inherits the material of the enclosing range or terrain.
    pub material: Option<String>,
    pub markup: Markup,
}

/// Cells that each pick one colour at random, by weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Weighted {
    pub pattern: Pattern,
    pub size_px: f64,
    pub offset: f64,
    /// At least one has a weight above zero.
    pub colours: Vec<WeightedColour>,
    pub markup: Markup,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WeightedColour {
    pub colour: Colour,
    pub weight: f64,
}

/// The shape of the cells of a [`Weighted`] texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Pattern {
    #[default]
    Squares,
    /// Hedged plots.
    Fields,
    /// Round treetops, with dark gaps.
    Crowns,
}

impl Measure {
    /// The highest that a range can end.
    pub fn most(self) -> f64 {
        *self.ends()[1].allowed.end()
    }

    /// The `bottom` and the `top` of a range.
    pub fn ends(self) -> [&'static Parameter; 2] {
        match self {
            Self::Height => [&parameter::RANGE_BOTTOM, &parameter::RANGE_TOP],
            Self::Slope => [&parameter::SLOPE_BOTTOM, &parameter::SLOPE_TOP],
            Self::Wetness | Self::Sediment | Self::Aspect => {
                [&parameter::SHARE_BOTTOM, &parameter::SHARE_TOP]
            }
        }
    }

    /// The element of a texture that goes by it.
    pub fn element(self) -> &'static str {
        match self {
            Self::Height => "heightbasedcolour",
            Self::Slope => "slopebasedcolour",
            Self::Wetness => "wetnessbasedcolour",
            Self::Sediment => "sedimentbasedcolour",
            Self::Aspect => "aspectbasedcolour",
        }
    }

    /// Its value on ordinary level ground at a height.
    pub fn usual(self, height: f32) -> f32 {
        match self {
            Self::Height => height,
            Self::Slope | Self::Sediment => 0.0,
            Self::Wetness => 0.35,
            Self::Aspect => 0.5,
        }
    }
}

impl ColourRange {
    pub fn new(bottom: f64, top: f64, texture: Texture) -> Self {
        Self {
            bottom,
            top,
            gullies: 0.0,
            shade: 0.0,
            ragged: 0.0,
            texture,
            material: None,
            markup: Markup::default(),
        }
    }
}

impl Weighted {
    pub const MAX_COLOURS: usize = 1000;

    pub fn mean_colour(&self) -> Rgb {
        let total: f64 = self.colours.iter().map(|entry| entry.weight).sum();
        Rgb::from_channels(std::array::from_fn(|channel| {
            let part = |entry: &WeightedColour| {
                entry.weight / total * f64::from(entry.colour.value.0[channel])
            };
            self.colours.iter().map(part).sum::<f64>() as f32
        }))
    }
}

impl From<Rgb> for Colour {
    fn from(value: Rgb) -> Self {
        Self {
            value,
            markup: Markup::default(),
        }
    }
}

impl Texture {
    pub fn markup_mut(&mut self) -> &mut Markup {
        match self {
            Self::Plain(colour) => &mut colour.markup,
            Self::Noisy(noisy) => &mut noisy.markup,
            Self::Ranged(ranged) => &mut ranged.markup,
            Self::Weighted(weighted) => &mut weighted.markup,
        }
    }

    /// How deeply its ranges nest.
    pub fn depth(&self) -> usize {
        match self {
            Self::Ranged(ranged) => {
                let depths = ranged.ranges.iter().map(|range| range.texture.depth());
                1 + depths.max().unwrap_or(0)
            }
            Self::Plain(_) | Self::Noisy(_) | Self::Weighted(_) => 0,
        }
    }

    pub fn follows_water(&self) -> bool {
        matches!(self, Self::Ranged(ranged) if matches!(ranged.measure, Measure::Wetness | Measure::Sediment)
            || ranged.ranges.iter().any(|range| range.texture.follows_water()))
    }

    /// Its colour on level ground at a height, with noise averaged out.
    pub fn mean_colour(&self, height: f32) -> Rgb {
        match self {
            Self::Plain(colour) => colour.value,
            Self::Noisy(noisy) => {
                let [first, second] = &noisy.colours;
                first.value.mixed(second.value, noisy.weight as f32)
            }
            Self::Ranged(ranged) => {
                Ranged::mean_colour(&ranged.layers(), ranged.measure.usual(height), height)
            }
            Self::Weighted(weighted) => weighted.mean_colour(),
        }
    }
}

impl Ranged {
    pub const MAX_RANGES: usize = 1000;

    /// The colour of [`Self::layers`] where its measure is `at`, with noise averaged out.
    pub fn mean_colour(layers: &[(&ColourRange, Fade)], at: f32, height: f32) -> Rgb {
        layers.iter().fold(Rgb([0; 3]), |below, (range, fade)| {
            below.mixed(range.texture.mean_colour(height), fade.cover(at))
        })
    }

    /// The indices of the ranges, lowest first.
    pub fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.ranges.len()).collect();
        order.sort_by(|&a, &b| {
            let (a, b) = (&self.ranges[a], &self.ranges[b]);
            a.bottom.total_cmp(&b.bottom).then(a.top.total_cmp(&b.top))
        });
        order
    }

    /// The ranges, lowest first, each with how it covers those before it.
    pub fn layers(&self) -> Vec<(&ColourRange, Fade)> {
        let mut top_so_far: Option<f64> = None;
        let layer = |index: usize| {
            let range = &self.ranges[index];
            let fade = top_so_far.map_or(Fade::EVERYWHERE, |below| Fade::over(below, range));
            top_so_far = Some(top_so_far.map_or(range.top, |below| below.max(range.top)));
            (range, fade)
        };
        self.order().into_iter().map(layer).collect()
    }
}

/// A range's opacity over the ranges below it, as a function of their measure.
#[derive(Clone, Copy, Debug)]
pub struct Fade {
    rising: Ramp,
    falling: Ramp,
}

impl Fade {
    const EVERYWHERE: Self = Self {
        rising: Ramp::ALWAYS,
        falling: Ramp::NEVER,
    };

    fn over(top_below: f64, range: &ColourRange) -> Self {
        let tenth = (range.top - range.bottom) / 10.0;
        let first_tenth = Ramp::between(range.bottom, range.bottom + tenth);
        if range.top < top_below {
            // Wholly inside another range, it is a band across that one.
            let falling = Ramp::between(range.top - tenth, range.top);
            return Self {
                rising: first_tenth,
                falling,
            };
        }
        let touching = (range.bottom - top_below).abs() < 1e-9;
        let rising = if touching {
            first_tenth
        } else {
            Ramp::between(range.bottom, top_below)
        };
        Self {
            rising,
            falling: Ramp::NEVER,
        }
    }

    /// From 0 to 1.
    pub fn cover(self, height: f32) -> f32 {
        self.rising.at(height) * (1.0 - self.falling.at(height))
    }
}

/// A clamped linear ramp from 0 to 1.
#[derive(Clone, Copy, Debug)]
struct Ramp {
    end: f32,
    steepness: f32,
}

impl Ramp {
    const ALWAYS: Self = Self {
        end: -1e6,
        steepness: 1.0,
    };
    const NEVER: Self = Self {
        end: 1e6,
        steepness: 1.0,
    };

    fn between(a: f64, b: f64) -> Self {
        Self {
            end: a.max(b) as f32,
            steepness: (1.0 / (a - b).abs().max(1e-6)) as f32,
        }
    }

    fn at(self, height: f32) -> f32 {
        (1.0 + (height - self.end) * self.steepness).clamp(0.0, 1.0)
    }
}

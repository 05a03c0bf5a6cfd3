//! What each format's reader returns.

use image::{DynamicImage, ImageBuffer, Pixel};

use super::geo;
use super::window::Picker;
use crate::foundation::{Grid, HeightEncoding, LengthUnit, ScaleOffset, Size};

/// The samples that `picker` kept. The tags place the whole file.
pub struct Decoded {
    pub samples: Samples,
    pub tags: Tags,
    pub picker: Picker,
}

impl Decoded {
    /// For a format whose values are always lengths.
    pub fn heights(values: Grid<f32>, void: Option<f64>, geo: geo::Tags, picker: Picker) -> Self {
        let tags = Tags {
            is_in_metres: true,
            void,
            geo,
            ..Tags::default()
        };
        Self {
            samples: Samples::Numbers(values),
            tags,
            picker,
        }
    }
}

#[derive(Clone)]
pub enum Samples {
    Picture(DynamicImage),
    Grey { values: Grid<f32>, white: u16 },
    Numbers(Grid<f32>),
}

/// What a file says about its samples.
#[derive(Clone, Default)]
pub struct Tags {
    pub is_raw: bool,
    /// Whether the file's first row is the southernmost.
    pub is_south_first: bool,
    pub is_in_metres: bool,
    pub void: Option<f64>,
    /// True at each void, if some samples are voids and others are not.
    pub mask: Option<Grid<bool>>,
    /// None if its values are metres as they are.
    pub scale_offset: Option<ScaleOffset>,
    /// The unit of its heights, if the saved decode options must name it to give the same scale and offset.
    pub unit_to_save: Option<LengthUnit>,
    /// The names of its channels, if there is a choice.
    pub channels: Vec<String>,
    /// The channel that was read, if the saved decode options must name it.
    pub channel_to_save: Option<String>,
    pub geo: geo::Tags,
}

impl Samples {
    pub fn size(&self) -> Size {
        match self {
            Self::Picture(image) => Size::new(image.width(), image.height()),
            Self::Grey { values, .. } | Self::Numbers(values) => values.region().size(),
        }
    }

    /// For a format that can only be read whole.
    pub fn picked(self, picker: &Picker) -> Self {
        fn of_picture<P: Pixel>(picture: &Buffer<P>, picker: &Picker) -> Buffer<P> {
            let (size, source) = (picker.size(), |axis, index| {
                picker.source(axis, index as i32) as u32
            });
            Buffer::from_fn(size.width, size.height, |x, y| {
                *picture.get_pixel(source(0, x), source(1, y))
            })
        }
        type Buffer<P> = ImageBuffer<P, Vec<<P as Pixel>::Subpixel>>;

        let of_grid = |values: &Grid<f32>| picker.pick(|x, y| values[(x, y)]);
        match self {
            _ if picker.keeps_all() && (picker.source(0, 0), picker.source(1, 0)) == (0, 0) => self,
            Self::Picture(image) => {
                Self::Picture(match (image.color().has_color(), is_deep(&image)) {
                    (true, true) => of_picture(&image.into_rgba16(), picker).into(),
                    (true, false) => of_picture(&image.into_rgba8(), picker).into(),
                    (false, true) => of_picture(&image.into_luma_alpha16(), picker).into(),
                    (false, false) => of_picture(&image.into_luma_alpha8(), picker).into(),
                })
            }
            Self::Grey { values, white } => Self::Grey {
                values: of_grid(&values),
                white,
            },
            Self::Numbers(values) => Self::Numbers(of_grid(&values)),
        }
    }

    pub fn may_be(&self, encoding: HeightEncoding) -> bool {
        match self {
            Self::Picture(image) => {
                encoding.is_rgb() == image.color().has_color()
                    && (encoding == HeightEncoding::Gray16) == is_deep(image)
            }
            Self::Grey { .. } => encoding.is_scaled(),
            Self::Numbers(_) => encoding == HeightEncoding::Float,
        }
    }

    /// Its values in `encoding`, and the value of white if they are greys.
    pub fn into_values(self, encoding: HeightEncoding) -> Result<(Grid<f32>, Option<f64>), String> {
        let region = self.size().into();
        let grid = |cells: Vec<f32>| Grid::from_cells(region, cells);
        match self {
            Self::Picture(image) if encoding.is_rgb() => {
                let image = image.into_rgb8();
                let steps = image.pixels().map(|pixel| encoding.step(pixel.0) as f32);
                Ok((grid(steps.collect()), None))
            }
            Self::Picture(image) => {
                let white = if is_deep(&image) { 65_535.0 } else { 255.0 };
                let greys = match image {
                    DynamicImage::ImageLuma8(image) => first_channel(&image, 1),
                    DynamicImage::ImageLuma16(image) => first_channel(&image, 1),
                    image if is_deep(&image) => first_channel(&image.into_rgb16(), 3),
                    image => first_channel(&image.into_rgb8(), 3),
                };
                Ok((grid(greys), Some(white)))
            }
            Self::Grey { values, white } if !encoding.is_rgb() => {
                Ok((values, Some(f64::from(white))))
            }
            Self::Numbers(values) if encoding == HeightEncoding::Float => Ok((values, None)),
            Self::Grey { .. } => Err(format!(
                "it has one value a sample, and {encoding} needs a picture in colour"
            )),
            Self::Numbers(_) => Err(format!(
                "it holds plain numbers, so its encoding is float, and not {encoding}"
            )),
        }
    }
}

fn first_channel<T: Copy + Into<f32>>(samples: &[T], channels: usize) -> Vec<f32> {
    let pixels = samples.chunks_exact(channels);
    pixels.map(|pixel| pixel[0].into()).collect()
}

pub fn is_deep(image: &DynamicImage) -> bool {
    image.color().bytes_per_pixel() > image.color().channel_count()
}

/// A paint program may leave the channels of a grey a step or two apart.
pub fn is_grey(image: &DynamicImage) -> bool {
    !image.color().has_color()
        || image::GenericImageView::pixels(image).all(
            |(_, _, image::Rgba([red, green, blue, _]))| {
                red.max(green).max(blue) - red.min(green).min(blue) <= 2
            },
        )
}

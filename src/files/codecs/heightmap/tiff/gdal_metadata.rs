//! What the values of a TIFF's band stand for: their scale, their offset and their unit.

use serde::Deserialize;

use crate::files::codecs::heightmap::geo;
use crate::foundation::{DecodeOptions, LengthUnit, ScaleOffset};

/// What GDAL's own tag says about one band.
pub struct BandMetadata {
    scale: Option<ScaleOffset>,
    pub unit: Option<String>,
}

impl BandMetadata {
    /// The tag has items like `<Item sample="0" role="scale">0.1</Item>`.
    pub fn read(xml: &str, band: usize) -> Result<Self, &'static str> {
        #[derive(Default, Deserialize)]
        struct Items {
            #[serde(rename = "Item", default)]
            items: Vec<Item>,
        }
        #[derive(Deserialize)]
        struct Item {
            #[serde(rename = "@sample", default)]
            band: usize,
            #[serde(rename = "@role", default)]
            role: String,
            #[serde(rename = "$text", default)]
            text: String,
        }

        let Items { items } = quick_xml::de::from_str(xml).unwrap_or_default();
        let text = |role: &str| {
            let mut of_band = items.iter().filter(|item| item.band == band);
            let item = of_band.find(|item| item.role == role)?;
            Some(item.text.trim()).filter(|text| !text.is_empty())
        };
        let [scale, offset] = ["scale", "offset"].map(|role| {
            let number: f64 = text(role)?.parse().ok()?;
            number.is_finite().then_some(number)
        });
        if scale.is_some_and(|scale| scale <= 0.0) {
            return Err(
                "its band's scale is not above 0; apply it first, with gdal_translate -unscale",
            );
        }
        Ok(Self {
            scale: scale
                .or(offset)
                .map(|_| ScaleOffset::new(offset.unwrap_or(0.0), scale.unwrap_or(1.0), 1.0)),
            unit: text("unittype").map(str::to_owned),
        })
    }

    /// The band's scale and offset to metres. Also its unit, if version 1 of the landscape
    /// format would read another scale.
    pub fn scale_offset(
        &self,
        geo: &geo::Tags,
        options: &DecodeOptions,
        doubt: &mut impl FnMut(&str),
    ) -> (ScaleOffset, Option<LengthUnit>) {
        let scaled = |scale: Option<ScaleOffset>, unit: LengthUnit| {
            scale.unwrap_or(ScaleOffset::METRES).stretched(unit.0, 0.0)
        };
        let in_version_1 = scaled(self.scale, geo.crs.height_unit_in_version_1());
        if options.is_saved && options.unit.is_none() {
            return (in_version_1, None);
        }
        let own = self.unit.as_deref().and_then(LengthUnit::named);
        let unit = options.unit.or(own).or(geo.crs.height_unit()).unwrap_or_else(|| {
            if let Some(unknown) = &self.unit {
                doubt(&format!("its heights are taken to be in metres, since {unknown:?} is not a known unit (--unit says which)"));
            } else if let Some(unit) = geo.crs.linear_unit().filter(|unit| unit.0 < LengthUnit::METRE.0) {
                doubt(&format!("its coordinates are in {unit}, but its heights have no unit, and are taken to be in metres (--unit {unit} changes that)"));
            }
            LengthUnit::METRE
        });
        if let (None, Some(own), Some(system)) = (options.unit, own, geo.crs.height_unit())
            && (own.0 / system.0 - 1.0).abs() > 1e-3
        {
            doubt(&format!(
                "its band is in {own} and its vertical system in {system}; the band is believed (--unit {system} changes that)"
            ));
        }
        if geo.crs.measures_depth() {
            doubt(
                "its vertical system measures depths, but its values are taken for heights; to turn them over, use gdal_translate -ot Float32 -scale 0 1 0 -1 IN OUT.tif",
            );
        }
        let scale_offset = scaled(self.scale.or(geo.vertical_scale_offset()), unit);
        (scale_offset, (scale_offset != in_version_1).then_some(unit))
    }
}

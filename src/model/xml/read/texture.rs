//! The elements that say what colour a terrain is.

use strum::VariantArray;

use super::{Reader, TEXTURES, check_order, material};
use crate::model::xml::Fault;
use crate::model::xml::element::{Element, Value};
use crate::model::{
    Colour, ColourRange, Markup, Measure, Noisy, Ranged, Texture, Weighted, WeightedColour,
    parameter,
};

impl Reader {
    pub(super) fn texture(&mut self, element: Element) -> Result<Texture, Fault> {
        if let Some(measure) = Measure::VARIANTS
            .iter()
            .find(|each| each.element() == element.name)
        {
            return self.ranged(element, *measure).map(Texture::Ranged);
        }
        match element.name {
            "colour" => self.colour(element).map(Texture::Plain),
            "noisycolour" => self.noisy(element).map(Texture::Noisy),
            "weightedcolour" => self.weighted(element).map(Texture::Weighted),
            _ => {
                let (mut texture, wrapper) =
                    self.only_texture(element, &TEXTURES[..TEXTURES.len() - 1])?;
                texture.markup_mut().wrapper = Some(Box::new(wrapper));
                Ok(texture)
            }
        }
    }

    /// Finishes an element that holds exactly one texture.
    pub(super) fn only_texture(
        &mut self,
        mut element: Element,
        names: &[&'static str],
    ) -> Result<(Texture, Markup), Fault> {
        let children = element.children(names, &mut self.warnings)?;
        let Ok([child]) = <[Element; 1]>::try_from(children) else {
            return Err(self.wrong_children(&element, "exactly one texture, such as <colour>"));
        };
        Ok((self.texture(child)?, element.finish(&mut self.warnings)?))
    }

    fn colour(&mut self, mut element: Element) -> Result<Colour, Fault> {
        let value = element.required("value")?.parse()?;
        let markup = element.finish(&mut self.warnings)?;
        Ok(Colour { value, markup })
    }

    fn noisy(&mut self, mut element: Element) -> Result<Noisy, Fault> {
        let children = element.children(&["colour"], &mut self.warnings)?;
        let Ok([first, second]) = <[Element; 2]>::try_from(children) else {
            return Err(self.wrong_children(&element, "exactly two <colour> elements"));
        };
        Ok(Noisy {
            scale: element.number(&parameter::PATCH_SCALE)?,
            weight: element.number(&parameter::PATCH_WEIGHT)?,
            offset: element.number(&parameter::PATCH_OFFSET)?,
            colours: [self.colour(first)?, self.colour(second)?],
            markup: element.finish(&mut self.warnings)?,
        })
    }

    fn weighted(&mut self, mut element: Element) -> Result<Weighted, Fault> {
        let children = element.children(&["colour"], &mut self.warnings)?;
        self.check_count(&element, children.len(), "colour", Weighted::MAX_COLOURS)?;
        let mut colours = Vec::new();
        for mut child in children {
            let weight = child.number(&parameter::COLOUR_WEIGHT)?;
            let colour = self.colour(child)?;
            colours.push(WeightedColour { colour, weight });
        }
        if colours.iter().all(|entry| entry.weight == 0.0) {
            let message = "every weight in <weightedcolour> is 0; one must be above it";
            return Err(element.fault(message));
        }
        Ok(Weighted {
            pattern: element.parsed("pattern", Value::word)?.unwrap_or_default(),
            size_px: element.number(&parameter::CELLS_SIZE)?,
            offset: element.number(&parameter::CELLS_OFFSET)?,
            colours,
            markup: element.finish(&mut self.warnings)?,
        })
    }

    fn ranged(&mut self, mut element: Element, measure: Measure) -> Result<Ranged, Fault> {
        let children = element.children(&["range"], &mut self.warnings)?;
        self.check_count(&element, children.len(), "range", Ranged::MAX_RANGES)?;
        let ranges = children.into_iter().map(|child| self.range(child, measure));
        Ok(Ranged {
            measure,
            ranges: ranges.collect::<Result<_, _>>()?,
            markup: element.finish(&mut self.warnings)?,
        })
    }

    fn range(&mut self, mut element: Element, measure: Measure) -> Result<ColourRange, Fault> {
        let [bottom, top] = measure
            .ends()
            .map(|of| element.required(of.attribute)?.number(of));
        let (mut bottom, mut top) = (bottom?, top?);
        if measure == Measure::Height {
            (bottom, top) = self.heights(&element, bottom, top)?;
        } else {
            check_order(&element, bottom, top)?;
        }
        let shade = element.number(&parameter::RANGE_SHADE)?;
        let gullies = element.number(&parameter::RANGE_GULLIES)?;
        let ragged = element.number(&parameter::RANGE_RAGGED)?;
        let material = material(&mut element)?;
        let (texture, markup) = self.only_texture(element, &TEXTURES)?;
        Ok(ColourRange {
            bottom,
            top,
            gullies,
            shade,
            ragged,
            texture,
            material,
            markup,
        })
    }
}

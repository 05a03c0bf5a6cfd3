//! The built-in models.

mod buildings;
mod conifers;
mod crowns;
mod pictures;
mod small;

use self::buildings::House;
use self::crowns::Crown;
pub use self::pictures::masonry;
use super::dice::Dice;
use super::prop::Prop;
use crate::model::ProxyShape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Form {
    Oak,
    Beech,
    Birch,
    Spruce,
    Fir,
    Pine,
    Hazel,
    Gorse,
    Reed,
    Boulder,
    Slab,
    Crag,
    Cottage,
    Farmhouse,
    Barn,
    Lighthouse,
    Marker,
    Person,
}

impl Form {
    /// The forms that objects of one kind take: the one that a word of their name is, or else all of that shape.
    pub fn of(shape: ProxyShape, name: &str) -> &'static [Self] {
        let (all, usual): (&[Self], usize) = match shape {
            ProxyShape::Broadleaf => (&[Self::Oak, Self::Beech, Self::Birch], 3),
            ProxyShape::Conifer => (&[Self::Spruce, Self::Fir, Self::Pine], 3),
            ProxyShape::Bush => (&[Self::Hazel, Self::Gorse, Self::Reed], 2),
            ProxyShape::Rock => (&[Self::Boulder, Self::Slab, Self::Crag], 3),
            ProxyShape::House => (&[Self::Cottage, Self::Farmhouse, Self::Barn], 3),
            ProxyShape::Tower => (&[Self::Lighthouse], 1),
            ProxyShape::Marker => (&[Self::Marker], 1),
        };
        let name = name.to_lowercase();
        let is_named = |form: &&Self| {
            let mut words = name.split(|c: char| !c.is_alphabetic());
            words.any(|word| word.trim_end_matches('s') == <&str>::from(**form))
        };
        all.iter()
            .find(is_named)
            .map_or(&all[..usual], std::slice::from_ref)
    }

    pub fn is_plant(self) -> bool {
        use Form::{Beech, Birch, Fir, Gorse, Hazel, Oak, Pine, Reed, Spruce};
        matches!(
            self,
            Oak | Beech | Birch | Spruce | Fir | Pine | Hazel | Gorse | Reed
        )
    }

    pub fn fine(self) -> Prop {
        self.prop(true)
    }

    /// With fewer triangles, for a distance. It has the same parts and pictures.
    pub fn coarse(self) -> Prop {
        self.prop(false)
    }

    fn prop(self, is_fine: bool) -> Prop {
        let dice = &mut Dice(100 + self as u64);
        let parts = match self {
            Self::Oak => Crown::OAK.grow(dice, is_fine),
            Self::Beech => Crown::BEECH.grow(dice, is_fine),
            Self::Birch => Crown::BIRCH.grow(dice, is_fine),
            Self::Pine => Crown::PINE.grow(dice, is_fine),
            Self::Hazel => Crown::HAZEL.grow(dice, is_fine),
            Self::Gorse => Crown::GORSE.grow(dice, is_fine),
            Self::Spruce => conifers::grow(dice, [21.0, 4.3], 0.42, 0x42_6238, is_fine),
            Self::Fir => conifers::grow(dice, [18.0, 3.7], 0.12, 0x3c_5f42, is_fine),
            Self::Reed => small::reeds(dice, is_fine),
            Self::Boulder => small::rock(dice, [1.9, 1.5, 1.6], is_fine),
            Self::Slab => small::rock(dice, [2.4, 0.9, 1.7], is_fine),
            Self::Crag => small::rock(dice, [1.5, 2.1, 1.3], is_fine),
            Self::Cottage => House::COTTAGE.build(is_fine),
            Self::Farmhouse => House::FARMHOUSE.build(is_fine),
            Self::Barn => House::BARN.build(is_fine),
            Self::Lighthouse => buildings::lighthouse(),
            Self::Marker => small::marker(),
            Self::Person => small::person(),
        };
        Prop { parts }
    }
}

use crate::foundation::Rgb;
use crate::model::ProxyShape;

/// The disc that stands for an object on the flat views and in lists.
pub struct Symbol {
    pub radius_m: f32,
    pub colour: Rgb,
}

impl Symbol {
    pub fn of(shape: ProxyShape) -> Self {
        let (radius_m, colour) = match shape {
            ProxyShape::Broadleaf => (5.8, [78, 110, 56]),
            ProxyShape::Conifer => (4.2, [50, 84, 56]),
            ProxyShape::Bush => (1.9, [84, 110, 58]),
            ProxyShape::Rock => (2.1, [146, 140, 131]),
            ProxyShape::House => (6.0, [150, 88, 66]),
            ProxyShape::Tower => (4.0, [178, 52, 44]),
            ProxyShape::Marker => (0.7, [240, 150, 40]),
        };
        Self {
            radius_m,
            colour: Rgb(colour),
        }
    }
}

//! Low-poly proxy meshes for the scattered objects in the views.

use crate::foundation::Rgb;
use crate::model::ProxyShape;

/// A surface of revolution about the vertical axis.
pub struct ProxyMesh {
    /// The profile as [radius, height] in metres, bottom first. It starts below ground so as not to float on slopes.
    pub outline: [[f32; 2]; 6],
    /// The colour of the trunk or the walls, which are the profile's first segment.
    pub foot_colour: Rgb,
    pub colour: Rgb,
    /// A building has four flat sides.
    pub is_building: bool,
    /// Whether it is made, and so is not jittered.
    pub is_regular: bool,
}

const BARK: Rgb = Rgb([84, 66, 50]);

impl ProxyMesh {
    pub fn of(shape: ProxyShape) -> Self {
        let (outline, foot_colour, colour) = match shape {
            ProxyShape::Broadleaf => (
                [
                    [0.55, -3.0],
                    [0.35, 4.2],
                    [4.3, 5.0],
                    [5.8, 9.0],
                    [4.2, 13.2],
                    [0.0, 15.0],
                ],
                BARK,
                Rgb([78, 110, 56]),
            ),
            ProxyShape::Conifer => (
                [
                    [0.45, -3.0],
                    [0.3, 2.8],
                    [4.2, 2.2],
                    [1.8, 10.0],
                    [2.8, 9.5],
                    [0.0, 20.0],
                ],
                BARK,
                Rgb([50, 84, 56]),
            ),
            ProxyShape::Bush => (
                [
                    [1.0, -1.0],
                    [1.6, 0.3],
                    [1.9, 0.9],
                    [1.6, 1.6],
                    [0.9, 2.1],
                    [0.0, 2.2],
                ],
                Rgb([62, 84, 46]),
                Rgb([84, 110, 58]),
            ),
            ProxyShape::Rock => (
                [
                    [1.8, -1.8],
                    [2.1, 0.0],
                    [1.9, 0.8],
                    [1.5, 1.4],
                    [0.8, 1.8],
                    [0.0, 1.9],
                ],
                Rgb([118, 113, 106]),
                Rgb([146, 140, 131]),
            ),
            ProxyShape::House => (
                [
                    [5.6, -3.0],
                    [5.6, 3.4],
                    [6.5, 3.3],
                    [4.4, 4.7],
                    [2.2, 6.1],
                    [0.0, 7.4],
                ],
                Rgb([214, 204, 184]),
                Rgb([150, 88, 66]),
            ),
            ProxyShape::Tower => (
                [
                    [4.0, -4.0],
                    [2.5, 21.0],
                    [3.4, 21.5],
                    [2.0, 22.0],
                    [2.0, 25.5],
                    [0.0, 28.0],
                ],
                Rgb([236, 232, 222]),
                Rgb([178, 52, 44]),
            ),
            ProxyShape::Marker => (
                [
                    [0.1, -1.0],
                    [0.1, 2.4],
                    [0.7, 3.2],
                    [0.7, 3.6],
                    [0.4, 4.0],
                    [0.0, 4.1],
                ],
                Rgb([236, 232, 222]),
                Rgb([240, 150, 40]),
            ),
        };
        Self {
            outline,
            foot_colour,
            colour,
            is_building: shape == ProxyShape::House,
            is_regular: matches!(shape, ProxyShape::Tower | ProxyShape::Marker),
        }
    }

    pub fn radius_m(&self) -> f32 {
        let radii = self.outline.map(|[radius, _]| radius);
        radii.into_iter().fold(0.0, f32::max)
    }

    pub fn height_m(&self) -> f32 {
        self.outline[5][1]
    }
}

/// A brightness factor near 1 that varies between objects, hashed from their rotation.
pub fn tint(turn: u8) -> f32 {
    0.86 + 0.28 * f32::from(turn.wrapping_mul(37)) / 255.0
}

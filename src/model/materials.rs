//! The engine layers that a landscape's terrains and ranges export to.

use std::collections::HashMap;

use super::{Description, Texture};
use crate::foundation::Rgb;

/// Each material, painted or not, in the order of the splat channels.
#[derive(Clone, Debug)]
pub struct Materials {
    list: Vec<Material>,
    /// The index in `list` of every material name, including merged ones.
    indices: HashMap<String, usize>,
}

#[derive(Clone, Debug)]
pub struct Material {
    pub name: String,
    /// The mean colour of the first texture that uses it.
    pub colour: Rgb,
    /// The similar materials that were merged into it for lack of channels.
    pub merged: Vec<String>,
}

impl Materials {
    /// The library's materials. Those in use come first and in this order, whatever the terrains'
    /// order.
    pub const STANDARD: [&str; 8] = [
        "grass", "rock", "sand", "snow", "dirt", "forest", "mud", "field",
    ];
    pub const MOST: usize = 255;
    /// The most that the 3D view tells apart.
    pub const MOST_SHOWN: usize = 12;

    /// Lists at most `room` materials, and merges the rest into the most similar.
    pub fn of(description: &Description, room: usize) -> Self {
        let mut uses = Vec::new();
        for terrain in &description.terrains {
            let mut add = |stated: Option<&str>, colour| {
                let rank = Self::STANDARD.iter().position(|name| Some(*name) == stated);
                let name = stated.unwrap_or(&terrain.name).to_owned();
                uses.push((rank.unwrap_or(usize::MAX), name, colour));
            };
            let stated = terrain.material.as_deref();
            visit(&terrain.shown_texture(), stated, &mut add);
        }
        uses.sort_by_key(|(rank, ..)| *rank);
        let (mut list, mut indices) = (Vec::<Material>::new(), HashMap::new());
        for (_, name, colour) in uses {
            indices.entry(name.clone()).or_insert_with(|| {
                // A sea bed has the colour of its water, but is like sand.
                let is_like = |index: usize| {
                    matches!(
                        (&*name, &*list[index].name),
                        ("mud" | "dirt", "sand") | ("forest" | "field", "grass")
                    )
                };
                let distance = |index: usize| list[index].colour.distance_squared(colour);
                let nearest = (0..list.len()).min_by_key(|&i| (!is_like(i), distance(i)));
                if let Some(nearest) = nearest.filter(|_| list.len() >= room) {
                    list[nearest].merged.push(name);
                    return nearest;
                }
                list.push(Material {
                    name,
                    colour,
                    merged: Vec::new(),
                });
                list.len() - 1
            });
        }
        Self { list, indices }
    }

    pub fn list(&self) -> &[Material] {
        &self.list
    }

    /// Whether both put every name at the same index.
    pub fn is_ordered_like(&self, other: &Self) -> bool {
        self.indices == other.indices
    }

    /// `name` is one of the description's.
    pub fn index_of(&self, name: &str) -> usize {
        self.indices[name]
    }
}

/// Calls `add` for each leaf texture, with the innermost material that is set around it.
fn visit(texture: &Texture, stated: Option<&str>, add: &mut impl FnMut(Option<&str>, Rgb)) {
    match texture {
        Texture::Ranged(ranged) => {
            for range in &ranged.ranges {
                visit(&range.texture, range.material.as_deref().or(stated), add);
            }
        }
        Texture::Plain(_) | Texture::Noisy(_) | Texture::Weighted(_) => {
            add(stated, texture.mean_colour(0.0));
        }
    }
}

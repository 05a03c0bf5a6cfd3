//! The engine layers that a landscape's terrains and ranges export to.

use std::collections::HashMap;

use super::{Description, Texture};
use crate::foundation::Rgb;

/// Each material, painted or not, in the order of the splat channels.
#[derive(Clone, Debug)]
pub struct Materials {
    list: Vec<Material>,
    /// Of every name, merged or not.
    indices: HashMap<String, usize>,
}

#[derive(Clone, Debug)]
pub struct Material {
    pub name: String,
    /// That of the first texture that uses it.
    pub colour: Rgb,
    /// Those that there was no room for, and that are most like it.
    pub merged: Vec<String>,
}

impl Materials {
    /// The library's. Where they are named, they come first and in this order, whatever the terrains' own.
    pub const STANDARD: [&str; 8] = [
        "grass", "rock", "sand", "snow", "dirt", "forest", "mud", "field",
    ];
    pub const MOST: usize = 255;

    /// At most `room` of them.
    pub fn of(description: &Description, room: usize) -> Self {
        let mut uses = Vec::new();
        for terrain in &description.terrains {
            let mut add = |stated: Option<&str>, colour| {
                let rank = Self::STANDARD.iter().position(|name| Some(*name) == stated);
                uses.push((
                    rank.unwrap_or(usize::MAX),
                    stated.unwrap_or(&terrain.name).to_owned(),
                    colour,
                ));
            };
            visit(
                &terrain.shown_texture(),
                terrain.material.as_deref(),
                &mut add,
            );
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
                let nearest = (0..list.len()).min_by_key(|index| {
                    (
                        !is_like(*index),
                        list[*index].colour.distance_squared(colour),
                    )
                });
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

    /// `name` is one of the description's.
    pub fn index_of(&self, name: &str) -> usize {
        self.indices[name]
    }
}

/// Calls `add` for each texture that gives a colour itself, with the material that is stated nearest to it.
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

//! Turns drainage on in a landscape that was made without it.

use super::library;
use crate::model::{Landform, Landscape, Terrain};

/// Drains every terrain that suits it, and adds streams. Returns what it did, in words.
pub fn turn_on(landscape: &mut Landscape) -> String {
    let size = landscape.size();
    let world = landscape.description_mut();
    library::size_first_valleys(world, size);
    let (mut drained, mut kept) = (Vec::new(), Vec::new());
    for terrain in &mut world.terrains {
        if !terrain.kind.is_ground() || terrain.is_drained() {
            continue;
        }
        match likeness(terrain).filter(|like| like.is_drained()) {
            Some(like) => {
                terrain.height.drainage = like.height.drainage;
                terrain.height.hardness = like.height.hardness;
                drained.push(terrain.name.clone());
            }
            None => kept.push(terrain.name.clone()),
        }
    }
    let painted_water = world.ground_terrains().find(|own| is_named_as_water(own));
    let streams = match painted_water {
        _ if world.streams.is_some() => "Streams were on already.".to_owned(),
        Some(water) => format!(
            "No streams yet: they would cross {}, until its Kind is Water.",
            water.name
        ),
        None => {
            library::add_streams(world, size);
            "Streams are on.".to_owned()
        }
    };
    let sentences = [
        (!drained.is_empty()).then(|| format!("Water now shapes {}.", drained.join(", "))),
        (!kept.is_empty()).then(|| format!("Left as painted: {}.", kept.join(", "))),
        Some(streams),
    ];
    let sentences: Vec<_> = sentences.into_iter().flatten().collect();
    sentences.join(" ")
}

/// The library's terrain of the same name, or else of about the same relief. A flat or a special landform has none.
fn likeness(terrain: &Terrain) -> Option<&'static Terrain> {
    let named = |name: &str| {
        let mut all = library::description().ground_terrains();
        all.find(|own| singular(&own.name) == singular(name))
    };
    let (height, relief) = (
        &terrain.height,
        (terrain.height.top - terrain.height.bottom).abs(),
    );
    let is_flat = height.image.is_none() && (height.scale == 0.0 || relief == 0.0);
    let is_special = matches!(
        height.shape,
        Landform::Dunes | Landform::Terraced | Landform::Volcanic
    );
    let by_relief = || match relief {
        0.3.. => named("Mountains"),
        0.1.. => named("Hills"),
        _ => named("Plain"),
    };
    let suits = !is_flat && !is_special && !is_named_as_water(terrain);
    named(&terrain.name).or_else(by_relief).filter(|_| suits)
}

/// The classic format has no water, so its seas are ground that is coloured blue.
fn is_named_as_water(terrain: &Terrain) -> bool {
    let mut words = terrain.name.split_whitespace().map(singular);
    words
        .next_back()
        .is_some_and(|word| ["sea", "ocean", "lake", "river", "water"].contains(&&*word))
}

fn singular(name: &str) -> String {
    name.trim().to_lowercase().trim_end_matches('s').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::landscape;

    #[test]
    fn terrains_drain_by_their_names_or_their_relief_and_flat_ones_stay() {
        let cases = [
            (
                "mountain",
                r#"scale="0.1" bottom="0.2" top="0.25""#,
                Some(0.55),
            ),
            (
                "Peaks",
                r#"scale="0.1" bottom="0.3" top="1" shape="ridged""#,
                Some(0.55),
            ),
            (
                "Forest",
                r#"scale="0.1" bottom="0.2" top="0.4""#,
                Some(0.15),
            ),
            (
                "Meadow",
                r#"scale="0.1" bottom="0.2" top="0.25""#,
                Some(0.3),
            ),
            ("Runway", r#"scale="0" bottom="0.2" top="0.25""#, None),
            (
                "Desert",
                r#"scale="0.1" bottom="0.2" top="0.25" shape="dunes""#,
                None,
            ),
            ("Sea", r#"scale="0.1" bottom="0" top="0.05""#, None),
        ];
        for (name, height, hardness) in cases {
            let mut land = landscape("", &[&format!("<height {height}/>")], (16, 16), |_, _| 0);
            name.clone_into(&mut land.description_mut().terrains[0].name);
            let (news, terrain) = (turn_on(&mut land), &land.description.terrains[0]);
            assert_eq!(
                terrain.is_drained().then_some(terrain.height.hardness),
                hardness,
                "{name}"
            );
            assert_eq!(
                news.contains(&format!("Left as painted: {name}.")),
                hardness.is_none()
            );
            assert_eq!(land.description.streams.is_none(), name == "Sea");
        }
    }
}

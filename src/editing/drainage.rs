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
    let lacked_streams = world.streams.is_none();
    if lacked_streams {
        library::add_streams(world, size);
    }
    let sentences = [
        (!drained.is_empty()).then(|| format!("Water now shapes {}.", drained.join(", "))),
        (!kept.is_empty()).then(|| format!("Left as painted: {}.", kept.join(", "))),
        Some(
            if lacked_streams {
                "Streams are on."
            } else {
                "Streams were on already."
            }
            .to_owned(),
        ),
    ];
    let sentences: Vec<_> = sentences.into_iter().flatten().collect();
    sentences.join(" ")
}

/// The library's terrain of the same name, or else of about the same relief. A flat or a special landform has none.
fn likeness(terrain: &Terrain) -> Option<&'static Terrain> {
    let singular = |name: &str| name.trim().to_lowercase().trim_end_matches('s').to_owned();
    let named = |name: &str| {
        let mut all = library::description().terrains.iter();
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
    // A cover's name, such as Forest, says nothing of the ground.
    let namesake =
        named(&terrain.name).filter(|own| own.kind.is_ground() || own.kind.water().is_some());
    let by_relief = || match relief {
        _ if is_special => None,
        0.3.. => named("Mountains"),
        0.1.. => named("Hills"),
        _ => named("Plain"),
    };
    namesake.or_else(by_relief).filter(|_| !is_flat)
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
                "Erg",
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
        }
    }
}

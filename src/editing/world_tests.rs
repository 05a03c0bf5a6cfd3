//! The library, the templates, scales and the map generator.

use super::map_generator::{Layout, Recipe};
use super::{Fitting, Scale, Template, library, scale, terrains};
use crate::foundation::Size;
use crate::foundation::noise::Basis;
use crate::model::{Description, Landscape, Measure, Terrain, Texture, WaterKind, xml};
use crate::testing::{build, undrained};

const SIZE: Size = Size::new(257, 257);

fn named<'a>(description: &'a Description, name: &str) -> &'a Terrain {
    description.with_name(name).unwrap()
}

fn highest_m(landscape: &Landscape) -> f64 {
    let [_, highest] = build(landscape).heights.extremes();
    landscape.metres(highest)
}

#[test]
fn every_template_builds_and_saves_at_any_size_and_scale() {
    let sizes =
        [(1, 1), (2, 90), (300, 1), (130, 70)].map(|(width, height)| Size::new(width, height));
    let scales =
        [(1.0, 1e7), (1e7, 1.0), (500.0, 50.0)].map(|(width_m, peak_m)| Scale { width_m, peak_m });
    for (template, size, scale) in Template::ALL
        .into_iter()
        .flat_map(|t| sizes.map(|size| scales.map(|scale| (t, size, scale))))
        .flatten()
    {
        let landscape = template.landscape(size, -7, scale);
        let land = build(&landscape);
        let is_valid = land.heights().iter().all(|h| (0.0..=1.0).contains(h));
        assert!(is_valid, "{template:?} {size} {scale:?}");
        let text = xml::write(&landscape.description, &"map.png".into());
        assert_eq!(xml::read(text.as_bytes()).unwrap().warnings, []);
    }
}

#[test]
fn the_island_has_its_width_its_peak_and_its_sea_at_zero_at_any_scale() {
    for width_m in [500.0, 10_000.0] {
        let island = Template::Island.landscape(SIZE, 0, Scale::natural(width_m));
        assert!((island.cell_size_m() * 256.0 - width_m).abs() < 1e-3);
        assert!((0.07..=0.1).contains(&(highest_m(&island) / width_m)));
        let land = build(&island);
        assert!(island.metres(land.surface()[(0, 0)]).abs() < 1e-3);
        assert!(island.metres(land.heights[(0, 0)]) < -0.004 * width_m);
    }
}

#[test]
fn the_classic_template_uses_none_of_the_additions_to_terrains() {
    let classic = Template::Classic.landscape(SIZE, 0, Scale::default());
    let text = xml::write(&classic.description, &"map.png".into());
    let additions =
        "<water cover rise erosion shape roughness interlock slopebased weighted gullies ragged";
    for addition in additions.split(' ') {
        assert!(!text.contains(addition), "{addition}");
    }
}

#[test]
fn rescaling_or_lowering_the_floor_moves_no_shore() {
    let island = undrained(&Template::Island.landscape(SIZE, 0, Scale::default()));
    let (mut small, mut deep) = (island.clone(), island.clone());
    Scale::natural(2000.0).apply(small.description_mut(), SIZE);
    scale::move_floor(deep.description_mut(), -1000.0);
    let [land, small_land, deep_land] = [&island, &small, &deep].map(build);
    for (x, y) in land.region().points() {
        let metres = island.metres(land.heights[(x, y)]);
        assert!((small.metres(small_land.heights[(x, y)]) * 5.0 - metres).abs() < 0.5);
        assert!((deep.metres(deep_land.heights[(x, y)]) - metres).abs() < 1.0);
    }
}

#[test]
fn rescaling_or_lowering_the_floor_keeps_the_valleys() {
    let island = Template::Island.landscape(SIZE, 0, Scale::default());
    let (mut small, mut deep) = (island.clone(), island.clone());
    Scale::natural(2000.0).apply(small.description_mut(), SIZE);
    scale::move_floor(deep.description_mut(), -1000.0);
    let old = build(&island);
    // Rounding can turn a gully aside.
    for (other, factor) in [(&small, 5.0), (&deep, 1.0)] {
        let new = build(other);
        let pairs = old.heights().iter().zip(new.heights());
        let moves =
            pairs.map(|(old, new)| (other.metres(*new) * factor - island.metres(*old)).abs());
        let mean_m = moves.sum::<f64>() / SIZE.area() as f64;
        assert!(mean_m < 2.0, "{mean_m}");
    }
}

#[test]
fn a_library_terrain_keeps_its_slopes_and_its_place_above_the_sea() {
    let source = library::description();
    let mut world = crate::testing::landscape(
        "cellsize='2' minheight='100' maxheight='600'",
        &["<water kind='sea' level='200'/>"],
        (1, 1),
        |_, _| 0,
    );
    let fitting = Fitting::between(source, &world.description);
    let (was, span) = (named(source, "Mountains"), world.description.span);
    let mountains = fitting.fit(was);
    let expected_m = 200.0 + 0.4 * source.span.metres(was.height.top);
    assert!((span.metres(mountains.height.top) - expected_m).abs() < 0.1);
    let widening = mountains.height.rise_px * 2.0 / (was.height.rise_px * source.cell_size_m);
    assert!((widening - 0.4).abs() < 0.01);
    let sea = fitting.fit(named(source, "Sea"));
    let water = sea.kind.water().unwrap();
    assert!(water.kind == WaterKind::Sea && (water.level_m - 200.0).abs() < 1e-9);

    // Added twice, each still has a name and a map colour of its own.
    for terrain in source.terrains.iter().chain(&source.terrains) {
        terrains::adopt(world.description_mut(), fitting.fit(terrain)).unwrap();
    }
    let saved = xml::read(xml::write(&world.description, &"map.png".into()).as_bytes()).unwrap();
    assert_eq!(saved.warnings, []);
    let second = named(&saved.description, "Mountains 2");
    assert_eq!(second.height, mountains.height);
}

#[test]
fn generated_shares_match_their_weights_and_a_seed_repeats() {
    let blank = Template::Blank.landscape(SIZE, 0, Scale::default());
    let ids = blank.description.terrains.iter().map(|terrain| terrain.id);
    let weights: Vec<_> = ids
        .zip([20.0, 9.0, 12.0, 0.0, 40.0, 3.0, 1.0, 10.0, 5.0, 0.0])
        .collect();
    for size in [Size::new(300, 200), Size::new(5000, 3)] {
        for (layout, size_px) in [
            (Layout::Regions, 1),
            (Layout::Regions, 90),
            (Layout::Regions, 9000),
            (Layout::Cells, 1),
            (Layout::Cells, 17),
            (Layout::Cells, 9000),
        ] {
            let paint = |seed| {
                Recipe {
                    weights: weights.clone(),
                    layout,
                    size_px,
                    seed,
                }
                .paint(&blank.description, size)
                .unwrap()
            };
            let painted = paint(1);
            let counts = painted.map.counts();
            for (id, weight) in &weights {
                let percent = 100.0 * counts[id.index()] as f64 / size.area() as f64;
                assert!(
                    (percent - weight).abs() <= weight.min(1e-9) * 2e9,
                    "{layout:?} {size_px} {size}: {percent} for {weight}"
                );
            }
            assert!(painted == paint(1) && painted != paint(2));
        }
    }
}

#[test]
fn generated_regions_have_their_mountains_inland() {
    let blank = Template::Blank.landscape(SIZE, 0, Scale::default());
    let recipe = Recipe::suggested(&blank);
    let map = recipe.paint(&blank.description, SIZE).unwrap().map;
    let [sea, mountains] = ["Sea", "Mountains"].map(|name| named(&blank.description, name).id);
    let is_peak = |&(x, y): &(i32, i32)| map.get(x, y) == mountains;
    let peaks = || map.bounds().points().filter(is_peak);
    assert!(peaks().count() > 3000);
    // A chain may end in a headland.
    let coast = peaks().filter(|(x, y)| map.get(x + 1, *y) == sea || map.get(*x, y + 1) == sea);
    assert!(coast.count() < peaks().count() / 50);
}

#[test]
fn a_terrain_from_the_library_is_the_one_that_the_template_has() {
    for width_m in [250.0, 10_000.0, 900_000.0, 2e6] {
        let island = Template::Island.landscape(SIZE, 0, Scale::natural(width_m));
        for own in &island.description.terrains {
            let added = library::fitted(
                named(library::description(), &own.name),
                &island.description,
                SIZE,
            );
            assert_eq!(
                *own,
                Terrain {
                    id: own.id,
                    ..added
                },
                "{width_m}"
            );
        }
    }
}

#[test]
fn fields_and_roads_have_believable_sizes_at_every_scale() {
    let size = Template::DEFAULT_SIZE;
    for width_m in [250.0, 2000.0, 10_000.0, 900_000.0, 2e6] {
        let island = Template::Island.landscape(size, 0, Scale::natural(width_m));
        let (world, cell_m) = (&island.description, island.cell_size_m());
        let mut texture = named(world, "Farmland").texture.as_ref().unwrap();
        while let Texture::Ranged(ranged) = texture {
            texture = &ranged.ranges[0].texture;
        }
        let Texture::Weighted(fields) = texture else {
            panic!("its dry, gentle land has fields")
        };
        assert!(
            (25.0..250.0).contains(&(fields.size_px * cell_m)),
            "{width_m}"
        );
        let valleys = width_m / (world.valley_px * cell_m);
        assert!(if width_m < 1000.0 {
            valleys < 2.0
        } else {
            width_m < 1e5 || valleys > 15.0
        });
        let road = named(world, "Road").id;
        let across = (0..1025)
            .filter(|x| island.map.get(*x, 720) == road)
            .count();
        assert!(across as f64 * cell_m > 4.0, "{width_m}");
    }
}

#[test]
fn generated_mountains_are_chains_with_a_dry_lee() {
    let world = Template::Continent.landscape(SIZE, 0, Template::Continent.scale());
    let [mountains, desert] =
        ["Mountains", "Desert"].map(|name| named(&world.description, name).id);
    let (mut lee, mut windward, mut inside) = (0, 0, 0.0);
    for seed in 0..6 {
        let recipe = Recipe {
            seed,
            ..Recipe::suggested(&world)
        };
        let map = recipe.paint(&world.description, SIZE).unwrap().map;
        let peaks: Vec<_> = map
            .bounds()
            .points()
            .filter(|(x, y)| map.get(*x, *y) == mountains)
            .collect();
        // A disc of this area would have a third of its pixels so far inside.
        let inset = ((peaks.len() as f64 / std::f64::consts::PI).sqrt() * 0.45) as i32;
        let is_inside = |(x, y): &&(i32, i32)| {
            [(inset, 0), (-inset, 0), (0, inset), (0, -inset)]
                .iter()
                .all(|(east, south)| map.get(x + east, y + south) == mountains)
        };
        inside += peaks.iter().filter(is_inside).count() as f64 / peaks.len() as f64 / 6.0;
        let deserts = |by: i32| {
            peaks
                .iter()
                .filter(|(x, y)| map.get(x + by, *y) == desert)
                .count()
        };
        (lee, windward) = (lee + deserts(30), windward + deserts(-30));
    }
    assert!(
        lee > 3 * windward && inside < 0.17,
        "{lee}, {windward}, {inside}"
    );
}

#[test]
fn in_a_world_too_small_for_wild_woods_the_wettest_ground_is_meadow() {
    /// The caption and the top of the last range of each texture by wetness.
    fn wettest(texture: &Texture) -> Vec<(Option<&str>, f64)> {
        let Texture::Ranged(ranged) = texture else {
            return Vec::new();
        };
        let own = ranged
            .ranges
            .last()
            .filter(|_| ranged.measure == Measure::Wetness);
        let within = ranged
            .ranges
            .iter()
            .flat_map(|range| wettest(&range.texture));
        within
            .chain(own.map(|range| (range.markup.caption(), range.top)))
            .collect()
    }
    for (width_m, caption) in [(250.0, "Meadow"), (10_000.0, "Woods")] {
        let world = Template::Blank.landscape(SIZE, 0, Scale::natural(width_m));
        let hills = named(&world.description, "Hills").texture.as_ref().unwrap();
        assert_eq!(wettest(hills), [(Some(caption), 1.0)]);
    }
}

#[test]
fn the_librarys_river_is_only_ragged_with_a_noise_that_lets_it_wind() {
    let river = named(library::description(), "River");
    for (noise, crumble_px) in [(Basis::Isotropic, 14), (Basis::Classic, 2)] {
        let world = Description {
            noise,
            ..library::description().clone()
        };
        let fitted = library::fitted(river, &world, Size::new(1025, 1025));
        assert_eq!(fitted.edge.crumble_px.round() as i32, crumble_px);
    }
}

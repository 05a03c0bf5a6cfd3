//! Land that water has shaped, and its streams.

use crate::editing::sculpting::{Falloff, Operation, Stroke};
use crate::editing::{Brush, Editor, Press, Shape, Symmetry, Template, Toolbox, places};
use crate::foundation::{Grid, Region, Sampling, Size, TileKey};
use crate::generation::routes::Route;
use crate::generation::{Channels, Generator, Land, Solution};
use crate::model::{Landscape, Markup, Point, Streams};
use crate::preview::{Look, TileCache};
use crate::testing::{build, correct, covered, landscape, undrained};

const SIZE: Size = Size::new(513, 513);
const RANGES: [Template; 2] = [Template::Island, Template::Alpine];

fn made(template: Template, size: Size, seed: i64) -> Landscape {
    template.landscape(size, seed, template.scale())
}

fn with_water(landscape: &Landscape) -> Land {
    let generator = Generator::new(landscape, landscape.size()).unwrap();
    generator.generate_with(landscape.size().into(), Channels::PICTURE)
}

fn streams(landscape: &Landscape) -> std::sync::Arc<[Route]> {
    Solution::new(landscape).solved().streams.0.clone()
}

fn dabbed(landscape: &Landscape, terrain: &str, (x, y): (f64, f64)) -> Landscape {
    let (mut editor, mut toolbox) = (Editor::new(landscape.clone()), Toolbox::default());
    toolbox
        .options
        .choose(landscape.description.with_name(terrain).unwrap().id);
    toolbox.options.brush = Brush {
        shape: Shape::Round,
        size_px: 64,
    };
    toolbox.press(&mut editor, Point::new(x, y), Press::Plain);
    editor.landscape().clone()
}

/// The share of the samples that lie in a closed hollow, by more than `depth`.
fn hollows(heights: &Grid<f32>, is_outlet: impl Fn((i32, i32)) -> bool, depth: f32) -> f64 {
    let (region, inner) = (heights.region(), heights.region().expanded(-1));
    let is_open = |x, y| !inner.contains(x, y) || is_outlet((x, y));
    let mut filled = Grid::from_fn(
        region,
        |x, y| if is_open(x, y) { heights[(x, y)] } else { 2.0 },
    );
    let mut order: Vec<_> = inner.points().collect();
    loop {
        let mut has_fallen = false;
        for &(x, y) in &order {
            let around = Region::square(x, y, 1).expanded(1).points();
            let spill = around
                .map(|at| filled[at])
                .fold(2.0, f32::min)
                .max(heights[(x, y)]);
            has_fallen |= spill < filled[(x, y)];
            filled[(x, y)] = spill.min(filled[(x, y)]);
        }
        if !has_fallen {
            let closed = inner
                .points()
                .filter(|at| filled[*at] - heights[*at] > depth);
            return closed.count() as f64 / inner.area() as f64;
        }
        order.reverse();
    }
}

#[test]
fn drained_land_has_almost_no_closed_hollows() {
    let terrain = "<height scale='0.1' bottom='0.2' top='0.6' drainage='1'/>";
    let drained = landscape("valleys='100'", &[terrain], (200, 200), |_, _| 0);
    let [before, after] =
        [&undrained(&drained), &drained].map(|own| hollows(&build(own).heights, |_| false, 0.001));
    assert!(before > 0.1 && after < 0.02, "{before}, {after}");
}

#[test]
fn a_range_stays_where_it_was_painted_and_keeps_its_peak() {
    for (template, seed) in RANGES
        .into_iter()
        .flat_map(|own| [0, 1, 2].map(|seed| (own, seed)))
    {
        let drained = made(template, SIZE, seed);
        let [before, after] = [&undrained(&drained), &drained].map(|own| build(own).heights);
        let missed = after.extremes()[1] - before.extremes()[1];
        assert!(missed.abs() < 0.1, "{template:?} {seed}: {missed}");
        let mountains = drained.description.with_name("Mountains").unwrap().id;
        let high = after.region().points().filter(|at| after[*at] > 0.55);
        let painted: Vec<_> = high
            .map(|(x, y)| drained.ground.get(x, y) == mountains)
            .collect();
        assert!(
            painted.len() > 1000
                && painted.iter().filter(|own| !**own).count() < painted.len() / 100,
            "{template:?} {seed}"
        );
    }
}

#[test]
fn terrains_without_drainage_keep_their_heights() {
    let terrains = [
        "<edge bleed='8'/><height scale='0.05' bottom='0.2' top='0.7' drainage='1'/>",
        "<edge bleed='8'/><height scale='0.2' bottom='0.3' top='0.4' shape='dunes'/>",
    ];
    let dunes = Region::new(80..180, 80..180);
    let drained = landscape("valleys='100'", &terrains, (256, 256), |x, y| {
        dunes.contains(x, y).into()
    });
    let [before, after] = [&undrained(&drained), &drained].map(|own| build(own).heights);
    let within = dunes.expanded(-10);
    assert!(before.reframed(within) == after.reframed(within) && before != after);
}

#[test]
fn a_dry_map_within_one_valley_keeps_its_low_ground() {
    let terrain = "<height scale='0.3' bottom='0.2' top='0.6' drainage='1'/>";
    for seed in 0..6 {
        let world = format!("valleys='1000' seed='{seed}'");
        let drained = landscape(&world, &[terrain], (64, 64), |_, _| 0);
        let [before, after] = [&undrained(&drained), &drained].map(|own| {
            let heights = build(own).heights;
            heights.cells().iter().sum::<f32>() / heights.cells().len() as f32
        });
        assert!(after < before + 0.06, "{seed}: {before}, {after}");
    }
}

#[test]
fn streams_leave_no_walls_in_their_valleys() {
    let alpine = made(Template::Alpine, Template::DEFAULT_SIZE, 0);
    let mut streamless = alpine.clone();
    streamless.description_mut().streams = None;
    let (with, without) = (with_water(&alpine), build(&streamless).heights);
    let water = with.water.as_ref().unwrap();
    let dry = without
        .region()
        .points()
        .filter(|at| water[*at].share <= 0.0);
    let cuts_m: Vec<_> = dry
        .map(|at| alpine.metres(without[at]) - alpine.metres(with.heights[at]))
        .filter(|cut_m| *cut_m > 0.0)
        .collect();
    let walls = cuts_m.iter().filter(|cut_m| **cut_m > 3.0).count();
    assert!(
        cuts_m.len() > 1000 && walls < 100,
        "{walls} of {}",
        cuts_m.len()
    );
}

/// The share of the map beyond 320 pixels that a dab moves by 0.5% of the height range.
fn reach(template: Template, seed: i64, terrain: &str, at: (f64, f64)) -> f64 {
    let old = made(template, Template::DEFAULT_SIZE, seed);
    let [before, after] = [&old, &dabbed(&old, terrain, at)].map(|own| build(own).heights);
    assert!(before != after);
    let is_far = |&(x, y): &(i32, i32)| (f64::from(x) - at.0).hypot(f64::from(y) - at.1) > 320.0;
    let moves: Vec<_> = before
        .region()
        .points()
        .filter(is_far)
        .map(|at| (after[at] - before[at]).abs())
        .collect();
    moves.iter().filter(|by| **by >= 0.005).count() as f64 / moves.len() as f64
}

#[test]
fn a_dab_hardly_moves_distant_land() {
    for (template, seed, terrain, at) in [
        (Template::Island, 0, "Plain", (400.0, 200.0)),
        (Template::Alpine, 0, "Mountains", (850.0, 440.0)),
        (Template::Alpine, 0, "Mountains", (600.0, 500.0)),
        // Near the map's edge, where the valleys leave it.
        (Template::Alpine, 0, "Hills", (777.0, 208.0)),
        (Template::Alpine, 1, "Hills", (198.0, 486.0)),
        (Template::Alpine, 3, "Plain", (852.0, 104.0)),
    ] {
        let share = reach(template, seed, terrain, at);
        assert!(share < 0.01, "{template:?} {at:?}: {share}");
    }
}

#[test]
fn a_mountain_across_a_stream_moves_little_more_than_its_catchment() {
    for (template, at) in [
        (Template::Island, (650.0, 700.0)),
        (Template::Alpine, (300.0, 620.0)),
    ] {
        let share = reach(template, 0, "Mountains", at);
        assert!(share < 0.04, "{template:?}: {share}");
    }
}

#[track_caller]
fn assert_streams_fall_into_water(landscape: &Landscape) {
    let mut dry = landscape.clone();
    dry.description_mut().streams = None;
    let (others, streams) = (with_water(&dry).water.unwrap(), streams(landscape));
    assert!(streams.len() > 10);
    for (index, stream) in streams.iter().enumerate() {
        assert!(
            stream
                .stations
                .windows(2)
                .all(|pair| pair[1].height <= pair[0].height)
        );
        let mouth = stream.stations.last().unwrap();
        let (x, y) = mouth.at.pixel();
        let around = Region::square(x, y, 1)
            .expanded(1)
            .intersection(others.region());
        let mut earlier = streams[..index].iter().flat_map(|other| &other.stations);
        assert!(
            !others.region().expanded(-2).contains(x, y)
                || around.points().any(|at| others[at].share > 0.1)
                || earlier.any(|other| other.at.distance(mouth.at) < 0.5),
            "{:?}",
            mouth.at
        );
    }
}

#[test]
fn streams_never_rise_and_never_end_on_dry_land() {
    for template in [Template::Island, Template::Alpine, Template::Continent] {
        for seed in [0, 5] {
            let mut landscape = made(template, SIZE, seed);
            assert_streams_fall_into_water(&landscape);
            correct(&mut landscape, 60.0);
            assert_streams_fall_into_water(&landscape);
        }
    }
}

#[test]
fn streams_show_as_water_and_widen_downstream() {
    let island = made(Template::Island, Template::DEFAULT_SIZE, 0);
    let (water, streams) = (with_water(&island).water.unwrap(), streams(&island));
    for stream in streams.iter() {
        assert!(stream.stations.is_sorted_by_key(|own| own.half_width_px));
    }
    let stations = streams.iter().flat_map(|stream| &stream.stations);
    let wide: Vec<_> = stations.filter(|own| own.half_width_px > 0.3).collect();
    let wet = wide.iter().filter(|own| water[own.at.pixel()].share > 0.1);
    assert!(wide.len() > 100 && wet.count() * 100 > wide.len() * 95);
}

#[test]
fn a_stream_goes_round_a_site_and_nothing_else_moves() {
    let island = made(Template::Island, SIZE, 0);
    let natural = streams(&island);
    let longest = natural.iter().max_by_key(|own| own.stations.len()).unwrap();
    let middle = longest.stations[longest.stations.len() / 2];
    let site_m = island.metres(middle.height) + 15.0;
    let mut sculpted = island.clone();
    let falloff = Falloff {
        radius_px: 5.0,
        softness: 0.3,
        strength: 1.0,
    };
    let mut stroke = Stroke::new(&sculpted, Operation::Flatten(site_m), Symmetry::None, None);
    stroke.sweep(&mut sculpted.sculpt, [middle.at; 2], falloff);

    let [before, after] = [&island, &sculpted].map(with_water);
    let at @ (x, y) = middle.at.pixel();
    assert!((island.metres(after.heights[at]) - site_m).abs() < 0.01);
    assert!(after.water.as_ref().unwrap()[at].share <= 0.0);
    assert_streams_fall_into_water(&sculpted);
    let near = Region::square(x, y, 1).expanded(48);
    let mut far = before
        .region()
        .points()
        .filter(|(x, y)| !near.contains(*x, *y));
    assert!(far.all(|at| before.heights[at].to_bits() == after.heights[at].to_bits()));
}

#[test]
fn raised_ground_keeps_its_streams_and_one_whose_mouth_is_filled_in_finds_water() {
    let island = made(Template::Island, SIZE, 0);
    let natural = streams(&island);
    let raised = |by_m: f64, radius_px: f64, places: &[Point]| {
        let mut raised = island.clone();
        for at in places {
            let falloff = Falloff {
                radius_px,
                softness: 0.5,
                strength: 1.0,
            };
            let mut stroke = Stroke::new(&raised, Operation::Offset(by_m), Symmetry::None, None);
            stroke.sweep(&mut raised.sculpt, [*at; 2], falloff);
        }
        raised
    };
    let lifted = raised(10.0, 250.0, &[Point::new(256.0, 256.0)]);
    assert!(streams(&lifted).len() > natural.len() * 3 / 4);

    let mouths = natural.iter().filter_map(|own| own.stations.last());
    let at_sea: Vec<_> = mouths
        .filter(|own| own.height < 0.200_01)
        .map(|own| own.at)
        .take(4)
        .collect();
    assert_eq!(at_sea.len(), 4);
    assert_streams_fall_into_water(&raised(40.0, 9.0, &at_sea));
}

#[test]
fn water_goes_on_from_a_stream_that_is_made_a_path() {
    let island = made(Template::Island, SIZE, 0);
    let natural = streams(&island);
    let water = with_water(&island).water.unwrap();
    let is_tributary = |own: &&Route| {
        let mouth = own.stations.last().unwrap().at;
        natural.iter().any(|other| {
            other
                .stations
                .iter()
                .rev()
                .skip(20)
                .any(|on| on.at == mouth)
        })
    };
    let tributaries: Vec<_> = natural.iter().filter(is_tributary).take(3).collect();
    assert!(!tributaries.is_empty());
    let mut edited = island.clone();
    for own in tributaries {
        let places: Vec<_> = own.stations.iter().map(|on| (on.at, 5.0)).collect();
        places::add_path(
            edited.description_mut(),
            places::path_along(own.terrain, &places),
        );
    }
    let after = with_water(&edited).water.unwrap();
    let wet: Vec<_> = water
        .region()
        .points()
        .filter(|at| (0.2..0.9).contains(&water[*at].share))
        .collect();
    let is_lost = |(x, y): &&(i32, i32)| {
        Region::square(*x, *y, 1)
            .expanded(3)
            .intersection(after.region())
            .points()
            .all(|at| after[at].share <= 0.0)
    };
    let lost = wet.iter().filter(is_lost).count();
    assert!(lost < wet.len() / 40, "{lost} of {}", wet.len());
}

#[test]
fn old_streams_cut_no_canyon_through_new_paint() {
    let blank = made(Template::Blank, SIZE, 0);
    let solved = Solution::new(&blank).solved().clone();
    let longest = solved
        .streams
        .0
        .iter()
        .max_by_key(|own| own.stations.len())
        .unwrap();
    let middle = longest.stations[longest.stations.len() / 2];
    let painted = dabbed(&blank, "Mountains", (middle.at.x, middle.at.y));
    let generator = Generator::sampled(
        Solution::given(&painted, solved),
        Sampling::anchored(SIZE, 1.0),
        1,
    );
    assert!(generator.generate(SIZE.into()).heights[middle.at.pixel()] > middle.height + 0.1);
}

#[test]
fn streams_cut_no_gorge_out_of_a_closed_hollow() {
    let terrains = [
        "<height scale='0.05' bottom='0.1' top='0.25'/>",
        "<water kind='river' depth='1'/>",
    ];
    let mut hills = landscape("", &terrains, (400, 400), |_, _| 0);
    let dry = build(&hills).heights;
    hills.description_mut().streams = Some(Streams {
        catchment_km2: 0.05,
        markup: Markup::default(),
    });
    let moves = build(&hills).heights.zip_map(&dry, |new, old| new - old);
    let [cut, fill] = moves.extremes();
    assert!(
        streams(&hills).len() > 3 && cut > -0.02 && fill < 0.02,
        "{cut}, {fill}"
    );
}

#[test]
fn threads_and_tiles_change_no_bit() {
    let alpine = made(Template::Alpine, SIZE, 3);
    let whole = build(&alpine);
    for threads in [1, 5] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            let generator = Generator::new(&alpine, SIZE).unwrap();
            for (column, row) in whole.region().squares(171).points() {
                let tile = generator.generate(Region::square(column, row, 171));
                assert!(tile.heights == whole.heights.reframed(tile.region()));
                assert!(tile.colours == whole.colours.reframed(tile.region()));
            }
        });
    }
}

#[test]
fn a_trough_lies_in_a_valley() {
    let terrains = [
        "<height bottom='0.1' top='0.1' drainage='1'/>",
        "<edge bleed='20'/><height bottom='0.1' top='0.9' scale='0' rise='120' drainage='1'/>",
        "cover='true'><edge bleed='8' trough='1'/>",
    ];
    let is_ice = |x: i32, y: i32| (x - 200).abs() < 10 && (200..350).contains(&y);
    let range = |x, y| Region::new(50..350, 50..350).contains(x, y).into();
    let glacier = covered("", &terrains, (400, 400), range, |x, y| {
        2 * u8::from(is_ice(x, y))
    });
    let heights = build(&glacier).heights;
    for y in [220, 250, 280] {
        assert!(
            [160..190, 210..241]
                .into_iter()
                .all(|mut side| side.any(|x| heights[(x, y)] > heights[(200, y)] + 0.03)),
            "{y}"
        );
    }
}

#[test]
fn valleys_are_wetter_than_crests_and_north_is_shaded() {
    let ranges = "<range bottom='0' top='0.5'><colour value='000000'/></range>\
                  <range bottom='0.5' top='1'><colour value='ffffff'/></range>";
    let built = |measure: &str| {
        let texture = format!("<{measure}basedcolour>{ranges}</{measure}basedcolour>");
        let terrain =
            format!("<height scale='0.04' bottom='0.1' top='0.7' drainage='1'/>{texture}");
        build(&landscape(
            "valleys='120'",
            &[&terrain],
            (300, 300),
            |_, _| 0,
        ))
    };
    // The mean of a value over the white samples, less that over the black ones.
    let contrast = |land: &Land, value: &dyn Fn(i32, i32) -> f32| {
        let mean = |colour: u8| {
            let inner = land.region().expanded(-8).points();
            let values: Vec<_> = inner
                .filter(|at| land.colours[*at][0] == colour)
                .map(|(x, y)| value(x, y))
                .collect();
            assert!(values.len() > 500);
            values.iter().sum::<f32>() / values.len() as f32
        };
        mean(255) - mean(0)
    };
    let (wet, shaded, buried) = (built("wetness"), built("aspect"), built("sediment"));
    let heights = &wet.heights;
    let depth = |x, y| {
        [(8, 0), (-8, 0), (0, 8), (0, -8)]
            .map(|(east, south)| heights[(x + east, y + south)] - heights[(x, y)])
            .iter()
            .sum()
    };
    assert!(contrast(&wet, &depth) > 0.01);
    assert!(contrast(&buried, &depth) > 0.003);
    assert!(contrast(&shaded, &|x, y| heights[(x, y + 1)] - heights[(x, y - 1)]) > 0.004);
}

#[test]
fn new_paint_shows_before_drainage_has_settled() {
    let blank = made(Template::Blank, SIZE, 0);
    let tiles: Vec<_> = TileKey::covering(SIZE, 0, Region::square(200, 200, 1)).collect();
    let mut cache = TileCache::new(blank.clone());
    while cache.advance(&tiles) {}
    let height = |cache: &TileCache| cache.tiles()[&tiles[0]].content.land.heights[(200, 200)];
    let before = height(&cache);
    assert!(!cache.is_settling());
    cache.update(
        &dabbed(&blank, "Mountains", (200.0, 200.0)),
        Look::default(),
    );
    cache.advance(&tiles);
    assert!(cache.is_settling() && height(&cache) > before + 0.05);
}

#[test]
fn sculpting_paths_and_objects_never_feed_back_into_drainage() {
    let island = made(Template::Island, SIZE, 0);
    let mut corrected = island.clone();
    correct(&mut corrected, 40.0);
    let [before, after] =
        [&island, &corrected].map(|own| Solution::new(own).solved().drainage.maps.clone().unwrap());
    assert!(before.network.heights == after.network.heights);
    let mut cache = TileCache::new(island);
    while cache.advance(&[]) {}
    cache.update(&corrected, Look::default());
    assert!(!cache.is_settling());
}

#[test]
fn with_isotropic_noise_a_river_swells_and_its_mouth_has_no_notch() {
    let terrains = [
        "<edge crumble='12'/><height bottom='0.2' top='0.2'/>",
        "<water kind='sea'/><edge crumble='12'/>",
        "<water kind='river'/><edge crumble='2'/>",
    ];
    let at = |x: i32, y: i32| {
        if y >= 300 {
            1
        } else {
            2 * u8::from(x % 100 == 50)
        }
    };
    let coast = covered("noise='isotropic'", &terrains, (600, 400), |_, _| 0, at);
    let water = with_water(&coast).water.unwrap();
    let width = |y| (40..60).filter(|x| water[(*x, y)].share > 0.5).count();
    let widths: Vec<_> = (0..280).map(width).collect();
    assert!(
        widths.iter().all(|own| (1..=5).contains(own))
            && widths.contains(&1)
            && widths.contains(&3)
    );
    for x in (50..600).step_by(100) {
        assert!((280..330).all(|y| water[(x, y)].share > 0.3), "{x}");
    }
    // Version 1 keeps all the sea that is within 12 pixels of a river.
    let is_land = |x: i32| (300..304).any(|y| water[(x, y)].share < 0.5);
    assert!(
        (50..600)
            .step_by(100)
            .any(|x| is_land(x - 9) || is_land(x + 9))
    );
}

use proptest::prelude::*;

use super::{flat, largest, largest_difference, mean, painted};
use crate::editing::{Scale, Template};
use crate::foundation::{Region, Size};
use crate::generation::{Generator, SizeError};
use crate::model::Landscape;
use crate::preview::{Look, Viewer};
use crate::testing::{build, build_at, landscape, seeded};

fn patchwork(smooth: u32, edges: [(u32, u32); 3]) -> Landscape {
    let terrains = edges.map(|(bleed, crumble)| {
        format!(
            "<edge bleed='{bleed}' crumble='{crumble}'/><height scale='0.1' offset='{bleed}'/><heightbasedcolour>\
             <range bottom='0' top='0.5'><colour value='({crumble},99,0)'/></range><range bottom='0.5' top='1'>\
             <noisycolour scale='0.3'><colour value='000000'/><colour value='ffffff'/></noisycolour></range></heightbasedcolour>"
        )
    });
    let terrain_at = |x: i32, y: i32| {
        if x > 150 {
            0
        } else {
            ((x / 37 + (y + x / 3) / 29) % 3) as u8
        }
    };
    let terrains = terrains.each_ref().map(String::as_str);
    let root = format!("hfsmooth='{smooth}'");
    landscape(&root, &terrains, (330, 140), terrain_at)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_region_equals_that_part_of_the_whole(
        smooth in prop_oneof![0..8_u32, 8..120_u32],
        edges in prop::array::uniform3((prop_oneof![0..3_u32, 3..130_u32], 0..30_u32)),
        side in prop_oneof![Just(330_u32), 2..330_u32, 330..900_u32],
        corner in (0.0..1.0, 0.0..1.0),
        extent in (1..90, 1..90),
        template in prop::option::of(prop::sample::select(&Template::ALL[..3])),
    ) {
        let mut landscape = template.map_or_else(|| patchwork(smooth, edges), |t| t.landscape(Size::new(330, 240), 1, Scale::default()));
        landscape.description_mut().smoothing_px = smooth.into();
        let whole = build_at(&landscape, side);
        prop_assert!(whole.heights().iter().all(|height| (0.0..=1.0).contains(height)));
        let size = landscape.size().with_longer_side(side);
        let (left, top) = ((corner.0 * f64::from(size.width)) as i32, (corner.1 * f64::from(size.height)) as i32);
        let part = Generator::new(&landscape, size).unwrap().generate(Region::new(left..left + extent.0, top..top + extent.1));
        prop_assert!(part.heights == whole.heights.reframed(part.region()));
        prop_assert!(part.colours == whole.colours.reframed(part.region()));
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_instruction_set_changes_no_bit() {
    use crate::foundation::simd::FORCED;
    use crate::generation::Channels;
    use fearless_simd::Level;
    let levels = [
        Some(Level::baseline()),
        Level::new().as_avx2().map(Level::Avx2),
    ];
    for template in Template::ALL {
        let landscape = template.landscape(Size::new(301, 203), 3, Scale::default());
        // One piece is made on this thread alone.
        let on = |level| {
            FORCED.set(level);
            let generator = Generator::new(&landscape, landscape.size()).unwrap();
            let land = generator.generate_piece(landscape.map.bounds(), Channels::PICTURE);
            (land, Viewer::thumbnail(&landscape, 150))
        };
        let best = on(None);
        assert!(levels.into_iter().all(|level| on(level) == best));
    }
}

#[test]
fn the_thread_count_changes_no_bit() {
    let landscape = Template::Island.landscape(Size::new(700, 600), 3, Scale::default());
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| build(&landscape))
    };
    assert!(on(1) == on(5));
}

#[test]
fn an_edit_changes_only_what_is_within_reach() {
    for (bleed, crumble, smooth) in [
        (0, 0, 0),
        (12, 5, 3),
        (30, 10, 6),
        (55, 0, 0),
        (85, 4, 19),
        (20, 3, 45),
    ] {
        let edge = format!("bleed='{bleed}' crumble='{crumble}'");
        let terrains = [flat(0.0, &edge), flat(1.0, &edge)];
        let dab = Region::new(130..171, 141..162);
        let root = format!("hfsmooth='{smooth}'");
        let in_dab = |x, y| u8::from(dab.contains(x, y));
        let land = painted(&root, &terrains, (300, 300), in_dab);
        let reach = dab.expanded(bleed + crumble + smooth);
        let points = land.region().points();
        let beyond = points.filter(|&(x, y)| !reach.contains(x, y));
        // A millionth of the range is under the step of every encoding.
        let stray = largest(beyond.map(|point| land.heights[point]));
        assert!(stray < 1e-6, "{edge} {root} reaches too far, by {stray}");
        assert!(land.heights[(150, 151)] > 0.1);
    }
}

#[test]
fn other_sizes_keep_the_corners_and_the_landforms() {
    let landscape = Template::Classic.landscape(Size::new(513, 257), 0, Scale::default());
    let on_map = build(&landscape);
    for (side, fine, coarse) in [(2049, 4, 1), (257, 1, 2)] {
        let other = build_at(&landscape, side);
        let shared = || Region::new(0..512 / coarse + 1, 0..256 / coarse + 1).points();
        let ours: Vec<_> = shared()
            .map(|(x, y)| other.heights[(x * fine, y * fine)])
            .collect();
        let theirs: Vec<_> = shared()
            .map(|(x, y)| on_map.heights[(x * coarse, y * coarse)])
            .collect();
        assert!(largest_difference(&ours, &theirs) < 0.02, "at {side}");
    }
}

#[test]
fn an_enlarged_hard_border_is_a_line_and_not_a_staircase() {
    let landscape = landscape("", &[&flat(0.0, ""), &flat(1.0, "")], (65, 65), |x, y| {
        u8::from(3 * x > y + 60)
    });
    let land = build_at(&landscape, 513);
    // Where each row crosses the border, less the border's own slant, in map pixels.
    let crossing = |y: i32| (land.heights.row(y).iter().sum::<f32>() + y as f32 / 3.0) / 8.0;
    let middle = mean((64..448).map(crossing)) as f32;
    // Enlarged pixels would stray by half a pixel each way.
    assert!((64..448).all(|y| (crossing(y) - middle).abs() < 0.06));
    let is_soft = |height: &&f32| (0.05..0.95).contains(*height);
    let soft = land.heights.row(256).iter().filter(is_soft).count();
    assert!(soft <= 8, "the edge is {soft} samples wide");
}

#[test]
fn one_pixel_features_keep_their_height_when_enlarged() {
    for bleed in [0.0, 1.0, 1.9, 2.9, 3.0, 5.0] {
        let edge = format!("bleed='{bleed}'");
        for feature in [|x, _| x == 16, |x, y| x == y, |x, y| (x, y) == (16, 16)] {
            let (low, high) = (flat(0.0, &edge), flat(1.0, &edge));
            let landscape = landscape("", &[&low, &high], (33, 33), |x, y| u8::from(feature(x, y)));
            let on_map = build(&landscape).heights[(16, 16)];
            let enlarged = build_at(&landscape, 257).heights[(128, 128)];
            assert!(
                (on_map - enlarged).abs() < 0.15,
                "bleed {bleed}: {on_map} became {enlarged}"
            );
        }
    }
}

#[test]
fn landscapes_at_the_limits_finish() {
    let wild = "<edge bleed='1000' crumble='1000'/><height scale='1000000'/>";
    let faint = "<edge bleed='1e-300' crumble='1000'/><height scale='1e-320'/>";
    for (size, side) in [
        ((1, 1), 1),
        ((1, 1), 9),
        ((16_385, 1), 16_385),
        ((2, 3), 700),
        ((900, 900), 2),
    ] {
        let landscape = landscape("hfsmooth='1000'", &[wild, faint], size, |x, y| {
            ((x / 7 + y) % 2) as u8
        });
        let land = build_at(&landscape, side);
        assert!(land.heights().iter().all(|h| (0.0..=1.0).contains(h)));
    }
}

#[test]
fn sizes_that_stretch_or_overflow_are_refused() {
    let landscape = landscape("", &[""], (101, 51), |_, _| 0);
    let refusal = |width, height| Generator::new(&landscape, Size::new(width, height)).err();
    assert!(
        matches!(refusal(201, 201), Some(SizeError::Stretched { nearest, .. }) if nearest == Size::new(201, 101))
    );
    let too_large = refusal(65_539, 32_770);
    assert!(matches!(too_large, Some(SizeError::OutOfRange { .. })));
    assert!(matches!(refusal(0, 0), Some(SizeError::OutOfRange { .. })));
    assert_eq!(refusal(65_537, 32_769), None);
}

#[test]
fn slopes_are_in_metres_and_lit_from_the_north_west() {
    // A ridge 20 m high on 10 m cells: either flank climbs 20 m in 20 m.
    let grey = "<colour value='646464'/>";
    let (low, high) = (flat(0.0, "") + grey, flat(1.0, "") + grey);
    let ridge = |x, _| u8::from(x == 4);
    let landscape = landscape("maxheight='20'", &[&low, &high], (9, 3), ridge);
    let land = build(&landscape);
    let viewer = Viewer::new(&Generator::new(&landscape, landscape.size()).unwrap());
    assert!((viewer.slope_degrees(&land, 3, 1) - 45.0).abs() < 0.1);
    let surface = land.surface().reframed(land.region().expanded(32));
    let lit = viewer.picture(Look::default(), &land, &surface, land.region(), 32);
    assert!(lit[(0, 1)].iter().all(|channel| channel.abs_diff(99) <= 4));
    assert!(lit[(3, 1)][0] > 105 && lit[(5, 1)][0] < 65);
}

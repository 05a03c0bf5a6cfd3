use super::{flat, mean, painted, uniform};
use crate::foundation::Region;
use crate::generation::Generator;
use crate::preview::{Light, Look, Viewer};
use crate::testing::landscape;

fn ranges(element: &str, split: f64, top: f64, upper: &str, attributes: &str) -> String {
    format!(
        "<{element}><range bottom='0' top='{split}'><colour value='000000'/></range><range bottom='{}' top='{top}' {attributes}>{upper}</range></{element}>",
        split * 0.999
    )
}

const WHITE: &str = "<colour value='ffffff'/>";

#[test]
fn slope_ranges_go_by_degrees_and_nest_in_height_ranges() {
    let by_slope = ranges("slopebasedcolour", 30.0, 90.0, WHITE, "");
    let texture = ranges("heightbasedcolour", 0.5, 1.0, &by_slope, "");
    let land = uniform(&format!("<height scale='0.03'/>{texture}"), (200, 200));
    let mut seen = [0; 2];
    for (x, y) in land.region().expanded(-1).points() {
        let rise = |a, b| (land.heights[a] - land.heights[b]) * 800.0 / 20.0;
        let (east, south) = (rise((x + 1, y), (x - 1, y)), rise((x, y + 1), (x, y - 1)));
        let degrees = east.hypot(south).atan().to_degrees();
        if (degrees - 30.0).abs() > 0.2 && (land.heights[(x, y)] - 0.5).abs() > 0.001 {
            let is_white = degrees > 30.0 && land.heights[(x, y)] > 0.5;
            assert_eq!(land.colours[(x, y)], [255 * u8::from(is_white); 3]);
            seen[usize::from(is_white)] += 1;
        }
    }
    assert!(seen.iter().all(|count| *count > 2000));
}

#[test]
fn every_cell_draws_one_colour_by_the_odds() {
    let texture = "<weightedcolour><colour value='ff0000' weight='3'/><colour value='00ff00'/><colour value='0000ff' weight='0'/></weightedcolour>";
    let land = uniform(texture, (300, 300));
    let share = |colour: [u8; 3]| mean(land.colours().iter().map(|c| f32::from(*c == colour)));
    assert!((share([255, 0, 0]) - 0.75).abs() < 0.01);
    assert!((share([255, 0, 0]) + share([0, 255, 0]) - 1.0).abs() < 1e-9);
}

#[test]
fn gullies_put_a_colour_in_the_hollows_or_on_the_ridges() {
    let hollowness = |gullies: f64| {
        let attributes = format!("gullies='{gullies}'");
        let texture = ranges("heightbasedcolour", 0.5, 1.0, WHITE, &attributes);
        let terrain = format!("<height scale='0.03' roughness='0.2' erosion='1'/>{texture}");
        let land = uniform(&terrain, (400, 400));
        let near_the_line = (land.region().expanded(-4).points())
            .filter(|at| (land.heights[*at] - 0.5).abs() < 0.03 && land.colours[*at][0] > 128);
        mean(near_the_line.map(|(x, y)| {
            [(4, 0), (-4, 0), (0, 4), (0, -4)]
                .map(|(dx, dy)| land.heights[(x + dx, y + dy)] - land.heights[(x, y)])
                .iter()
                .sum()
        }))
    };
    assert!(hollowness(1.0) > 0.003 && hollowness(-1.0) < -0.003);
}

#[test]
fn an_interlocked_edge_is_patches_and_no_fade() {
    let edge = |interlock: f64| {
        let interlocked = format!("<edge bleed='24' interlock='{interlock}'/>");
        let terrains = ["<edge bleed='24'/>", &interlocked];
        let land = painted("", &terrains, (400, 100), |_, y| u8::from(y >= 50));
        let border = Region::new(0..400, 42..58);
        let zone = || border.points().map(|at| land.colours[at][0]);
        let faded = mean(zone().map(|grey| f32::from((40..215).contains(&grey))));
        (faded, mean(zone().map(f32::from)))
    };
    let ((faded, _), (mixed, grey)) = (edge(0.0), edge(1.0));
    assert!(faded > 0.9 && mixed < 0.2 && (100.0..155.0).contains(&grey));
}

#[test]
fn a_tower_casts_its_shadow_away_from_the_sun_as_far_as_the_sun_is_low() {
    let grey = |height| flat(height, "") + "<colour value='808080'/>";
    // 400 m high, on pixels of 10 m.
    let tower = landscape("", &[&grey(0.0), &grey(0.5)], (200, 200), |x, y| {
        u8::from((90..110).contains(&x) && (90..110).contains(&y))
    });
    let generator = Generator::new(&tower, tower.size()).unwrap();
    let land = generator.generate(tower.size().into());
    let is_shaded = |azimuth_degrees, elevation_degrees, at| {
        let look = Look {
            light: Light {
                azimuth_degrees,
                elevation_degrees,
                darkens_hollows: false,
                ..Light::default()
            },
            ..Look::default()
        };
        let surface = land.surface().reframed(land.region().expanded(127));
        let picture = Viewer::new(&generator).picture(look, &land, &surface, land.region(), 127);
        picture[at][0] + 20 < picture[(0, 0)][0]
    };
    assert!(is_shaded(270.0, 45.0, (144, 100)) && !is_shaded(270.0, 45.0, (152, 100)));
    assert!(is_shaded(270.0, 26.6, (180, 100)) && !is_shaded(270.0, 26.6, (70, 100)));
    assert!(is_shaded(180.0, 45.0, (100, 60)) && is_shaded(45.0, 45.0, (75, 125)));
}

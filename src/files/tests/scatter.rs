use glam::DVec2;

use super::{Folder, run, uniform};
use crate::foundation::Size;
use crate::generation::Generator;
use crate::model::{Landscape, Layer, Path, Point, TerrainId};
use crate::testing::{covered, landscape};

#[derive(Clone, Debug, PartialEq)]
struct Row {
    name: String,
    place: DVec2,
    y: f64,
    degrees: f64,
    scale: f64,
}

fn rows_at(landscape: &Landscape, longer_side: u32) -> Vec<Row> {
    let folder = Folder::new();
    run(&folder
        .export(landscape)
        .with(Layer::Scatter)
        .size(landscape.size().with_longer_side(longer_side)))
    .unwrap();
    let text = folder.text("out_scatter.csv");
    assert!(text.starts_with("name,x,y,z,rotation,scale\n"));
    let row = |line: &str| {
        let fields: Vec<&str> = line.rsplitn(6, ',').collect();
        let [scale, degrees, z, y, x] = std::array::from_fn(|index| fields[index].parse().unwrap());
        Row {
            name: fields[5].to_owned(),
            place: DVec2::new(x, z),
            y,
            degrees,
            scale,
        }
    };
    let mut rows: Vec<Row> = text.lines().skip(1).map(row).collect();
    rows.sort_by(|a, b| a.place.to_array().partial_cmp(&b.place.to_array()).unwrap());
    rows
}

fn rows(landscape: &Landscape) -> Vec<Row> {
    rows_at(landscape, landscape.size().longer_side())
}

/// From each to its nearest neighbour.
fn gaps(rows: &[&Row]) -> Vec<DVec2> {
    let gap = |index: usize| {
        (0..rows.len())
            .filter(|other| *other != index)
            .map(|other| rows[other].place - rows[index].place)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap()
    };
    (0..rows.len()).map(gap).collect()
}

#[test]
fn each_kind_has_its_density_and_is_evenly_spaced_but_in_no_rows() {
    // 900 hectares.
    let terrain = "<scatter name='tree' density='6'/><scatter name='rock' density='1' minscale='2' maxscale='3'/>";
    let all = rows(&uniform("", terrain, (301, 301)));
    for (name, per_hectare, scales) in [("tree", 6.0, 0.8..=1.2), ("rock", 1.0_f64, 2.0..=3.0)] {
        let own: Vec<&Row> = all.iter().filter(|row| row.name == name).collect();
        assert!(
            (own.len() as f64 / 900.0 / per_hectare - 1.0).abs() < 0.03,
            "{} of {name}",
            own.len()
        );
        let gaps = gaps(&own);
        // Places drawn at random give 0.5, and a square grid 1.
        let evenness = gaps.iter().map(|gap| gap.length()).sum::<f64>() / gaps.len() as f64
            * per_hectare.sqrt()
            / 100.0;
        assert!((0.68..0.9).contains(&evenness), "{name}: {evenness}");
        for symmetry in [4.0, 6.0] {
            let alignment = gaps
                .iter()
                .map(|gap| DVec2::from_angle(symmetry * gap.to_angle()))
                .sum::<DVec2>()
                .length()
                / gaps.len() as f64;
            assert!(alignment < 0.15, "{name}: {alignment}");
        }
        assert!(
            own.iter().all(|row| scales.contains(&row.scale))
                && own.iter().any(|row| row.degrees > 350.0)
        );
    }
    let least_m = 0.4 * 100.0 / 7.0_f64.sqrt();
    assert!(
        gaps(&all.iter().collect::<Vec<_>>())
            .iter()
            .all(|gap| gap.length() > least_m)
    );
}

#[test]
fn none_stands_in_water_on_a_road_or_beyond_its_limits() {
    let terrains = [
        "<height scale='0.05' bottom='0.1' top='0.5'/><scatter name='any' density='90'/><scatter name='picky' density='90' bottom='0.25' top='0.35' minslope='10' maxslope='20'/>",
        "<water kind='river' depth='1'/><scatter name='fish' density='900'/>",
        "follow='3'><scatter name='car' density='900'/>",
    ];
    let cover_at = |x, y| if x == y { 1 } else { 2 * u8::from(x == 40) };
    let land = covered("", &terrains, (120, 120), |_, _| 0, cover_at);
    let all = rows(&land);
    let ground = Generator::new(&land, land.size()).unwrap().heightfield();
    assert!(all.iter().filter(|row| row.name == "picky").count() > 300);
    for row in &all {
        let (DVec2 { x, y: z }, pixel) = (row.place, (row.place / 10.0).round());
        assert!(
            (x - 400.0).abs() > 9.99
                && (x - z).abs() > 9.99
                && ["any", "picky"].contains(&&*row.name),
            "{row:?}"
        );
        let rise = |by: DVec2| {
            let [to, from] = [pixel + by, pixel - by]
                .map(|at| (10.0 * at).clamp(DVec2::ZERO, DVec2::splat(1190.0)));
            (ground.height_at(to.x, to.y) - ground.height_at(from.x, from.y)) / to.distance(from)
        };
        let degrees = rise(DVec2::X).hypot(rise(DVec2::Y)).atan().to_degrees();
        assert!(
            row.name == "any"
                || ((199.99..280.01).contains(&row.y) && (9.8..20.2).contains(&degrees)),
            "{row:?} at {degrees}"
        );
    }
}

#[test]
fn every_size_has_the_same_objects_each_on_its_own_ground() {
    let terrain = "<height scale='0.2' top='0.2'/><scatter name='a' density='9'/>";
    let land = uniform("", terrain, (90, 61));
    let usual = rows(&land);
    for side in [20, 90, 700] {
        let rows = rows_at(&land, side);
        let size = Size::new(90, 61).with_longer_side(side);
        let ground = Generator::new(&land, size).unwrap().heightfield();
        assert!(
            rows.len() > 400
                && rows
                    .iter()
                    .map(|row| row.place)
                    .eq(usual.iter().map(|row| row.place))
        );
        assert!(
            rows.iter()
                .all(|row| (row.y - ground.height_at(row.place.x, row.place.y)).abs() < 0.01),
            "at {side}"
        );
    }
}

#[test]
fn repainting_one_place_moves_no_object_elsewhere() {
    let terrains = [
        "<edge bleed='6' crumble='3'/><scatter name='a' density='9'/>",
        "<edge bleed='6' crumble='3'/><scatter name='b' density='30'/>",
    ];
    let [before, after] = [0, 20].map(|radius| {
        rows(&landscape("", &terrains, (300, 300), |x, y| {
            u8::from(y > 200 || (x - 60).abs().max((y - 60).abs()) < radius)
        }))
    });
    let far = |rows: &[Row]| {
        rows.iter()
            .filter(|row| (row.place - 600.0).abs().max_element() > 320.0)
            .cloned()
            .collect::<Vec<_>>()
    };
    assert!(before != after && far(&before).len() > 10_000 && far(&before) == far(&after));
}

#[test]
fn a_name_is_text_to_a_spreadsheet() {
    for (name, written) in [("=1+1", "'=1+1"), ("a,&quot;b&#10;", "\"a,\"\"b \"")] {
        let terrain = format!("<scatter name='{name}' density='9'/>");
        let land = uniform("", &terrain, (20, 20));
        assert_eq!(rows(&land)[0].name, written);
    }
}

#[test]
fn a_coarse_export_drowns_no_object() {
    let terrains = [
        "<height scale='0' bottom='0.1' top='0.1'/><scatter name='a' density='50'/>",
        "<water kind='lake' depth='9'/>",
    ];
    let land = covered(
        "",
        &terrains,
        (121, 121),
        |_, _| 0,
        |x, y| u8::from((x - 60).abs().max((y - 60).abs()) < 25),
    );
    let [fine, coarse] = [121, 13].map(|side| rows_at(&land, side));
    assert!(
        coarse.len() > fine.len() / 2
            && coarse.len() < fine.len()
            && coarse.iter().all(|row| row.y > 79.99)
    );
}

#[test]
fn houses_line_a_road_and_face_it_whether_it_is_painted_or_laid() {
    let terrains = [
        "<height scale='0'/><scatter name='house' density='8' roadside='8'/><scatter name='tree' density='60'/>",
        "follow='3'>",
    ];
    // The road is 10 m wide, and runs east along z = 200.
    let painted = covered(
        "cellsize='2'",
        &terrains,
        (400, 300),
        |_, _| 0,
        |_, y| u8::from((98..=102).contains(&y)),
    );
    let mut laid = landscape("cellsize='2'", &terrains, (400, 300), |_, _| 0);
    let ends = [0.0, 399.0].map(|x| Point::new(x, 100.0));
    laid.description_mut()
        .paths_mut()
        .push(Path::new(TerrainId(1), 10.0, &ends));
    for village in [painted, laid] {
        let all = rows(&village);
        let (houses, trees): (Vec<&Row>, Vec<&Row>) =
            all.iter().partition(|row| row.name == "house");
        let (near, far): (Vec<&Row>, Vec<&Row>) = houses
            .iter()
            .partition(|row| (row.place.y - 200.0).abs() < 150.0);
        assert!(
            near.len() > 30 && far.len() > 100,
            "{} and {}",
            near.len(),
            far.len()
        );
        assert!(gaps(&near).iter().all(|gap| gap.length() > 14.0));
        for house in near {
            let south_m = house.place.y - 200.0;
            // At 0 degrees a model's front is to the south.
            let towards_road = -south_m.signum() * house.degrees.to_radians().cos();
            assert!(
                (south_m.abs() - 13.0).abs() < 1.5 && towards_road > 0.97,
                "{house:?}"
            );
            assert!(
                trees
                    .iter()
                    .all(|tree| tree.place.distance(house.place) > 9.0)
            );
        }
        let larger = rows_at(&village, 1000);
        assert!(
            larger
                .iter()
                .map(|row| row.place)
                .eq(all.iter().map(|row| row.place))
        );
    }
}

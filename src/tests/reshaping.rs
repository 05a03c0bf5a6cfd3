use crate::editing::reshape::{Turn, reframed, resized, turned};
use crate::editing::{Editor, Scale, Template};
use crate::files::LandscapeFile;
use crate::foundation::{Grid, Region, Size};
use crate::generation::{Channels, Generator, Thinning};
use crate::model::{Landscape, TerrainId};
use crate::testing::{build, build_at, covered, landscape, xml_text};

type Reshaping<'a> = &'a dyn Fn(&Landscape) -> Landscape;

fn saved_and_opened(landscape: &Landscape) -> Landscape {
    let folder = tempfile::tempdir().unwrap();
    let saved = LandscapeFile::save_as(&folder.path().join("a.xml"), landscape).unwrap();
    let opened = LandscapeFile::open(saved.path()).unwrap();
    opened.landscape().clone()
}

/// The mean and the largest difference over `region` of the first, where the second is `shift` further on.
fn differences(
    first: &Grid<f32>,
    second: &Grid<f32>,
    region: Region,
    shift: (i32, i32),
) -> (f32, f32) {
    let all: Vec<f32> = region
        .points()
        .map(|(x, y)| (first[(x, y)] - second[(x + shift.0, y + shift.1)]).abs())
        .collect();
    let mean = all.iter().sum::<f32>() / all.len() as f32;
    (mean, all.into_iter().fold(0.0, f32::max))
}

#[test]
fn cropping_and_extending_move_no_hill_patch_or_tree() {
    let cells = "<weightedcolour pattern='crowns' size='9'><colour value='ff0000'/><colour value='0000ff'/></weightedcolour>";
    let terrains = [
        &format!(
            "<edge crumble='9'/><height scale='0.1' shape='dunes'/>{cells}<scatter name='a' density='2'/>"
        )[..],
        "<edge crumble='9'/><height scale='3' shape='ridged'/>",
    ];
    let mut before = landscape("", &terrains, (200, 150), |x, y| u8::from(x > y + 30));
    // Far enough out for every noise to be read on the far side of zero.
    before.description_mut().origin_px = [-3e5, -40.0];
    let objects = |landscape: &Landscape, region: Region| {
        let channels = Channels {
            objects: Some(Thinning::None),
            ..Channels::default()
        };
        let generator = Generator::new(landscape, landscape.size()).unwrap();
        let land = generator.generate_with(region, channels);
        let mut places: Vec<_> = (land.objects.iter())
            .map(|object| (object.sample.0 - region.left, object.sample.1 - region.top))
            .collect();
        places.sort_unstable();
        places
    };
    for area in [
        Region::new(37..180, 11..140),
        Region::new(-71..260, -13..150),
    ] {
        let after = saved_and_opened(&reframed(&before, area, Some(TerrainId(1))));
        let shared = area.intersection(before.map.bounds()).expanded(-12);
        let old = build(&before);
        let new = build(&after);
        assert!(differences(&old.heights, &new.heights, shared, (-area.left, -area.top)).1 < 1e-4);
        for (x, y) in shared.points() {
            assert!(old.colours[(x, y)] == new.colours[(x - area.left, y - area.top)]);
        }
        let kept = objects(&before, shared);
        assert!(kept.len() > 50);
        assert!(kept == objects(&after, shared.moved(-area.left, -area.top)));
        assert_eq!(
            after.map.get(0, after.size().height as i32 - 1),
            TerrainId(u8::from(area.left < 0))
        );
    }
}

#[test]
fn the_eroded_island_keeps_its_landforms_when_it_is_extended_or_resized() {
    let island = Template::Island.landscape(Size::new(513, 513), 0, Scale::default());
    assert_keeps_landforms(&crate::testing::undrained(&island), [10.0, 3.0]);
    // Drainage is solved on a grid that moves with the map, so its smaller valleys are drawn anew.
    assert_keeps_landforms(&island, [2.0, 1.25]);
}

/// Extending and resizing must change it these many times less than another seed does.
fn assert_keeps_landforms(island: &Landscape, [for_extending, for_resizing]: [f32; 2]) {
    let (old, all) = (build(island).heights, island.map.bounds());
    let mut rerolled = island.clone();
    rerolled.description_mut().seed = 1;
    let mean_change = |new: Grid<f32>, shift| differences(&old, &new, all, shift).0;
    let chance = mean_change(build(&rerolled).heights, (0, 0));
    let extended = reframed(island, Region::new(-101..513, -37..600), None);
    let extended = mean_change(build(&extended).heights, (101, 37));
    let larger = resized(island, Size::new(800, 800));
    let larger = mean_change(build_at(&larger, 513).heights, (0, 0));
    // On other pixels, borders crumble and gullies branch a little differently.
    assert!(
        extended < chance / for_extending && larger < chance / for_resizing,
        "{extended} and {larger} against {chance}"
    );
}

#[test]
fn resizing_rounds_off_stairs_and_breaks_no_river() {
    let in_disc = |x: f64, y: f64| (x - 20.0).hypot(y - 40.0) < 12.3;
    let before = covered(
        "",
        &["", "", "<water kind='river'/>"],
        (61, 61),
        |x, y| u8::from(in_disc(x.into(), y.into())),
        |x, y| 2 * u8::from(x == y),
    );
    for side in [20, 45, 150, 481] {
        let after = resized(&before, Size::new(side, side));
        assert!(
            (0..side as i32).all(|at| after.map.get(at, at) == TerrainId(2)),
            "at {side}"
        );
        assert!((after.size().extent_m(after.cell_size_m())[0] - 600.0).abs() < 1e-9);
    }
    let large = resized(&before, Size::new(481, 481)).ground;
    let wrong = |ground_at: &dyn Fn(i32, i32) -> TerrainId| {
        let is_wrong = |&(x, y): &(i32, i32)| {
            (ground_at(x, y) == TerrainId(1)) != in_disc(f64::from(x) / 8.0, f64::from(y) / 8.0)
        };
        large.bounds().points().filter(is_wrong).count()
    };
    let nearest = wrong(&|x, y| before.ground.get((x + 4) / 8, (y + 4) / 8));
    assert!(3 * wrong(&|x, y| large.get(x, y)) < 2 * nearest);
}

#[test]
fn an_image_goes_along_with_the_map_and_every_change_undoes() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let hills = image::GrayImage::from_fn(70, 9, |x, y| [(3 * x + 5 * y) as u8].into());
    hills.save(path("hills.png")).unwrap();
    let mut map = image::RgbImage::new(70, 9);
    map.put_pixel(3, 1, [255; 3].into());
    map.save(path("map.png")).unwrap();
    let text = xml_text("", &["<height image='hills.png'/>", "cover='true'>"]);
    std::fs::write(path("a.xml"), text).unwrap();
    let file = LandscapeFile::open(path("a.xml")).unwrap();
    let mut editor = Editor::new(file.landscape().clone());
    let height = build(file.landscape()).heights[(3, 1)];
    let crop = |old: &Landscape, columns, rows| reframed(old, Region::new(columns, rows), None);
    let changes: [(Reshaping, _); 7] = [
        (&|old| turned(old, Turn::Clockwise), (7, 3)),
        (&|old| crop(old, 2..15, -4..50), (5, 7)),
        (&|old| turned(old, Turn::FlipWestEast), (7, 7)),
        (&|old| turned(old, Turn::FlipNorthSouth), (7, 46)),
        (&|old| turned(old, Turn::Anticlockwise), (46, 5)),
        (&|old| crop(old, 40..50, 0..10), (6, 5)),
        (&|old| resized(old, Size::new(19, 19)), (12, 10)),
    ];
    let mut states = Vec::new();
    for (change, marked) in changes {
        states.push(editor.landscape().clone());
        editor.replace("Change", change(editor.landscape()));
        let opened = saved_and_opened(editor.landscape());
        assert!(
            (build(&opened).heights[marked] - height).abs() < 1e-5,
            "at {marked:?}"
        );
        assert!(opened.size().width == 19 || opened.map.get(marked.0, marked.1) == TerrainId(1));
    }
    let last = editor.landscape().clone();
    for state in states.iter().rev() {
        editor.undo();
        assert!(editor.landscape() == state);
    }
    (0..7).for_each(|_| editor.redo());
    assert!(*editor.landscape() == last);
}

//! Tests that span the layers.

mod authoring;
mod drainage;
mod drawings;
mod reshaping;

use proptest::prelude::*;

use crate::editing::{
    Brush, Editor, Press, Scale, Shape, Template, Tool, Toolbox, places, terrains,
};
use crate::foundation::{Rgb, Size, TileKey};
use crate::generation::Land;
use crate::model::{
    Landform, Landscape, Markup, Point, Streams, Terrain, TerrainId, TerrainKind, Water, WaterKind,
};
use crate::preview::{Look, Surveyor, Tile, TileCache};
use crate::testing::{build, landscape, seeded};

const SIZE: Size = Size::new(700, 520);

const PLACE_TOOLS: [Tool; 10] = [
    Tool::Raise,
    Tool::Lower,
    Tool::Smooth,
    Tool::Flatten,
    Tool::Ramp,
    Tool::Restore,
    Tool::Clear,
    Tool::Place,
    Tool::Curve,
    Tool::Route,
];

#[derive(Clone, Debug)]
enum Edit {
    Stroke {
        size_px: u32,
        ends: [(f64, f64); 2],
    },
    Fill(f64, f64),
    /// With a tool for places. A curve is drawn in the terrain, and a route in any road.
    Author(Tool, u32, [(f64, f64); 3]),
    MovePoint(f64, f64),
    Grade(f64),
    LakeLevel(f64, f64, f64),
    Cliff(f64),
    Bleed(f64),
    Crumble(f64),
    Scale(f64),
    Rise(f64),
    /// It can change which terrains rise from which.
    Top(f64),
    Vary(f64),
    Shape(Landform),
    Erode(f64),
    Interlock(f64),
    Drain(f64),
    Trough(f64),
    Valleys(f64),
    Streams(Option<f64>),
    Become(TerrainKind),
    Smooth(f64),
    Ceiling(f64),
    /// With no texture, so that the map colour shows.
    Recolour([u8; 3]),
    Reorder(usize),
    Add,
    Delete,
    Undo,
    Redo,
}

fn any_kind() -> impl Strategy<Value = TerrainKind> {
    let kinds = prop::sample::select(&[WaterKind::Sea, WaterKind::Lake, WaterKind::River][..]);
    let water = (kinds, 0.0..60.0).prop_map(|(kind, shelf_px)| {
        TerrainKind::Water(Water {
            kind,
            level_m: 20.0,
            depth_m: 9.0,
            shelf_px,
            markup: Markup::default(),
        })
    });
    prop_oneof![
        Just(TerrainKind::Ground),
        (0.0..80.0).prop_map(|follow_px| TerrainKind::Cover { follow_px }),
        water
    ]
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let point = || (-20.0..720.0, -20.0..540.0);
    let dab = (1..70_u32, point(), -30.0..30.0).prop_map(|(size_px, (x, y), by)| Edit::Stroke {
        size_px,
        ends: [(x, y), (x + by, y - by)],
    });
    prop_oneof![
        8 => dab,
        8 => (prop::sample::select(&PLACE_TOOLS[..]), 4..120_u32, [point(), point(), point()]).prop_map(|(tool, size_px, places)| Edit::Author(tool, size_px, places)),
        2 => point().prop_map(|(x, y)| Edit::MovePoint(x, y)),
        1 => (1.0..30.0).prop_map(Edit::Grade),
        1 => (point(), 0.0..200.0).prop_map(|((x, y), level_m)| Edit::LakeLevel(x, y, level_m)),
        2 => (0.0..1.3_f64).prop_map(|share| Edit::Cliff(share.min(1.0))),
        1 => point().prop_map(|(x, y)| Edit::Fill(x, y)),
        1 => (0.0..90.0).prop_map(Edit::Bleed),
        1 => (0.0..40.0).prop_map(Edit::Crumble),
        1 => (0.0..1.0).prop_map(Edit::Scale),
        1 => (0.0..150.0).prop_map(Edit::Rise),
        2 => (0.0..1.0).prop_map(Edit::Top),
        1 => (0.0..9.0).prop_map(Edit::Vary),
        1 => Just(Edit::Shape(Landform::Volcanic)),
        1 => (0.0..1.0).prop_map(Edit::Erode),
        1 => (0.0..1.0).prop_map(Edit::Interlock),
        1 => (0.0..1.0).prop_map(Edit::Drain),
        1 => (0.0..1.0).prop_map(Edit::Trough),
        1 => (40.0..500.0).prop_map(Edit::Valleys),
        1 => prop::option::of(0.05..2.0).prop_map(Edit::Streams),
        2 => any_kind().prop_map(Edit::Become),
        1 => (0.0..60.0).prop_map(Edit::Smooth),
        1 => (100.0..3000.0).prop_map(Edit::Ceiling),
        1 => any::<[u8; 3]>().prop_map(Edit::Recolour),
        1 => (0..6_usize).prop_map(Edit::Reorder),
        1 => Just(Edit::Add),
        1 => Just(Edit::Delete),
        4 => Just(Edit::Undo),
        2 => Just(Edit::Redo),
    ]
}

fn apply(editor: &mut Editor, edit: &Edit, terrain: prop::sample::Index) {
    let id = terrain.get(&editor.landscape().description.terrains).id;
    let mut toolbox = Toolbox::default();
    toolbox.options.choose(id);
    let mut change = |change: &dyn Fn(&mut Landscape)| editor.edit("Change", change);
    let mut tune = |tune: &dyn Fn(&mut Terrain)| {
        change(&|l| tune(l.description_mut().terrain_mut(id).unwrap()));
    };
    match *edit {
        Edit::Stroke {
            size_px,
            ends: [from, to],
        } => {
            toolbox.options.brush = Brush {
                shape: Shape::Round,
                size_px,
            };
            toolbox.press(editor, Point::new(from.0, from.1), Press::Plain);
            toolbox.drag(editor, Point::new(to.0, to.1));
        }
        Edit::Fill(x, y) => {
            toolbox.set_tool(Tool::Fill);
            toolbox.press(editor, Point::new(x, y), Press::Plain);
        }
        Edit::Author(tool, size_px, places) => author(editor, toolbox, (tool, size_px), places),
        Edit::MovePoint(x, y) => change(&|l| {
            let paths = l.description_mut().paths_mut().iter_mut();
            paths
                .take(1)
                .for_each(|path| path.points[1].at = Point::new(x, y));
        }),
        Edit::Grade(percent) => change(&|l| {
            let paths = l.description_mut().paths_mut().iter_mut();
            paths.for_each(|path| path.max_grade_percent = Some(percent));
        }),
        Edit::LakeLevel(x, y, level_m) => change(&|l| {
            places::set_lake_level(l.description_mut(), Point::new(x, y), Some(level_m));
        }),
        Edit::Cliff(share) => tune(&|terrain| terrain.edge.cliff = share),
        Edit::Bleed(px) => tune(&|terrain| terrain.edge.bleed_px = px),
        Edit::Crumble(px) => tune(&|terrain| terrain.edge.crumble_px = px),
        Edit::Scale(scale) => tune(&|terrain| terrain.height.scale = scale),
        Edit::Rise(px) => tune(&|terrain| terrain.height.rise_px = px),
        Edit::Top(top) => tune(&|terrain| (terrain.height.bottom, terrain.height.top) = (0.0, top)),
        Edit::Vary(offset) => tune(&|terrain| terrain.height.offset = offset),
        Edit::Shape(shape) => tune(&|terrain| terrain.height.shape = shape),
        Edit::Erode(share) => tune(&|terrain| terrain.height.erosion = share),
        Edit::Interlock(share) => tune(&|terrain| terrain.edge.interlock = share),
        Edit::Drain(share) => tune(&|terrain| terrain.height.drainage = share),
        Edit::Trough(share) => tune(&|terrain| terrain.edge.trough = share),
        Edit::Valleys(px) => change(&|l| l.description_mut().valley_px = px),
        Edit::Streams(km2) => change(&|l| {
            l.description_mut().streams = km2.map(|catchment_km2| Streams {
                catchment_km2,
                markup: Markup::default(),
            });
        }),
        Edit::Become(ref kind) => tune(&|terrain| terrain.kind = kind.clone()),
        Edit::Recolour(colour) => {
            tune(&|terrain| (terrain.map_colour, terrain.texture) = (Rgb(colour), None));
        }
        Edit::Smooth(px) => change(&|l| l.description_mut().smoothing_px = px),
        Edit::Ceiling(metres) => change(&|l| l.description_mut().span.max_m = metres),
        Edit::Reorder(position) => {
            change(&|l| terrains::reorder(l.description_mut(), id, position));
        }
        Edit::Add => change(&|l| {
            let plain = terrains::plain(&l.description);
            assert!(terrains::adopt(l.description_mut(), plain).is_some());
        }),
        Edit::Delete => change(&|l| terrains::delete(l, id, l.description.background().id)),
        Edit::Undo => editor.undo(),
        Edit::Redo => editor.redo(),
    }
    editor.end_gesture();
}

fn author(
    editor: &mut Editor,
    mut toolbox: Toolbox,
    (tool, size_px): (Tool, u32),
    places: [(f64, f64); 3],
) {
    let places = places.map(|(x, y)| Point::new(x, y));
    toolbox.aids.survey = Some(std::sync::Arc::new(Surveyor::default()));
    toolbox.options.brush.size_px = size_px;
    toolbox.set_tool(tool);
    if matches!(tool, Tool::Curve | Tool::Route | Tool::Place) {
        for at in places {
            toolbox.press(editor, at, Press::Plain);
            toolbox.release(editor);
        }
    } else {
        toolbox.press(editor, places[0], Press::Plain);
        toolbox.drag(editor, places[0].towards(places[1], 0.4));
    }
}

fn tiles_of(level: i8) -> Vec<TileKey> {
    TileKey::covering(SIZE, level, SIZE.into()).collect()
}

fn settle(cache: &mut TileCache, wanted: &[TileKey]) {
    while cache.advance(wanted) {}
}

/// Sorts the objects, since a patched tile lists its new ones after those that it kept.
fn in_order(land: &Land) -> Land {
    let mut land = land.clone();
    land.objects
        .sort_by_key(|object| (object.sample, object.offset.map(f32::to_bits)));
    land
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn after_any_edits_the_patched_preview_equals_a_fresh_build(
        edits in prop::collection::vec((any_edit(), any::<prop::sample::Index>(), prop::bool::weighted(0.8)), 1..16),
        template in prop::sample::select(&Template::ALL[..]),
    ) {
        let mut editor = Editor::new(template.landscape(SIZE, 0, Scale::default()));
        let finer = (0..8).map(|step| TileKey { level: -1 - step as i8 % 2, column: 2 + step, row: step }).collect();
        let wanted = [tiles_of(0), tiles_of(1), finer].concat();
        let mut cache = TileCache::new(editor.landscape().clone());
        settle(&mut cache, &wanted);
        for (edit, terrain, keeps_up) in &edits {
            apply(&mut editor, edit, *terrain);
            cache.update(editor.landscape(), Look::default());
            if *keeps_up { settle(&mut cache, &wanted) } else { cache.advance(&wanted[..7]); }
        }
        settle(&mut cache, &wanted);

        let built = build(editor.landscape());
        let mut fresh = TileCache::new(editor.landscape().clone());
        settle(&mut fresh, &wanted);
        for key in wanted {
            let (patched, fresh) = (&cache.tiles()[&key].content, &fresh.tiles()[&key].content);
            prop_assert!(in_order(&patched.land) == in_order(&fresh.land) && patched.picture == fresh.picture, "{key:?}");
            if key.level == 0 {
                prop_assert!(patched.land.heights == built.heights.reframed(patched.land.region()));
                prop_assert!(patched.land.colours == built.colours.reframed(patched.land.region()));
            }
        }
    }
}

#[test]
fn houses_and_the_near_ground_follow_a_new_road_as_in_a_fresh_build() {
    let village =
        "<height scale='0.1' top='0.05'/><scatter name='house' density='8' roadside='8'/>";
    let mut editor = Editor::new(landscape(
        "cellsize='3'",
        &[village, "follow='3'>"],
        SIZE.sides().into(),
        |_, _| 0,
    ));
    let settled = |landscape: &Landscape| {
        let mut cache = TileCache::new(landscape.clone());
        cache.look_closely(true);
        settle(&mut cache, &tiles_of(0));
        cache
    };
    let mut cache = settled(editor.landscape());
    for (tool, y) in [(Tool::Brush, 100.0), (Tool::Curve, 290.0)] {
        let mut toolbox = Toolbox::default();
        toolbox.options.choose(TerrainId(1));
        author(
            &mut editor,
            toolbox,
            (tool, 4),
            [(90.0, y), (600.0, y + 70.0), (620.0, y)],
        );
        editor.end_gesture();
        cache.update(editor.landscape(), Look::default());
        settle(&mut cache, &tiles_of(0));
        let fresh = settled(editor.landscape());
        for key in &tiles_of(0) {
            let (patched, fresh) = (&cache.tiles()[key].content.land, &fresh.tiles()[key]);
            assert!(
                patched.floor.is_some() && in_order(patched) == in_order(&fresh.content.land),
                "{tool:?}: {key:?}"
            );
        }
    }
}

#[test]
fn a_rise_is_recomputed_when_any_of_its_inputs_changes() {
    let terrains = ["<height top='0.3'/>", "<height top='0.8' rise='40'/>"];
    let hill = |x, y| u8::from((60..200).contains(&x) && (60..200).contains(&y));
    let mut landscape = landscape("", &terrains, (256, 256), hill);
    let tiles: Vec<_> = TileKey::covering(landscape.size(), 0, landscape.size().into()).collect();
    let mut cache = TileCache::new(landscape.clone());
    settle(&mut cache, &tiles);
    let tunings: [fn(&mut [Terrain]); 4] = [
        |terrains| terrains[1].height.offset += 1.0,
        |terrains| terrains[1].height.rise_px += 3.0,
        |terrains| terrains[1].height.shape = Landform::Volcanic,
        |terrains| terrains[0].height.top = 0.9,
    ];
    for (step, tune) in tunings.into_iter().enumerate() {
        tune(&mut landscape.description_mut().terrains);
        cache.update(&landscape, Look::default());
        settle(&mut cache, &tiles);
        let built = build(&landscape).heights;
        for tile in cache.tiles().values() {
            let heights = &tile.content.land.heights;
            assert!(*heights == built.reframed(heights.region()), "step {step}");
        }
    }
}

#[test]
fn a_dab_outdates_only_nearby_tiles_and_a_rename_none() {
    let hill = "<edge bleed='30'/><height rise='30' erosion='1'/>";
    let terrains = ["<height top='0.1'/>", hill];
    let mut editor = Editor::new(landscape("", &terrains, SIZE.sides().into(), |_, _| 0));
    let mut cache = TileCache::new(editor.landscape().clone());
    settle(&mut cache, &tiles_of(0));
    editor.edit("Rename", |landscape| {
        landscape.description_mut().terrains[0].name.push('!');
    });
    cache.update(editor.landscape(), Look::default());
    assert_eq!(cache.pending(&tiles_of(0)), []);

    let mut toolbox = Toolbox::default();
    let highest = Template::showpiece(&editor.landscape().description);
    toolbox.options.choose(highest);
    toolbox.options.brush.size_px = 40;
    toolbox.press(&mut editor, Point::new(256.0, 256.0), Press::Plain);
    cache.update(editor.landscape(), Look::default());
    assert_eq!(cache.pending(&tiles_of(0)).len(), 4);
    assert_eq!(tiles_of(0).len(), 30);
}

#[test]
fn a_big_change_is_drafted_coarsely_first() {
    let size = Template::DEFAULT_SIZE;
    let mut cache = TileCache::new(Template::Classic.landscape(size, 0, Scale::default()));
    cache.advance(&TileKey::covering(size, 0, size.into()).collect::<Vec<_>>());
    assert_eq!(cache.tiles().len(), 9);
    for (key, tile) in cache.tiles() {
        assert!(key.level == 2 && tile.outdated_at == Tile::CURRENT);
    }
}

#[test]
fn the_land_under_a_mountain_s_dab_shows_first_as_it_will_be() {
    let terrains = [
        r#"<height bottom="0.1" top="0.1"/>"#,
        r#"<edge bleed="80"/><height scale="0.1" bottom="0.3" top="1" rise="150"/>"#,
    ];
    let dab = crate::foundation::Region::square(0, 0, 40).moved(236, 236);
    let painted = |is_dabbed: bool| {
        let is_high = |x, y| x < 240 || is_dabbed && dab.contains(x, y);
        crate::testing::landscape(r#"version="2""#, &terrains, (512, 512), |x, y| {
            is_high(x, y).into()
        })
    };
    let look = Look {
        view: crate::preview::View::GreyHeights,
        ..Look::default()
    };
    let (before, after) = (painted(false), painted(true));
    let key = |column, row| TileKey {
        level: 0,
        column,
        row,
    };
    let wanted = [key(1, 1), key(1, 2), key(2, 1), key(2, 2)];
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    pool.install(|| {
        let mut cache = TileCache::new(before.clone());
        cache.update(&before, look);
        settle(&mut cache, &wanted);
        let under = |cache: &TileCache| {
            let picture = cache.tiles()[&wanted[0]].content.picture.as_ref().unwrap();
            picture.reframed(crate::foundation::Region::new(240..256, 236..256))
        };
        let old = under(&cache);
        cache.update(&after, look);
        cache.follow_brush(Some(dab));
        cache.advance(&wanted);
        let first = under(&cache);
        assert!(cache.pending(&wanted).contains(&wanted[0]));
        assert!(cache.tiles()[&wanted[0]].shows_edit_in(first.region()));
        settle(&mut cache, &wanted);
        assert!(first != old && first == under(&cache));
    });
}

#[test]
fn objects_are_scattered_once_they_can_be_seen() {
    let island = Template::Island.landscape(SIZE, 0, Scale::default());
    let (mut cache, wanted) = (TileCache::new(island.clone()), tiles_of(1));
    let count = |cache: &mut TileCache| {
        settle(cache, &wanted);
        let own = |key: &TileKey| cache.tiles()[key].content.objects(*key).count();
        wanted.iter().map(own).sum::<usize>()
    };
    cache.show_objects(false);
    assert_eq!(count(&mut cache), 0);
    cache.show_objects(true);
    let all = count(&mut TileCache::new(island));
    assert!(all > 100 && count(&mut cache) == all);
}

#[test]
fn tiles_do_not_wait_for_the_water() {
    let island = Template::Island.landscape(SIZE, 0, Scale::default());
    let mut cache = TileCache::new(island);
    assert!(cache.is_solving());
    cache.advance(&tiles_of(0));
    assert!(!cache.tiles().is_empty());
}

#[test]
fn moving_the_sun_draws_the_same_land_again() {
    let island = Template::Island.landscape(SIZE, 0, Scale::default());
    let (mut cache, wanted) = (TileCache::new(island.clone()), tiles_of(1));
    settle(&mut cache, &wanted);
    let before = cache.tiles().clone();
    let mut look = Look::default();
    look.light.azimuth_degrees = 90.0;
    cache.update(&island, look);
    settle(&mut cache, &wanted);
    let old = &before[&wanted[0]].content;
    let new = &cache.tiles()[&wanted[0]].content;
    assert!(std::sync::Arc::ptr_eq(&old.land, &new.land) && old.picture != new.picture);
}

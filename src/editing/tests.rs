use proptest::prelude::*;

use super::{Brush, Editor, Press, Shape, Tool, Toolbox, terrains, textures};
use crate::foundation::{Rgb, Size};
use crate::model::{Landscape, Measure, Point, TerrainId, TerrainKind, TerrainMap, Texture};
use crate::testing::{build, covered, landscape, seeded};

/// An editor with no window, driven by a user's verbs.
struct Painter {
    editor: Editor,
    toolbox: Toolbox,
}

impl Painter {
    /// Three terrains, all of the map the first, with the second chosen.
    fn new(size_px: u32, shape: Shape) -> Self {
        let mut toolbox = Toolbox::default();
        toolbox.options.brush = Brush { shape, size_px };
        toolbox.options.choose(TerrainId(1));
        Self {
            editor: Editor::new(blank()),
            toolbox,
        }
    }

    fn stroke(&mut self, press: Press, points: &[(f64, f64)]) {
        let start = Point::new(points[0].0, points[0].1);
        self.toolbox.press(&mut self.editor, start, press);
        for &(x, y) in &points[1..] {
            self.toolbox.drag(&mut self.editor, Point::new(x, y));
        }
        self.toolbox.release(&mut self.editor);
    }

    fn counts(&self) -> [usize; 3] {
        let counts = self.editor.landscape().map.counts();
        counts[..3].try_into().unwrap()
    }
}

fn blank() -> Landscape {
    landscape("", &["", "", ""], (200, 150), |_, _| 0)
}

#[test]
fn a_click_paints_one_dab_of_exactly_the_brush_size() {
    let square = [(Shape::Square, 1, 1), (Shape::Square, 64, 4096)];
    let round =
        [(1, 1), (2, 4), (3, 9), (4, 12), (5, 21)].map(|(size, area)| (Shape::Round, size, area));
    for (shape, size, area) in round.into_iter().chain(square) {
        let mut painter = Painter::new(size, shape);
        painter.stroke(Press::Plain, &[(70.3, 63.6)]);
        assert_eq!(painter.counts()[1], area, "{shape:?} {size}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_stroke_paints_what_the_brush_passes_over(
        size in 1..90_u32,
        is_round: bool,
        ends in prop::array::uniform2((-60.0..260.0, -60.0..210.0)),
    ) {
        let mut painter = Painter::new(size, if is_round { Shape::Round } else { Shape::Square });
        painter.stroke(Press::Plain, &ends);
        let [from, to] = ends.map(|(x, y)| painter.toolbox.options.brush.centre(Point::new(x, y)));
        let map = &painter.editor.landscape().map;
        for (x, y) in map.bounds().points() {
            let distance_at = |way: f64| {
                let (dx, dy) = (from.x + (to.x - from.x) * way - f64::from(x), from.y + (to.y - from.y) * way - f64::from(y));
                if is_round { (dx * dx + dy * dy).sqrt() } else { dx.abs().max(dy.abs()) }
            };
            // The distance falls and then rises along the way, so a ternary search finds its least.
            let (mut low, mut high) = (0.0, 1.0);
            for _ in 0..30 {
                let third = (high - low) / 3.0;
                if distance_at(low + third) < distance_at(high - third) { high -= third } else { low += third }
            }
            let outside = distance_at(low) - f64::from(size) / 2.0;
            prop_assert!(outside.abs() < 0.01 || (outside < 0.0) == (map.get(x, y) == TerrainId(1)), "at {x}, {y}");
        }
    }
}

#[test]
fn shift_click_draws_a_line_from_the_last_point() {
    let mut painter = Painter::new(1, Shape::Round);
    painter.stroke(Press::Plain, &[(10.0, 10.0)]);
    painter.stroke(Press::Shifted, &[(109.0, 10.0)]);
    assert_eq!(painter.counts()[1], 100);
}

#[test]
fn fill_stops_at_a_one_pixel_diagonal_and_goes_round_its_end() {
    for (end, filled) in [(149.0, 149 * 150 / 2), (100.0, 200 * 150 - 101)] {
        let mut painter = Painter::new(1, Shape::Round);
        painter.stroke(Press::Plain, &[(0.0, 0.0), (end, end)]);
        painter.toolbox.set_tool(Tool::Fill);
        painter.toolbox.options.choose(TerrainId(2));
        painter.stroke(Press::Plain, &[(3.0, 140.0)]);
        assert_eq!(painter.counts()[2], filled);
    }
}

#[test]
fn the_eraser_paints_the_first_terrain_and_the_picker_chooses() {
    let mut painter = Painter::new(11, Shape::Square);
    painter.stroke(Press::Plain, &[(50.0, 50.0)]);
    painter.toolbox.set_tool(Tool::Eraser);
    painter.stroke(Press::Plain, &[(51.0, 50.0)]);
    assert_eq!(painter.counts()[1], 11);

    let chosen = |painter: &Painter| {
        let description = &painter.editor.landscape().description;
        painter.toolbox.options.terrain(description).0
    };
    painter.stroke(Press::Pick, &[(0.0, 0.0)]);
    assert_eq!((chosen(&painter), painter.counts()[1]), (0, 11));
    painter.toolbox.options.swap_terrains();
    assert_eq!(chosen(&painter), 1);
}

#[test]
fn a_stroke_is_one_step_and_a_cancelled_one_leaves_no_trace() {
    let mut painter = Painter::new(9, Shape::Round);
    painter.stroke(Press::Plain, &[(10.0, 10.0), (100.0, 80.0), (190.0, 20.0)]);
    let after_stroke = painter.editor.landscape().clone();
    let (editor, toolbox) = (&mut painter.editor, &mut painter.toolbox);
    editor.undo();
    assert!(*editor.landscape() == blank() && editor.undo_label().is_none());

    toolbox.press(editor, Point::new(5.0, 5.0), Press::Plain);
    toolbox.cancel(editor);
    toolbox.drag(editor, Point::new(50.0, 5.0));
    assert!(*editor.landscape() == blank());
    editor.redo();
    assert!(*editor.landscape() == after_stroke);
}

#[test]
fn the_oldest_steps_go_when_undo_outgrows_its_budget() {
    let mut painter = Painter::new(1, Shape::Round);
    // Each dab after the first keeps one chunk, of a little over 4 KB.
    painter.editor = Editor::with_undo_budget(blank(), 22_000);
    (0..20).for_each(|x| painter.stroke(Press::Plain, &[(f64::from(x), 0.0)]));
    (0..20).for_each(|_| painter.editor.undo());
    assert_eq!(painter.counts()[1], 15);
}

#[test]
fn deleting_a_terrain_gives_its_land_to_the_heir_and_undoes() {
    let mut painter = Painter::new(100, Shape::Square);
    painter.stroke(Press::Plain, &[(70.0, 70.0)]);
    let before = painter.editor.landscape().clone();
    painter.editor.edit("Delete", |landscape| {
        terrains::delete(landscape, TerrainId(1), TerrainId(2));
    });
    assert_eq!(painter.counts(), [20_000, 0, 10_000]);
    assert_eq!(painter.editor.landscape().description.terrains.len(), 2);
    painter.editor.undo();
    assert!(*painter.editor.landscape() == before);
}

#[test]
fn terrains_never_share_a_map_colour_and_stop_at_the_limit() {
    let mut landscape = blank();
    let description = landscape.description_mut();
    assert_eq!(
        terrains::recolour(description, TerrainId(0), Rgb([255; 3])),
        Err("t1".to_owned())
    );
    while terrains::adopt(description, terrains::plain(description))
        .and(terrains::duplicate(description, TerrainId(1)))
        .is_some()
    {}
    let colours: std::collections::HashSet<_> =
        description.terrains.iter().map(|t| t.map_colour).collect();
    assert_eq!((description.terrains.len(), colours.len()), (255, 255));
}

#[test]
fn a_duplicate_makes_the_same_land() {
    let mut landscape = blank();
    let original = build(&landscape);
    let copy = terrains::duplicate(landscape.description_mut(), TerrainId(0)).unwrap();
    landscape.map.replace(TerrainId(0), copy);
    assert!(build(&landscape) == original);
}

#[test]
fn moving_a_line_moves_both_limits_and_keeps_the_ranges_in_order() {
    let Texture::Ranged(mut ranged) =
        textures::to_ranged(&Texture::Plain(Rgb([9; 3]).into()), Measure::Height, 0.5)
    else {
        panic!("not by height");
    };
    ranged.ranges[0].top = 0.6;
    let mut moved_to = |height| {
        textures::move_boundary(&mut ranged, 0, 1, height);
        (ranged.ranges[1].bottom, ranged.ranges[0].top)
    };
    assert_eq!(moved_to(0.25), (0.2, 0.3));
    assert_eq!(moved_to(0.0), (0.001, 0.101));
    assert_eq!(moved_to(1.0), (0.899, 0.999));
}

/// Terrain 1 is ground on the left half, and terrain 2 a cover.
fn with_a_cover() -> Painter {
    let mut painter = Painter::new(40, Shape::Square);
    let terrains = ["", "", "cover='true'>"];
    let halves = landscape("", &terrains, (200, 150), |x, _| u8::from(x < 100));
    painter.editor = Editor::new(halves);
    painter.toolbox.options.choose(TerrainId(2));
    painter.stroke(Press::Plain, &[(100.0, 75.0)]);
    painter
}

fn layers_at(painter: &Painter, x: i32) -> [u8; 2] {
    let layers = painter.editor.landscape().layers().into_array();
    layers.map(|map| map.get(x, 75).0)
}

/// Strokes the second of `terrains` across a map whose columns have the covers of `cover_at`.
fn stroked_across(size_px: u32, terrains: &[&str], cover_at: fn(i32) -> u8) -> Painter {
    let mut painter = Painter::new(size_px, Shape::Round);
    let world = covered("", terrains, (200, 150), |_, _| 0, |x, _| cover_at(x));
    painter.editor = Editor::new(world);
    painter.stroke(Press::Plain, &[(50.0, 75.0), (150.0, 75.0)]);
    painter
}

#[test]
fn a_cover_keeps_the_ground_and_ground_replaces_both() {
    let mut painter = with_a_cover();
    assert_eq!(layers_at(&painter, 90), [2, 1]);
    assert_eq!(layers_at(&painter, 110), [2, 0]);
    painter.toolbox.options.choose(TerrainId(1));
    painter.toolbox.set_tool(Tool::Fill);
    painter.stroke(Press::Plain, &[(110.0, 75.0)]);
    assert_eq!(layers_at(&painter, 110), [1, 1]);
    painter.editor.undo();
    assert_eq!(layers_at(&painter, 110), [2, 0]);
}

#[test]
fn one_eraser_stroke_takes_off_one_layer() {
    let erased = |points: &[(f64, f64)]| {
        let mut painter = with_a_cover();
        painter.toolbox.set_tool(Tool::Eraser);
        painter.stroke(Press::Plain, points);
        [layers_at(&painter, 50), layers_at(&painter, 90)]
    };
    assert_eq!(
        erased(&[(90.0, 75.0), (50.0, 75.0), (90.0, 75.0)]),
        [[1, 1], [1, 1]]
    );
    assert_eq!(
        erased(&[(50.0, 75.0), (90.0, 75.0), (91.0, 75.0)]),
        [[0, 0], [1, 1]]
    );
}

#[test]
fn changing_or_deleting_a_terrain_never_leaves_a_cover_as_ground() {
    let mut painter = with_a_cover();
    let mut after = |change: &dyn Fn(&mut Landscape)| {
        painter.editor.edit("Change", change);
        let layers = layers_at(&painter, 90);
        painter.editor.undo();
        layers
    };
    assert_eq!(after(&|l| terrains::remove_cover(l, TerrainId(2))), [1, 1]);
    assert_eq!(
        after(&|l| terrains::delete(l, TerrainId(1), TerrainId(2))),
        [2, 0]
    );
    assert_eq!(
        after(&|l| l.description_mut().terrains[2].kind = TerrainKind::Ground),
        [2, 2]
    );
    assert_eq!(
        after(&|l| l.description_mut().terrains[1].kind = TerrainKind::Cover { follow_px: 0.0 }),
        [2, 0]
    );
}

#[test]
fn a_forest_goes_around_water_unless_it_starts_there() {
    let terrains = ["", "cover='true'>", "<water kind='river'/>"];
    let mut painter = stroked_across(10, &terrains, |x| 2 * u8::from(x == 100));
    assert_eq!(layers_at(&painter, 99), [1, 0]);
    assert_eq!(layers_at(&painter, 100), [2, 0]);
    painter.stroke(Press::Plain, &[(100.0, 75.0)]);
    assert_eq!(layers_at(&painter, 100), [1, 0]);
}

#[test]
fn making_ground_a_cover_and_back_keeps_it_beneath_other_covers() {
    let mut painter = with_a_cover();
    let before = painter.editor.landscape().clone();
    for kind in [TerrainKind::Cover { follow_px: 0.0 }, TerrainKind::Ground] {
        painter
            .editor
            .edit("Kind", |l| l.description_mut().terrains[1].kind = kind);
    }
    assert_eq!(*painter.editor.landscape(), before);
}

#[test]
fn a_river_stops_at_a_lake() {
    let terrains = ["", "<water kind='river'/>", "<water kind='lake'/>"];
    let painter = stroked_across(4, &terrains, |x| 2 * u8::from(x < 100));
    assert_eq!(layers_at(&painter, 99), [2, 0]);
    assert_eq!(layers_at(&painter, 100), [1, 0]);
}

#[test]
fn two_hundred_strokes_on_a_large_map_stay_within_the_undo_budget() {
    let mut large = blank();
    large.map = TerrainMap::filled(Size::new(8192, 8192), TerrainId(0));
    large.ground = large.map.clone();
    let mut painter = Painter::new(170, Shape::Round);
    painter.editor = Editor::new(large.clone());
    for stroke in 0..200_u32 {
        let point = |step: u64| {
            let bits = crate::foundation::noise::mixed(&[stroke.into(), step]);
            ((bits % 8192) as f64, ((bits >> 32) % 8192) as f64)
        };
        let id = TerrainId(1 + stroke as u8 % 2);
        painter.toolbox.options.choose(id);
        painter.stroke(Press::Plain, &[point(0), point(1)]);
    }
    assert!((1 << 20..Editor::UNDO_BUDGET_BYTES).contains(&painter.editor.undo_bytes()));
    (0..200).for_each(|_| painter.editor.undo());
    assert!(*painter.editor.landscape() == large, "no step was dropped");
}

#[test]
fn a_selection_is_kept_if_its_tool_is_left_and_chosen_again_while_it_is_dragged() {
    let (mut editor, mut toolbox) = (Editor::new(blank()), Toolbox::default());
    toolbox.set_tool(Tool::Select);
    toolbox.press(&mut editor, Point::new(10.0, 10.0), Press::Plain);
    toolbox.set_tool(Tool::Brush);
    toolbox.set_tool(Tool::Select);
    toolbox.drag(&mut editor, Point::new(29.0, 19.0));
    toolbox.release(&mut editor);
    assert_eq!(toolbox.selected(editor.landscape()).unwrap().area(), 200);
}

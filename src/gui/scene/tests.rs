use egui::{Rect, pos2, vec2};
use glam::{DVec2, Vec3Swizzles};

use super::settings::Style;
use super::*;
use crate::foundation::{Grid, Region, Size};
use crate::model::{Chunk, TerrainId, TerrainMap};
use crate::preview::{Light, Lighting, TileCache};
use crate::testing::landscape;

const PANE: Rect = Rect {
    min: pos2(40.0, 60.0),
    max: pos2(640.0, 460.0),
};

/// The scene without its window.
struct Viewer {
    cache: TileCache,
    cameras: Cameras,
    ground: Ground,
    detail: Detail,
}

impl Viewer {
    fn new(landscape: Landscape) -> Self {
        Self {
            ground: Ground::empty(World::of(&landscape, 1.0)),
            cache: TileCache::new(landscape),
            cameras: Cameras::default(),
            detail: Detail {
                style: Style::Solid,
                block_px: 8,
                density: 1.0,
                is_dense: true,
            },
        }
    }

    /// Hills a tenth as high as the map is wide, with a cliff down the middle.
    fn of_hills(side: u32) -> Self {
        let scale = 16.0 / f64::from(side);
        let terrains = [
            format!("<height scale='{scale}' top='0.4'/>"),
            format!("<height scale='{scale}' bottom='0.6'/>"),
        ];
        let terrains = terrains.each_ref().map(String::as_str);
        let mut hills = landscape(&format!("maxheight='{side}'"), &terrains, (1, 1), |_, _| 0);
        hills.map = TerrainMap::filled(Size::new(side, side), TerrainId(0));
        let east_half = Region::new(side as i32 / 2..side as i32, 0..side as i32);
        for place in hills.map.places_in(east_half) {
            hills.map.set_chunk(place, Chunk::Uniform(TerrainId(1)));
        }
        hills.ground = hills.map.clone();
        Self::new(hills)
    }

    fn frame(&mut self) -> Viewpoint {
        let estimate = self.cameras.viewpoint(&self.ground, PANE);
        let tiles = self.cache.tiles();
        self.ground = Ground::new(self.ground.world, &estimate, self.detail, tiles);
        self.cameras.viewpoint(&self.ground, PANE)
    }

    fn settle(&mut self) -> Viewpoint {
        loop {
            let viewpoint = self.frame();
            let wanted = &self.ground.wanted;
            if self.cache.pending(wanted).is_empty() {
                return viewpoint;
            }
            self.cache.leave_bare(wanted.iter().copied().collect());
            let mut distinct = wanted.clone();
            distinct.sort_unstable();
            distinct.dedup();
            while self.cache.advance(&distinct) {}
        }
    }
}

#[test]
fn a_large_map_orbits_with_as_many_patches_as_a_small_one() {
    let [small, large] = [1025, 8193].map(|side| {
        let mut viewer = Viewer::of_hills(side);
        let viewpoint = viewer.settle();
        for corner in [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE] {
            let at = corner * viewer.ground.world.extent;
            let corner = DVec3::new(at.x, viewer.ground.height_at(at).unwrap(), at.y);
            assert!(PANE.contains(viewpoint.on_screen(corner).unwrap()));
        }
        viewer.ground.patches.len() as f64
    });
    assert!(
        small > 8.0 && (large / small - 1.0).abs() < 0.2,
        "{small} and {large}"
    );
}

#[test]
fn the_ground_underfoot_is_that_of_an_export_at_four_times_the_size() {
    let terrain = "<height scale='0.1' top='0.1'/>";
    let hills = landscape("", &[terrain], (600, 300), |_, _| 0);
    let place = DVec2::new(411.3, 97.61);
    let fine = crate::Generator::new(&hills, hills.size().with_longer_side(4 * 599 + 1))
        .unwrap()
        .heightfield();
    let mut viewer = Viewer::new(hills);
    viewer.cameras.drop_at(place, &viewer.ground);
    let eye_m = 10.0 * viewer.settle().eye.y;
    let ground_m = fine.height_at(10.0 * place.x, 10.0 * place.y);
    assert!(
        (eye_m - ground_m - World::EYE_HEIGHT_M).abs() < 0.01,
        "{eye_m} over {ground_m}"
    );
}

#[test]
fn a_walker_stays_over_the_ground_and_on_the_map() {
    for style in [Style::Solid, Style::Blocks] {
        let mut viewer = Viewer::of_hills(257);
        viewer.detail.style = style;
        viewer.cameras.mode = Mode::Walking(Walk::new(DVec2::new(120.0, 100.0), 1.2));
        viewer.settle();
        let world = viewer.ground.world;
        let mut last = DVec2::ZERO;
        for step in 0..700 {
            if let Mode::Walking(walk) = &mut viewer.cameras.mode {
                walk.step(&world, DVec3::Z, if step < 400 { 0.24 } else { 8.0 });
            }
            let eye = viewer.frame().eye;
            last = eye.xz();
            assert!(eye.y - viewer.ground.height_at(last).unwrap() > 1.69 * world.metre);
        }
        assert!(last.x >= 256.0 && last.y < 100.0, "{last}");
    }
}

#[test]
fn the_pointer_finds_the_ground_that_is_drawn_under_it() {
    let mut viewer = Viewer::of_hills(513);
    let viewpoint = viewer.settle();
    let at_sky = viewpoint.ray(PANE.left_top());
    assert_eq!(viewer.ground.hit(viewpoint.eye, at_sky), None);
    for offset in [vec2(0.0, 0.0), vec2(-90.0, 30.0), vec2(70.0, -20.0)] {
        let at = PANE.center() + offset;
        let hit = viewer.ground.hit(viewpoint.eye, viewpoint.ray(at)).unwrap();
        assert!((hit.y - viewer.ground.height_at(hit.xz()).unwrap()).abs() < 0.01);
        let from_eye = (hit - viewpoint.eye).as_vec3();
        let clip = viewpoint.clip_from_eye().project_point3(from_eye);
        assert!((vec2(clip.x, -clip.y) * PANE.size() / 2.0 - offset).length() < 0.01);
        assert!(viewpoint.on_screen(hit).unwrap().distance(at) < 0.01);
    }
}

#[test]
fn zooming_keeps_the_pointed_ground_still_and_never_goes_under_it() {
    let mut viewer = Viewer::of_hills(513);
    let (at, mut viewpoint) = (PANE.center() + vec2(-60.0, 25.0), viewer.settle());
    let hit = viewer.ground.hit(viewpoint.eye, viewpoint.ray(at));
    viewer.cameras.orbit.zoom(&viewer.ground.world, hit, 3.0);
    assert!(viewer.frame().on_screen(hit.unwrap()).unwrap().distance(at) < 0.01);
    for _ in 0..60 {
        viewer.cameras.zoom(&viewpoint, &viewer.ground, None, 1.2);
        viewer.cameras.orbit.turn(vec2(70.0, -9.0));
        viewpoint = viewer.frame();
        assert!(viewpoint.eye.is_finite() && !viewer.ground.is_above(viewpoint.eye));
    }
}

#[test]
fn a_block_is_flat_and_has_the_height_of_its_middle_pixel() {
    let hills = landscape("", &["<height scale='0.1'/>"], (100, 70), |_, _| 0);
    let built = crate::testing::build(&hills);
    let mut viewer = Viewer::new(hills);
    viewer.detail.style = Style::Blocks;
    viewer.detail.block_px = 4;
    viewer.settle();
    for place in [DVec2::new(40.1, 8.1), DVec2::new(43.9, 11.9)] {
        let height = viewer.ground.height_at(place).unwrap() / 80.0;
        assert!((height - f64::from(built.heights[(42, 10)])).abs() < 1e-6);
    }
}

#[test]
fn a_tower_s_shadow_points_away_from_the_sun_and_is_as_long_as_it_is_high() {
    let surface = Grid::from_fn(Region::new(0..121, 0..121), |x, y| {
        f32::from((x - 60).abs() < 8 && (y - 60).abs() < 8)
    });
    for (azimuth_degrees, [east, south]) in [
        (0.0, [0.0, 1.0]),
        (90.0, [-1.0, 0.0]),
        (200.0, [0.34, -0.94]),
        (305.0, [0.82, 0.57]),
    ] {
        let light = Light {
            azimuth_degrees,
            elevation_degrees: 45.0,
            ..Light::default()
        };
        let sunlit = Lighting::new(light, 30.0, 127).sunlit_everywhere(&surface);
        let at = |away: f32| sunlit[((60.0 + east * away) as i32, (60.0 + south * away) as i32)];
        assert_eq!(
            [at(-20.0), at(0.0), at(25.0), at(45.0)].map(|share| share > 0.5),
            [true, true, false, true],
            "at {azimuth_degrees}"
        );
    }
}

#[test]
fn no_shader_calls_smoothstep_with_its_edges_reversed() {
    let shaders = render::SHADERS;
    let calls = |shader: &'static str| shader.split("smoothstep(").skip(1);
    for call in shaders.into_iter().flat_map(calls) {
        let edges = call.split(',').take(2);
        let edges: Vec<f32> = edges.map(|edge| edge.trim().parse().unwrap()).collect();
        assert!(
            edges[0] < edges[1],
            "some back ends leave {edges:?} undefined"
        );
    }
}

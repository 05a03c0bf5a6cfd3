//! The controls for places, used through the tools and measured on the built land.

mod files;
mod paths;
mod scenes;
mod sculpting;

use std::sync::Arc;

use crate::editing::{Editor, Press, Scale, Template, Tool, Toolbox, library, terrains};
use crate::foundation::{Region, Size};
use crate::generation::routes::{Route, Routes};
use crate::generation::{Channels, Generator, Land, Solution, Thinning, problems};
use crate::model::{Description, Landscape, Path, Point};
use crate::preview::Surveyor;

type Place = (f64, f64);

struct Author {
    editor: Editor,
    toolbox: Toolbox,
}

impl Author {
    fn of(landscape: Landscape) -> Self {
        let mut toolbox = Toolbox::default();
        toolbox.aids.survey = Some(Arc::new(Surveyor::default()));
        toolbox.aids.px_per_point = 0.5;
        Self {
            editor: Editor::new(landscape),
            toolbox,
        }
    }

    /// Open sea, 2048 m wide on pixels of 4 m.
    fn blank() -> Self {
        let plain = Template::Blank.landscape(Size::new(513, 513), 0, Scale::natural(2048.0));
        let mut author = Self::of(plain);
        author.paints("Sea", 1024, &[(256.0, 256.0)]);
        author
    }

    fn landscape(&self) -> &Landscape {
        self.editor.landscape()
    }

    fn describes(&mut self, change: impl FnOnce(&mut Description)) {
        self.editor
            .edit("Change", |landscape| change(landscape.description_mut()));
        self.editor.end_gesture();
    }

    fn tunes_last_path(&mut self, change: impl FnOnce(&mut Path)) {
        self.describes(|description| change(description.paths_mut().last_mut().unwrap()));
    }

    /// Takes the terrain from the library if the landscape lacks it.
    fn chooses(&mut self, name: &str) {
        let landscape = self.landscape().clone();
        if landscape.description.with_name(name).is_none() {
            let terrain = library::fitted(
                library::description().with_name(name).unwrap(),
                &landscape.description,
                landscape.size(),
            );
            self.describes(|description| assert!(terrains::adopt(description, terrain).is_some()));
        }
        self.toolbox
            .options
            .choose(self.landscape().description.with_name(name).unwrap().id);
    }

    fn drags(&mut self, tool: Tool, size_px: u32, places: &[Place]) {
        self.toolbox.set_tool(tool);
        self.toolbox.options.brush.size_px = size_px;
        self.toolbox.press(
            &mut self.editor,
            Point::new(places[0].0, places[0].1),
            Press::Plain,
        );
        for &(x, y) in &places[1..] {
            self.toolbox.drag(&mut self.editor, Point::new(x, y));
        }
        self.toolbox.release(&mut self.editor);
        assert_eq!(self.toolbox.complaint, None);
    }

    fn clicks(&mut self, tool: Tool, places: &[Place]) {
        for place in places {
            self.drags(tool, self.toolbox.options.brush.size_px, &[*place]);
        }
    }

    fn paints(&mut self, terrain: &str, size_px: u32, places: &[Place]) {
        self.chooses(terrain);
        self.drags(Tool::Brush, size_px, places);
    }

    fn draws_path(&mut self, terrain: &str, places: &[Place]) {
        self.chooses(terrain);
        self.clicks(Tool::Curve, places);
        self.toolbox.finish();
        self.toolbox.forget_places();
    }

    fn flattens(&mut self, corners: [Place; 2], height_m: f64) {
        self.drags(Tool::Select, 1, &corners);
        self.toolbox.options.level_m = Some(height_m);
        self.toolbox.flatten_selected(&mut self.editor);
    }

    fn routes(&self) -> Routes {
        Solution::new(self.landscape()).solved().routes.clone()
    }

    fn problems(&self) -> Vec<String> {
        problems(&Solution::new(self.landscape()))
    }

    fn builds(&self, side: u32) -> Built {
        Built::new(self.landscape(), side)
    }
}

/// Land with its water and objects, at some output size.
struct Built {
    landscape: Landscape,
    land: Land,
    samples_per_px: f64,
}

impl Built {
    fn new(landscape: &Landscape, side: u32) -> Self {
        let output = landscape.size().with_longer_side(side);
        let channels = Channels {
            water: true,
            objects: Some(Thinning::ForPreview),
            ..Channels::PICTURE
        };
        Self {
            land: Generator::new(landscape, output)
                .unwrap()
                .generate_with(output.into(), channels),
            samples_per_px: f64::from(side - 1) / f64::from(landscape.size().longer_side() - 1),
            landscape: landscape.clone(),
        }
    }

    /// Interpolated as an engine does.
    fn height_m(&self, (x, y): Place) -> f64 {
        let place = [x, y].map(|px| px * self.samples_per_px);
        let [nw, ne, sw, se] = self
            .land
            .heights
            .corners_around(place)
            .map(|at| self.landscape.metres(self.land.heights[at]));
        let [north, south] =
            [(nw, ne), (sw, se)].map(|(west, east)| west + (east - west) * place[0].fract());
        north + (south - north) * place[1].fract()
    }

    /// The level of the water that covers most of the nearest sample.
    fn water_m(&self, (x, y): Place) -> Option<f64> {
        let wet = self.land.water.as_ref()?
            [Point::new(x * self.samples_per_px, y * self.samples_per_px).pixel()];
        (wet.share > 0.5).then(|| self.landscape.metres(wet.level))
    }

    /// The steepest that the ground is along the middle of a route, off its bridges, in percent.
    fn steepest(&self, route: &Route) -> f64 {
        let on_ground = route
            .stations
            .windows(3)
            .filter(|run| run.iter().all(|station| station.crossing.is_none()));
        let grades = on_ground.map(|run| {
            let [from, to] = [run[1].at, run[2].at];
            let rise_m = self.height_m((to.x, to.y)) - self.height_m((from.x, from.y));
            100.0 * rise_m.abs() / (from.distance(to) * self.landscape.cell_size_m())
        });
        grades.fold(0.0, f64::max)
    }

    /// By how much any dry sample lies below all the water beside it.
    fn overhang_m(&self) -> f64 {
        let (heights, Some(water)) = (&self.land.heights, &self.land.water) else {
            return 0.0;
        };
        let dry = heights
            .region()
            .expanded(-2)
            .points()
            .filter(|at| water[*at].share <= 0.0);
        let drops = dry.filter_map(|(x, y)| {
            let around = |radius| {
                Region::square(x, y, 1)
                    .expanded(radius)
                    .points()
                    .map(|at| water[at])
            };
            around(1).find(|wet| wet.share > 0.5)?;
            // A cascade falls between samples, so the water level with this one may lie a sample further off,
            // or in a culvert, where it has a level but no share.
            let levels = around(2)
                .filter(|wet| wet.share > 0.0 || wet.level > 0.0)
                .map(|wet| wet.level);
            Some(levels.reduce(f32::min)? - heights[(x, y)])
        });
        f64::from(drops.fold(0.0, f32::max)) * self.landscape.description.span.length_m()
    }
}

#[track_caller]
fn assert_within_1_cm(found_m: f64, expected_m: f64) {
    assert!(
        (found_m - expected_m).abs() <= 0.01,
        "{found_m} m, and not {expected_m} m"
    );
}

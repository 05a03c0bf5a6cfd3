use crate::editing::toolbox::focus::Focus;
use crate::editing::toolbox::guides::Guides;
use crate::editing::toolbox::options::Options;
use crate::editing::toolbox::path_grip::{self, PathGrip};
use crate::editing::toolbox::setting::Setting;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State};
use crate::editing::{places, route};
use crate::model::{Description, Landscape, Point, TerrainId};

pub const SPEC: Spec = Spec {
    label: "Find a route",
    help: "Lays a road between two places within a grade limit, with hairpins where it needs them.",
    hint: "Click where the road starts, and then where it ends. It stays editable.",
    key: "N",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/route.svg"),
    starts_group: false,
    verb: "Route",
    subject: road,
    controls: &[Control::Slider(&GRADE)],
    start: || Box::new(Route::default()),
};

const GRADE: Setting = Setting {
    label: "Grade limit",
    help: "The steepest that a new route may be.",
    name: "Grade limit of a new route",
    unit: "%",
    allowed: 1.0..=40.0,
    default: 10.0,
};

/// The chosen terrain if it is a road, or else the first that is.
fn road(options: &Options, description: &Description) -> Option<TerrainId> {
    let chosen = description.terrain(options.terrain(description));
    let mut terrains = chosen.into_iter().chain(&description.terrains);
    Some(terrains.find(|terrain| terrain.is_road())?.id)
}

#[derive(Debug, Default)]
struct Route {
    start: Option<Point>,
    edited: Option<PathGrip>,
}

impl State for Route {
    fn press(&mut self, context: &mut Context) {
        let (description, (x, y)) = (&context.before.description, context.start.pixel());
        if self.start.is_none()
            && let Focus::Path(index, _) = context.options.focus.within(description)
        {
            // A click on the line starts another route from there.
            let points = &description.paths[index].points;
            if points
                .iter()
                .any(|point| point.at.distance(context.start) <= context.grab_px())
            {
                self.edited = PathGrip::press(context);
                return;
            }
        }
        if !context.bounds().contains(x, y) {
            return;
        }
        let at = path_grip::joined(context, description, context.start).tidied();
        context.options.focus = Focus::Nothing;
        match self.start.take() {
            Some(start) if start.distance(at) > context.grab_px() => {
                *context.complaint = lay(context, [start, at]).err().or(context.complaint.take());
            }
            _ => self.start = Some(at),
        }
    }

    fn drag(&mut self, context: &mut Context, to: Point) {
        if let Some(grip) = &mut self.edited {
            grip.drag(context, to);
        }
    }

    /// So does a click on an end that does not move it.
    fn release(&mut self, context: &mut Context) {
        if let Some(PathGrip::Point {
            path,
            index,
            new: None,
            has_moved: false,
        }) = self.edited.take()
        {
            let points = &context.before.description.paths[path].points;
            if index == 0 || index + 1 == points.len() {
                (self.start, context.options.focus) = (Some(points[index].at), Focus::Nothing);
            }
        }
    }

    fn guides(
        &self,
        guides: &mut Guides,
        landscape: &Landscape,
        options: &Options,
        pointer: Option<Point>,
    ) {
        path_grip::guides(guides, &landscape.description, options.focus);
        guides.handles.extend(self.start);
        guides.lines.extend(
            self.start
                .zip(pointer)
                .map(|(start, pointer)| vec![start, pointer]),
        );
    }
}

fn lay(context: &mut Context, ends: [Point; 2]) -> Result<(), String> {
    let description = &context.before.description;
    let terrain = road(context.options, description)
        .ok_or("a route needs a road terrain. Add Road from the library, with A.")?;
    let survey = context
        .aids
        .survey
        .as_ref()
        .ok_or("the land is not ready yet.")?;
    let (percent, width_m) = (
        context.options.get(&GRADE),
        places::new_path(description, terrain, &ends).width_m,
    );
    let points = route::find(context.before, &**survey, ends, percent / 100.0, width_m)
        .ok_or("no route goes round the water between those places. Draw a road across it with the Curve tool, and it gets a bridge.")?;
    let mut path = places::new_path(description, terrain, &points);
    path.max_grade_percent = Some(percent);
    context.options.choose(terrain);
    context.options.focus = Focus::Path(description.paths.len(), None);
    context.describe("Find a route", |description| {
        places::add_path(description, path);
    });
    Ok(())
}

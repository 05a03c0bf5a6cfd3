use crate::editing::Symmetry;
use crate::editing::places;
use crate::editing::sculpting::{Falloff, Operation, Stroke};
use crate::editing::toolbox::focus::Focus;
use crate::editing::toolbox::guides::{Guides, circle};
use crate::editing::toolbox::options::Options;
use crate::editing::toolbox::sculpt_brush::radius_px;
use crate::editing::toolbox::setting::Setting;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State};
use crate::model::{Landscape, Point, Survey, WaterKind};

pub const SPEC: Spec = Spec {
    label: "Set height",
    help: "Moves a peak, or any ground, smoothly to a height that you type. It sets a lake's level too.",
    hint: "Click a peak or a lake, and type its height in the panel.",
    key: "H",
    family: Family::Sculpt,
    icon: include_str!("../../../../assets/icons/height.svg"),
    starts_group: false,
    verb: "Set height",
    subject: |_, _| None,
    controls: &[Control::Size, Control::Slider(&FALLOFF)],
    start: || Box::new(SetHeight),
};

const FALLOFF: Setting = Setting {
    label: "Falloff",
    help: "The share of the ring over which the move fades out. Within that the ground moves as one, so a summit stays the summit.",
    name: "Falloff of a move",
    unit: "%",
    allowed: 1.0..=100.0,
    default: 60.0,
};

#[derive(Debug)]
struct SetHeight;

impl State for SetHeight {
    fn press(&mut self, context: &mut Context) {
        let (landscape, (x, y)) = (context.before, context.start.pixel());
        let Some(survey) = context
            .aids
            .survey
            .as_ref()
            .filter(|_| context.bounds().contains(x, y))
        else {
            return;
        };
        if landscape
            .description
            .waters_of(&[WaterKind::Lake])
            .contains(landscape.map.get(x, y))
        {
            context.options.focus = Focus::Lake(places::lake_point(landscape, context.start));
            return;
        }
        // A click means the summit that it nearly hits, if there is one.
        let around = context
            .start
            .surroundings(context.grab_px().min(64.0))
            .intersection(context.bounds());
        let land = survey.soundings(landscape, 1, around);
        let highest = around
            .points()
            .max_by(|a, b| land[*a].ground_m.total_cmp(&land[*b].ground_m));
        let (x, y) = highest
            .filter(|&(x, y)| around.expanded(-1).contains(x, y))
            .unwrap_or((x, y));
        context.options.focus = Focus::Ground(Point::new(x.into(), y.into()));
    }

    fn guides(&self, guides: &mut Guides, _: &Landscape, options: &Options, _: Option<Point>) {
        if let Focus::Ground(at) = options.focus {
            guides.lines.push(circle(at, radius_px(options)));
        }
        if let Focus::Ground(at) | Focus::Lake(at) = options.focus {
            guides.chosen = Some(at);
        }
    }
}

/// Moves the ground at `at` to a height, and that within the brush around it by less and less.
///
/// Returns what the user is to be told if it falls short.
pub fn move_ground(
    landscape: &mut Landscape,
    survey: &dyn Survey,
    options: &Options,
    at: Point,
    height_m: f64,
) -> Option<&'static str> {
    const LEAST_SHARE: f64 = 0.01;
    const LEAST_MOVE_M: f64 = 0.01;
    let untouched = landscape.sculpt.clone();
    let falloff = Falloff {
        radius_px: radius_px(options),
        softness: options.get(&FALLOFF) / 100.0,
        strength: 1.0,
    };
    let mut moved = |metres: f64| {
        let mut stroke = Stroke::new(landscape, Operation::Offset(metres), Symmetry::None, None);
        stroke.sweep(&mut landscape.sculpt, [at; 2], falloff);
        survey.sounding(landscape, at).ground_m
    };
    let before_m = moved(0.0);
    let (asked_m, after_m) = (height_m - before_m, moved(height_m - before_m));
    // The bank of a river lets only a share of the move through. On a road or in water, none gets through.
    let share = (after_m - before_m) / asked_m;
    if asked_m.abs() <= LEAST_MOVE_M || share >= 0.999 {
        None
    } else if share >= 0.3 {
        moved((height_m - after_m) / share);
        None
    } else if share >= LEAST_SHARE {
        Some(
            "A road's cutting, a bank or a limit of the world holds this ground back, so it may fall short. Height shows where it settles.",
        )
    } else {
        landscape.sculpt = untouched;
        Some(
            "The ground here cannot move that way: a road, water or a limit of the world holds it. To move a path, click one of its points with the Curve tool.",
        )
    }
}

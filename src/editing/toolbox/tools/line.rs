use crate::editing::curve;
use crate::editing::toolbox::guides::Readout;
use crate::editing::toolbox::setting::Setting;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State, chosen_terrain};
use crate::model::Point;

pub const SPEC: Spec = Spec {
    label: "Line",
    help: "Drags a straight line, which can taper.",
    hint: "Drag a line. Shift: in steps of 45°.",
    key: "L",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/line.svg"),
    starts_group: true,
    verb: "Paint",
    subject: chosen_terrain,
    controls: &[
        Control::Brush,
        Control::Number(&TAPER),
        Control::Symmetry,
        Control::Guard,
    ],
    start: || Box::new(Line),
};

pub const TAPER: Setting = Setting {
    label: "Taper",
    help: "How much thinner it starts than it ends, as a river does.",
    name: "Thinner by",
    unit: "%",
    allowed: 0.0..=100.0,
    default: 0.0,
};

#[derive(Debug)]
struct Line;

impl State for Line {
    fn drag(&mut self, context: &mut Context, to: Point) {
        let (start, to, options) = (
            context.snap(context.start),
            context.snap(to),
            &context.options,
        );
        let to = if context.is_shifted {
            snap_angle(start, to)
        } else {
            to
        };
        let taper = options.get(&TAPER) / 100.0;
        let stencil = curve::stencil(&[start, to], options.brush, taper, context.bounds());
        *context.readout = Some(Readout::LengthPx(start.distance(to)));
        context.paint_shape("Line", &stencil);
    }
}

/// The point as far from `from` as `to` is, in the nearest of eight directions.
fn snap_angle(from: Point, to: Point) -> Point {
    use std::f64::consts::FRAC_PI_4;
    let (sin, cos) =
        (((to.y - from.y).atan2(to.x - from.x) / FRAC_PI_4).round() * FRAC_PI_4).sin_cos();
    let length = from.distance(to);
    Point::new(from.x + cos * length, from.y + sin * length)
}

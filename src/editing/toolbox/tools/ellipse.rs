use crate::editing::stencil::Stencil;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State, chosen_terrain};
use crate::model::Point;

pub const SPEC: Spec = Spec {
    label: "Ellipse",
    help: "Drags out a filled ellipse.",
    hint: "Drag from corner to corner. Shift: a circle.",
    key: "O",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/ellipse.svg"),
    starts_group: false,
    verb: "Paint",
    subject: chosen_terrain,
    controls: &[Control::Symmetry, Control::Guard],
    start: || Box::new(Ellipse),
};

#[derive(Debug)]
struct Ellipse;

impl State for Ellipse {
    fn drag(&mut self, context: &mut Context, to: Point) {
        let stencil = Stencil::ellipse(context.area_to(to), context.bounds());
        context.paint_shape("Ellipse", &stencil);
    }
}

use crate::editing::stencil::Stencil;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State, chosen_terrain};
use crate::model::Point;

pub const SPEC: Spec = Spec {
    label: "Rectangle",
    help: "Drags out a filled rectangle.",
    hint: "Drag from corner to corner. Shift: a square.",
    key: "R",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/rectangle.svg"),
    starts_group: false,
    verb: "Paint",
    subject: chosen_terrain,
    controls: &[Control::Symmetry, Control::Guard],
    start: || Box::new(Rectangle),
};

#[derive(Debug)]
struct Rectangle;

impl State for Rectangle {
    fn drag(&mut self, context: &mut Context, to: Point) {
        let stencil = Stencil::rectangle(context.area_to(to), context.bounds());
        context.paint_shape("Rectangle", &stencil);
    }
}

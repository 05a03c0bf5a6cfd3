use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State, chosen_terrain};
use crate::model::Point;

pub const SPEC: Spec = Spec {
    label: "Brush",
    help: "Paints the chosen terrain.",
    hint: "Drag in any view to paint. Shift+click: line. Space+drag: pan. Wheel: zoom.",
    key: "B",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/brush.svg"),
    starts_group: false,
    verb: "Paint",
    subject: chosen_terrain,
    controls: &[
        Control::Brush,
        Control::Number(&STEADINESS),
        Control::Symmetry,
        Control::Guard,
    ],
    start: || Box::new(Brush),
};

#[derive(Debug)]
struct Brush;

impl State for Brush {
    fn drag(&mut self, context: &mut Context, to: Point) {
        let (stencil, paint_context) = (context.sweep(to), context.paint_context());
        let id = context.terrain();
        context.editor.edit("Paint", |landscape| {
            paint_context.paint(&stencil, landscape, id);
        });
    }
}

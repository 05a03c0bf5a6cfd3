use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State};
use crate::model::Point;

pub const SPEC: Spec = Spec {
    label: "Eraser",
    help: "Lifts forests, roads and water off the ground. On bare ground, it paints the first terrain of the list. To remove a path, choose it with the Curve tool and press Delete.",
    hint: "Drag to lift off forests, roads and water, or to erase bare ground. Shift+click: line.",
    key: "E",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/eraser.svg"),
    starts_group: false,
    verb: "Erase to",
    subject: |_, description| Some(description.background().id),
    controls: &[
        Control::Brush,
        Control::Number(&STEADINESS),
        Control::Symmetry,
        Control::Guard,
    ],
    start: || Box::new(Eraser),
};

#[derive(Debug)]
struct Eraser;

impl State for Eraser {
    fn drag(&mut self, context: &mut Context, to: Point) {
        let (stencil, paint_context) = (context.sweep(to), context.paint_context());
        context.editor.edit("Erase", |landscape| {
            paint_context.erase(&stencil, &mut landscape.map);
        });
    }
}

use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State};
use crate::model::Point;

pub const SPEC: Spec = Spec {
    label: "Mix brush",
    help: "Lays several terrains in cells, by their weights.",
    hint: "Drag to lay the terrains that Weights lists.",
    key: "M",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/mix.svg"),
    starts_group: false,
    verb: "Paint a mix",
    subject: |_, _| None,
    controls: &[
        Control::Brush,
        Control::Mix,
        Control::Number(&STEADINESS),
        Control::Symmetry,
        Control::Guard,
    ],
    start: || Box::new(Mix),
};

#[derive(Debug)]
struct Mix;

impl State for Mix {
    fn drag(&mut self, context: &mut Context, to: Point) {
        let (stencil, paint_context) = (context.sweep(to), context.paint_context());
        context.editor.edit("Mix", |landscape| {
            paint_context.mix(&stencil, landscape, &context.options.mix);
        });
    }
}

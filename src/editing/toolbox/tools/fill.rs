use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State, chosen_terrain};

pub const SPEC: Spec = Spec {
    label: "Fill",
    help: "Turns one connected area into the chosen terrain.",
    hint: "Click an area to fill it. Shift+click: that terrain everywhere. Ctrl+click: pick a terrain.",
    key: "G",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/fill.svg"),
    starts_group: false,
    verb: "Fill with",
    subject: chosen_terrain,
    controls: &[Control::Symmetry, Control::Guard, Control::StopAtTracing],
    start: || Box::new(Fill),
};

#[derive(Debug)]
struct Fill;

impl State for Fill {
    fn press(&mut self, context: &mut Context) {
        let (id, paint_context) = (context.terrain(), context.paint_context());
        context.editor.edit("Fill", |landscape| {
            paint_context.fill(landscape, id, context.is_shifted);
        });
    }
}

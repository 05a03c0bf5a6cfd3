use crate::editing::sculpting::Operation;
use crate::editing::toolbox::sculpt_brush::SculptBrush;
use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec};

pub const SPEC: Spec = Spec {
    label: "Clear",
    help: "Keeps scattered trees and rocks off a place.",
    hint: "Drag to clear scattered objects. Ctrl: let them back.",
    key: "",
    family: Family::Object,
    icon: include_str!("../../../../assets/icons/clear.svg"),
    starts_group: false,
    verb: "Clear objects",
    subject: |_, _| None,
    controls: &[
        Control::Size,
        Control::Number(&STEADINESS),
        Control::Symmetry,
    ],
    start: || Box::new(SculptBrush::new(|context| Some(plan(context)))),
};

fn plan(context: &Context) -> (&'static str, Operation) {
    let label = if context.is_inverted {
        "Let objects back"
    } else {
        "Clear objects"
    };
    (label, Operation::Clear(!context.is_inverted))
}

use crate::editing::toolbox::sculpt_brush::{SOFTNESS, STRENGTH, SculptBrush, offset};
use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Control, Family, Spec};

pub const SPEC: Spec = Spec {
    label: "Raise",
    help: "Lifts the ground, and keeps its fine detail.",
    hint: "Drag to raise. Ctrl: lower. Shift: smooth.",
    key: "U",
    family: Family::Sculpt,
    icon: include_str!("../../../../assets/icons/raise.svg"),
    starts_group: true,
    verb: "Raise",
    subject: |_, _| None,
    controls: &[
        Control::Size,
        Control::Number(&STEADINESS),
        Control::Symmetry,
        Control::Slider(&STRENGTH),
        Control::Slider(&SOFTNESS),
    ],
    start: || Box::new(SculptBrush::new(|context| Some(offset(context, 1.0)))),
};

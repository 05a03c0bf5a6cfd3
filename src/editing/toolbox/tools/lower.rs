use crate::editing::toolbox::sculpt_brush::{SOFTNESS, STRENGTH, SculptBrush, offset};
use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Control, Family, Spec};

pub const SPEC: Spec = Spec {
    label: "Lower",
    help: "Sinks the ground, and keeps its fine detail.",
    hint: "Drag to lower. Ctrl: raise. Shift: smooth.",
    key: "",
    family: Family::Sculpt,
    icon: include_str!("../../../../assets/icons/lower.svg"),
    starts_group: false,
    verb: "Lower",
    subject: |_, _| None,
    controls: &[
        Control::Size,
        Control::Number(&STEADINESS),
        Control::Symmetry,
        Control::Slider(&STRENGTH),
        Control::Slider(&SOFTNESS),
    ],
    start: || Box::new(SculptBrush::new(|context| Some(offset(context, -1.0)))),
};

use crate::editing::toolbox::sculpt_brush::{SOFTNESS, STRENGTH, SculptBrush, smoothing};
use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Control, Family, Spec};

pub const SPEC: Spec = Spec {
    label: "Smooth",
    help: "Evens out bumps and gullies. A larger brush takes out larger ones. It mostly holds the ground, so that a new seed cannot bring them back.",
    hint: "Drag to smooth.",
    key: "",
    family: Family::Sculpt,
    icon: include_str!("../../../../assets/icons/smooth.svg"),
    starts_group: false,
    verb: "Smooth",
    subject: |_, _| None,
    controls: &[
        Control::Size,
        Control::Number(&STEADINESS),
        Control::Symmetry,
        Control::Slider(&STRENGTH),
        Control::Slider(&SOFTNESS),
    ],
    start: || Box::new(SculptBrush::new(|context| Some(smoothing(context)))),
};

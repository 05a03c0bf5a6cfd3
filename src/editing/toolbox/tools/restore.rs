use crate::editing::sculpting::Operation;
use crate::editing::toolbox::sculpt_brush::{HOLD_SOFTNESS, HOLD_STRENGTH, SculptBrush};
use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Control, Family, Spec};

pub const SPEC: Spec = Spec {
    label: "Restore",
    help: "Takes sculpting and locks away, back to the generated ground.",
    hint: "Drag to take sculpting and locks away.",
    key: "",
    family: Family::Sculpt,
    icon: include_str!("../../../../assets/icons/restore.svg"),
    starts_group: false,
    verb: "Restore",
    subject: |_, _| None,
    controls: &[
        Control::Size,
        Control::Number(&STEADINESS),
        Control::Symmetry,
        Control::Slider(&HOLD_STRENGTH),
        Control::Slider(&HOLD_SOFTNESS),
    ],
    start: || Box::new(SculptBrush::new(|_| Some(("Restore", Operation::Restore)))),
};

use crate::editing::sculpting::Operation;
use crate::editing::toolbox::sculpt_brush::{HOLD_SOFTNESS, SculptBrush};
use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Control, Family, Spec};

pub const SPEC: Spec = Spec {
    label: "Lock",
    help: "Keeps the ground as it is now, through any painting, tuning or new seed.",
    hint: "Drag to lock the ground as it is. Restore unlocks it.",
    key: "K",
    family: Family::Sculpt,
    icon: include_str!("../../../../assets/icons/lock.svg"),
    starts_group: false,
    verb: "Lock",
    subject: |_, _| None,
    controls: &[
        Control::Size,
        Control::Number(&STEADINESS),
        Control::Symmetry,
        Control::Slider(&HOLD_SOFTNESS),
    ],
    start: || Box::new(SculptBrush::new(|_| Some(("Lock", Operation::Lock)))),
};

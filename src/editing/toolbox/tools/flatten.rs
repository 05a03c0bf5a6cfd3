use crate::editing::sculpting::Operation;
use crate::editing::toolbox::sculpt_brush::{HOLD_SOFTNESS, HOLD_STRENGTH, SculptBrush};
use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec};
use crate::foundation::curve::to_hundredths;

pub const SPEC: Spec = Spec {
    label: "Flatten",
    help: "Holds the ground at one height, whatever else changes.",
    hint: "Drag to flatten. Ctrl+click: pick the height from the ground. Shift: smooth.",
    key: "F",
    family: Family::Sculpt,
    icon: include_str!("../../../../assets/icons/flatten.svg"),
    starts_group: false,
    verb: "Flatten",
    subject: |_, _| None,
    controls: &[
        Control::Size,
        Control::Number(&STEADINESS),
        Control::Symmetry,
        Control::Level,
        Control::Slider(&HOLD_STRENGTH),
        Control::Slider(&HOLD_SOFTNESS),
    ],
    start: || Box::new(SculptBrush::new(plan)),
};

fn plan(context: &mut Context) -> Option<(&'static str, Operation)> {
    let here_m = |context: &Context| Some(to_hundredths(context.sounding(context.start)?.ground_m));
    if context.is_inverted {
        context.options.level_m = here_m(context);
        return None;
    }
    Some((
        "Flatten",
        Operation::Flatten(context.options.level_m.or_else(|| here_m(context))?),
    ))
}

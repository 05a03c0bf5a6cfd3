use crate::editing::sculpting::{Operation, Stroke};
use crate::editing::toolbox::guides::Readout;
use crate::editing::toolbox::sculpt_brush::{HOLD_SOFTNESS, falloff};
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State};
use crate::model::Point;

pub const SPEC: Spec = Spec {
    label: "Ramp",
    help: "Holds the ground to an even slope between two places.",
    hint: "Drag from the foot of the ramp to its top.",
    key: "",
    family: Family::Sculpt,
    icon: include_str!("../../../../assets/icons/ramp.svg"),
    starts_group: false,
    verb: "Ramp",
    subject: |_, _| None,
    controls: &[
        Control::Size,
        Control::Symmetry,
        Control::Slider(&HOLD_SOFTNESS),
    ],
    start: || Box::new(Ramp),
};

#[derive(Debug)]
struct Ramp;

impl State for Ramp {
    fn drag(&mut self, context: &mut Context, to: Point) {
        let ends = [context.start, to].map(|end| context.snap(end));
        let length_px = ends[0].distance(ends[1]);
        let [Some(first), Some(last)] =
            ends.map(|end| Some((end, context.sounding(end)?.ground_m)))
        else {
            return;
        };
        *context.readout = Some(Readout::Slope {
            length_px,
            rise_m: last.1 - first.1,
        });
        let operation = Operation::Ramp([first, last]);
        let (mut stroke, falloff) = (
            Stroke::new(context.before, operation, context.options.symmetry, None),
            falloff(context, operation),
        );
        context
            .editor
            .edit_from("Ramp", context.before, |landscape| {
                if length_px >= 1.0 {
                    stroke.sweep(&mut landscape.sculpt, ends, falloff);
                }
            });
    }
}

//! What the sculpting brushes share: a stroke that follows the pointer.

use super::guides::Readout;
use super::options::Options;
use super::setting::Setting;
use super::spec::{Context, State};
use crate::editing::sculpting::{Falloff, Operation, Stroke};
use crate::model::Point;

pub const STRENGTH: Setting = Setting {
    label: "Strength",
    help: "How much one stroke does. A pen's pressure lessens it.",
    name: "Strength of shaping",
    unit: "%",
    allowed: 1.0..=100.0,
    default: 40.0,
};

pub const SOFTNESS: Setting = Setting {
    label: "Falloff",
    help: "The share of the brush over which it fades out.",
    name: "Falloff of shaping",
    unit: "%",
    allowed: 0.0..=100.0,
    default: 100.0,
};

pub const HOLD_STRENGTH: Setting = Setting {
    label: "Strength",
    help: "How much one stroke does. Only at 100% is the result exact.",
    name: "Strength of holding",
    unit: "%",
    allowed: 1.0..=100.0,
    default: 100.0,
};

pub const HOLD_SOFTNESS: Setting = Setting {
    label: "Falloff",
    help: "The share of the brush over which it fades out. Within that, it has its full strength.",
    name: "Falloff of holding",
    unit: "%",
    allowed: 0.0..=100.0,
    default: 50.0,
};

/// A brush's choice for one gesture: the label of its undo step, and what it does.
pub type Plan = fn(&mut Context) -> Option<(&'static str, Operation)>;

#[derive(Debug)]
pub struct SculptBrush {
    plan: Plan,
    stroke: Option<(&'static str, Operation, Stroke)>,
}

impl SculptBrush {
    pub fn new(plan: Plan) -> Self {
        Self { plan, stroke: None }
    }
}

pub fn radius_px(options: &Options) -> f64 {
    (f64::from(options.brush.size_px) / 2.0).max(0.75)
}

pub fn falloff(context: &Context, operation: Operation) -> Falloff {
    let share = |setting| context.options.get(setting) / 100.0;
    let (strength, softness) = match operation {
        Operation::Offset(_) => (1.0, share(&SOFTNESS)),
        Operation::Smooth { .. } => (share(&STRENGTH).sqrt(), share(&SOFTNESS)),
        Operation::Flatten(_) | Operation::Restore => {
            (share(&HOLD_STRENGTH), share(&HOLD_SOFTNESS))
        }
        Operation::Lock | Operation::Ramp(_) => (1.0, share(&HOLD_SOFTNESS)),
        Operation::Clear(_) => (1.0, 0.0),
    };
    // Half a lock or half a ramp is of no use, so pressure does not count for those.
    let pressure = context
        .aids
        .pressure
        .filter(|_| !matches!(operation, Operation::Lock | Operation::Ramp(_)));
    Falloff {
        radius_px: radius_px(context.options),
        softness,
        strength: strength * pressure.unwrap_or(1.0),
    }
}

/// Raises the ground, or with a `sign` of -1 lowers it, by a height that suits the brush's size.
pub fn offset(context: &Context, sign: f64) -> (&'static str, Operation) {
    let description = &context.before.description;
    let most_m = (0.4 * radius_px(context.options) * description.cell_size_m)
        .min(0.3 * description.span.length_m());
    let metres = sign * most_m * (context.options.get(&STRENGTH) / 100.0).powi(2);
    let metres = if context.is_inverted { -metres } else { metres };
    (
        if metres > 0.0 { "Raise" } else { "Lower" },
        Operation::Offset(metres),
    )
}

pub fn smoothing(context: &Context) -> (&'static str, Operation) {
    (
        "Smooth",
        Operation::Smooth {
            radius_px: (0.35 * radius_px(context.options)).clamp(2.0, 48.0),
        },
    )
}

impl State for SculptBrush {
    fn press(&mut self, context: &mut Context) {
        let plan = match (self.plan)(context) {
            Some((_, operation))
                if context.is_shifted && !matches!(operation, Operation::Clear(_)) =>
            {
                Some(smoothing(context))
            }
            plan => plan,
        };
        self.stroke = plan.map(|(label, operation)| {
            (
                label,
                operation,
                Stroke::new(
                    context.before,
                    operation,
                    context.options.symmetry,
                    context.aids.survey.clone(),
                ),
            )
        });
    }

    fn drag(&mut self, context: &mut Context, to: Point) {
        let Some((label, operation, stroke)) = &mut self.stroke else {
            return;
        };
        let (ends, falloff) = (
            [context.stroke_end.unwrap_or(to), to],
            falloff(context, *operation),
        );
        context.editor.edit(label, |landscape| {
            stroke.sweep(&mut landscape.sculpt, ends, falloff);
        });
        if let Operation::Offset(metres) = *operation {
            *context.readout = Some(Readout::RiseM(metres));
        } else if let Operation::Flatten(metres) = *operation {
            *context.readout = Some(Readout::HeightM(metres));
        }
    }

    fn release(&mut self, context: &mut Context) {
        if let Some((_, Operation::Offset(_), _)) = self.stroke.take()
            && let Some((survey, end)) = context.aids.survey.as_ref().zip(context.stroke_end)
        {
            let landscape = context.editor.landscape();
            let height = landscape
                .description
                .span
                .height(survey.sounding(landscape, end).ground_m);
            if !(1e-6..1.0 - 1e-6).contains(&height) {
                let limit = if height > 0.5 {
                    "ceiling. Raise Highest peak"
                } else {
                    "floor. Lower World floor"
                };
                *context.complaint = Some(format!(
                    "the ground has reached the world's {limit}, under World, to go further."
                ));
            }
        }
    }
}

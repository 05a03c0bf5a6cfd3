use crate::editing::stencil::Stencil;
use crate::editing::toolbox::guides::Guides;
use crate::editing::toolbox::options::Options;
use crate::editing::toolbox::setting::STEADINESS;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State, chosen_terrain};
use crate::model::{Landscape, Point};

pub const SPEC: Spec = Spec {
    label: "Lasso",
    help: "Fills the outline that you draw.",
    hint: "Draw around an area, and let go to fill it.",
    key: "Q",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/lasso.svg"),
    starts_group: false,
    verb: "Paint",
    subject: chosen_terrain,
    controls: &[
        Control::Number(&STEADINESS),
        Control::Symmetry,
        Control::Guard,
    ],
    start: || Box::new(Lasso::default()),
};

#[derive(Debug, Default)]
struct Lasso {
    outline: Vec<Point>,
}

impl State for Lasso {
    fn press(&mut self, context: &mut Context) {
        self.outline = vec![context.start];
    }

    fn drag(&mut self, _: &mut Context, to: Point) {
        self.outline.push(to);
    }

    fn release(&mut self, context: &mut Context) {
        let outline = std::mem::take(&mut self.outline);
        context.paint_shape("Lasso", &Stencil::within(&outline, context.bounds()));
    }

    fn guides(&self, guides: &mut Guides, _: &Landscape, _: &Options, _: Option<Point>) {
        if let Some(&first) = self.outline.first() {
            guides.lines.push([&self.outline[..], &[first]].concat());
        }
    }
}

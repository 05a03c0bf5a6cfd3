use crate::editing::toolbox::guides::Guides;
use crate::editing::toolbox::options::Options;
use crate::editing::toolbox::spec::{Context, Family, Spec, State};
use crate::model::{Landscape, Point};

pub const SPEC: Spec = Spec {
    label: "Measure",
    help: "Shows the length of a line, and the heights along it.",
    hint: "Drag a line to see its length, and the heights along it.",
    key: "D",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/measure.svg"),
    starts_group: false,
    verb: "Measure",
    subject: |_, _| None,
    controls: &[],
    start: || Box::new(Measure::default()),
};

#[derive(Debug, Default)]
struct Measure {
    line: Option<[Point; 2]>,
}

impl State for Measure {
    fn drag(&mut self, context: &mut Context, to: Point) {
        self.line = Some([context.start, to].map(|end| context.snap(end)));
    }

    fn guides(&self, guides: &mut Guides, _: &Landscape, _: &Options, _: Option<Point>) {
        guides.lines.extend(self.line.map(Vec::from));
        guides.handles.extend(self.line.into_iter().flatten());
        guides.profile = self.line;
    }
}

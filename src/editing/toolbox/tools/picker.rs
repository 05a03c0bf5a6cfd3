use crate::editing::places;
use crate::editing::toolbox::spec::{Context, Family, Spec, State, chosen_terrain};
use crate::model::Point;

pub const SPEC: Spec = Spec {
    label: "Picker",
    help: "Chooses the terrain under the pointer.",
    hint: "Click the map or the land to choose the terrain there.",
    key: "I",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/picker.svg"),
    starts_group: false,
    verb: "Picked",
    subject: chosen_terrain,
    controls: &[],
    start: || Box::new(Picker),
};

#[derive(Debug)]
struct Picker;

impl State for Picker {
    fn drag(&mut self, context: &mut Context, to: Point) {
        let (x, y) = to.pixel();
        if context.bounds().contains(x, y) {
            context
                .options
                .choose(places::terrain_at(context.before, to));
        }
    }
}

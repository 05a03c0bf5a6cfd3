use crate::editing::toolbox::focus::Focus;
use crate::editing::toolbox::guides::Guides;
use crate::editing::toolbox::options::Options;
use crate::editing::toolbox::spec::{Context, Family, Spec, State};
use crate::model::{Landscape, Markup, PlacedObject, Point};

pub const SPEC: Spec = Spec {
    label: "Place",
    help: "Puts down single objects and markers, such as a lighthouse or a spawn point, and moves them.",
    hint: "Click to place an object, and drag one to move it. Shift+drag: turn it. Delete removes it.",
    key: "P",
    family: Family::Object,
    icon: include_str!("../../../../assets/icons/place.svg"),
    starts_group: false,
    verb: "Place objects",
    subject: |_, _| None,
    controls: &[],
    start: || Box::new(Place::default()),
};

#[derive(Debug, Default)]
struct Place(Option<Grip>);

#[derive(Debug)]
struct Grip {
    index: usize,
    /// The object to add, if the press was on none.
    new: Option<PlacedObject>,
    has_moved: bool,
}

impl State for Place {
    fn press(&mut self, context: &mut Context) {
        let (description, at) = (&context.before.description, context.start);
        let objects = &description.objects;
        let apart = |index: &usize| objects[*index].at.distance(at);
        let nearest = (0..objects.len()).min_by(|a, b| apart(a).total_cmp(&apart(b)));
        let chosen = if let Focus::Object(index) = context.options.focus.within(description) {
            Some(index)
        } else {
            None
        };
        let grabbed = nearest
            .filter(|index| apart(index) <= 1.5 * context.grab_px())
            .or(chosen.filter(|_| context.is_shifted));
        // Another one like the chosen one is the likeliest wish.
        let new = || {
            let fresh = PlacedObject::new("marker", context.snap(at).tidied());
            chosen.map_or(fresh.clone(), |like| PlacedObject {
                at: fresh.at,
                height_m: None,
                markup: Markup::default(),
                ..objects[like].clone()
            })
        };
        let is_on_map = context.bounds().contains(at.pixel().0, at.pixel().1);
        self.0 = (grabbed.is_some() || is_on_map).then(|| Grip {
            index: grabbed.unwrap_or(objects.len()),
            new: grabbed.is_none().then(new),
            has_moved: false,
        });
    }

    fn drag(&mut self, context: &mut Context, to: Point) {
        let Some(grip) = &mut self.0 else { return };
        grip.has_moved |= context.start.distance(to) > 0.5 * context.grab_px();
        context.options.focus = Focus::Object(grip.index);
        let [east, south] = context.before.size().extent_m(1.0);
        let (turns, snapped) = (context.is_shifted, context.snap(to));
        let label = match (&grip.new, turns) {
            (Some(_), _) => "Place object",
            (None, _) if !grip.has_moved => return,
            (None, true) => "Turn object",
            (None, false) => "Move object",
        };
        context.describe(label, |description| {
            description.objects_mut().extend(grip.new.clone());
            let object = &mut description.objects_mut()[grip.index];
            if grip.has_moved && turns {
                object.rotation_degrees = (object.at.y - to.y)
                    .atan2(to.x - object.at.x)
                    .to_degrees()
                    .round()
                    .rem_euclid(360.0);
            } else if grip.has_moved || grip.new.is_some() {
                object.at =
                    Point::new(snapped.x.clamp(0.0, east), snapped.y.clamp(0.0, south)).tidied();
            }
        });
    }

    fn guides(
        &self,
        guides: &mut Guides,
        landscape: &Landscape,
        options: &Options,
        pointer: Option<Point>,
    ) {
        /// With more, the views would be all handles and names.
        const MOST_SHOWN: usize = 60;
        let objects = &landscape.description.objects;
        let mut near: Vec<_> = objects.iter().collect();
        if near.len() > MOST_SHOWN {
            let apart =
                |object: &PlacedObject| pointer.map_or(0.0, |pointer| pointer.distance(object.at));
            near.select_nth_unstable_by(MOST_SHOWN, |a, b| apart(a).total_cmp(&apart(b)));
            near.truncate(if pointer.is_some() { MOST_SHOWN } else { 0 });
        }
        guides.handles.extend(near.iter().map(|object| object.at));
        guides
            .names
            .extend(near.iter().map(|object| (object.at, object.name.clone())));
        if let Focus::Object(index) = options.focus.within(&landscape.description) {
            let (at, (sin, cos)) = (
                objects[index].at,
                objects[index].rotation_degrees.to_radians().sin_cos(),
            );
            let length_px = objects[index]
                .clearance_px(landscape.cell_size_m())
                .max(0.03 * f64::from(landscape.size().longer_side()));
            guides.lines.push(vec![
                at,
                Point::new(at.x + length_px * cos, at.y - length_px * sin),
            ]);
            guides.chosen = Some(at);
        }
    }
}

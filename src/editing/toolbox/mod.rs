//! Passes the pointer's gestures to the chosen tool.

mod checkpoints;
mod commands;
mod focus;
mod guides;
mod options;
mod path_grip;
mod sculpt_brush;
mod setting;
mod spec;
mod tools;

pub use self::focus::Focus;
pub use self::guides::{Guides, Readout};
pub use self::options::Options;
use self::setting::STEADINESS;
pub use self::setting::Setting;
pub use self::spec::{Aids, Control, Family};
use self::spec::{Context, State};
pub use self::tools::Tool;
use super::Editor;
use super::selection::Clip;
use crate::model::{Description, Landscape, Point, Terrain};

/// How the button went down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Plain,
    /// A brush draws a line from where it ended last, a shape is regular, and a fill goes everywhere.
    Shifted,
    /// Picks a terrain, whatever the painting tool. It inverts a sculpting one.
    Pick,
}

#[derive(Debug)]
pub struct Toolbox {
    pub options: Options,
    pub aids: Aids,
    /// Why a tool could not do what was asked, until the window takes it.
    pub complaint: Option<String>,
    tool: Tool,
    state: Box<dyn State>,
    gesture: Option<Gesture>,
    /// Where the last freehand stroke has got to.
    stroke_end: Option<Point>,
    clipboard: Option<Clip>,
}

/// What is going on while the button is down.
#[derive(Debug)]
struct Gesture {
    tool: Tool,
    /// The state of `tool`, while that is not the chosen one.
    state: Option<Box<dyn State>>,
    press: Press,
    readout: Option<Readout>,
    before: Landscape,
    start: Point,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            options: Options::default(),
            aids: Aids::default(),
            complaint: None,
            tool: Tool::default(),
            state: (Tool::default().spec().start)(),
            gesture: None,
            stroke_end: None,
            clipboard: None,
        }
    }
}

impl Toolbox {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// A gesture that is under way ends with the tool that began it.
    pub fn set_tool(&mut self, tool: Tool) {
        if std::mem::replace(&mut self.tool, tool) == tool {
            return;
        }
        if !(matches!(self.options.focus, Focus::Path(..))
            && matches!(tool, Tool::Curve | Tool::Route))
        {
            self.options.focus = Focus::Nothing;
        }
        let old = std::mem::replace(&mut self.state, (tool.spec().start)());
        if let Some(gesture) = &mut self.gesture {
            let own = gesture.state.take().unwrap_or(old);
            if gesture.tool == tool {
                self.state = own;
            } else {
                gesture.state = Some(own);
            }
        }
    }

    /// Whether the tool draws or edits paths now, and not pixels.
    fn is_on_paths(&self, description: &Description) -> bool {
        let chosen = description.terrain(self.options.terrain(description));
        let has_path = matches!(self.options.focus.within(description), Focus::Path(..));
        self.tool == Tool::Route
            || (self.tool == Tool::Curve
                && (has_path || chosen.is_some_and(Terrain::is_drawn_as_line)))
    }

    /// The tool's controls that have an effect now.
    pub fn controls(&self, description: &Description) -> &'static [Control] {
        if self.tool == Tool::Curve && self.is_on_paths(description) {
            &[Control::Symmetry]
        } else {
            self.tool.spec().controls
        }
    }

    pub fn is_held(&self) -> bool {
        self.gesture.is_some()
    }

    /// Where a line would start.
    pub fn stroke_end(&self) -> Option<Point> {
        self.stroke_end
    }

    /// Where the brush is while the pointer is at a point.
    pub fn tip(&self, pointer: Point) -> Point {
        self.stroke_tip().unwrap_or(pointer)
    }

    /// Resets for another landscape, keeping the options that do not depend on one.
    pub fn start_afresh(&mut self) {
        (self.options, self.gesture) = (self.options.portable(), None);
        self.forget_places();
    }

    /// Drops the state that refers to map positions, such as a selection or a stroke's end.
    pub fn forget_places(&mut self) {
        (self.stroke_end, self.state) = (None, (self.tool.spec().start)());
        self.options.focus = Focus::Nothing;
    }

    /// Call once a frame, with the options as they were before it.
    pub fn follow_options(&mut self, editor: &mut Editor, before: &Options) {
        let description = &editor.landscape().description;
        let has_changed = self.options != *before
            && self.options.terrain(description) == before.terrain(description);
        self.options.suit_brush(
            [
                self.tool.uses(Control::Mix),
                self.tool.spec().family == Family::Paint,
            ],
            description,
        );
        if has_changed && !self.is_held() {
            self.state.refresh(editor, &mut self.options);
        }
    }

    pub fn press(&mut self, editor: &mut Editor, at: Point, press: Press) {
        editor.end_gesture();
        let is_painting = self.tool.spec().family == Family::Paint;
        let picker = (press == Press::Pick && is_painting).then_some(Tool::Picker);
        let (tool, start) = (picker.unwrap_or(self.tool), within_reach(at));
        if tool.is_freehand() && !(is_painting && press == Press::Shifted) {
            self.break_stroke();
        }
        self.gesture = Some(Gesture {
            tool,
            state: picker.map(|tool| (tool.spec().start)()),
            press,
            readout: None,
            before: editor.landscape().clone(),
            start,
        });
        self.with_tool(editor, spec::State::press);
        self.drag_tool(editor, start);
    }

    pub fn drag(&mut self, editor: &mut Editor, to: Point) {
        let to = within_reach(to);
        let string_px = self.options.get(&STEADINESS) * self.aids.px_per_point;
        match self.stroke_tip().filter(|_| string_px > 0.0) {
            Some(tip) if tip.distance(to) <= string_px => {}
            Some(tip) => self.drag_tool(editor, to.towards(tip, string_px / tip.distance(to))),
            None => self.drag_tool(editor, to),
        }
    }

    /// Breaks the stroke, so that it goes on from wherever it is dragged to next.
    pub fn break_stroke(&mut self) {
        self.stroke_end = None;
    }

    pub fn release(&mut self, editor: &mut Editor) {
        self.with_tool(editor, spec::State::release);
        if self.gesture.take().is_some() {
            editor.end_gesture();
        }
    }

    /// Takes back the gesture, and drops what the tool was in the middle of.
    pub fn cancel(&mut self, editor: &mut Editor) {
        if self.gesture.take().is_some() {
            editor.cancel_gesture();
        }
        self.state.cancel(editor);
        self.forget_places();
    }

    /// Ends what the tool builds up over several gestures, such as a curve.
    pub fn finish(&mut self) {
        self.state.finish();
    }

    /// `pointer` is where on the map the pointer is.
    pub fn guides(&self, landscape: &Landscape, pointer: Option<Point>) -> Guides {
        let mut guides = Guides::default();
        let gesture = self.gesture.as_ref();
        let state = gesture.and_then(|gesture| gesture.state.as_ref());
        for state in state.into_iter().chain([&self.state]) {
            state.guides(
                &mut guides,
                landscape,
                &self.options,
                pointer.filter(|_| !self.is_held()),
            );
        }
        guides.readout = gesture.and_then(|gesture| gesture.readout);
        // The stabiliser's line from the brush to the pointer.
        let tip = self
            .stroke_tip()
            .filter(|_| self.options.get(&STEADINESS) > 0.0);
        if let (Some(tip), Some(pointer)) = (tip, pointer) {
            guides.lines.push(vec![tip, pointer]);
        }
        if self.tool.uses(Control::Symmetry) {
            guides.axes = guides::axes(self.options.symmetry, landscape.size());
        }
        guides
    }

    /// The end of the freehand stroke that is being drawn.
    fn stroke_tip(&self) -> Option<Point> {
        self.stroke_end.filter(|_| self.is_freehand_held())
    }

    fn is_freehand_held(&self) -> bool {
        matches!(&self.gesture, Some(gesture) if gesture.tool.is_freehand())
    }

    fn drag_tool(&mut self, editor: &mut Editor, to: Point) {
        self.with_tool(editor, |state, context| state.drag(context, to));
        if self.is_freehand_held() {
            self.stroke_end = Some(to);
        }
    }

    fn with_tool(&mut self, editor: &mut Editor, act: impl FnOnce(&mut dyn State, &mut Context)) {
        if let Some(gesture) = &mut self.gesture {
            let mut context = Context {
                editor,
                options: &mut self.options,
                before: &gesture.before,
                start: gesture.start,
                stroke_end: self.stroke_end,
                is_shifted: gesture.press == Press::Shifted,
                is_inverted: gesture.press == Press::Pick,
                aids: &self.aids,
                readout: &mut gesture.readout,
                complaint: &mut self.complaint,
            };
            let state = gesture.state.as_mut().unwrap_or(&mut self.state);
            act(&mut **state, &mut context);
        }
    }
}

/// Clamps a point, since a pick ray near the horizon can hit the ground very far away.
fn within_reach(at: Point) -> Point {
    const FURTHEST_PX: f64 = 1e6;
    let [x, y] = [at.x, at.y].map(|px| px.clamp(-FURTHEST_PX, FURTHEST_PX));
    Point::new(x, y)
}

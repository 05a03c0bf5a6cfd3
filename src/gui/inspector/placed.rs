//! The controls of one placed object.

use egui::Ui;

use super::form::Form;
use super::objects::SHAPES;
use crate::gui::commands::{Action, Command};
use crate::gui::widgets;
use crate::model::Description;
use crate::model::parameter::place::{OBJECT_HEIGHT, ROTATION, SCALE, X, Y};

pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    draft: &mut Description,
    index: usize,
    ground_m: f64,
    actions: &mut Vec<Action>,
) {
    let mut object = draft.objects[index].clone();
    let help = "What the exported list calls it, so that your game can pick its model.";
    let name = Form::text(ui, "Object name", help, &mut object.name, 200);
    form.note(name.changed(), "Rename object");
    let mut shape = object.shown_shape();
    let help = "Which of the built-in models stands for it.\n\nIn the XML: object figure";
    form.choice(ui, "Shown as", help, &mut shape, &SHAPES);
    if shape != object.shown_shape() {
        object.shape = Some(shape);
    }
    let loses_model = super::art::model(ui, form, &object.name, draft.model_of(&object.name));
    form.number(ui, &X, &mut object.at.x);
    form.number(ui, &Y, &mut object.at.y);
    form.optional(
        ui,
        &OBJECT_HEIGHT,
        &mut object.height_m,
        ("On the ground", Some(ground_m)),
    );
    form.number(ui, &ROTATION, &mut object.rotation_degrees);
    form.number(ui, &SCALE, &mut object.scale);
    if widgets::button(ui, "Delete the object", "The Delete key does the same.") {
        actions.push(Command::DeleteSelected.into());
    }
    if loses_model {
        draft.set_model(&object.name, None);
    } else if object != draft.objects[index] {
        draft.objects_mut()[index] = object;
    }
}

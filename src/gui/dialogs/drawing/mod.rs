//! The drawing import dialog, which maps a picture's colours to terrains.

mod work;

use std::path::PathBuf;

use egui::emath::Numeric;
use egui::{ComboBox, TextureHandle, Ui, Vec2};

use self::work::{Outcome, Request};
use super::frame::{Answer, buttons_beside, grid, modal};
use crate::editing::import::{Import, Meaning};
use crate::editing::{Scale, library};
use crate::files::{self, Error};
use crate::foundation::Rgb;
use crate::gui::commands::FileAction;
use crate::gui::task::Task;
use crate::gui::theme;
use crate::gui::widgets::{self, NumberField, thumbnails};
use crate::model::{Drawing, Swatch};

const LIST_HEIGHT: f32 = 170.0;

pub struct DrawingForm {
    path: PathBuf,
    may_be_heights: bool,
    request: Request,
    /// The request that the running `task`, or else `outcome`, belongs to.
    submitted: Option<Request>,
    task: Option<Task<Result<Option<Outcome>, Error>>>,
    outcome: Option<Outcome>,
    problem: Option<String>,
    textures: Vec<TextureHandle>,
}

impl DrawingForm {
    const PREVIEW_SIDE: f32 = 264.0;

    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            may_be_heights: false,
            request: Request::default(),
            submitted: None,
            task: None,
            outcome: None,
            problem: None,
            textures: Vec::new(),
        }
    }

    /// Like `new`, but switches to the heightmap dialog if the picture looks like a heightmap.
    pub fn unless_heights(path: PathBuf) -> Self {
        Self {
            may_be_heights: true,
            ..Self::new(path)
        }
    }

    pub fn is_working(&self) -> bool {
        self.task.is_some() || self.submitted.as_ref() != Some(&self.request)
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Answer<FileAction> {
        let mut is_heights = self.poll(ctx);
        let width = 3.0 * Self::PREVIEW_SIDE + 2.0 * theme::GAP;
        let answer = modal(ctx, "Start from a drawing", width, |ui| {
            self.previews(ui);
            if let Some(problem) = &self.problem {
                widgets::error_label(ui, format!("{}: {problem}.", files::name_of(&self.path)));
            } else if let Some((outcome, import)) =
                self.outcome.as_ref().zip(self.request.import.as_mut())
            {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        ui.set_width(Self::PREVIEW_SIDE);
                        grid(ui, |ui| {
                            options(ui, &outcome.drawing, import, &mut self.request.colours);
                        });
                    });
                    ui.vertical(|ui| meanings(ui, &outcome.drawing, import));
                });
            } else {
                // As high as the controls will be, so that the buttons stay put.
                ui.add_space(LIST_HEIGHT + ui.spacing().item_spacing.y);
            }
            let is_ready = !self.is_working() && self.problem.is_none();
            let ready = self.outcome.as_ref().filter(|_| is_ready);
            buttons_beside(ui, "Import", ready.is_some(), |ui| {
                let help = "Its values are heights, and not kinds of land.";
                is_heights |= widgets::button(ui, "It is a heightmap", help);
                if self.is_working() {
                    ui.weak("Working…");
                }
            })
            .and_then(|()| ready.map_or(Answer::Pending, Answer::Given))
            .map(|ready| FileAction::OpenDrawing(self.path.clone(), ready.landscape.clone()))
        });
        if self.task.is_none() && self.is_working() {
            ctx.request_repaint();
        }
        if is_heights {
            Answer::Given(FileAction::AskAboutHeightmap(self.path.clone()))
        } else {
            answer
        }
    }

    /// Returns whether it has turned out to be a heightmap.
    fn poll(&mut self, ctx: &egui::Context) -> bool {
        if let Some(result) = self.task.as_ref().and_then(Task::poll) {
            self.task = None;
            match result.and_then(|result| result.map_err(|error| error.cause_text())) {
                Ok(None) => return true,
                Ok(Some(outcome)) => {
                    let upload = |picture| thumbnails::texture(ctx, picture);
                    self.textures = outcome.previews.iter().map(upload).collect();
                    // A new colour count gives new swatches, so take the mapping proposed for them.
                    let earlier = self.outcome.as_ref();
                    if earlier.is_none_or(|earlier| earlier.colours != outcome.colours) {
                        self.request.import = Some(outcome.import.clone());
                        self.submitted = Some(Request {
                            colours: outcome.colours,
                            import: Some(outcome.import.clone()),
                        });
                    }
                    self.outcome = Some(outcome);
                    self.problem = None;
                }
                Err(problem) => self.problem = Some(problem),
            }
        }
        if self.task.is_none() && self.is_working() {
            let path = self.path.clone();
            let request = self.request.clone();
            let earlier = self.outcome.clone();
            let may_be_heights = std::mem::take(&mut self.may_be_heights);
            self.submitted = Some(request.clone());
            self.task = Some(Task::spawn(ctx, move || {
                work::run(&path, request, earlier, may_be_heights)
            }));
        }
        false
    }

    fn previews(&self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(theme::GAP, 2.0);
            let name = files::name_of(&self.path);
            for (index, title) in [&name, "Terrain map", "Land"].into_iter().enumerate() {
                ui.vertical(|ui| {
                    ui.set_width(Self::PREVIEW_SIDE);
                    ui.add(egui::Label::new(egui::RichText::new(title).weak()).truncate());
                    let (rect, _) = ui
                        .allocate_exact_size(Vec2::splat(Self::PREVIEW_SIDE), egui::Sense::hover());
                    ui.painter()
                        .rect_filled(rect, 0, ui.visuals().extreme_bg_color);
                    if let Some(texture) = self.textures.get(index) {
                        egui::Image::new(texture).paint_at(ui, thumbnails::fitted(texture, rect));
                    }
                });
            }
        });
    }
}

fn options(ui: &mut Ui, drawing: &Drawing, import: &mut Import, colours: &mut Option<usize>) {
    fn row<T: Numeric>(ui: &mut Ui, name: &str, help: &str, field: NumberField<T>) {
        ui.label(name).on_hover_text(help);
        ui.horizontal(|ui| field.show(ui, name).on_hover_text(help));
        ui.end_row();
    }

    let opaque = drawing.swatches.iter().filter_map(|swatch| swatch.colour);
    let found = opaque.count().max(1);
    let shown = colours.unwrap_or(found);
    let help =
        "How many it was drawn with. Raise it if one is missing. It starts the meanings afresh.";
    let mut count = shown;
    let field = NumberField::new(&mut count, 1..=Drawing::MOST_COLOURS).speed(0.05);
    row(ui, "Colours", help, field);
    if count != shown {
        *colours = Some(count);
    }
    let help = "Smaller patches are filled from their neighbours. Borders and thin rivers stay.";
    let field = NumberField::new(&mut import.speck_pixels, 0..=10_000).unit(" px");
    row(ui, "Specks under", help, field);
    ui.label("World width");
    let width_m = &mut import.scale.width_m;
    let field =
        ui.horizontal(|ui| widgets::metres_field(ui, "World width", width_m, Scale::METRES));
    let field = field.inner.on_hover_text("Along the longer side.");
    if field.changed() {
        import.scale = Scale::natural(import.scale.width_m);
    }
    ui.end_row();
    ui.label("Map size");
    ui.weak(format!("{} px", drawing.map.size()));
    ui.end_row();
}

fn meanings(ui: &mut Ui, drawing: &Drawing, import: &mut Import) {
    let list = widgets::scroll_area(LIST_HEIGHT).auto_shrink(false);
    list.show(ui, |ui| {
        let grid = egui::Grid::new("meanings").spacing([theme::GAP, 4.0]);
        grid.min_col_width(0.0).show(ui, |ui| {
            for (index, swatch) in drawing.swatches.iter().enumerate() {
                widgets::swatch(ui, shown_colour(swatch));
                let percent = 100.0 * swatch.pixels as f64 / drawing.map.size().area() as f64;
                let share = if percent < 0.05 {
                    format!("{} px", swatch.pixels)
                } else {
                    format!("{percent:.1}%")
                };
                ui.add_sized([48.0, theme::ROW_HEIGHT], egui::Label::new(share));
                meaning_menu(ui, drawing, import, index);
                if index % 2 == 1 {
                    ui.end_row();
                } else {
                    ui.allocate_space(egui::vec2(theme::GAP, 0.0));
                }
            }
        });
    });
}

fn meaning_menu(ui: &mut Ui, drawing: &Drawing, import: &mut Import, index: usize) {
    const INK: &str = "Ink: fill it in";
    let kinds = &library::description().terrains;
    let name = |swatch| {
        import
            .resolved(swatch)
            .map_or(INK, |(_, kind)| &kinds[kind].name)
    };
    let mut meaning = import.meanings[index];
    let shown = if matches!(meaning, Meaning::SameAs(_)) {
        format!("Merged: {}", name(index))
    } else {
        name(index).to_owned()
    };
    let menu = ComboBox::from_id_salt(index)
        .width(160.0)
        .height(600.0)
        .truncate()
        .selected_text(shown)
        .show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.selectable_value(&mut meaning, Meaning::Ink, INK)
                .on_hover_text("Outlines and lettering. Each pixel goes to the nearest terrain.");
            ui.separator();
            for (kind, terrain) in kinds.iter().enumerate() {
                ui.selectable_value(&mut meaning, Meaning::Terrain(kind), &terrain.name);
            }
            ui.separator();
            for other in (0..drawing.swatches.len()).filter(|other| {
                *other != index && matches!(import.meanings[*other], Meaning::Terrain(_))
            }) {
                ui.horizontal(|ui| {
                    widgets::swatch(ui, shown_colour(&drawing.swatches[other]));
                    let label = format!("Merge with {}", name(other));
                    ui.selectable_value(&mut meaning, Meaning::SameAs(other), label);
                });
            }
        });
    menu.response
        .accessible_name(format!("Colour {}", index + 1));
    import.meanings[index] = meaning;
}

fn shown_colour(swatch: &Swatch) -> Rgb {
    swatch.colour.unwrap_or(Rgb([96; 3]))
}

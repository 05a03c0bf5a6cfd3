//! The drawing import dialog, which gives terrains to a picture's colours and to its areas.

mod choices;
mod sheet;
mod work;

use std::path::PathBuf;

use egui::{Key, Modifiers, TextureHandle, Ui, Vec2, vec2};

use self::sheet::Sheet;
use self::work::{Corners, Outcome, Reading};
use super::frame::{Answer, buttons_beside, grid, modal};
use crate::editing::import::{Doubt, Import, Meaning, Reach, Scribble, tinted};
use crate::files::{self, Error};
use crate::foundation::{Grid, Picture};
use crate::gui::commands::{DrawingChoice, FileAction};
use crate::gui::task::Task;
use crate::gui::theme;
use crate::gui::widgets::{self, thumbnails};

const COLUMN_WIDTH: f32 = 260.0;
/// Of the title, the two rows of tools and hints, and the buttons.
const CHROME_HEIGHT: f32 = 210.0;

pub struct DrawingForm {
    path: PathBuf,
    may_be_heights: bool,
    reading: Reading,
    import: Option<Import>,
    /// What the running `task`, or else `outcome`, was asked for. Scribbles are left out.
    submitted: Option<(Reading, Option<Import>)>,
    task: Option<Task<Result<Option<Outcome>, Error>>>,
    outcome: Option<Outcome>,
    problem: Option<String>,
    land: LandPicture,
    /// The original, the page, and the page tinted for these scribbles.
    textures: Option<([TextureHandle; 3], Vec<Scribble>)>,
    pen: Meaning,
    reach: Reach,
    stroke: Vec<[f64; 2]>,
    /// While the page is being cropped: its corners, and the one that is held.
    cropping: Option<(Corners, Option<usize>)>,
}

/// The land takes far longer than the tinted picture, so it follows by itself.
#[derive(Default)]
struct LandPicture {
    of: Option<(Reading, Import)>,
    task: Option<Task<Grid<[u8; 3]>>>,
    texture: Option<TextureHandle>,
}

impl DrawingForm {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            may_be_heights: false,
            reading: Reading::default(),
            import: None,
            submitted: None,
            task: None,
            outcome: None,
            problem: None,
            land: LandPicture::default(),
            textures: None,
            pen: Meaning::named("Sea").unwrap_or(Meaning::Terrain(0)),
            reach: Reach::ToInk,
            stroke: Vec::new(),
            cropping: None,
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
        self.task.is_some()
            || self.land.task.is_some()
            || self.submitted.as_ref() != Some(&self.request())
    }

    fn request(&self) -> (Reading, Option<Import>) {
        (
            self.reading,
            self.import.as_ref().map(|import| Import {
                scribbles: Vec::new(),
                ..import.clone()
            }),
        )
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Answer<FileAction> {
        let (mut is_heights, has_menu) = (self.poll(ctx), egui::Popup::is_any_open(ctx));
        // A stray Esc must not throw corrections away. Cancel does.
        if !has_menu
            && self
                .import
                .as_ref()
                .is_some_and(|import| !import.scribbles.is_empty())
        {
            ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        }
        let room = (ctx.content_rect().size() - vec2(COLUMN_WIDTH + 90.0, CHROME_HEIGHT))
            .clamp(vec2(680.0, 300.0), vec2(1000.0, 680.0));
        let answer = modal(
            ctx,
            "Start from a drawing",
            room.x + COLUMN_WIDTH + 2.0 * theme::GAP,
            |ui| {
                ui.add_enabled_ui(self.outcome.is_some(), |ui| {
                    ui.horizontal(|ui| self.tools(ui))
                });
                ui.horizontal_top(|ui| {
                    self.sheet(ui, room, has_menu);
                    ui.add_space(theme::GAP);
                    ui.allocate_ui_with_layout(
                        vec2(COLUMN_WIDTH, room.y),
                        egui::Layout::top_down(egui::Align::Min),
                        |ui| self.column(ui),
                    );
                });
                self.hint(ui);
                let current = self
                    .outcome
                    .as_ref()
                    .filter(|outcome| outcome.reading == self.reading && self.cropping.is_none());
                let ready = current.zip(self.import.as_ref());
                buttons_beside(ui, "Import", ready.is_some(), |ui| {
                    let help = "Its values are heights, and not kinds of land.";
                    is_heights |= widgets::button(ui, "It is a heightmap", help);
                    if self.is_working() {
                        ui.weak("Working…");
                    }
                })
                .and_then(|()| ready.map_or(Answer::Pending, Answer::Given))
                .map(|(outcome, import)| {
                    FileAction::OpenDrawing(DrawingChoice {
                        path: self.path.clone(),
                        picture: outcome.page.whole.clone(),
                        drawing: outcome.drawing.clone(),
                        import: import.clone(),
                    })
                })
            },
        );
        let shown = self.textures.as_ref().map(|(_, scribbles)| scribbles);
        if (self.task.is_none() && self.submitted.as_ref() != Some(&self.request()))
            || shown != self.import.as_ref().map(|import| &import.scribbles)
        {
            ctx.request_repaint();
        }
        if is_heights {
            Answer::Given(FileAction::AskAboutHeightmap(vec![self.path.clone()]))
        } else {
            answer
        }
    }

    fn tools(&mut self, ui: &mut Ui) {
        if let Some((corners, _)) = self.cropping {
            if widgets::button(
                ui,
                "Crop",
                "Keep what lies within the corners. The scribbles stay, and the colours are found anew.",
            ) {
                (self.reading.corners, self.cropping) = (Some(corners), None);
            }
            if widgets::button(ui, "Whole picture", "Do not crop it.") {
                (self.reading.corners, self.cropping) = (None, None);
            }
            return;
        }
        choices::pen(ui, &mut self.pen);
        choices::reach(ui, &mut self.reach);
        if let Some(scribbles) = self.import.as_mut().map(|import| &mut import.scribbles) {
            let undo = ui
                .add_enabled(!scribbles.is_empty(), egui::Button::new("Undo"))
                .on_hover_text("Take back the last scribble. Ctrl+Z");
            if undo.clicked()
                || (!ui.ctx().text_edit_focused()
                    && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z)))
            {
                scribbles.pop();
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if widgets::button(
                ui,
                "Crop to the page…",
                "Straighten a photograph by the four corners of its page.",
            ) {
                let found = self
                    .outcome
                    .as_ref()
                    .and_then(|outcome| outcome.drawing.page);
                let corners = self.reading.corners.or(found).unwrap_or([
                    [0.05, 0.05],
                    [0.95, 0.05],
                    [0.95, 0.95],
                    [0.05, 0.95],
                ]);
                self.cropping = Some((corners, None));
            }
        });
    }

    fn sheet(&mut self, ui: &mut Ui, room: Vec2, has_menu: bool) {
        let textures = self.textures.as_ref().map(|(textures, _)| textures);
        let sheet = Sheet::show(
            ui,
            "Drawing",
            room,
            textures.map(|[original, _, tinted]| {
                if self.cropping.is_some() {
                    original
                } else {
                    tinted
                }
            }),
        );
        if let Some((corners, held)) = &mut self.cropping {
            return sheet.move_corners(ui, corners, held);
        }
        let (Some(import), Meaning::Terrain(kind)) = (&mut self.import, self.pen) else {
            return;
        };
        let scribble = |points| Scribble {
            kind,
            points,
            reach: self.reach,
        };
        let ended = sheet.scribble(ui, &mut self.stroke);
        // The click that closes a menu is no scribble.
        if has_menu {
            self.stroke.clear();
        } else {
            import.scribbles.extend(ended.into_iter().map(scribble));
        }
        for scribble in import
            .scribbles
            .iter()
            .chain([&scribble(self.stroke.clone())])
        {
            sheet.draw(ui, scribble);
        }
    }

    fn column(&mut self, ui: &mut Ui) {
        let bottom = ui.max_rect().bottom();
        let (room, layout) = if ui.max_rect().height() > 600.0 {
            (
                vec2(COLUMN_WIDTH, 160.0),
                egui::Layout::top_down(egui::Align::Min),
            )
        } else {
            (
                vec2(COLUMN_WIDTH / 2.0 - 2.0, 100.0),
                egui::Layout::left_to_right(egui::Align::Min),
            )
        };
        ui.with_layout(layout, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            Sheet::show(
                ui,
                "Picture",
                room,
                self.textures.as_ref().map(|([_, page, _], _)| page),
            );
            Sheet::show(ui, "Land", room, self.land.texture.as_ref());
        });
        let Some((outcome, import)) = self.outcome.as_ref().zip(self.import.as_mut()) else {
            return;
        };
        grid(ui, |ui| {
            choices::settings(ui, &outcome.drawing, import, &mut self.reading.colours);
        });
        ui.checkbox(&mut import.joins_alike, "Join colours of one terrain")
            .on_hover_text(
                "Clear this to give each colour a terrain of its own, to be tuned apart.",
            );
        widgets::scroll_area(bottom - ui.cursor().top())
            .auto_shrink(false)
            .show(ui, |ui| {
                choices::meanings(ui, &outcome.drawing.swatches, &mut import.meanings);
            });
    }

    fn hint(&self, ui: &mut Ui) {
        let doubt = self
            .outcome
            .as_ref()
            .zip(self.import.as_ref())
            .and_then(|(outcome, import)| import.doubt(&outcome.drawing));
        let warn = |ui: &mut Ui, text| ui.colored_label(ui.visuals().warn_fg_color, text);
        match (&self.problem, doubt) {
            (Some(problem), _) => widgets::error_label(ui, format!("{}: {problem}.", files::name_of(&self.path))),
            _ if self.cropping.is_some() => ui.weak("Drag the four corners to those of the page."),
            (_, Some(Doubt::OnlyLines)) => warn(ui, "This drawing has no colours to go by. Choose a terrain above, and click or scribble in each area that is to have it."),
            (_, Some(Doubt::OneTerrain)) => warn(ui, "It has become all one terrain. Choose another above, and click or scribble where it belongs."),
            (_, Some(Doubt::NoLand)) => warn(ui, "It has become all water. Choose Plain above, and click or scribble on the land."),
            (_, None) => ui.weak("To correct an area, choose a terrain and click or scribble in it. If it spreads too far, scribble the right terrain beyond."),
        };
    }

    /// Returns whether it has turned out to be a heightmap.
    fn poll(&mut self, ctx: &egui::Context) -> bool {
        if let Some(result) = self.task.as_ref().and_then(Task::poll) {
            self.task = None;
            match result.and_then(|result| result.map_err(|error| error.cause_text())) {
                Ok(None) => return true,
                Ok(Some(outcome)) => {
                    // Another reading gives other swatches, so take the meanings proposed for them.
                    if self
                        .outcome
                        .as_ref()
                        .is_none_or(|earlier| earlier.reading != outcome.reading)
                    {
                        let mut import = outcome.import.clone();
                        if let Some((earlier, old)) = self.outcome.as_ref().zip(self.import.take())
                        {
                            import.scale = old.scale;
                            let crops = [earlier.reading.corners, outcome.reading.corners];
                            import.scribbles = old
                                .scribbles
                                .into_iter()
                                .filter_map(|scribble| scribble.recropped(crops))
                                .collect();
                        }
                        self.import = Some(import);
                        self.submitted = Some((outcome.reading, self.request().1));
                    }
                    (self.outcome, self.textures, self.problem) = (Some(outcome), None, None);
                }
                Err(problem) => self.problem = Some(problem),
            }
        }
        if self.task.is_none() && self.submitted.as_ref() != Some(&self.request()) {
            let (path, reading, import, earlier) = (
                self.path.clone(),
                self.reading,
                self.import.clone(),
                self.outcome.clone(),
            );
            let may_be_heights = std::mem::take(&mut self.may_be_heights);
            self.submitted = Some(self.request());
            self.task = Some(Task::spawn(ctx, move || {
                work::run(&path, reading, import, earlier.as_ref(), may_be_heights)
            }));
        }
        if let Some((outcome, import)) = self.outcome.as_ref().zip(self.import.as_ref()) {
            let tint = || {
                thumbnails::texture(
                    ctx,
                    &tinted(
                        &outcome.page.small,
                        &outcome.kinds,
                        import,
                        outcome.drawing.areas(),
                    ),
                )
            };
            match &mut self.textures {
                Some((_, scribbles)) if *scribbles == import.scribbles => {}
                Some((textures, scribbles)) => {
                    (textures[2], *scribbles) = (tint(), import.scribbles.clone());
                }
                None => {
                    self.textures = Some((
                        [
                            over_grey(ctx, &outcome.original.small),
                            over_grey(ctx, &outcome.page.small.reduced(2 * COLUMN_WIDTH as u32)),
                            tint(),
                        ],
                        import.scribbles.clone(),
                    ));
                }
            }
            self.land.follow(ctx, outcome, import);
        }
        false
    }
}

impl LandPicture {
    fn follow(&mut self, ctx: &egui::Context, outcome: &Outcome, import: &Import) {
        if let Some(picture) = self.task.as_ref().and_then(Task::poll) {
            (self.task, self.texture) = (
                None,
                picture
                    .ok()
                    .map(|picture| thumbnails::texture(ctx, &picture)),
            );
        }
        if self.task.is_none()
            && self
                .of
                .as_ref()
                .is_none_or(|(reading, shown)| (*reading, shown) != (outcome.reading, import))
        {
            self.of = Some((outcome.reading, import.clone()));
            let (drawing, import) = (outcome.drawing.clone(), import.clone());
            self.task = Some(Task::spawn(ctx, move || work::land(&drawing, &import)));
        }
    }
}

fn over_grey(ctx: &egui::Context, picture: &Picture) -> TextureHandle {
    thumbnails::texture(
        ctx,
        &picture.map(|[red, green, blue, alpha]| {
            if alpha < 128 {
                [96; 3]
            } else {
                [red, green, blue]
            }
        }),
    )
}

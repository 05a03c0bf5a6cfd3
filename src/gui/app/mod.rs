mod acting;
mod dropped;

use std::path::PathBuf;

use eframe::egui_wgpu::RenderState;
use egui::{CentralPanel, Event, Frame, Panel, Ui, ViewportCommand};

use super::bars;
use super::canvas::Canvas;
use super::commands::{Action, Command, ExportAction, FileAction, Obstacles, TERRAIN_KEYS};
use super::dialogs::Dialog;
use super::flows::{Autosave, Dialogs, FileFlow, Workspace};
use super::inspector::Inspector;
use super::scene::Work;
use super::state::{Document, Settings};
use super::theme;
use super::widgets::{Lengths, Notices, remark};
use crate::editing::{Brush, Scale, Template, Tool, Toolbox};
use crate::model::{Description, Point};

/// The whole editor.
pub struct App {
    pub(super) document: Document,
    pub(super) toolbox: Toolbox,
    pub(super) canvas: Canvas,
    pub(super) files: FileFlow,
    pub(super) settings: Settings,
    pub(super) autosave: Autosave,
    inspector: Inspector,
    dialog: Option<Dialog>,
    /// The import dialog for the file named at startup, held back while recovery is offered.
    deferred_dialog: Option<Dialog>,
    graphics: Option<RenderState>,
    notices: Notices,
    title: String,
    /// Actions that wait a frame, mostly because a text field had the focus.
    put_off: Vec<Action>,
    /// Those from the previous frame. The field has received its last keys since, so they can run.
    due: Vec<Action>,
}

impl App {
    /// Starts the editor on `file`, or on a sample landscape if there is none.
    #[must_use]
    pub fn start(creation: &eframe::CreationContext, file: Option<PathBuf>) -> Self {
        Self::new(creation, file, Dialogs::System)
    }

    pub(super) fn new(
        creation: &eframe::CreationContext,
        file: Option<PathBuf>,
        dialogs: Dialogs,
    ) -> Self {
        let ctx = &creation.egui_ctx;
        theme::install(ctx);
        let stored = creation
            .storage
            .and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let is_first_start = creation.storage.is_some() && stored.is_none() && file.is_none();
        let settings: Settings = stored.unwrap_or_default();
        let sample = Template::default().landscape(Template::DEFAULT_SIZE, 0, Scale::default());
        let showpiece = Template::showpiece(&sample.description);
        let document = Document::untitled(sample);
        let mut toolbox = Toolbox::default();
        toolbox.options.brush = settings.brush;
        toolbox.options.brush.size_px = toolbox.options.brush.size_px.clamp(1, Brush::MAX_SIZE_PX);
        toolbox.options.choose(showpiece);
        let graphics = creation.wgpu_render_state.clone();
        let mut app = Self {
            canvas: Canvas::new(ctx, document.landscape(), graphics.clone()),
            graphics,
            document,
            toolbox,
            files: FileFlow::new(dialogs),
            settings,
            autosave: Autosave::default(),
            inspector: Inspector::default(),
            dialog: None,
            deferred_dialog: None,
            notices: Notices::default(),
            title: String::new(),
            put_off: Vec::new(),
            due: Vec::new(),
        };
        if is_first_start {
            let key = |command: Command| command.key_text(ctx).unwrap_or_default();
            app.notices.tip(&format!(
                "Drag on the map to paint mountains, or choose another terrain on the right. Press {} and click to walk there, and {} to export it. {} finds any command.",
                key(Command::Walk), key(Command::Export), key(Command::Palette)
            ));
        }
        if let Some(path) = file {
            app.apply(ctx, FileAction::Open(path).into());
        }
        app
    }

    /// Starts autosaving under `home`, and offers to recover copies that a crash left there.
    pub(super) fn keep_copies_in(&mut self, home: PathBuf) {
        self.autosave = Autosave::new(home);
        if self.autosave.has_offers() {
            self.deferred_dialog = self.dialog.take();
        }
    }

    fn file_flow<'a>(&'a mut self, ctx: &'a egui::Context) -> (&'a mut FileFlow, Workspace<'a>) {
        let workspace = Workspace {
            ctx,
            document: &mut self.document,
            dialog: &mut self.dialog,
            notices: &mut self.notices,
            settings: &mut self.settings,
        };
        (&mut self.files, workspace)
    }

    /// Whether nothing is being generated, read or written.
    #[must_use]
    pub fn is_settled(&self) -> bool {
        self.files.is_idle()
            && !self.dialog.as_ref().is_some_and(Dialog::is_working)
            && self.autosave.is_idle()
            && !self.canvas.tracing.is_loading()
            && self.canvas.land.is_settled()
            && self.canvas.scene.is_settled()
    }

    /// What the 3D view has drawn so far.
    #[must_use]
    pub fn scene_work(&self) -> Work {
        self.canvas.scene.work()
    }

    /// Walks to a map pixel, for the manual's pictures and the benchmark. Angles are in degrees.
    pub fn stand(&mut self, [x, y]: [f64; 2], [heading, pitch]: [f64; 2], sun: [f32; 2]) {
        self.canvas
            .scene
            .stand(Point::new(x, y), heading.to_radians(), pitch.to_radians());
        [
            self.settings.light.azimuth_degrees,
            self.settings.light.elevation_degrees,
        ] = sun;
    }

    fn description(&self) -> &Description {
        &self.document.landscape().description
    }

    fn obstacles(&self) -> Obstacles {
        Obstacles::new(
            &self.document.editor,
            &self.toolbox,
            self.settings.panes.scene,
        )
    }

    /// This frame's actions. They wait for typing to end, so that a save has the typed value.
    fn actions_due(&mut self, ctx: &egui::Context, is_modal: bool) -> Vec<Action> {
        let mut actions = std::mem::take(&mut self.due);
        if !actions.is_empty() {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        if !is_modal {
            let asked = self.input_actions(ctx);
            if ctx.text_edit_focused() {
                self.put_off.extend(asked);
            } else {
                actions.extend(asked);
            }
        }
        self.due = std::mem::take(&mut self.put_off);
        if !self.due.is_empty() {
            ctx.request_repaint();
        }
        actions
    }

    /// What the keys and any dropped file ask for.
    fn input_actions(&self, ctx: &egui::Context) -> Vec<Action> {
        let is_typing = ctx.text_edit_focused();
        let key_action = |event: &Event| {
            let terrain = || match event {
                Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } if !is_typing && !modifiers.command => {
                    let position = TERRAIN_KEYS.iter().position(|number| number == key)?;
                    let terrain = self.description().terrains.get(position)?;
                    Some(Action::Choose(terrain.id))
                }
                _ => None,
            };
            // In walk mode, the keys of these commands move the camera.
            let is_walk_key = |command: &Command| match command {
                Command::Walk
                | Command::AddTerrain
                | Command::Tool(Tool::Select | Tool::Measure) => {
                    self.canvas.scene.walker().is_some()
                }
                Command::Tool(Tool::Eraser | Tool::Lasso) => self.canvas.scene.is_flying(),
                _ => false,
            };
            Command::for_event(event, is_typing)
                .filter(|command| !is_walk_key(command))
                .map(Action::Run)
                .or_else(terrain)
        };
        let mut actions: Vec<Action> =
            ctx.input(|i| i.events.iter().filter_map(key_action).collect());
        let dropped: Vec<PathBuf> = ctx.input(|i| {
            i.raw
                .dropped_files
                .iter()
                .map(|file| file.path().to_owned())
                .collect()
        });
        actions.extend(dropped::actions(
            &dropped,
            self.inspector.drop_target.as_ref(),
        ));
        actions
    }

    /// Reports on the user's pictures and models, and saves the 3D view once it has been drawn.
    fn follow_scene(&mut self, ctx: &egui::Context) {
        let [warnings, mended] =
            self.canvas
                .scene
                .follow_art(ctx, self.document.landscape(), &self.settings);
        self.notices.withdraw(&mended);
        self.notices.warnings(&warnings);
        if let Some(capture) = self.canvas.scene.take_capture() {
            match capture.failure {
                Some(reason) => self
                    .notices
                    .error(&format!("The view was not saved: {reason}")),
                None => self.apply(
                    ctx,
                    ExportAction::Picture(capture.picture, capture.path).into(),
                ),
            }
        }
    }

    fn panels(&mut self, ui: &mut Ui, accepts_paint: bool, actions: &mut Vec<Action>) {
        let (document, canvas) = (&self.document, &self.canvas);
        let (toolbox, settings) = (&mut self.toolbox, &mut self.settings);
        let side = Frame::side_top_panel(ui.style());
        Panel::top("menus").show(ui, |ui| {
            bars::menus(ui, document, settings, actions);
        });
        Panel::top("tool options")
            .frame(side.inner_margin(egui::vec2(theme::GAP, 5.0)))
            .show(ui, |ui| {
                bars::tool_options(ui, document, toolbox, &mut settings.panes, actions);
            });
        Panel::bottom("status").show(ui, |ui| {
            let status = bars::Status {
                tool: toolbox.tool(),
                news: self.notices.news.as_deref(),
                export_progress: self.files.export_progress(),
            };
            bars::status(ui, &status, canvas, document.landscape(), actions);
        });
        Panel::left("tools")
            .resizable(false)
            .exact_size(44.0)
            .frame(side.inner_margin(6))
            .show(ui, |ui| bars::tools(ui, toolbox.tool(), actions));
        let tuning = Panel::right("terrains")
            .default_size(324.0)
            .size_range(300.0..=480.0)
            .frame(side.inner_margin(theme::GAP))
            .show(ui, |ui| {
                let land = (document.landscape(), canvas.paths.routes());
                self.inspector.show(ui, land, toolbox, settings, actions)
            });
        // This is an edited copy of the description, so apply it before anything else edits that.
        if let Some(action) = tuning.inner {
            self.apply(ui.ctx(), action);
            ui.ctx().request_repaint();
        }
        let chosen = self.toolbox.options.terrain(self.description());
        let (canvas, settings) = (&mut self.canvas, &mut self.settings);
        canvas.marked = self.inspector.is_on_objects().then_some(chosen);
        CentralPanel::no_frame().show(ui, |ui| {
            let editing = (&mut self.document.editor, &mut self.toolbox);
            canvas.show(ui, editing, settings, accepts_paint, actions);
            self.notices.show(ui.ctx(), ui.max_rect());
        });
    }

    /// Rebuilds the views and rescales the brush when the map's size changes.
    fn follow_map_size(&mut self, ctx: &egui::Context) {
        let side_px = self.document.landscape().size().longer_side();
        let old_px = std::mem::replace(&mut self.settings.brush_map_px, side_px);
        self.toolbox.options.fit_brush([old_px, side_px]);
        if self.canvas.camera.map_size() != self.document.landscape().size() {
            self.canvas = Canvas::new(ctx, self.document.landscape(), self.graphics.clone());
            self.toolbox.forget_places();
        }
    }

    /// Whether no tool or button is held, and no text field has the focus.
    fn is_user_idle(&self, ctx: &egui::Context) -> bool {
        !self.toolbox.is_held() && !ctx.text_edit_focused() && !ctx.input(|i| i.pointer.any_down())
    }

    fn update_recovery_copy(&mut self, ctx: &egui::Context) {
        let is_closing = self.files.may_close();
        if let Some(reason) = self.autosave.keep_up(ctx, &self.document, is_closing) {
            self.notices.error(&format!(
                "No recovery copy could be written, so save often: {reason}"
            ));
        }
    }

    fn replace_document(&mut self, ctx: &egui::Context, mut document: Document) {
        self.deferred_dialog = None;
        self.toolbox.start_afresh();
        self.autosave.take_over(document.recovery_copy.take());
        if document.file().is_none() {
            let showpiece = Template::showpiece(&document.landscape().description);
            self.toolbox.options.choose(showpiece);
            self.toolbox.set_tool(Tool::Brush);
        }
        self.canvas = Canvas::new(ctx, document.landscape(), self.graphics.clone());
        self.inspector.forget_document();
        self.settings.scene.exaggeration = document.landscape().exaggeration();
        self.settings.chosen_grid_m = None;
        self.document = document;
    }
}

impl eframe::App for App {
    /// Runs even while the window is hidden, so that saving and quitting finish.
    fn logic(&mut self, ctx: &egui::Context, _frame: &mut eframe::Frame) {
        if ctx.input(|i| i.viewport().close_requested()) && !self.files.may_close() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            // Restore the window, which may have to ask about unsaved changes.
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            if ctx.text_edit_focused() {
                self.put_off.push(Command::Quit.into());
            } else {
                self.run(ctx, Command::Quit);
            }
        }
        let is_user_idle = self.is_user_idle(ctx);
        let (files, mut workspace) = self.file_flow(ctx);
        files.watch(&mut workspace, is_user_idle);
        if let Some(document) = files.poll(&mut workspace) {
            self.replace_document(ctx, document);
        }
        if let Some(reason) = self.canvas.take_failure() {
            self.notices.error(&format!(
                "The preview stopped ({reason}). You can still save, and the next change starts it again."
            ));
        }
        self.update_recovery_copy(ctx);
        if self.files.may_close() && self.autosave.is_idle() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.follow_map_size(ctx);
        Lengths::prefer_pixels(ctx, self.settings.in_pixels);
        if self.dialog.is_none() && !self.files.is_modal() && !self.document.is_modified() {
            self.dialog = match self.autosave.take_offer() {
                Some(copy) => Some(Dialog::Recover(Some(copy.into()))),
                None => self.deferred_dialog.take(),
            };
        }
        let before = self.document.landscape().clone();
        let options = self.toolbox.options.clone();
        let is_modal = self.dialog.is_some() || self.files.is_modal();
        let mut actions = self.actions_due(ctx, is_modal);
        // The click that closes a menu must not paint.
        let accepts_paint = !is_modal && !egui::Popup::is_any_open(ctx);
        self.obstacles().publish(ctx);
        self.panels(ui, accepts_paint, &mut actions);

        if let Some(dialog) = self.dialog.as_mut().filter(|_| !self.files.is_modal())
            && !dialog.show(ctx, &self.document, &mut actions)
        {
            self.dialog = None;
        }
        let (files, mut workspace) = self.file_flow(ctx);
        files.show(&mut workspace, &mut actions);
        remark::show(ctx);

        for action in actions {
            self.apply(ctx, action);
            ctx.request_repaint();
        }
        self.follow_scene(ctx);
        let editor = &mut self.document.editor;
        self.toolbox.follow_options(editor, &options);
        let complaint = self.toolbox.complaint.take();
        if complaint.is_some() || *self.document.landscape() != before {
            self.notices.complain(complaint);
            ctx.request_repaint();
        }
        if self.toolbox.options != options {
            ctx.request_repaint();
        }
        if self.is_user_idle(ctx) {
            self.document.editor.end_gesture();
        }
        if *self.document.landscape() != before {
            self.notices.news = None;
        }
        self.update_recovery_copy(ctx);
        let title = self.document.title();
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// The system can end the editor with no question asked, as the Dock's Quit does on macOS.
    fn on_exit(&mut self) {
        if !self.files.may_close() {
            self.autosave.flush(&self.document);
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.settings.brush = self.toolbox.options.area_brush();
        eframe::set_value(storage, eframe::APP_KEY, &self.settings);
    }
}

mod acting;

use std::path::PathBuf;

use eframe::egui_wgpu::RenderState;
use egui::{CentralPanel, Event, Frame, Panel, Ui, ViewportCommand};

use super::bars::{self, terrain_list};
use super::canvas::Canvas;
use super::commands::action::{Action, Destination, FileAction};
use super::commands::command::{Command, TERRAIN_KEYS};
use super::dialogs::Dialog;
use super::flows::autosave::Autosave;
use super::flows::file_flow::FileFlow;
use super::flows::path_picker::Dialogs;
use super::flows::workspace::Workspace;
use super::inspector::Inspector;
use super::scene::Work;
use super::state::document::Document;
use super::state::settings::Settings;
use super::theme;
use super::widgets::notices::Notices;
use super::widgets::remark;
use crate::editing::{Brush, Scale, Template, Tool, Toolbox};
use crate::model::Description;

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
    /// The one for the file that it was started on, while lost work is offered first.
    put_off: Option<Dialog>,
    graphics: Option<RenderState>,
    notices: Notices,
    title: String,
    /// Asked for in this frame while a field was being typed in.
    asked_while_typing: Vec<Action>,
    /// The same from the frame before. The field has had its last keys since, and can now end.
    due: Vec<Action>,
}

impl App {
    #[must_use]
    /// On a file if there is one, or else on a sample.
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
        let settings: Settings = stored.unwrap_or_default();
        let document = Document::untitled(Template::default().landscape(
            Template::DEFAULT_SIZE,
            0,
            Scale::default(),
        ));
        let mut toolbox = Toolbox::default();
        toolbox.options.brush = settings.brush;
        toolbox.options.brush.size_px = toolbox.options.brush.size_px.clamp(1, Brush::MAX_SIZE_PX);
        toolbox
            .options
            .choose(Template::showpiece(&document.landscape().description));
        let mut app = Self {
            canvas: Canvas::new(
                ctx,
                document.landscape(),
                creation.wgpu_render_state.clone(),
            ),
            graphics: creation.wgpu_render_state.clone(),
            document,
            toolbox,
            files: FileFlow::new(dialogs),
            settings,
            autosave: Autosave::default(),
            inspector: Inspector::default(),
            dialog: None,
            put_off: None,
            notices: Notices::default(),
            title: String::new(),
            asked_while_typing: Vec::new(),
            due: Vec::new(),
        };
        if let Some(path) = file {
            app.apply(ctx, FileAction::Open(path).into());
        }
        app
    }

    /// From now on, unsaved work is copied into a folder in `home`. What a crash left there is offered back.
    pub(super) fn keep_copies_in(&mut self, home: PathBuf) {
        self.autosave = Autosave::new(home);
        if self.autosave.has_offers() {
            self.put_off = self.dialog.take();
        }
    }

    fn file_flow<'a>(&'a mut self, ctx: &'a egui::Context) -> (&'a mut FileFlow, Workspace<'a>) {
        let Self {
            files,
            document,
            dialog,
            notices,
            settings,
            ..
        } = self;
        (
            files,
            Workspace {
                ctx,
                document,
                dialog,
                notices,
                settings,
            },
        )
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

    fn description(&self) -> &Description {
        &self.document.landscape().description
    }

    /// What is to be done in this frame. Typing ends first, so that its value is in what is saved.
    fn actions_due(&mut self, ctx: &egui::Context, is_modal: bool) -> Vec<Action> {
        let mut actions = std::mem::take(&mut self.due);
        if !actions.is_empty() {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        let asked = if is_modal {
            Vec::new()
        } else {
            self.input_actions(ctx)
        };
        if ctx.text_edit_focused() {
            self.asked_while_typing.extend(asked);
        } else {
            actions.extend(asked);
        }
        self.due = std::mem::take(&mut self.asked_while_typing);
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
                    Some(Action::Choose(
                        self.description().terrains.get(position)?.id,
                    ))
                }
                _ => None,
            };
            // These keys move a walker.
            let is_step = |command: &Command| {
                self.canvas.scene.walker().is_some()
                    && matches!(
                        command,
                        Command::Walk
                            | Command::AddTerrain
                            | Command::Tool(Tool::Select | Tool::Measure)
                    )
            };
            Command::for_event(event, is_typing)
                .filter(|command| !is_step(command))
                .map(Action::Run)
                .or_else(terrain)
        };
        let mut actions: Vec<Action> =
            ctx.input(|i| i.events.iter().filter_map(key_action).collect());
        let dropped = ctx.input(|i| {
            i.raw
                .dropped_files
                .first()
                .map(|file| file.path().to_owned())
        });
        actions.extend(dropped.map(|path| FileAction::Leave(Destination::File(path)).into()));
        actions
    }

    fn panels(&mut self, ui: &mut Ui, accepts_paint: bool, actions: &mut Vec<Action>) {
        let Self {
            document,
            toolbox,
            settings,
            canvas,
            ..
        } = self;
        let side = Frame::side_top_panel(ui.style());
        Panel::top("menus").show(ui, |ui| {
            bars::menus(ui, document, toolbox, settings, actions);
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
            .show(ui, |ui| {
                bars::tools(ui, toolbox.tool(), actions);
            });
        let terrains = Panel::right("terrains")
            .default_size(324.0)
            .size_range(300.0..=480.0);
        let tuning = terrains
            .frame(side.inner_margin(theme::GAP))
            .show(ui, |ui| {
                let landscape = document.landscape();
                let chosen = toolbox.options.terrain(&landscape.description);
                terrain_list::show(ui, landscape, chosen, actions);
                ui.separator();
                self.inspector.show(ui, landscape, chosen)
            });
        // It is an edit of the description as it is now, so it goes before any stroke or command.
        if let Some(action) = tuning.inner {
            self.apply(ui.ctx(), action);
            ui.ctx().request_repaint();
        }
        let Self {
            document,
            toolbox,
            settings,
            canvas,
            notices,
            inspector,
            ..
        } = self;
        canvas.marked = Some(toolbox.options.terrain(&document.landscape().description))
            .filter(|_| inspector.is_on_objects());
        CentralPanel::no_frame().show(ui, |ui| {
            canvas.show(
                ui,
                (&mut document.editor, toolbox),
                settings,
                accepts_paint,
                actions,
            );
            notices.show(ui.ctx(), ui.max_rect());
        });
    }

    /// The views are made for one size of map, and the brush is sized for one.
    fn follow_map_size(&mut self, ctx: &egui::Context) {
        let side_px = self.document.landscape().size().longer_side();
        let old_px = std::mem::replace(&mut self.settings.brush_map_px, side_px);
        self.toolbox.options.fit_brush([old_px, side_px]);
        if self.canvas.camera.map_size() != self.document.landscape().size() {
            let tracing = std::mem::take(&mut self.canvas.tracing);
            self.canvas = Canvas::new(ctx, self.document.landscape(), self.graphics.clone());
            self.canvas.tracing = tracing;
            self.toolbox.forget_places();
        }
    }

    fn guard_the_work(&mut self, ctx: &egui::Context) {
        if let Some(reason) = self
            .autosave
            .keep_up(ctx, &self.document, self.files.may_close())
        {
            self.notices.error(&format!(
                "No recovery copy could be written, so save often: {reason}"
            ));
        }
    }

    fn replace_document(&mut self, ctx: &egui::Context, mut document: Document) {
        self.put_off = None;
        self.toolbox.start_afresh();
        self.autosave.take_over(document.recovery_copy.take());
        if document.file().is_none() {
            self.toolbox
                .options
                .choose(Template::showpiece(&document.landscape().description));
        }
        self.canvas = Canvas::new(ctx, document.landscape(), self.graphics.clone());
        self.inspector.forget_document();
        self.settings.scene.exaggeration = 1.0;
        self.document = document;
    }
}

impl eframe::App for App {
    /// Runs even while the window is hidden, so that saving and quitting finish.
    fn logic(&mut self, ctx: &egui::Context, _frame: &mut eframe::Frame) {
        if ctx.input(|i| i.viewport().close_requested()) && !self.files.may_close() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            // There may be a question to see.
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            if ctx.text_edit_focused() {
                self.asked_while_typing.push(Command::Quit.into());
            } else {
                self.run(ctx, Command::Quit);
            }
        }
        let is_at_ease = !self.toolbox.is_held()
            && !ctx.text_edit_focused()
            && !ctx.input(|i| i.pointer.any_down());
        let (files, mut workspace) = self.file_flow(ctx);
        files.watch(&mut workspace, is_at_ease);
        if let Some(document) = files.poll(&mut workspace) {
            self.replace_document(ctx, document);
        }
        if let Some(reason) = self.canvas.take_failure() {
            self.notices.error(&format!(
                "The preview stopped ({reason}). You can still save, and the next change starts it again."
            ));
        }
        self.guard_the_work(ctx);
        if self.files.may_close() && self.autosave.is_idle() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.follow_map_size(ctx);
        if self.dialog.is_none() && !self.files.is_modal() && !self.document.is_modified() {
            self.dialog = self
                .autosave
                .take_offer()
                .map(|copy| Dialog::Recover(Some(copy.into())))
                .or_else(|| self.put_off.take());
        }
        let (before, options) = (
            self.document.landscape().clone(),
            self.toolbox.options.clone(),
        );
        let is_modal = self.dialog.is_some() || self.files.is_modal();
        let mut actions = self.actions_due(ctx, is_modal);
        // The click that closes a menu must not paint.
        self.panels(
            ui,
            !is_modal && !egui::Popup::is_any_open(ctx),
            &mut actions,
        );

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
        self.toolbox
            .follow_options(&mut self.document.editor, &options);
        if self.toolbox.options != options {
            ctx.request_repaint();
        }
        // A drag lasts while a button is down, and typing while its field has the focus.
        if !self.toolbox.is_held()
            && !ctx.input(|i| i.pointer.any_down())
            && !ctx.text_edit_focused()
        {
            self.document.editor.end_gesture();
        }
        if *self.document.landscape() != before {
            self.notices.news = None;
        }
        self.guard_the_work(ctx);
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

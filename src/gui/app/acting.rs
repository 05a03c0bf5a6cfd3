//! What each action and command does.

use super::App;
use crate::editing::reshape::{self, Turn};
use crate::editing::{Focus, Tool, drainage, kinds, library, places, scale, terrains};
use crate::generation::routes::Route;
use crate::gui::commands::{
    Action, Command, Destination, ExportAction, FileAction, PictureChoice, Purpose,
};
use crate::gui::dialogs::{Dialog, GenerateForm, Palette, ReshapeForm};
use crate::model::{Description, Landscape, MaterialArt, Point, Terrain, TerrainId};

impl App {
    pub(in crate::gui) fn apply(&mut self, ctx: &egui::Context, action: Action) {
        let editor = &mut self.document.editor;
        // End any gesture first: it restores its starting landscape, which would undo this action.
        if !matches!(action, Action::Run(_) | Action::Choose(_)) {
            self.toolbox.release(editor);
        }
        match action {
            Action::Run(command) => self.run(ctx, command),
            Action::Choose(id) => self.toolbox.options.choose(id),
            Action::Describe { label, description } => match description.check_lists() {
                Ok(()) => editor.edit(label, |landscape| {
                    *landscape.description_mut() = *description;
                }),
                Err(reason) => self.notices.error(&reason),
            },
            Action::ChangeKind { id, kind } => {
                self.step("Kind of terrain", |land| kinds::change(land, id, kind));
            }
            Action::Reorder { id, position } => self.step("Move terrain", |landscape| {
                terrains::reorder(landscape.description_mut(), id, position);
            }),
            Action::Delete { id, heir } => {
                self.step("Delete terrain", |landscape| match heir {
                    Some(heir) => terrains::delete(landscape, id, heir),
                    None => terrains::remove_cover(landscape, id),
                });
                self.toolbox.options.choose(heir.unwrap_or(id));
            }
            Action::Adopt(new, pictures) => self.adopt(new, pictures),
            Action::Repaint(painted) => self.step("Generate map", |landscape| {
                for (layer, map) in landscape.layers_mut() {
                    map.clone_from(painted.layers()[layer]);
                }
            }),
            Action::Reshape { label, landscape } => {
                editor.replace(label, landscape);
                self.toolbox.forget_places();
            }
            Action::Substitute { old, new } => self.step("Replace everywhere", |landscape| {
                terrains::substitute(landscape, old, new);
            }),
            Action::Trace(path) => self.canvas.tracing.load(ctx, path),
            Action::SetTracing(tracing) => {
                self.settings.tracing_percent = self.settings.tracing_percent.max(20.0);
                self.step("Tracing", |landscape| {
                    landscape.description_mut().tracing = tracing;
                });
            }
            Action::Link(slot, path) => {
                let mut description = self.description().clone();
                slot.fill(
                    &mut description,
                    Some(&dunce::canonicalize(&path).unwrap_or(path)),
                );
                self.apply(
                    ctx,
                    Action::Describe {
                        label: "Choose a file",
                        description: description.into(),
                    },
                );
                self.document.editor.end_gesture();
            }
            Action::Capture(size, path) => self.canvas.scene.start_capture(size, path),
            Action::MoveFloor { floor_m } => self.step("World floor", |landscape| {
                scale::move_floor(landscape.description_mut(), floor_m);
            }),
            Action::FlattenSelected => {
                if self.toolbox.flatten_selected(editor) {
                    let news = "The selection is held flat. The Restore tool frees it.";
                    self.put_off.push(Action::Tell(news.to_owned()));
                }
            }
            Action::MoveGround { height_m } => self.toolbox.move_ground(editor, height_m),
            Action::Complain(reason) => self.notices.error(&reason),
            Action::Tell(news) => self.notices.tip(&news),
            Action::File(action) => {
                editor.end_gesture();
                let (files, mut workspace) = self.file_flow(ctx);
                files.apply(action, &mut workspace);
            }
        }
    }

    #[expect(clippy::too_many_lines, reason = "one arm for each command")]
    pub(super) fn run(&mut self, ctx: &egui::Context, command: Command) {
        if !command.keeps_gesture() {
            self.toolbox.release(&mut self.document.editor);
        }
        if let Some(reason) = self.obstacles().to(command) {
            self.notices.news = Some(reason.to_owned());
            return;
        }
        let landscape = &self.document.landscape().clone();
        let reshaped = |landscape| Action::Reshape {
            label: command.spec().label,
            landscape,
        };
        let turned = |turn| reshaped(reshape::turned(landscape, turn));
        let id = self.toolbox.options.terrain(self.description());
        let position = self.description().position(id).unwrap_or(0);
        let move_to = |position| Action::Reorder { id, position };
        let mut pass_on = |action: Action| self.apply(ctx, action);
        match command {
            Command::New => pass_on(FileAction::Leave(Destination::New).into()),
            Command::Open => pass_on(FileAction::Leave(Destination::Browse).into()),
            Command::Quit => pass_on(FileAction::Leave(Destination::Quit).into()),
            Command::Save => pass_on(FileAction::Save.into()),
            Command::SaveAs => pass_on(FileAction::Pick(Purpose::SaveAs).into()),
            Command::Export => pass_on(ExportAction::ChooseFiles.into()),
            Command::ExportMesh => pass_on(ExportAction::ChooseMesh.into()),
            Command::ExportAgain => pass_on(ExportAction::Again.into()),
            Command::MoveTerrainUp => pass_on(move_to(position.saturating_sub(1))),
            Command::MoveTerrainDown => pass_on(move_to(position + 1)),
            Command::FlipWestEast => pass_on(turned(Turn::FlipWestEast)),
            Command::FlipNorthSouth => pass_on(turned(Turn::FlipNorthSouth)),
            Command::TurnRight => pass_on(turned(Turn::Clockwise)),
            Command::TurnLeft => pass_on(turned(Turn::Anticlockwise)),
            Command::Trace => pass_on(FileAction::Pick(Purpose::Tracing).into()),
            Command::ExportPalette => pass_on(FileAction::Pick(Purpose::Palette).into()),
            Command::Undo => self.document.editor.undo(),
            Command::Redo => self.document.editor.redo(),
            Command::Tool(tool) => self.toolbox.set_tool(tool),
            Command::EndCurve => self.toolbox.finish(),
            Command::SelectAll => self.toolbox.select_all(landscape),
            Command::DeleteSelected => self.toolbox.delete_selected(&mut self.document.editor),
            Command::Copy | Command::Cut => {
                if self.toolbox.copy(landscape) {
                    // Ctrl+V reaches a window only while the system's clipboard holds some text.
                    ctx.copy_text("A piece of a Landbrush map".to_owned());
                }
                if command == Command::Cut {
                    self.toolbox.delete_selected(&mut self.document.editor);
                }
            }
            Command::Paste => {
                let middle = self.pointed_or_middle();
                self.toolbox.paste(&mut self.document.editor, middle);
            }
            Command::Drain => {
                let news = self.step("Drainage", drainage::turn_on);
                self.put_off.push(Action::Tell(news));
            }
            Command::StreamToPath => self.make_stream_a_path(ctx),
            Command::Crop => {
                if let Some(area) = self.toolbox.selected(landscape) {
                    self.apply(ctx, reshaped(reshape::reframed(landscape, area, None)));
                }
            }
            Command::ReplaceTerrain => self.dialog = Dialog::substitute(&landscape.description, id),
            Command::ResizeMap => {
                self.dialog = Some(Dialog::Reshape(ReshapeForm::resizing(landscape)));
            }
            Command::ResizeCanvas => self.dialog = Some(Dialog::Reshape(ReshapeForm::reframing())),
            Command::SmallerBrush | Command::LargerBrush => {
                let brush = &mut self.toolbox.options.brush;
                *brush = brush.resized(command == Command::LargerBrush);
            }
            Command::SwapTerrains => self.toolbox.options.swap_terrains(),
            Command::SaveLandPicture => {
                let landscape = self.document.landscape();
                let look = self.settings.look(&landscape.description);
                self.dialog = Some(Dialog::Picture(PictureChoice::new(landscape, look)));
            }
            Command::AddTerrain => self.dialog = Some(Dialog::Library(Box::default())),
            Command::GenerateMap => {
                self.dialog = Some(Dialog::Generate(GenerateForm::new(landscape)));
            }
            Command::DuplicateTerrain => self.add_terrain("Duplicate terrain", |description| {
                terrains::duplicate(description, id)
            }),
            Command::RenameTerrain => self.inspector.start_renaming(),
            Command::DeleteTerrain => self.dialog = Dialog::delete(self.description(), id),
            Command::ZoomIn => self.canvas.zoom_by(std::f64::consts::SQRT_2),
            Command::ZoomOut => self.canvas.zoom_by(std::f64::consts::FRAC_1_SQRT_2),
            Command::Fit => {
                self.canvas.camera.fit();
                if self.canvas.is_scene_active {
                    self.canvas.scene.frame_all();
                }
            }
            Command::ShowObjects => self.settings.shows_objects ^= true,
            Command::ShowGrid => self.settings.shows_grid ^= true,
            Command::SwapTheme => ctx.set_theme(match ctx.theme() {
                egui::Theme::Dark => egui::Theme::Light,
                egui::Theme::Light => egui::Theme::Dark,
            }),
            Command::SwapScene => self.settings.panes.swap_scene(),
            Command::Walk => {
                if !self.settings.panes.scene {
                    self.settings.panes.swap_scene();
                }
                self.canvas.scene.toggle_walk();
                // The status bar says how to walk.
                self.notices.news = None;
            }
            Command::Fly | Command::Figure if !self.settings.panes.scene => {
                self.settings.panes.swap_scene();
                // It needs a view to start from, which a later frame has.
                self.put_off.push(command.into());
            }
            Command::Fly => {
                self.canvas.scene.toggle_flight();
                self.notices.news = None;
            }
            Command::Figure => {
                let pointed = self.pointed();
                self.canvas.scene.toggle_figure(pointed);
            }
            Command::FrameAll => self.canvas.scene.frame_all(),
            Command::SavePicture => match self.canvas.scene.size(ctx.pixels_per_point()) {
                Some(size) => self.dialog = Some(Dialog::View(size)),
                None => self
                    .notices
                    .error(&"The 3D view cannot be saved while it is not drawn. V shows it."),
            },
            Command::ActualSize => self.canvas.camera.show_actual_size(ctx.pixels_per_point()),
            Command::Palette => self.dialog = Some(Dialog::Palette(Palette::default())),
            Command::Help => self.dialog = Some(Dialog::Help),
        }
    }

    fn pointed(&self) -> Option<Point> {
        let (x, y) = self.canvas.pointed_pixel()?;
        Some(Point::new(x.into(), y.into()))
    }

    fn pointed_or_middle(&self) -> Point {
        self.pointed().unwrap_or(self.canvas.camera.centre())
    }

    fn make_stream_a_path(&mut self, ctx: &egui::Context) {
        let (at, mut description) = (self.pointed_or_middle(), self.description().clone());
        let apart = |stream: &&Route| {
            stream
                .nearest_station(at)
                .map_or(f64::MAX, |index| stream.stations[index].at.distance(at))
        };
        let streams = self
            .canvas
            .streams()
            .iter()
            .filter(|stream| description.terrain(stream.terrain).is_some());
        let Some(stream) = streams.min_by(|a, b| apart(a).total_cmp(&apart(b))) else {
            return self.notices.error(
                &"There is no stream. Turn on Streams, under World, or lower their catchment.",
            );
        };
        let places: Vec<_> = stream
            .stations
            .iter()
            .map(|own| {
                (
                    own.at,
                    2.0 * f64::from(own.half_width_px) * description.cell_size_m,
                )
            })
            .collect();
        let roads = description.those(Terrain::is_road);
        let map = &self.document.editor.landscape().map;
        let mut pixels = places.iter().map(|(at, _)| at.pixel());
        let cuts_a_road = pixels.any(|(x, y)| roads.contains(map.get(x, y)));
        let index = description.paths.len();
        places::add_path(
            &mut description,
            places::path_along(stream.terrain, &places),
        );
        self.apply(
            ctx,
            Action::Describe {
                label: "Make a stream editable",
                description: description.into(),
            },
        );
        self.document.editor.end_gesture();
        if self.description().paths.len() > index {
            self.toolbox.set_tool(Tool::Curve);
            self.toolbox.options.focus = Focus::Path(index, None);
            if cuts_a_road {
                self.notices.warning("The river now cuts through a painted road. For a bridge, lay the road there with the Curve tool.".into());
            }
        }
    }

    /// Makes an edit as an undo step of its own.
    fn step<T>(&mut self, label: &str, change: impl FnOnce(&mut Landscape) -> T) -> T {
        let editor = &mut self.document.editor;
        let result = editor.edit(label, change);
        editor.end_gesture();
        result
    }

    fn adopt(&mut self, new: Vec<Terrain>, pictures: Vec<MaterialArt>) {
        let mut after = self.description().clone();
        if new.iter().any(Terrain::uses_flow) {
            library::size_first_valleys(&mut after, self.document.landscape().size());
        }
        let id = terrains::adopt_with_art(&mut after, new, pictures);
        match after.check_lists() {
            Ok(()) => self.add_terrain("Add terrain", |description| {
                *description = after;
                id
            }),
            Err(reason) => self.notices.error(&reason),
        }
    }

    fn add_terrain(
        &mut self,
        label: &str,
        add: impl FnOnce(&mut Description) -> Option<TerrainId>,
    ) {
        match self.step(label, |landscape| add(landscape.description_mut())) {
            Some(id) => self.toolbox.options.choose(id),
            None => self.notices.error(&format!(
                "A landscape holds at most {} terrains.",
                Description::MAX_TERRAINS
            )),
        }
    }
}

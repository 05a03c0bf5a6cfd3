//! The heightmap import dialog.

mod candidate;
mod extent;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use egui::Ui;

use self::candidate::{Candidate, Overrides, decode_all};
use self::extent::Extent;
use super::frame::{Answer, buttons_beside, grid, modal, row};
use crate::editing::Scale;
use crate::files::{self, Container, Error, Thinning, Window};
use crate::foundation::{DecodeOptions, HeightEncoding, HeightSpan, LengthUnit, NoData, Size};
use crate::gui::commands::{FileAction, GroundSource};
use crate::gui::task::Task;
use crate::gui::widgets::{NumberField, Thumbnails};
use crate::gui::{theme, widgets};
use crate::model::parameter::WATER_LEVEL;

/// What the candidates and their pictures depend on.
type Request = (GroundSource, bool, Overrides);

pub struct HeightmapForm {
    /// The file is decoded again whenever this changes.
    source: GroundSource,
    extent: Extent,
    /// The file with its neighbours, once they have been sought.
    tiles: Arc<OnceLock<Vec<PathBuf>>>,
    decoding: Option<Task<Result<Vec<Candidate>, Error>>>,
    decoded_with: Option<Request>,
    candidates: Result<Vec<Candidate>, String>,
    thumbnails: Option<Thumbnails>,
    /// Which of several candidates the user clicked.
    chosen: Option<HeightEncoding>,
    overrides: Overrides,
    nodata_text: String,
}

impl HeightmapForm {
    /// One file, or several adjoining tiles.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let window = Window {
            crop: None,
            thinning: Thinning::ToSide(Size::MAX_MAP_SIDE),
        };
        Self {
            extent: Extent::new(&paths),
            source: GroundSource {
                paths,
                options: DecodeOptions::default(),
                window,
                smooths_steps: true,
            },
            tiles: Arc::default(),
            decoding: None,
            decoded_with: None,
            candidates: Ok(Vec::new()),
            thumbnails: None,
            chosen: None,
            overrides: Overrides::default(),
            nodata_text: String::new(),
        }
    }

    pub fn is_reading(&self) -> bool {
        self.decoded_with.as_ref() != Some(&self.request()) || self.decoding.is_some()
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Answer<FileAction> {
        self.poll(ctx);
        let width =
            HeightEncoding::OF_COLOURS.len() as f32 * (Thumbnails::SIDE + theme::GAP) - theme::GAP;
        modal(ctx, "Open a heightmap", width, |ui| {
            self.candidates(ui);
            grid(ui, |ui| {
                let found = self
                    .candidate()
                    .map(|found| (found.whole, found.has_spacing.then_some(found.tiles)));
                let before = (self.source.window, self.extent.joins_neighbours);
                self.extent.rows(ui, found, &mut self.source.window);
                if before != (self.source.window, self.extent.joins_neighbours) {
                    self.overrides = Overrides::default();
                }
                self.layout_rows(ui);
                self.value_rows(ui);
                self.world_rows(ui);
                self.ground_rows(ui);
                self.void_row(ui);
            });
            let ready = self
                .candidate()
                .map(|candidate| candidate.choice(self.overrides))
                .filter(|choice| choice.range.min_m < choice.range.max_m && !self.is_reading());
            let mut is_drawing = false;
            let answer = buttons_beside(ui, "Open", ready.is_some(), |ui| {
                let help = "Its colours stand for kinds of land, and not for heights.";
                is_drawing = self.extent.may_be_drawing
                    && self
                        .candidate()
                        .is_none_or(|found| found.encoding != HeightEncoding::Float)
                    && widgets::button(ui, "It is a drawing", help);
                if self.is_reading() {
                    ui.weak("Reading…");
                }
            });
            if is_drawing {
                return Answer::Given(FileAction::AskAboutDrawing(self.source.paths[0].clone()));
            }
            answer
                .and_then(|()| ready.map_or(Answer::Pending, Answer::Given))
                .map(FileAction::OpenHeightmap)
        })
    }

    fn candidate(&self) -> Option<&Candidate> {
        match self.candidates.as_deref().ok()? {
            [only] => Some(only),
            several => several
                .iter()
                .find(|candidate| Some(candidate.encoding) == self.chosen),
        }
    }

    fn poll(&mut self, ctx: &egui::Context) {
        if let Some(outcome) = self.decoding.as_ref().and_then(Task::poll) {
            self.decoding = None;
            self.candidates = outcome.and_then(|found| found.map_err(|error| error.cause_text()));
            let pictures = self.candidates.iter().flatten().map(|found| &found.picture);
            self.thumbnails = Some(Thumbnails::ready(ctx, pictures));
        }
        if self.decoding.is_none() && self.is_reading() {
            let (source, joins_neighbours, overrides) =
                self.decoded_with.insert(self.request()).clone();
            let tiles = joins_neighbours.then(|| self.tiles.clone());
            self.decoding = Some(Task::spawn(ctx, move || {
                decode_all(source, tiles.as_deref(), overrides)
            }));
        }
    }

    fn request(&self) -> Request {
        let Overrides {
            has_sea, sea_level, ..
        } = self.overrides;
        (
            self.source.clone(),
            self.extent.joins_neighbours,
            Overrides {
                has_sea,
                sea_level,
                ..Overrides::default()
            },
        )
    }

    fn candidates(&mut self, ui: &mut Ui) {
        let name = match self.candidate().map_or(1, |found| found.tiles) {
            1 => files::name_of(&self.source.paths[0]),
            tiles => format!(
                "{} and {} more",
                files::name_of(&self.source.paths[0]),
                tiles - 1
            ),
        };
        match (&self.candidates.as_deref(), &mut self.thumbnails) {
            (Err(problem), _) => {
                widgets::error_label(ui, format!("{name}: {problem}."));
            }
            (Ok([only]), Some(thumbnails)) => {
                ui.horizontal_top(|ui| {
                    thumbnails.picture(ui, 0, egui::vec2(2.5, 1.6) * Thumbnails::SIDE);
                    ui.vertical(|ui| {
                        ui.add(egui::Label::new(name).truncate());
                        let heights = if only.is_unmeasured {
                            "with no metres of their own".to_owned()
                        } else {
                            format!("from {}", only.heights_text())
                        };
                        ui.weak(format!(
                            "{} samples of {}, {heights}.",
                            only.size, only.encoding
                        ));
                        for warning in &only.warnings {
                            let text = format!("{}.", warning.cause_text());
                            ui.colored_label(ui.visuals().warn_fg_color, text);
                        }
                    });
                });
            }
            (Ok(several), Some(thumbnails)) => {
                ui.label(format!("{name} is in colour, and does not say how it stores heights. Choose the one that looks like land, with heights that you believe."));
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing = egui::vec2(theme::GAP, 2.0);
                    for (index, candidate) in several.iter().enumerate() {
                        ui.vertical(|ui| {
                            ui.set_width(Thumbnails::SIDE);
                            let encoding = candidate.encoding;
                            let is_chosen = self.chosen == Some(encoding);
                            let card = thumbnails.card(ui, index, encoding.name(), is_chosen);
                            if card.on_hover_text(encoding.words().1).clicked() {
                                self.chosen = Some(encoding);
                                self.overrides = Overrides::default();
                            }
                            let heights = egui::RichText::new(candidate.heights_text());
                            ui.label(heights.size(11.0).weak());
                        });
                    }
                });
            }
            (Ok(_), None) => {
                ui.label(name);
            }
        }
    }

    /// The size, byte order and sample type of a file with no header.
    fn layout_rows(&mut self, ui: &mut Ui) {
        let Some(container) =
            Container::named_by(&self.source.paths[0]).filter(|container| !container.has_header())
        else {
            return;
        };
        let first = self.candidates.iter().flatten().next();
        let found = first.map(|candidate| candidate.size);
        let before = self
            .source
            .options
            .raw_size
            .or(found)
            .unwrap_or(Size::new(1, 1));
        let mut size = before;
        ui.label("Samples");
        ui.horizontal(|ui| {
            let count_field = |ui: &mut Ui, count: &mut u32, name: &str| {
                let field = NumberField::new(count, 1..=Size::MAX_MAP_SIDE);
                let help = "The file has no header to give its size.";
                field.show(ui, name).on_hover_text(help);
            };
            count_field(ui, &mut size.width, "Samples across");
            ui.label("by");
            count_field(ui, &mut size.height, "Samples down");
            if container != Container::Hgt {
                ui.checkbox(&mut self.source.options.big_endian, "Big-endian")
                    .on_hover_text("The high byte comes first. Try it if the picture is noise.");
            }
        });
        ui.end_row();
        if size != before {
            self.source.options.raw_size = Some(size);
        }
        if container == Container::Raw {
            let help = "What each sample of the file is.";
            let kinds = [
                (Some(HeightEncoding::Gray8), "8 bits", help),
                (None, "16 bits", help),
                (Some(HeightEncoding::Float), "32-bit metres", help),
            ];
            ui.label("Each is");
            self.source.options.encoding =
                widgets::segmented(ui, self.source.options.encoding, &kinds)
                    .unwrap_or(self.source.options.encoding);
            ui.end_row();
        }
    }

    /// The channel that holds the heights, and the unit of floating-point samples.
    fn value_rows(&mut self, ui: &mut Ui) {
        let (channels, is_float) = match self.candidate() {
            Some(found) => (
                found.channels.clone(),
                found.encoding == HeightEncoding::Float,
            ),
            // Keep the options on show, because they may be why decoding failed.
            None => (
                Vec::new(),
                self.source.options.unit.is_some() || self.source.options.fractions,
            ),
        };
        let (before, options) = (self.source.options.clone(), &mut self.source.options);
        if !channels.is_empty() || options.channel.is_some() {
            ui.label("Channel");
            let list = egui::ComboBox::from_id_salt("channel")
                .selected_text(options.channel.as_deref().unwrap_or("Automatic"));
            let shown = list.show_ui(ui, |ui| {
                ui.selectable_value(&mut options.channel, None, "Automatic");
                for name in &channels {
                    ui.selectable_value(&mut options.channel, Some(name.clone()), name);
                }
            });
            shown
                .response
                .accessible_name("Channel")
                .on_hover_text("The one that holds the heights.");
            ui.end_row();
        }
        if is_float {
            let automatic =
                "What the file says. If it does not: fractions within 0 and 1, or else metres.";
            let forced = "Whatever the file says.";
            let fractions = "0 is the lowest height below, and 1 the highest.";
            let kinds = [
                ((None, false), "Automatic", automatic),
                ((Some(LengthUnit::METRE), false), "Metres", forced),
                ((Some(LengthUnit::FOOT), false), "Feet", forced),
                ((None, true), "Fractions", fractions),
            ];
            ui.label("Values are");
            let current = (options.unit, options.fractions);
            (options.unit, options.fractions) =
                widgets::segmented(ui, current, &kinds).unwrap_or(current);
            ui.end_row();
        }
        if self.source.options != before {
            self.overrides.range = None;
        }
    }

    fn world_rows(&mut self, ui: &mut Ui) {
        let Some(candidate) = self.candidate() else {
            return;
        };
        let before = candidate.choice(self.overrides);
        let altitudes = -HeightSpan::LIMIT_M..=HeightSpan::LIMIT_M;
        let mut choice = before.clone();
        let source = if self.overrides.width_m.is_some() {
            "as given"
        } else if candidate.has_spacing {
            "from the file"
        } else {
            "a guess, since the file does not say"
        };
        let extent = widgets::extent_text(choice.map, choice.cell_size_m());
        let extent = format!("{source}: {extent}");
        let [low, high] = match candidate.encoding {
            _ if choice.range.min_m >= choice.range.max_m => ["", "must be above the lowest"],
            _ if candidate.is_scaled => [
                "what black, or 0, stands for",
                "what white, or 1, stands for",
            ],
            HeightEncoding::Rgb24
            | HeightEncoding::Gray16
            | HeightEncoding::Raw16
            | HeightEncoding::Float
            | HeightEncoding::Terrarium
            | HeightEncoding::Mapbox
            | HeightEncoding::RgbSum
            | HeightEncoding::Gray8 => [
                "from the file",
                "from the file; other numbers stretch the land",
            ],
        };
        for (label, metres, allowed, note) in [
            ("World width", &mut choice.width_m, Scale::METRES, &*extent),
            ("Lowest", &mut choice.range.min_m, altitudes.clone(), low),
            ("Highest", &mut choice.range.max_m, altitudes, high),
        ] {
            row(ui, label, note, |ui| {
                widgets::metres_field(ui, label, metres, allowed);
            });
        }
        let sizes: Vec<_> = candidate
            .maps()
            .map(|(factor, size)| (factor, size.to_string()))
            .collect();
        let help = "The pixels that you paint on, and the size of what Save writes. A larger map has a finer texture.";
        let options: Vec<_> = sizes
            .iter()
            .map(|(factor, label)| (*factor, label.as_str(), help))
            .collect();
        ui.label("Map size");
        let enlargement = candidate.enlargement(self.overrides);
        if let Some(factor) = widgets::segmented(ui, enlargement, &options) {
            self.overrides.enlargement = Some(factor);
        }
        if choice.range != before.range {
            self.overrides.range = Some(choice.range);
        }
        if choice.width_m.total_cmp(&before.width_m).is_ne() {
            self.overrides.width_m = Some(choice.width_m);
        }
        ui.end_row();
    }

    fn ground_rows(&mut self, ui: &mut Ui) {
        let Some(candidate) = self.candidate() else {
            return;
        };
        let (choice, has_steps) = (
            candidate.choice(self.overrides),
            candidate.encoding == HeightEncoding::Gray8,
        );
        let note = choice
            .sea_level_m
            .map_or("", |_| "all that is no higher is painted as sea");
        row(ui, "Sea", note, |ui| {
            let mut has_sea = choice.sea_level_m.is_some();
            if ui
                .checkbox(&mut has_sea, "Flood it")
                .on_hover_text("The sea gets a bed of its own, in place of the file's.")
                .changed()
            {
                self.overrides.has_sea = Some(has_sea);
            }
            if let Some(mut level_m) = choice
                .sea_level_m
                .filter(|_| choice.range.min_m < choice.range.max_m)
            {
                let field = NumberField::new(&mut level_m, WATER_LEVEL.allowed)
                    .speed(choice.range.length_m() / 1000.0);
                if field.unit(" m").decimals(1).show(ui, "Sea level").changed() {
                    self.overrides.sea_level = Some(choice.range.height(level_m));
                }
            }
        });
        if has_steps {
            row(ui, "Steps", "it has only 256 levels", |ui| {
                ui.checkbox(&mut self.source.smooths_steps, "Smooth them")
                    .on_hover_text("No sample moves by more than half a level.");
            });
        }
    }

    fn void_row(&mut self, ui: &mut Ui) {
        ui.label("Void value");
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.nodata_text).hint_text("automatic");
            ui.add_sized([80.0, theme::ROW_HEIGHT - 2.0], field)
                .accessible_name("Void value").on_hover_text("What the file marks or masks is a void already, as is -32768 or a lone -9999. Type another, or none to keep those.");
            let typed = if self.nodata_text.trim().is_empty() {
                Ok(NoData::Usual)
            } else {
                self.nodata_text.parse()
            };
            match typed {
                Ok(nodata) => {
                    self.source.options.nodata = nodata;
                    ui.weak("Samples with it are filled from those around them.")
                }
                Err(problem) => widgets::error_label(ui, problem),
            };
        });
        ui.end_row();
    }
}

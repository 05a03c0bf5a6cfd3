//! What is asked before a heightmap becomes a landscape.

use std::path::{Path, PathBuf};

use egui::{DragValue, Ui};

use super::frame::{Answer, buttons_beside, grid, modal};
use crate::editing::{Scale, real_ground};
use crate::files::{self, Container, Error, Heightmap, Stored, Warning};
use crate::foundation::{Grid, HeightEncoding, HeightSpan, NoData, Reading, Size};
use crate::generation::Viewer;
use crate::gui::task::Task;
use crate::gui::thumbnails::Thumbnails;
use crate::gui::{theme, widgets};
use crate::model::Landscape;

/// All that turns a heightmap into a landscape.
#[derive(Clone)]
pub struct HeightmapChoice {
    pub path: PathBuf,
    reading: Reading,
    range: HeightSpan,
    map: Size,
    /// Along the longer side.
    width_m: f64,
}

impl HeightmapChoice {
    /// What the file itself suggests.
    fn for_file(heightmap: &Heightmap, reading: Reading) -> Self {
        let map = real_ground::square_celled(&heightmap.field);
        let cell_size_m = real_ground::cell_size_m(&heightmap.field, heightmap.has_spacing, map);
        Self {
            path: heightmap.path.clone(),
            reading,
            range: heightmap.range,
            map,
            width_m: cell_size_m * f64::from(map.longer_side().max(2) - 1),
        }
    }

    pub fn open(&self) -> Result<(Landscape, Vec<Warning>), Error> {
        let heightmap = Heightmap::open(&self.path, self.reading)?;
        let warnings = heightmap.warnings.clone();
        Ok((self.landscape(heightmap)?, warnings))
    }

    fn landscape(&self, heightmap: Heightmap) -> Result<Landscape, Error> {
        Ok(real_ground::landscape(
            heightmap.into_image(self.range)?,
            self.range,
            self.map,
            self.cell_size_m(),
        ))
    }

    fn cell_size_m(&self) -> f64 {
        Scale::natural(self.width_m).cell_size_m(self.map)
    }
}

pub struct HeightmapForm {
    path: PathBuf,
    /// What the user has said about the file. It is read again whenever this changes.
    reading: Reading,
    survey: Option<Task<Result<Vec<Candidate>, Error>>>,
    surveyed: Option<Reading>,
    candidates: Result<Vec<Candidate>, String>,
    thumbnails: Option<Thumbnails>,
    /// The index of a candidate, and the user's changes to what it suggests.
    chosen: Option<(usize, HeightmapChoice)>,
    nodata_text: String,
}

/// One way to read the file.
struct Candidate {
    suggested: HeightmapChoice,
    encoding: HeightEncoding,
    size: Size,
    heights: HeightSpan,
    is_scaled: bool,
    is_placed: bool,
    warnings: Vec<Warning>,
    picture: Grid<[u8; 3]>,
}

impl HeightmapForm {
    /// A map smaller than this is enlarged, unless the user says not to, so that it can be painted on.
    const SMALLEST_MAP_SIDE: u32 = 128;

    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            reading: Reading::default(),
            survey: None,
            surveyed: None,
            candidates: Ok(Vec::new()),
            thumbnails: None,
            chosen: None,
            nodata_text: String::new(),
        }
    }

    pub fn is_reading(&self) -> bool {
        self.surveyed != Some(self.reading) || self.survey.is_some()
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Answer<HeightmapChoice> {
        self.poll(ctx);
        let width =
            HeightEncoding::OF_COLOURS.len() as f32 * (Thumbnails::SIDE + theme::GAP) - theme::GAP;
        modal(ctx, "Open a heightmap", width, |ui| {
            self.candidates(ui);
            grid(ui, |ui| {
                self.layout_rows(ui);
                self.world_rows(ui);
                self.void_row(ui);
            });
            let ready = self
                .chosen
                .as_ref()
                .map(|(_, choice)| choice)
                .filter(|choice| choice.range.min_m < choice.range.max_m && !self.is_reading());
            let answer = buttons_beside(ui, "Open", ready.is_some(), |ui| {
                if self.is_reading() {
                    ui.weak("Reading…");
                }
            });
            answer.and_then(|()| ready.cloned().map_or(Answer::Pending, Answer::Given))
        })
    }

    fn poll(&mut self, ctx: &egui::Context) {
        if let Some(outcome) = self.survey.as_ref().and_then(Task::poll) {
            self.survey = None;
            let before = self.chosen.take();
            let earlier = std::mem::replace(
                &mut self.candidates,
                outcome.and_then(|found| found.map_err(|error| error.cause_text())),
            );
            let found = self.candidates.as_deref().unwrap_or_default();
            self.thumbnails = Some(Thumbnails::ready(
                ctx,
                found.iter().map(|candidate| &candidate.picture),
            ));
            let index = before
                .as_ref()
                .map(|(index, _)| *index)
                .filter(|index| *index < found.len())
                .or((found.len() == 1).then_some(0));
            self.chosen = index.map(|index| {
                let mut choice = found[index].choice();
                // What the user typed stays, and only what the file suggested follows the new reading.
                if let Some(((old_index, typed), earlier)) = before.zip(earlier.ok()) {
                    let suggested = earlier[old_index].choice();
                    choice.range = if typed.range == suggested.range {
                        choice.range
                    } else {
                        typed.range
                    };
                    choice.width_m = if typed.width_m.total_cmp(&suggested.width_m).is_eq() {
                        choice.width_m
                    } else {
                        typed.width_m
                    };
                }
                (index, choice)
            });
        }
        if self.survey.is_none() && self.surveyed != Some(self.reading) {
            let (path, reading) = (self.path.clone(), self.reading);
            (self.surveyed, self.survey) = (
                Some(reading),
                Some(Task::spawn(ctx, move || survey(&path, reading))),
            );
        }
    }

    fn candidates(&mut self, ui: &mut Ui) {
        let name = files::name_of(&self.path);
        match (&self.candidates.as_deref(), &mut self.thumbnails) {
            (Err(problem), _) => {
                ui.colored_label(ui.visuals().error_fg_color, format!("{name}: {problem}."));
            }
            (Ok([only]), Some(thumbnails)) => {
                ui.horizontal_top(|ui| {
                    thumbnails.card(ui, 0, only.encoding.name(), true);
                    ui.vertical(|ui| {
                        ui.add(egui::Label::new(name).truncate());
                        let place = if only.is_placed {
                            "Its width comes from the file."
                        } else {
                            "It does not say how wide it is."
                        };
                        ui.weak(format!(
                            "{} samples, from {}. {place}",
                            only.size,
                            only.heights_text()
                        ));
                        for warning in &only.warnings {
                            ui.colored_label(
                                ui.visuals().warn_fg_color,
                                format!("{}.", warning.cause_text()),
                            );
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
                            let is_chosen = self
                                .chosen
                                .as_ref()
                                .is_some_and(|(chosen, _)| *chosen == index);
                            if thumbnails
                                .card(ui, index, candidate.encoding.name(), is_chosen)
                                .on_hover_text(candidate.encoding.words().1)
                                .clicked()
                            {
                                self.chosen = Some((index, candidate.choice()));
                            }
                            ui.label(
                                egui::RichText::new(candidate.heights_text())
                                    .size(11.0)
                                    .weak(),
                            );
                        });
                    }
                });
            }
            (Ok(_), None) => {
                ui.label(name);
            }
        }
    }

    /// For a file with no header.
    fn layout_rows(&mut self, ui: &mut Ui) {
        let Some(container) =
            Container::named_by(&self.path).filter(|container| !container.has_header())
        else {
            return;
        };
        let found = self
            .candidates
            .iter()
            .flatten()
            .next()
            .map(|candidate| candidate.size);
        let before = self.reading.raw_size.or(found).unwrap_or(Size::new(1, 1));
        let mut size = before;
        ui.label("Samples");
        ui.horizontal(|ui| {
            let count_field = |ui: &mut Ui, count: &mut u32, name: &str| {
                let field = DragValue::new(count)
                    .range(1..=Size::MAX_MAP_SIDE)
                    .update_while_editing(false);
                ui.add_sized([80.0, theme::ROW_HEIGHT], field)
                    .accessible_name(name)
                    .on_hover_text("The file has no header to give its size.");
            };
            count_field(ui, &mut size.width, "Samples across");
            ui.label("by");
            count_field(ui, &mut size.height, "Samples down");
            if container != Container::Hgt {
                ui.checkbox(&mut self.reading.big_endian, "Big-endian")
                    .on_hover_text("The high byte comes first. Try it if the picture is noise.");
            }
        });
        ui.end_row();
        if size != before {
            self.reading.raw_size = Some(size);
        }
        if container == Container::Raw {
            let help = "What each sample of the file is.";
            let kinds = [
                (Some(HeightEncoding::Gray8), "8 bits", help),
                (None, "16 bits", help),
                (Some(HeightEncoding::Float), "32-bit metres", help),
            ];
            ui.label("Each is");
            self.reading.encoding = widgets::segmented(ui, self.reading.encoding, &kinds)
                .unwrap_or(self.reading.encoding);
            ui.end_row();
        }
    }

    fn world_rows(&mut self, ui: &mut Ui) {
        let (Some((index, choice)), Ok(candidates)) = (&mut self.chosen, &self.candidates) else {
            return;
        };
        let (candidate, altitudes) = (
            &candidates[*index],
            -HeightSpan::LIMIT_M..=HeightSpan::LIMIT_M,
        );
        let extent = format!(
            "the longer side of {}",
            widgets::extent_text(choice.map, choice.cell_size_m())
        );
        let [low, high] = match candidate.encoding {
            _ if choice.range.min_m >= choice.range.max_m => ["", "must be above the lowest"],
            _ if candidate.is_scaled => [
                "what black, or 0, stands for",
                "what white, or 1, stands for",
            ],
            _ => [
                "from the file",
                "from the file; other numbers stretch the land",
            ],
        };
        for (label, metres, allowed, note) in [
            (
                "World width",
                &mut choice.width_m,
                Scale::METRES,
                extent.as_str(),
            ),
            ("Lowest", &mut choice.range.min_m, altitudes.clone(), low),
            ("Highest", &mut choice.range.max_m, altitudes, high),
        ] {
            ui.label(label);
            ui.horizontal(|ui| {
                widgets::metres_field(ui, label, metres, allowed);
                ui.weak(note);
            });
            ui.end_row();
        }
        let map = candidate.suggested.map;
        let sizes: Vec<_> = [1, 2, 4, 8]
            .into_iter()
            .map(|factor| enlarged(map, factor))
            .filter(|size| size.is_within(Size::MAX_MAP_SIDE))
            .map(|size| (size, size.to_string()))
            .collect();
        let help = "The pixels that you paint on, and the size of what Save writes. A larger map has a finer texture.";
        let options: Vec<_> = sizes
            .iter()
            .map(|(size, label)| (*size, label.as_str(), help))
            .collect();
        ui.label("Map size");
        choice.map = widgets::segmented(ui, choice.map, &options).unwrap_or(choice.map);
        ui.end_row();
    }

    fn void_row(&mut self, ui: &mut Ui) {
        ui.label("Voids are");
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.nodata_text).hint_text("as marked");
            ui.add_sized([80.0, theme::ROW_HEIGHT - 2.0], field)
                .accessible_name("Void value");
            let typed = if self.nodata_text.trim().is_empty() {
                Ok(NoData::Usual)
            } else {
                self.nodata_text.parse()
            };
            match typed {
                Ok(nodata) => {
                    self.reading.nodata = nodata;
                    ui.weak("a value that marks missing ground, or none")
                }
                Err(problem) => ui.colored_label(ui.visuals().error_fg_color, problem),
            };
        });
        ui.end_row();
    }
}

impl Candidate {
    fn choice(&self) -> HeightmapChoice {
        let map = self.suggested.map;
        let factor = HeightmapForm::SMALLEST_MAP_SIDE
            .div_ceil(map.longer_side())
            .next_power_of_two()
            .min(8);
        HeightmapChoice {
            map: enlarged(map, factor),
            ..self.suggested.clone()
        }
    }

    fn heights_text(&self) -> String {
        let ends = [self.heights.min_m, self.heights.max_m];
        let (unit, unit_m) = if ends.iter().any(|metres| metres.abs() >= 1e5) {
            ("km", 1000.0)
        } else {
            ("m", 1.0)
        };
        let decimals = usize::from(self.heights.length_m() < 10.0 * unit_m);
        let [lowest, highest] = ends.map(|metres| widgets::rounded_text(metres / unit_m, decimals));
        format!("{lowest} to {highest} {unit}")
    }
}

fn enlarged(map: Size, factor: u32) -> Size {
    Size::new((map.width - 1) * factor + 1, (map.height - 1) * factor + 1)
}

/// Reads the file in each way that it could be meant.
fn survey(path: &Path, reading: Reading) -> Result<Vec<Candidate>, Error> {
    let stored = Stored::read(path, reading)?;
    let encodings = if stored.is_ambiguous() {
        HeightEncoding::OF_COLOURS.map(Some).to_vec()
    } else {
        vec![reading.encoding]
    };
    let candidate = |(encoding, stored)| {
        let reading = Reading {
            encoding,
            ..reading
        };
        let heightmap = Heightmap::decode(stored, reading, Heightmap::USUAL_RANGE)?;
        let suggested = HeightmapChoice::for_file(&heightmap, reading);
        Ok(Candidate {
            encoding: heightmap.encoding,
            size: heightmap.field.size(),
            heights: heightmap.field.extremes(),
            is_scaled: heightmap.is_scaled(),
            is_placed: heightmap.has_spacing,
            warnings: heightmap.warnings.clone(),
            picture: Viewer::thumbnail(
                &suggested.landscape(heightmap)?,
                2 * Thumbnails::SIDE as u32,
            ),
            suggested,
        })
    };
    let copies = std::iter::repeat_n(stored, encodings.len());
    // A black picture is all voids as one encoding, and sound as the others.
    let (sound, failed): (Vec<Result<_, Error>>, Vec<_>) = encodings
        .into_iter()
        .zip(copies)
        .map(candidate)
        .partition(Result::is_ok);
    if sound.is_empty() { failed } else { sound }
        .into_iter()
        .collect()
}

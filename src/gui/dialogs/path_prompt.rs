use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::Ui;

use super::frame::{Answer, buttons, modal};
use crate::files;
use crate::gui::commands::Purpose;
use crate::gui::widgets::Icon;
use crate::gui::{theme, widgets};

/// Asks for a path inside the window: a field, over a list of the folder that it names.
pub struct PathPrompt {
    text: String,
    /// Whether the field is to take the focus, with the file's name selected.
    wants_focus: bool,
    /// The folder that was last read, and its entries: whether each is a file, and its name.
    listing: Option<(PathBuf, Vec<(bool, String)>)>,
    problem: Option<&'static str>,
}

impl PathPrompt {
    pub fn new(folder: &Path, name: &str) -> Self {
        let mut prompt = Self {
            text: String::new(),
            wants_focus: true,
            listing: None,
            problem: None,
        };
        prompt.go_to(folder, name);
        prompt
    }

    pub fn show(&mut self, ctx: &egui::Context, purpose: &Purpose) -> Answer<PathBuf> {
        modal(ctx, purpose.title(), 520.0, |ui| {
            self.field(ui);
            let is_double_clicked = self.list(ui, purpose);
            match self.problem {
                Some(problem) => widgets::error_label(ui, problem),
                None => ui.weak("Type a path, or choose from the list."),
            };
            let verb = match purpose {
                Purpose::Open => "Open",
                Purpose::SaveAs
                | Purpose::Mesh(_)
                | Purpose::LandPicture(_)
                | Purpose::Picture(_)
                | Purpose::Palette => "Save",
                Purpose::ExportFolder
                | Purpose::Map(_)
                | Purpose::Terrains
                | Purpose::Tracing
                | Purpose::Art(_) => "Choose",
            };
            let pressed = buttons(ui, &[verb]);
            if is_double_clicked {
                self.accept(purpose)
            } else {
                pressed.and_then(|_| self.accept(purpose))
            }
        })
    }

    fn field(&mut self, ui: &mut Ui) {
        let field = egui::TextEdit::singleline(&mut self.text)
            .desired_width(f32::INFINITY)
            .margin(4);
        let field = ui.add(field).accessible_name("Path");
        if field.changed() {
            self.problem = None;
            // An absolute path typed after the folder replaces it.
            if let Some(second_slash) = self.text.rfind("//").filter(|at| *at > 0) {
                self.text.drain(..=second_slash);
            }
        }
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            // Select the extension too, so that typing one does not double it. A missing one is added later.
            let start = self.folder_and_name().0.chars().count();
            widgets::focus_and_select(&field, start..self.text.chars().count());
        }
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui, purpose: &Purpose) -> bool {
        let (folder, typed_name) = self.folder_and_name();
        let (folder, typed_name) = (typed_path(folder), typed_name.to_owned());
        self.listing.take_if(|(listed, _)| *listed != folder);
        let (_, entries) = self
            .listing
            .get_or_insert_with(|| (folder.clone(), entries(&folder, purpose)));
        let (mut clicked, mut is_double_clicked) = (None, false);
        let frame = egui::Frame::new()
            .fill(ui.visuals().extreme_bg_color)
            .corner_radius(theme::RADIUS);
        frame.inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let scroll = widgets::scroll_area(240.0).id_salt(&folder);
            let scroll = scroll.auto_shrink(false);
            scroll.show_rows(ui, theme::ROW_HEIGHT, entries.len(), |ui, rows| {
                for (is_file, name) in &entries[rows] {
                    let icon = if *is_file { Icon::File } else { Icon::Folder };
                    let atoms = (icon.image(theme::ICON_SIDE), &**name, egui::Atom::grow());
                    let button = egui::Button::selectable(*name == typed_name, atoms)
                        .image_tint_follows_text_color(true)
                        .truncate()
                        .min_size(egui::vec2(ui.available_width(), theme::ROW_HEIGHT));
                    let response = ui.add(button);
                    if response.double_clicked() {
                        // The first click may have entered a folder, and put another row here.
                        is_double_clicked = *is_file && *name == typed_name;
                    } else if response.clicked() {
                        clicked = Some((*is_file, name.clone()));
                    }
                }
            });
        });
        let is_saving = purpose.saved_extension().is_some();
        let kept_name = if is_saving { typed_name.as_str() } else { "" };
        match clicked {
            Some((true, name)) => self.go_to(&folder, &name),
            Some((false, name)) if name == ".." => {
                self.go_to(folder.parent().unwrap_or(&folder), kept_name);
            }
            Some((false, name)) => self.go_to(&folder.join(name), kept_name),
            None => {}
        }
        is_double_clicked
    }

    fn accept(&mut self, purpose: &Purpose) -> Answer<PathBuf> {
        let path = typed_path(&self.text);
        match purpose {
            Purpose::ExportFolder => return Answer::Given(path),
            _ if path.is_dir() => self.go_to(&path, ""),
            _ if !files::folder_of(&path).is_dir() || self.folder_and_name().1.is_empty() => {
                self.problem = Some("There is no such folder.");
            }
            Purpose::Open
            | Purpose::Map(_)
            | Purpose::Terrains
            | Purpose::Tracing
            | Purpose::Art(_)
                if !path.exists() =>
            {
                self.problem = Some("There is no such file.");
            }
            Purpose::Open
            | Purpose::SaveAs
            | Purpose::Terrains
            | Purpose::Map(_)
            | Purpose::Tracing
            | Purpose::Art(_)
            | Purpose::Palette
            | Purpose::Mesh(_)
            | Purpose::LandPicture(_)
            | Purpose::Picture(_) => return Answer::Given(path),
        }
        self.wants_focus = true;
        Answer::Pending
    }

    fn go_to(&mut self, folder: &Path, name: &str) {
        let folder = folder.display().to_string();
        let folder = folder.trim_end_matches(MAIN_SEPARATOR);
        self.text = format!("{folder}{MAIN_SEPARATOR}{name}");
        (self.wants_focus, self.problem) = (true, None);
    }

    fn folder_and_name(&self) -> (&str, &str) {
        let separator = self.text.rfind(std::path::is_separator);
        self.text.split_at(separator.map_or(0, |at| at + 1))
    }
}

/// A path as people type or paste one: perhaps quoted, relative, or starting with `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    let rest = path.strip_prefix("~").ok();
    let at_home = rest.and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let path = at_home.unwrap_or_else(|| Path::new(".").join(path));
    std::path::absolute(&path).unwrap_or(path)
}

/// Folders first, then the files that suit `purpose`.
fn entries(folder: &Path, purpose: &Purpose) -> Vec<(bool, String)> {
    let suits = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        let mut wanted = purpose.extensions().into_iter();
        wanted.any(|wanted| extension.eq_ignore_ascii_case(wanted))
    };
    let mut entries: Vec<_> = (std::fs::read_dir(folder).into_iter().flatten().flatten())
        .map(|entry| entry.path())
        .filter(|path| path.is_dir() || suits(path))
        .map(|path| (!path.is_dir(), files::name_of(&path)))
        .filter(|(_, name)| !name.starts_with('.') && !name.ends_with("_manifest.xml"))
        .collect();
    entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    if folder.parent().is_some() {
        entries.insert(0, (false, "..".to_owned()));
    }
    entries
}

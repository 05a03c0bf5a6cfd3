//! Saving a landscape: which pictures its maps go to, and whether they need to.

use std::path::{Path, PathBuf};

use enum_map::EnumMap;

use super::images::{self, SavedImage};
use super::pictures::{Content, PictureFile, Pictures, Role};
use crate::files::storage::{Journal, Stamp, sources};
use crate::files::{Error, LandscapeFile, Warning, folder_of, name_of};
use crate::model::{Description, Landscape, xml};

/// Where a layer goes.
enum Target<'a> {
    /// This picture has it already.
    Kept(&'a PictureFile),
    /// To a picture of this name, with something to tell the user.
    Written(String, Option<String>),
}

impl LandscapeFile {
    /// Saves a later state of this landscape in its place.
    pub(crate) fn save(&self, landscape: &Landscape) -> Result<Self, Error> {
        let journal = Journal::for_writing(&self.path)?;
        let target = |role: Role| match self.pictures[role].as_ref() {
            None => new_picture(&self.path, role),
            Some(file) if self.still_gives(file, role, landscape) => Target::Kept(file),
            Some(file) => match self.reason_to_keep(file) {
                None => Target::Written(name_of(&file.path), None),
                Some(reason) => {
                    let (name, old_name) = (free_name(&self.path, role), name_of(&file.path));
                    let note = format!(
                        "the {} is now saved as {name}; {old_name} is left as it was, because {reason}",
                        role.noun()
                    );
                    Target::Written(name, Some(note))
                }
            },
        };
        let mut saved = commit(journal, &self.path, landscape, &self.images, target)?;
        // Remember a picture that is no longer needed, so that a later save may overwrite it.
        let outdated = |file: PictureFile| PictureFile {
            content: Content::Outdated,
            ..file
        };
        for (role, file) in &mut saved.pictures {
            *file = file
                .take()
                .or_else(|| self.pictures[role].clone().map(outdated));
        }
        Ok(saved)
    }

    /// Saves a landscape at `path` with maps of its own, replacing any landscape there.
    pub(crate) fn save_as(path: &Path, landscape: &Landscape) -> Result<Self, Error> {
        Self::save_as_sparing(path, landscape, None)
    }

    /// Like `save_as`, but never overwrites `picture`, which the landscape was made from.
    pub(crate) fn save_as_sparing(
        path: &Path,
        landscape: &Landscape,
        picture: Option<&Path>,
    ) -> Result<Self, Error> {
        let path = &sources::followed(path);
        let journal = Journal::for_writing(path)?;
        let replaced = Self::read(path, &journal, None).ok();
        commit(journal, path, landscape, &[], |role| {
            let usual_name = role.file_name(path, 1);
            let takes_over = replaced.as_ref().is_some_and(|replaced| {
                replaced.pictures[role].as_ref().is_some_and(|file| {
                    name_of(&file.path) == usual_name
                        && replaced.reason_to_keep(file).is_none()
                        && !picture
                            .is_some_and(|picture| sources::is_same_file(picture, &file.path))
                })
            });
            if takes_over {
                Target::Written(usual_name, None)
            } else {
                new_picture(path, role)
            }
        })
    }

    /// The file whose changes by another program would be lost or set aside by saving `landscape`.
    pub(crate) fn conflict(&self, landscape: &Landscape) -> Option<&Path> {
        // After an interrupted save, the files are the older ones until the next save moves ours in.
        if Journal::is_pending(&self.path) {
            return None;
        } else if self.stamp.is_outdated_by(&self.path) {
            return Some(&self.path);
        }
        let mut images = self.images.iter();
        if let Some(image) = images.find(|image| image.stamp.is_outdated_by(&image.path)) {
            return Some(&image.path);
        }
        self.pictures.iter().find_map(|(role, file)| {
            let file = file.as_ref().filter(|_| role.is_needed(landscape))?;
            file.stamp.is_outdated_by(&file.path).then_some(&*file.path)
        })
    }

    /// The latest modification time of the XML and the maps, as of when they were read or saved.
    pub(crate) fn newest_time(&self) -> Option<std::time::SystemTime> {
        let maps = self.picture_files().map(|map| map.stamp);
        maps.chain([self.stamp]).filter_map(Stamp::time).max()
    }

    /// Makes files that were modified after `time` count as changed by another program.
    pub(crate) fn known_until(mut self, time: std::time::SystemTime) -> Self {
        let maps = self
            .pictures
            .values_mut()
            .flatten()
            .map(|map| &mut map.stamp);
        let stamps = maps.chain([&mut self.stamp]);
        for stamp in stamps.filter(|stamp| stamp.time() > Some(time)) {
            *stamp = Stamp::default();
        }
        self
    }

    /// The XML, and every file that it names.
    pub(crate) fn sources(&self) -> Vec<PathBuf> {
        let maps = self.picture_files().map(|file| file.path.clone());
        // A heightmap that was copied on saving is protected at its original path too.
        let images = self.images.iter();
        let images = images.flat_map(|image| {
            std::iter::once(&image.path)
                .chain(&image.file.sources)
                .cloned()
        });
        let xml = std::iter::once(self.path.clone());
        let art = self.landscape.description.art_files();
        xml.chain(maps)
            .chain(images)
            .chain(art.into_iter().map(PathBuf::from))
            .collect()
    }

    /// Whether opening the picture on disk with `landscape`'s terrains would give that layer of it.
    fn still_gives(&self, file: &PictureFile, role: Role, landscape: &Landscape) -> bool {
        let [old, new] = [&self.landscape, landscape].map(|of| &of.description.terrains);
        let keeps_colours = match &file.content {
            Content::Sculpt(_) | Content::Tracing(_) | Content::Outdated => true,
            Content::Terrains(pixels) if file.is_exact => {
                let (counts, palette) = (pixels.counts(), landscape.description.palette());
                old.iter()
                    .all(|t| counts[t.id.index()] == 0 || palette[t.id.index()] == t.map_colour)
            }
            Content::Terrains(_) => {
                // Where a stray pixel goes depends on every colour, and on which comes first.
                old.iter()
                    .map(|t| (t.id, t.map_colour))
                    .eq(new.iter().map(|t| (t.id, t.map_colour)))
            }
        };
        keeps_colours
            && file.content == role.content(landscape)
            && file.path.is_file()
            && (Journal::is_pending(&self.path) || !file.stamp.is_outdated_by(&file.path))
    }

    /// Why a map's picture must not be overwritten, if there is a reason.
    fn reason_to_keep(&self, file: &PictureFile) -> Option<String> {
        let (folder, map) = (folder_of(&self.path), &file.path);
        let is_this = |other: &&PictureFile| sources::is_same_file(&other.path, map);
        if self.picture_files().filter(is_this).count() > 1 {
            return Some("it is named for two pictures".to_owned());
        } else if file.stamp.is_outdated_by(map) {
            return Some("another program changed it".to_owned());
        } else if !file.is_png {
            return Some("it is not a PNG".to_owned());
        } else if !file.is_exact && matches!(file.content, Content::Tracing(_) | Content::Outdated)
        {
            return Some("it is a picture of your own".to_owned());
        } else if !file.is_exact {
            return Some("it has soft edges or other colours, which would be lost".to_owned());
        } else if map.is_symlink() || !sources::is_same_file(folder_of(map), folder) {
            return Some("it is in another folder".to_owned());
        } else if map.metadata().is_ok_and(|m| m.permissions().readonly()) {
            return Some("it is read-only".to_owned());
        }
        let mut others = sources::landscapes_in(folder).into_iter();
        let (other, _) = others.find(|(other, its_map)| {
            !sources::is_same_file(&sources::followed(other), &self.path)
                && sources::is_same_file(its_map, map)
        })?;
        Some(format!("{} uses it too", name_of(&other)))
    }
}

fn new_picture(xml: &Path, role: Role) -> Target<'static> {
    let (usual_name, name) = (role.file_name(xml, 1), free_name(xml, role));
    let noun = role.noun();
    let note = (name != usual_name)
        .then(|| format!("{usual_name} is taken, so the {noun} is saved as {name}"));
    Target::Written(name, note)
}

fn commit<'a>(
    journal: Journal,
    path: &Path,
    landscape: &Landscape,
    known_images: &[SavedImage],
    target: impl Fn(Role) -> Target<'a>,
) -> Result<LandscapeFile, Error> {
    if path.file_name().is_none_or(|name| name.to_str().is_none()) {
        let message = "a landscape needs a file name in Unicode; save it under another";
        return Err(Error::invalid(path, message));
    }
    let (mut files, mut warnings) = (Vec::new(), Vec::new());
    let mut prepare = |role: Role| match target(role) {
        Target::Kept(file) => Ok::<_, Error>(file.clone()),
        Target::Written(name, note) => {
            let (png, map_path) = (role.encode(landscape), folder_of(path).join(&name));
            files.push((name.clone(), png.map_err(Error::io("write", &map_path))?));
            warnings.extend(note.map(|note| Warning::new(path, note)));
            Ok(PictureFile {
                reference: name,
                path: map_path,
                stamp: Stamp::default(),
                is_png: true,
                is_exact: true,
                content: role.content(landscape),
            })
        }
    };
    let mut pictures = Pictures::default();
    for (role, file) in &mut pictures {
        *file = role
            .is_needed(landscape)
            .then(|| prepare(role))
            .transpose()?;
    }
    let mut images = images::place(path, &landscape.description, known_images, &mut files);
    let reference = |role| {
        pictures[role]
            .as_ref()
            .map_or_else(String::new, |file| file.reference.clone())
    };
    let names = xml::MapNames {
        images: images
            .iter()
            .map(|image| (image.file.clone(), image.reference.clone()))
            .collect(),
        layers: EnumMap::from_fn(|layer| reference(Role::Map(layer))),
        tracing: reference(Role::Tracing),
        sculpt: EnumMap::from_fn(|part| reference(Role::Sculpt(part))),
    };
    let mut description = Description::clone(&landscape.description);
    description.relink(|file| sources::link(folder_of(path), file));
    let text = xml::write(&description, &names);
    // Never replace a landscape with one that could not be opened again.
    if let Err(fault) = xml::read(text.as_bytes()) {
        let message = format!("not saved, because {}", fault.message);
        return Err(Error::invalid(path, message));
    }
    files.push((name_of(path), text.into_bytes()));
    journal.commit(&files)?;
    for image in &mut images {
        image.stamp = Stamp::of(&image.path);
    }
    let picture_files = pictures.values_mut().flatten();
    for written in picture_files.filter(|file| file.stamp == Stamp::default()) {
        written.stamp = Stamp::of(&written.path);
    }
    Ok(LandscapeFile {
        path: path.to_owned(),
        stamp: Stamp::of(path),
        pictures,
        images,
        landscape: landscape.clone(),
        warnings,
        layer_fault: None,
    })
}

/// The first name that no file has, in any letter case, and that no other landscape refers to.
fn free_name(path: &Path, role: Role) -> String {
    let folder = folder_of(path);
    let others = sources::landscapes_in(folder);
    let is_taken = |name: &str| {
        sources::in_any_case(folder, name).is_some()
            || others
                .iter()
                .any(|(xml, map)| !sources::is_same_file(xml, path) && *map == folder.join(name))
    };
    let mut number = 1;
    while is_taken(&role.file_name(path, number)) {
        number += 1;
    }
    role.file_name(path, number)
}

//! Heightmaps that terrains refer to: loading them, and copying them beside a saved landscape.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::codecs::heightmap::{Heightmap, Stored};
use crate::files::storage::{Journal, Stamp, sources};
use crate::files::{Error, Warning, folder_of, shown, stem_of};
use crate::foundation::HeightSpan;
use crate::model::xml::NamedImage;
use crate::model::{Description, HeightImage, ImageFile};

/// A heightmap that a landscape file names.
#[derive(Clone, Debug)]
pub struct SavedImage {
    /// As the XML names it.
    pub reference: String,
    pub path: PathBuf,
    pub stamp: Stamp,
    /// Whether it holds the bytes of `file`. If not, saving names a copy of those in its place.
    is_copy: bool,
    pub file: Arc<ImageFile>,
}

/// Reads the images that the landscape at `xml` names, and gives each to its terrain.
pub fn attach(
    xml: &Path,
    named: Vec<NamedImage>,
    journal: &Journal,
    description: &mut Description,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<SavedImage>, Error> {
    let (mut images, mut all_options) = (Vec::<SavedImage>::new(), Vec::new());
    for NamedImage {
        terrain,
        line,
        name,
        options,
        stretch,
        offset_m,
        placement,
    } in named
    {
        let earlier = images
            .iter()
            .zip(&all_options)
            .find(|(image, earlier)| image.reference == name && **earlier == options);
        let file = if let Some((image, _)) = earlier {
            image.file.clone()
        } else {
            let (path, content) = journal.locate(&name);
            if !content.exists() {
                return Err(Error::Invalid {
                    path: xml.to_owned(),
                    line: Some(line),
                    message: format!("its heightmap, {}, is missing", shown(&path)),
                });
            }
            let stored = Stored::read_as(&content, &path, &options)?;
            let heightmap = Heightmap::decode(stored, &options, description.span)?;
            warnings.extend_from_slice(&heightmap.warnings);
            let is_copy = heightmap.is_verbatim();
            let file = heightmap.into_file(&content)?;
            images.push(SavedImage {
                reference: name,
                stamp: Stamp::of(&content),
                path,
                is_copy,
                file: file.clone(),
            });
            all_options.push(options);
            file
        };
        let image = HeightImage {
            file,
            stretch,
            offset_m,
            placement,
        };
        warnings.extend(cut_off(&image, description.span).map(|message| Warning {
            line: Some(line),
            ..Warning::new(xml, message)
        }));
        if let Some(terrain) = description.terrain_mut(terrain) {
            terrain.height.image = Some(image);
        }
    }
    Ok(images)
}

fn cut_off(image: &HeightImage, span: HeightSpan) -> Option<String> {
    let (heights, slack_m) = (image.extremes(), 1e-5 * span.length_m());
    let floor_m = heights.min_m.min(span.min_m).floor();
    let ceiling_m = heights.max_m.max(span.max_m).ceil();
    (heights.min_m < span.min_m - slack_m || heights.max_m > span.max_m + slack_m).then(|| format!("the heightmap reaches past the world's floor or ceiling, and is cut off there; it needs minheight=\"{floor_m}\" maxheight=\"{ceiling_m}\""))
}

/// Chooses each image's path for a save at `xml`. A `known` image that is unchanged on disk stays where
/// it is. Any other gets a copy beside the XML, which is added to `to_write` unless it exists already.
pub fn place(
    xml: &Path,
    description: &Description,
    known: &[SavedImage],
    to_write: &mut Vec<(String, Vec<u8>)>,
) -> Vec<SavedImage> {
    let mut placed: Vec<SavedImage> = Vec::new();
    let terrains = description.terrains.iter();
    for image in terrains.filter_map(|terrain| terrain.height.image.as_ref()) {
        let file = &image.file;
        if placed.iter().any(|other| other.file == *file) {
            continue;
        }
        let kept = known.iter().find(|known| {
            known.is_copy
                && known.file == *file
                && known.path.is_file()
                && !known.stamp.is_outdated_by(&known.path)
        });
        placed.push(kept.cloned().unwrap_or_else(|| {
            let reference = copy_name(xml, file, to_write);
            SavedImage {
                path: folder_of(xml).join(&reference),
                stamp: Stamp::default(),
                is_copy: true,
                reference,
                file: file.clone(),
            }
        }));
    }
    placed
}

/// The first of `STEM_image`, `STEM_image2` and on that is free, or holds the same bytes.
fn copy_name(xml: &Path, file: &ImageFile, to_write: &mut Vec<(String, Vec<u8>)>) -> String {
    let is_same = |path: &Path| {
        path.metadata()
            .is_ok_and(|found| found.is_file() && found.len() == file.bytes.len() as u64)
            && std::fs::read(path).is_ok_and(|bytes| bytes == file.bytes)
    };
    let mut number = 1;
    loop {
        let suffix = if number == 1 {
            String::new()
        } else {
            number.to_string()
        };
        let name = format!("{}_image{suffix}.{}", stem_of(xml), file.extension);
        let queued = to_write.iter().find(|(taken, _)| *taken == name);
        match (queued, sources::in_any_case(folder_of(xml), &name)) {
            (Some((_, bytes)), _) if *bytes == file.bytes => return name,
            (None, Some(path)) if is_same(&path) => return crate::files::name_of(&path),
            (None, None) => {
                to_write.push((name.clone(), file.bytes.clone()));
                return name;
            }
            _ => number += 1,
        }
    }
}

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::images::{self, SavedImage};
use super::pictures::{Content, PictureFile, Pictures, Role};
use crate::files::codecs::classify::{classify, exact_png};
use crate::files::codecs::{picture, sculpt};
use crate::files::storage::{Journal, Stamp, read_xml, sources};
use crate::files::{
    Error, FileKind, Warning, assets, ends_in, folder_of, name_of, shown, tracing_picture,
};
use crate::model::{
    Description, Landscape, MapLayer, PerLayer, SculptPart, TerrainMap, Tracing, xml,
};

/// A landscape as it is on disk: an XML file and its maps.
#[derive(Clone, Debug)]
pub struct LandscapeFile {
    pub(super) path: PathBuf,
    pub(super) stamp: Stamp,
    pub(super) pictures: Pictures,
    pub(super) images: Vec<SavedImage>,
    pub(in crate::files) landscape: Landscape,
    pub(in crate::files) warnings: Vec<Warning>,
    /// Why one of its optional pictures could not be read, although it is there.
    pub(super) layer_fault: Option<String>,
}

impl LandscapeFile {
    /// Reads a landscape, and writes nothing.
    ///
    /// # Errors
    /// If the XML or the terrain map is missing, unreadable, not valid or past a limit.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = sources::followed(path.as_ref());
        Self::read(&path, &Journal::for_reading(&path), None)
    }

    /// Reads a landscape with `map` in place of the picture that it names.
    pub(crate) fn open_with_map(path: &Path, map: &Path) -> Result<Self, Error> {
        Self::read(path, &Journal::for_reading(path), Some(map))
    }

    /// The landscape.
    #[must_use]
    pub fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    /// The XML file.
    #[must_use]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The warnings from reading it.
    #[must_use]
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(super) fn read(path: &Path, journal: &Journal, map: Option<&Path>) -> Result<Self, Error> {
        let content = journal
            .pending_content(&name_of(path))
            .unwrap_or_else(|| path.to_owned());
        let stamp = Stamp::of(&content);
        let mut parsed = parse(path, &content)?;
        let mut warnings = first_warnings(path, &parsed);
        if let Some(map) = map {
            parsed.maps.layers[MapLayer::Shown] = sources::reference(folder_of(path), map);
        }
        let mut results = PerLayer::from_fn(|_| (None, Vec::new()));
        let mut painted = parsed.description.clone();
        painted
            .terrains
            .retain(|own| Some(own.id) != parsed.unpainted);
        let (names, description) = (parsed.maps.layers.as_slice(), &painted);
        (results.as_mut_slice().par_iter_mut().zip(names))
            .filter(|(_, name)| !name.is_empty())
            .for_each(|((result, warnings), name)| {
                let file = read_map(path, name.clone(), journal, description, warnings);
                *result = Some(file);
            });
        let (shown_map, mut shown_warnings) = std::mem::take(&mut results[MapLayer::Shown]);
        let (map_file, map) =
            shown_map.unwrap_or_else(|| Err(Error::invalid(path, "it names no terrain map")))?;
        warnings.append(&mut shown_warnings);

        // The painting is still whole without the other layers, so a fault in them is a warning.
        let (mut pictures, mut layer_fault) = (Pictures::default(), None);
        let mut layers = PerLayer::from_fn(|_| map.clone());
        for (layer, (result, mut own_warnings)) in results {
            warnings.append(&mut own_warnings);
            let fault = match result {
                None => continue,
                Some(Ok((file, pixels))) if pixels.size() == map.size() => {
                    (pictures[Role::Map(layer)], layers[layer]) = (Some(file), pixels);
                    continue;
                }
                Some(Ok((file, pixels))) => format!(
                    ", {}, is {}, but its terrain map is {}",
                    shown(&file.path),
                    pixels.size(),
                    map.size()
                ),
                Some(Err(Error::MissingMap { map, .. })) => {
                    format!(", {}, is missing", shown(&map))
                }
                Some(Err(error)) => {
                    layer_fault = Some(error.to_string());
                    format!(" cannot be used ({error})")
                }
            };
            let noun = Role::Map(layer).noun();
            let assumed = "the nearest ground is taken to lie beneath the covers";
            warnings.push(Warning::new(path, format!("its {noun}{fault}; {assumed}")));
        }
        pictures[Role::Map(MapLayer::Shown)] = Some(map_file);
        let description = &mut parsed.description;
        let images = images::attach(path, parsed.images, journal, description, &mut warnings)?;
        let mut landscape = Landscape::from_layers(parsed.description, layers);
        for (part, name) in parsed
            .maps
            .sculpt
            .into_iter()
            .filter(|(_, name)| !name.is_empty())
        {
            let file = read_sculpt(path, name, part, journal, &mut landscape)?;
            pictures[Role::Sculpt(part)] = Some(file);
        }
        if let Some(named) = parsed.tracing {
            match read_tracing(path, named, journal, &mut landscape) {
                Ok(file) => pictures[Role::Tracing] = Some(file),
                Err(error) => warnings.push(Warning::new(
                    path,
                    format!("its tracing picture is left out, which changes no land ({error})"),
                )),
            }
        }
        for (role, file) in &mut pictures {
            if let (Role::Sculpt(_), Some(file)) = (role, file) {
                file.content = role.content(&landscape);
            }
        }
        Ok(Self {
            path: path.to_owned(),
            stamp,
            landscape,
            pictures,
            images,
            warnings,
            layer_fault,
        })
    }

    pub(super) fn picture_files(&self) -> impl Iterator<Item = &PictureFile> {
        self.pictures.values().flatten()
    }

    /// Renumbers the terrains, so that those also in `earlier` keep their ids from there.
    pub(super) fn numbered_like(mut self, earlier: &Description) -> Self {
        let ids = self.landscape.description.ids_like(earlier);
        for terrain in &mut self.landscape.description_mut().terrains {
            terrain.id = ids[terrain.id.index()];
        }
        self.landscape = self.landscape.with_layers(|map| map.renumbered(&ids));
        for path in self.landscape.description_mut().paths_mut() {
            path.terrain = ids[path.terrain.index()];
        }
        for file in self.pictures.values_mut().flatten() {
            if let Content::Terrains(pixels) = &mut file.content {
                *pixels = pixels.renumbered(&ids);
            }
        }
        self
    }

    /// Reads only the terrains of a landscape, so its maps need not be there.
    pub(crate) fn read_description(path: &Path) -> Result<Description, Error> {
        let mut parsed = parse(path, path)?;
        let (journal, description) = (Journal::for_reading(path), &mut parsed.description);
        images::attach(path, parsed.images, &journal, description, &mut Vec::new())?;
        Ok(parsed.description)
    }
}

/// Those of the XML itself, and of the pictures and models that it links to.
fn first_warnings(path: &Path, parsed: &xml::Parsed) -> Vec<Warning> {
    let own = parsed.warnings.iter().map(|fault| Warning {
        line: Some(fault.line),
        ..Warning::new(path, &fault.message)
    });
    own.chain(
        parsed
            .description
            .art_files()
            .into_iter()
            .filter_map(assets::missing),
    )
    .collect()
}

/// Reads the terrain map that the landscape at `xml` names by `reference`.
fn read_map(
    xml: &Path,
    reference: String,
    journal: &Journal,
    description: &Description,
    warnings: &mut Vec<Warning>,
) -> Result<(PictureFile, TerrainMap), Error> {
    let (path, content) = journal.locate(&reference);
    if content.try_exists().is_ok_and(|exists| !exists) {
        return Err(Error::MissingMap {
            landscape: xml.to_owned(),
            map: path,
        });
    }
    let stamp = Stamp::of(&content);
    let colours = &description.palette()[..description.terrains.len()];
    let ((pixels, strays), is_png) = if let Some(map) = exact_png(&content, colours) {
        ((map, None), true)
    } else {
        let picture = picture::read(&content)?;
        (classify(&picture.pixels, colours), picture.is_png)
    };
    let is_exact = strays.is_none();
    if let Some(strays) = strays {
        let (x, y) = strays.place();
        let terrain = description.terrain(pixels.get(x, y));
        let name = &terrain.unwrap_or(description.background()).name;
        let message = format!("{strays}, which is read as {name}");
        warnings.push(Warning::new(&path, message));
    }
    let file = PictureFile {
        reference,
        path,
        stamp,
        is_png,
        is_exact,
        content: Content::Terrains(pixels.clone()),
    };
    Ok((file, pixels))
}

/// Adds one part of the sculpt layer to `landscape`. Any fault is an error, as the land would be wrong without it.
fn read_sculpt(
    xml: &Path,
    reference: String,
    part: SculptPart,
    journal: &Journal,
    landscape: &mut Landscape,
) -> Result<PictureFile, Error> {
    let (path, content) = journal.locate(&reference);
    let refuse = |fault: &str| {
        let (noun, name) = (Role::Sculpt(part).noun(), shown(&path));
        Error::invalid(xml, format!("its {noun}, {name}, {fault}"))
    };
    if !content.exists() {
        return Err(refuse("is missing"));
    }
    let (stamp, layer) = (Stamp::of(&content), sculpt::read(&content, part)?);
    if layer.size() != landscape.size() {
        let (own, map) = (layer.size(), landscape.size());
        return Err(refuse(&format!("is {own}, but its terrain map is {map}")));
    }
    sculpt::merge(&mut landscape.sculpt, &layer);
    Ok(PictureFile {
        reference,
        is_png: ends_in(&path, &["png"]),
        path,
        stamp,
        is_exact: true,
        content: Content::Outdated,
    })
}

fn read_tracing(
    xml: &Path,
    named: xml::NamedTracing,
    journal: &Journal,
    landscape: &mut Landscape,
) -> Result<PictureFile, Error> {
    let (path, content) = journal.locate(&named.name);
    let (stamp, picture) = (Stamp::of(&content), tracing_picture(&content)?.into());
    landscape.description_mut().tracing = Some(Tracing {
        picture,
        placement: named.placement,
        markup: named.markup,
    });
    Ok(PictureFile {
        is_png: ends_in(&path, &["png"]),
        // Any other is the user's own, and is never overwritten.
        is_exact: named.name == Role::Tracing.file_name(xml, 1),
        content: Role::Tracing.content(landscape),
        reference: named.name,
        path,
        stamp,
    })
}

/// Reads the XML in `content`, which stands for `path`.
fn parse(path: &Path, content: &Path) -> Result<xml::Parsed, Error> {
    let bytes = read_xml(content).map_err(Error::io("read", path))?;
    let mut parsed = xml::read(&bytes).map_err(|xml::Fault { line, message }| match FileKind::of(content) {
        FileKind::Landscape => Error::Invalid { path: path.to_owned(), line: Some(line), message },
        FileKind::Picture | FileKind::Heightmap => Error::invalid(path, "this is not a landscape file, but a picture or a heightmap; `landbrush import` makes a landscape of one"),
    })?;
    parsed
        .description
        .relink(|link| sources::linked(folder_of(path), link));
    Ok(parsed)
}

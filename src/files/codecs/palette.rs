use std::io::Write;
use std::path::{Path, PathBuf};

use crate::files::storage::{Out, Staged};
use crate::files::{Error, stem_of};
use crate::model::Description;

/// Writes the map colours as a GIMP palette, which Krita and Aseprite read too. Never overwrites `sources`.
pub fn save_palette(
    description: &Description,
    sources: &[PathBuf],
    target: &Path,
) -> Result<(), Error> {
    let one_line = |text: &str| text.replace(char::is_control, " ");
    let write = |out: &mut Out| {
        let name = one_line(&stem_of(target));
        writeln!(out, "GIMP Palette\nName: {name}\nColumns: 8\n#")?;
        description.terrains.iter().try_for_each(|terrain| {
            let [red, green, blue] = terrain.map_colour.0;
            let name = one_line(&terrain.name);
            writeln!(out, "{red:3} {green:3} {blue:3}\t{name}")
        })
    };
    Staged::alone(target, sources, |staged| staged.fill(write))
}

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::files::storage::staged::{Out, Staged};
use crate::files::{Error, stem_of};
use crate::model::Description;

/// Writes the terrains' map colours as a GIMP palette, which Krita and Aseprite read too, over none of `sources`.
pub fn save_palette(
    description: &Description,
    sources: &[PathBuf],
    target: &Path,
) -> Result<(), Error> {
    let one_line = |text: &str| text.replace(char::is_control, " ");
    let write = |out: &mut Out| {
        writeln!(
            out,
            "GIMP Palette\nName: {}\nColumns: 8\n#",
            one_line(&stem_of(target))
        )?;
        description.terrains.iter().try_for_each(|terrain| {
            let [red, green, blue] = terrain.map_colour.0;
            writeln!(
                out,
                "{red:3} {green:3} {blue:3}\t{}",
                one_line(&terrain.name)
            )
        })
    };
    Staged::alone(target, sources, |staged| staged.fill(write))
}

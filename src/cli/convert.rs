use std::path::PathBuf;

use clap::Args;

use super::console::say;
use super::input::DecodeArguments;
use super::refuse;
use super::values::{encodings, has_extension, take_output};
use crate::files::{self, Container, Error};
use crate::foundation::HeightEncoding;

#[derive(Args)]
#[command(override_usage = "landbrush convert [OPTIONS] <IN>... <OUT>")]
pub struct Convert {
    /// The heightmap, several adjoining tiles or a folder of them; then the file to write: .png, .pgm, .tif, .exr, .r16, .raw, .r32 or .hgt
    #[arg(value_name = "FILES", required = true)]
    files: Vec<PathBuf>,
    /// How it is to store heights [default: rgb24 in a PNG, gray16 in a PGM, raw16 in .r16 and .raw, else float]
    #[arg(long, value_name = "ENCODING", ignore_case = true, value_parser = encodings())]
    to: Option<HeightEncoding>,
    #[command(flatten)]
    options: DecodeArguments,
}

impl Convert {
    pub fn run(mut self) -> Result<(), Error> {
        let out = take_output(&mut self.files, None);
        let name = files::name_of(&out);
        let Some(container) = Container::named_by(&out) else {
            let extensions = Container::EXTENSIONS.join(", .");
            refuse(&format!("{name} must end in one of .{extensions}"));
        };
        let held = container.encodings();
        let encoding = self.to.unwrap_or(held[0]);
        if !held.contains(&encoding) {
            refuse(&format!(
                "{name} cannot hold {encoding}, only {}; {encoding} goes in a .{} file",
                HeightEncoding::listed(held),
                encoding.extension()
            ));
        } else if has_extension(&self.files[0], "xml") {
            refuse(
                "convert takes a heightmap; for a landscape's heights, use build --height ENCODING",
            );
        }
        files::spare_tile(&out, &self.files)?;
        let heightmap = self.options.open(&self.files)?;
        say(&heightmap.to_string());
        files::convert(&heightmap, &out, container, encoding)?;

        let (size, out) = (heightmap.field.size(), files::shown(&out));
        let mut flags = format!("--from {encoding}");
        if encoding.is_scaled() || encoding == HeightEncoding::Rgb24 {
            let range = heightmap.full_range();
            flags = format!("{flags} --range {}:{}", range.min_m, range.max_m);
        }
        if !container.has_header() {
            flags = format!("{flags} --raw-size {}x{}", size.width, size.height);
        }
        let keeps_spacing = (container, encoding) == (Container::Tiff, HeightEncoding::Float);
        if heightmap.has_spacing && !keeps_spacing {
            say(&format!(
                "{out}: it cannot hold the spacing, which only a float .tif keeps"
            ));
        }
        say(&format!("{out}: read it back with {flags}"));
        Ok(())
    }
}

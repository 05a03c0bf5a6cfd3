use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use strum::VariantArray;

use super::console::{complain, list, progress_bar, warn_about, warn_further};
use super::refuse;
use super::values::{encodings, one_of};
use crate::files::{self, Error, Export, LandscapeFile, Rules, Sharing, Watch};
use crate::foundation::{AskedSize, HeightEncoding, Size};
use crate::model::{ExportSettings, Layer, Preset};

#[derive(Args)]
pub struct Build {
    /// The landscape
    #[arg(value_name = "FILE.xml")]
    file: PathBuf,
    #[arg(long, value_name = "DIR")]
    #[arg(
        help = "The folder to write to [default: beside the XML; STEM_PRESET there if any option changes the files]"
    )]
    out: Option<PathBuf>,
    /// The engine to write for: it sets the size, the encoding and the layers, and writes an importer
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Preset::VARIANTS, Into::into, Rules::words))]
    preset: Option<Preset>,
    /// Repeat the exports that are stored in the landscape, or that of --preset; any other option changes it for this run
    #[arg(long)]
    again: bool,
    /// Samples along the longer side; the land is generated anew at that size [default: the map's, or the nearest that the engine takes]
    #[arg(long, value_name = "N|WxH")]
    size: Option<AskedSize>,
    /// The same for the texture, the normal map and the splat maps [default: as the heights, or more if an engine needs that to show a road]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    texture_size: Option<u32>,
    /// How the heights are stored [default: rgb24, or the engine's own]
    #[arg(long, value_name = "ENCODING", ignore_case = true, value_parser = encodings())]
    height: Option<HeightEncoding>,
    /// More layers to write, with commas between them
    #[arg(long, value_name = "LAYER,...", value_delimiter = ',', ignore_case = true, value_parser = one_of(Layer::VARIANTS, Into::into, Layer::words))]
    with: Vec<Layer>,
    /// The most triangles in each tile's mesh [default: 200000; for a print, 500000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    triangles: Option<u32>,
    /// Millimetres along a print's longer side [default: 150 for each tile]
    #[arg(long, value_name = "MM", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    print_width: Option<u32>,
    /// Cut it into so many columns and rows of tiles, which share their edges
    #[arg(long, value_name = "CxR", value_parser = |text: &str| Size::parse(text).ok_or("write the columns and the rows, like 4x2"))]
    tiles: Option<Size>,
    /// Write only this tile, counted from 0,0 at the north-west
    #[arg(long, value_name = "X,Y", value_parser = tile)]
    tile: Option<[u32; 2]>,
    /// Keep the water, the valleys and the paths of the whole map in this file, so that jobs for single tiles need not solve them again; no other kind of file is replaced
    #[arg(long, value_name = "FILE")]
    solved: Option<PathBuf>,
    /// Build again whenever the XML, its maps or its images change
    #[arg(long)]
    watch: bool,
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Build {
    pub fn run(self) -> Result<(), Error> {
        if self.tile.is_some() && self.tiles.is_none() && !self.again {
            refuse("--tile needs --tiles, to say how many there are");
        }
        if let Some(threads) = self.threads {
            // The global pool reads the maps. If it has started already, the export's own pool still obeys the limit.
            let _ = rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global();
        }
        if !self.watch {
            return self.build(&LandscapeFile::open(&self.file)?);
        }
        let mut watch = Watch::new(&self.file);
        let mut opened = LandscapeFile::open(&self.file);
        loop {
            if let Err(error) = opened.and_then(|file| self.build(&file)) {
                complain("error", &error);
            }
            complain("note", &"waiting for a change; Ctrl+C ends it");
            opened = loop {
                std::thread::sleep(Watch::PAUSE);
                if let Some(opened) = watch.look() {
                    break opened;
                }
            };
        }
    }

    fn build(&self, file: &LandscapeFile) -> Result<(), Error> {
        let (all, mut plain) = (self.exports(file)?, Export::new(file));
        if let Some(path) = &self.solved
            && plain.share_solved(path, all.iter().any(ExportSettings::wants_flow))?
                == Sharing::Replaced
        {
            let note = format!(
                "{} was damaged, or not of this landscape as it is now, and is solved anew",
                files::shown(path)
            );
            complain("note", &note);
        }
        warn_about(file, plain.solution());
        // One that fails does not leave the others stale.
        let mut errors: Vec<_> = all
            .into_iter()
            .filter_map(|own| self.export(file, plain.clone(), own).err())
            .collect();
        let last = errors.pop();
        for error in &errors {
            complain("error", error);
        }
        last.map_or(Ok(()), Err)
    }

    fn stored_exports(&self, file: &LandscapeFile) -> Result<Vec<ExportSettings>, Error> {
        let mut stored = file.landscape().description.exports.clone();
        stored.retain(|settings| self.preset.is_none_or(|preset| settings.is_for(preset)));
        if stored.is_empty() {
            let message = format!(
                "it has no stored export to repeat; export it from the editor and save it, or add a line like <export preset=\"{}\"/>",
                self.preset.unwrap_or(Preset::Unity)
            );
            return Err(Error::invalid(&self.file, message));
        } else if stored.len() > 1 && (self.out.is_some() || self.tile.is_some()) {
            return Err(Error::invalid(
                &self.file,
                "it has several stored exports, and --out and --tile are for one; add --preset to say which",
            ));
        }
        Ok(stored)
    }

    /// The settings of each export that is asked for.
    fn exports(&self, file: &LandscapeFile) -> Result<Vec<ExportSettings>, Error> {
        let stored = if self.again {
            self.stored_exports(file)?
        } else {
            vec![ExportSettings::default()]
        };
        let all: Vec<_> = stored.into_iter().map(|own| self.overriding(own)).collect();
        let rules = |settings: &ExportSettings| Rules::of(settings.preset.unwrap_or_default());
        if self.print_width.is_some() && !all.iter().any(|own| rules(own).is_printed) {
            refuse("--print-width is for --preset print");
        } else if self.triangles.is_some() && !all.iter().any(|own| rules(own).makes_triangles(own))
        {
            refuse("--triangles is for a mesh: add --with mesh, or use --preset gltf or print");
        }
        Ok(all)
    }

    fn export(
        &self,
        file: &LandscapeFile,
        mut export: Export,
        settings: ExportSettings,
    ) -> Result<(), Error> {
        if self.again || settings != ExportSettings::default() {
            export = export.configured(settings, file.path());
        }
        if let Some(folder) = &self.out {
            export = export.folder(folder);
        }
        if let Some([column, row]) = self.tile {
            export = export.only_tile(column, row);
        }
        if let Some(threads) = self.threads.map(usize::from).and_then(NonZeroUsize::new) {
            export = export.threads(threads);
        }
        let report = export.run_and_report(progress_bar())?;
        list(&report.written);
        warn_further(file, report.warnings);
        if let Some((first, others)) = report.removed.split_first() {
            let more = match others.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            let note = format!(
                "removed what the earlier export there wrote and this one does not: {}{more}",
                files::name_of(first)
            );
            complain("note", &note);
        }
        if report.outdated_tiles > 0 {
            let warning = format!(
                "other tiles there were built from another state of the landscape, or with other settings, and may not join this one: {} of them. The manifest lists them as they are until they are built again",
                report.outdated_tiles
            );
            complain("warning", &warning);
        }
        for remark in export.plan()?.remarks() {
            complain("note", &remark);
        }
        Ok(())
    }

    /// `settings`, with the options given on the command line taking precedence.
    fn overriding(&self, mut settings: ExportSettings) -> ExportSettings {
        settings.layers.extend(&self.with);
        ExportSettings {
            preset: self.preset.or(settings.preset),
            size: self.size.or(settings.size),
            texture_side: self.texture_size.or(settings.texture_side),
            encoding: self.height.or(settings.encoding),
            triangles: self.triangles.or(settings.triangles),
            tiles: self.tiles.or(settings.tiles),
            print_width_mm: self.print_width.or(settings.print_width_mm),
            ..settings
        }
    }
}

fn tile(text: &str) -> Result<[u32; 2], &'static str> {
    let parse = || {
        let (column, row) = text.split_once(',')?;
        Some([column.trim().parse().ok()?, row.trim().parse().ok()?])
    };
    parse().ok_or("write the column and the row, counted from 0, like 3,0")
}

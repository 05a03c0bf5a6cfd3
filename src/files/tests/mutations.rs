//! Mutation fuzzing of our own readers, with fixed seeds. A damaged file must be refused or usable, and never panic.
//!
//! `LANDBRUSH_MUTATIONS=100000` makes a longer search.

use std::fs;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::art::{TRIANGLE, glb_of, triangle_glb};
use super::heightmaps::geotiff;
use super::pictures::indexed_tiff;
use super::{Folder, run};
use crate::art::Form;
use crate::art::impostor::Impostor;
use crate::editing::import::{Drawing, Import};
use crate::files::codecs::mesh::model;
use crate::files::{Heightmap, LandscapeFile, RecoveryCopy, Sketch};
use crate::foundation::DecodeOptions;
use crate::foundation::noise::scramble;
use crate::testing::{build, build_at};

/// Values that tend to break parsers and the arithmetic after them.
const WORDS: [&str; 26] = [
    "",
    "0",
    "-0",
    "-1",
    "1",
    "0.5",
    "1e-300",
    "1e-9",
    "1000",
    "1e9",
    "-1e9",
    "1e308",
    "NaN",
    "inf",
    "65537",
    "4294967296",
    "9e15",
    "true",
    "0 0 0 0",
    "1e300 0 -1e300 1",
    "0x0",
    "&#0;",
    "&lt;",
    "..",
    "\u{202e}\u{1f332}",
    "map.png",
];

struct Dice(u64);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0 = scramble(self.0);
        self.0 as usize % end.max(1)
    }

    fn word(&mut self) -> Vec<u8> {
        WORDS[self.below(WORDS.len())].into()
    }

    /// A random range between two `mark` bytes, starting at every `every`th mark.
    fn piece(&mut self, bytes: &[u8], mark: u8, every: usize) -> Range<usize> {
        let marks: Vec<usize> = (0..bytes.len()).filter(|at| bytes[*at] == mark).collect();
        let first = self.below(marks.len() / every) * every;
        marks
            .get(first..first + 2)
            .map_or(0..0, |ends| ends[0] + 1..ends[1])
    }

    fn damage(&mut self, bytes: &mut Vec<u8>) {
        let at = self.below(bytes.len());
        let some = at..(at + 1 + self.below(8)).min(bytes.len());
        let (place, new) = match self.below(if bytes.starts_with(b"<") { 16 } else { 6 }) {
            0 => (at..bytes.len(), Vec::new()),
            1 => (some, self.word()),
            2 => (
                some.clone(),
                vec![[0, 0x7f, 0x80, 0xff][self.below(4)]; some.len()],
            ),
            3..6 => (at..(at + 1).min(bytes.len()), vec![self.below(256) as u8]),
            // Text mostly stays well formed, so that the damage gets past the parser.
            6 | 7 => (self.piece(bytes, b'\n', 1), Vec::new()),
            8 => {
                let line = self.piece(bytes, b'\n', 1);
                (self.piece(bytes, b'\n', 1), bytes[line].to_vec())
            }
            _ => (self.piece(bytes, b'"', 2), self.word()),
        };
        bytes.splice(place, new);
    }
}

/// Damages the file `name` again and again. `read` says whether it was accepted.
fn mutate(folder: &Folder, name: &str, read: impl Fn() -> bool) {
    let count = std::env::var("LANDBRUSH_MUTATIONS").map_or(300, |count| count.parse().unwrap());
    let (path, mut accepted) = (folder.path(name), 0);
    let whole = fs::read(&path).unwrap();
    assert!(read(), "{name} is of no use undamaged");
    for seed in 0..count {
        let (mut dice, mut bytes) = (Dice(seed), whole.clone());
        (0..=dice.below(3)).for_each(|_| dice.damage(&mut bytes));
        fs::write(&path, &bytes).unwrap();
        let outcome = catch_unwind(AssertUnwindSafe(&read));
        accepted += u64::from(
            outcome.unwrap_or_else(|_| panic!("{name}, seed {seed}:\n{}", bytes.escape_ascii())),
        );
    }
    fs::write(&path, whole).unwrap();
    assert!(accepted > 0, "no damage to {name} got past its parser");
}

#[test]
fn a_damaged_landscape_is_refused_or_builds_and_saves() {
    let folder = Folder::new();
    let colours = [
        [0; 3],
        [255; 3],
        [255, 0, 0],
        [0, 0, 255],
        [0, 255, 0],
        [0, 255, 255],
        [255, 255, 0],
    ];
    image::RgbImage::from_fn(28, 12, |x, y| {
        colours[if y == 6 { 5 } else { x as usize / 4 }].into()
    })
    .save(folder.path("map.png"))
    .unwrap();
    folder.write("dem.pgm", "P2 2 2 9 0 3 6 9");
    folder.write("land.xml", include_str!("everything.xml"));
    mutate(&folder, "land.xml", || {
        let Ok(file) = LandscapeFile::open(folder.path("land.xml")) else {
            return false;
        };
        for land in [build(file.landscape()), build_at(file.landscape(), 41)] {
            assert!(
                land.heights()
                    .iter()
                    .all(|height| (0.0..=1.0).contains(height))
            );
        }
        let elsewhere = tempfile::tempdir().unwrap();
        let copy =
            LandscapeFile::save_as(&elsewhere.path().join("copy.xml"), file.landscape()).unwrap();
        assert!(
            build(LandscapeFile::open(copy.path()).unwrap().landscape()) == build(file.landscape())
        );
        true
    });
}

#[test]
fn a_damaged_heightmap_or_manifest_is_refused_or_gives_finite_heights() {
    let folder = Folder::new();
    run(&folder.export(folder.open().landscape())).unwrap();
    let reads = |name: &str| {
        let options = DecodeOptions::default();
        Heightmap::open(&folder.path(name), &options).is_ok_and(|heightmap| {
            let field = &heightmap.field;
            let mut values = field.values.cells().iter();
            assert!(values.all(|value| field.scale_offset.metres(*value).is_finite()));
            assert!(field.spacing_m.iter().all(|m| m.is_normal() && *m > 0.0));
            true
        })
    };
    mutate(&folder, "out_manifest.xml", || reads("out_height.png"));
    folder.converts([1.0, 2.0, 3.0, 4.0, 5.0, 600.0]);
    let exr = folder
        .names()
        .into_iter()
        .find(|name| name.rsplit('.').next() == Some("exr"))
        .unwrap();
    mutate(&folder, &exr, || reads(&exr));
    for (name, bytes) in [
        ("text.pgm", b"P2\n# c\n3 2\n300\n0 1 2\n3 4 300\n".to_vec()),
        (
            "bytes.pgm",
            b"P5 2 2 65535\n\x01\x02\x03\x04\x05\x06\x07\x08".to_vec(),
        ),
        (
            "dem.tif",
            geotiff([1, 2, 3, 4, -9, 6, 7, 8, 9], Some("-9"), 0.01),
        ),
        ("N60E010.hgt", (0..32).collect()),
        ("a.r16", (0..32).collect()),
        (
            "a.r32",
            (0..16_u8)
                .flat_map(|step| f32::from(step).to_le_bytes())
                .collect(),
        ),
    ] {
        folder.write(name, bytes);
        mutate(&folder, name, || reads(name));
    }
    for (name, bytes) in super::elevation::samples() {
        folder.write(name, bytes);
        if !name.ends_with("hdr") {
            mutate(&folder, name, || reads(name));
        }
    }
    folder.write("a.prj", r#"PROJCS["a",GEOGCS["b",SPHEROID["c",6378137,298]],PROJECTION["Albers"],PARAMETER["Standard_Parallel_1",29.5],UNIT["Foot",0.3048]]"#);
    folder.write("text.pmw", "10\n0\n0\n-10\n5\n15\n");
    for (sidecar, name) in [
        ("a.hdr", "a.bil"),
        ("f.hdr", "f.flt"),
        ("a.prj", "a.asc"),
        ("text.pmw", "text.pgm"),
    ] {
        mutate(&folder, sidecar, || reads(name));
    }
    // It is damaged as one of two tiles.
    folder.write("b.asc", folder.text("a.asc").replace("500", "530"));
    mutate(&folder, "b.asc", || {
        let tiles = ["a.asc", "b.asc"].map(|name| folder.path(name));
        Heightmap::open_all(
            &tiles,
            &DecodeOptions::default(),
            crate::files::Window::default(),
        )
        .is_ok()
    });
}

#[test]
fn a_damaged_drawing_is_refused_or_imports() {
    let folder = Folder::new();
    folder.write("indexed.tif", indexed_tiff(&[0xff, 0xff, 0, 0].repeat(16)));
    let others = ["a.jpg", "a.bmp", "a.gif", "a.tga", "a.webp"];
    for name in others {
        Folder::stripes().save(folder.path(name)).unwrap();
    }
    let paintings = super::paintings::samples().map(|(name, bytes)| {
        folder.write(name, bytes);
        name
    });
    for name in ["indexed.tif", "map.png"]
        .into_iter()
        .chain(others)
        .chain(paintings)
    {
        mutate(&folder, name, || {
            // A damaged size can make a picture that is valid, and takes seconds.
            let sketch = Sketch::read(&folder.path(name))
                .ok()
                .filter(|sketch| sketch.pixels.region().area() < 100_000);
            sketch.is_some_and(|sketch| {
                let drawing = Drawing::of(&sketch.pixels, None);
                let landscape = Import::proposed(&drawing).landscape(&drawing, &sketch.pixels);
                assert_eq!(landscape.size(), sketch.pixels.region().size());
                assert!(!drawing.areas().all.is_empty());
                true
            })
        });
    }
}

/// Damage to a whole file seldom gets past its checksums, so the chunks are damaged first and packed after.
#[test]
fn a_png_of_damaged_chunks_is_refused_or_opens() {
    let folder = Folder::new();
    let chunks: [&[u8]; 4] = [
        b"IHDR\0\0\0\x02\0\0\0\x02\x08\x03\0\0\0",
        b"PLTE\0\0\0\xff\xff\xff",
        b"tRNS\xff\xff",
        b"IDAT\x78\x01\x01\x06\0\xf9\xff\0\0\x01\0\x01\0\0\x0c\0\x03",
    ];
    folder.write("chunks", chunks.join(&b'|'));
    mutate(&folder, "chunks", || {
        let chunks = fs::read(folder.path("chunks")).unwrap();
        let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
        for chunk in chunks.split(|byte| *byte == b'|').chain([&b"IEND"[..]]) {
            png.extend((chunk.len().saturating_sub(4) as u32).to_be_bytes());
            png.extend(chunk);
            png.extend(crc32fast::hash(chunk).to_be_bytes());
        }
        folder.write("map.png", png);
        LandscapeFile::open(folder.path("land.xml")).is_ok()
    });
}

#[test]
fn a_damaged_journal_or_recovery_note_loses_no_work() {
    let folder = Folder::new();
    let file = folder.open();
    folder.write("land.xml.journal", "map.png\0land.xml");
    mutate(&folder, "land.xml.journal", || {
        assert!(folder.open().landscape() == file.landscape());
        true
    });

    let mut copy = RecoveryCopy::new(&folder.path("home")).unwrap();
    copy.write(
        file.landscape(),
        "land.xml",
        Some(&crate::files::Original::of(&file)),
    )
    .unwrap();
    let note = copy.path().with_file_name("note.txt");
    drop(copy);
    mutate(&folder, note.to_str().unwrap(), || {
        assert_eq!(RecoveryCopy::abandoned(&folder.path("home")).len(), 1);
        true
    });
}

#[test]
fn a_damaged_model_is_refused_or_can_be_drawn() {
    let folder = Folder::new();
    let is_drawn = || {
        let read = model::read(&folder.path("a.glb"));
        read.is_ok_and(|(prop, _)| Impostor::of(&prop).colours.width() > 0)
    };
    folder.write("a.glb", glb_of(Form::Marker));
    mutate(&folder, "a.glb", is_drawn);
    // Damage to the JSON alone leaves the chunks' lengths right.
    folder.write("a.json", TRIANGLE);
    mutate(&folder, "a.json", || {
        let json = fs::read(folder.path("a.json")).unwrap();
        folder.write("a.glb", triangle_glb(&String::from_utf8_lossy(&json)));
        is_drawn()
    });
}

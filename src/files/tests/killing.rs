//! A save that is killed leaves the old landscape or the new one.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::Folder;
use crate::files::LandscapeFile;
use crate::foundation::Rgb;
use crate::model::Landscape;
use crate::testing::{correct, landscape, seeded};

/// Two landscapes that differ in both files, so that one's XML with the other's map is neither.
fn versions() -> [Landscape; 2] {
    [0, 1].map(|version: u8| {
        let mut landscape = landscape("", &["", ""], (40, 30), |x, _| {
            u8::from(x > 9 + 10 * i32::from(version))
        });
        landscape.description_mut().terrains[1].map_colour = Rgb([200, 200 * version, 0]);
        landscape
    })
}

const VICTIM: &str = "LANDBRUSH_TEST_SAVE_FOR_EVER";

/// Those, with sculpt pictures that differ too.
fn sculpted_versions() -> [Landscape; 2] {
    let mut versions = versions();
    for (version, site_m) in versions.iter_mut().zip([10.0, 20.0]) {
        correct(version, site_m);
    }
    versions
}

fn save_for_ever(path: &Path) -> ! {
    let (mut file, versions) = (LandscapeFile::open(path).unwrap(), sculpted_versions());
    println!("saving");
    loop {
        let next = versions
            .iter()
            .find(|version| **version != file.landscape)
            .unwrap();
        file = file.save(next).unwrap();
    }
}

#[test]
fn a_save_killed_at_100_random_moments_opens_whole() {
    if let Some(path) = std::env::var_os(VICTIM) {
        save_for_ever(Path::new(&path));
    }
    let (folder, versions) = (Folder::new(), sculpted_versions());
    let path = folder.path("land.xml");
    let start = Instant::now();
    LandscapeFile::save_as(&path, &versions[0]).unwrap();
    // The moments span several saves, however slow the disk is.
    let window_us = (3 * start.elapsed().as_micros() as u64).max(30_000);
    let mut random = TestRunner::new(seeded(1));
    let (mut seen, mut caught_part_way) = ([0; 2], 0);
    for _ in 0..100 {
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["a_save_killed_at_100_random_moments", "--nocapture"])
            .env(VICTIM, &path)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saving")));
        std::thread::sleep(Duration::from_micros(
            (0..window_us).new_tree(&mut random).unwrap().current(),
        ));
        victim.kill().unwrap();
        victim.wait().unwrap();

        let left = folder.contents();
        caught_part_way += usize::from(left.len() > 6);
        let opened = folder.open();
        seen[versions
            .iter()
            .position(|version| *version == opened.landscape)
            .expect("a mixture")] += 1;
        assert_eq!(opened.warnings, []);
        assert_eq!(folder.contents(), left, "opening wrote something");
    }
    assert!(
        seen[0] > 0 && seen[1] > 0 && caught_part_way > 0,
        "the kills missed: {seen:?}, {caught_part_way}"
    );
}

#[test]
fn every_state_between_the_steps_of_a_save_opens_whole_and_saves_again() {
    let versions = versions();
    let files = versions.each_ref().map(|version| {
        let folder = Folder::new();
        folder.save_as("land.xml", version);
        folder.contents()
    });
    for steps_done in 1..=5 {
        let folder = Folder::new();
        let write = |name: &str, bytes: &[u8]| folder.write(name, bytes);
        let rename = |from: &str, to: &str| fs::rename(folder.path(from), folder.path(to)).unwrap();
        files[0].iter().for_each(|(name, bytes)| write(name, bytes));
        let steps: [&dyn Fn(); 5] = [
            &|| write(".land.xml.new0", &files[1]["land_map.png"]),
            &|| write(".land.xml.new1", &files[1]["land.xml"]),
            &|| write("land.xml.journal", b"land_map.png\0land.xml"),
            &|| rename(".land.xml.new0", "land_map.png"),
            &|| rename(".land.xml.new1", "land.xml"),
        ];
        steps[..steps_done].iter().for_each(|step| step());

        let (opened, expected) = (folder.open(), &versions[usize::from(steps_done >= 3)]);
        assert!(opened.landscape == *expected, "after {steps_done} steps");
        opened.save(expected).unwrap();
        assert!(folder.open().landscape == *expected);
        assert_eq!(folder.names(), ["land.xml", "land_map.png", "map.png"]);
    }
}

//! What a small part of a large map costs. Each runs on one thread, so its time is the processor's.

use std::path::Path;

use crate::builds::medians;
use crate::common::{Outcome, landbrush, seconds};
use crate::{Target, row};

pub fn run(xml: &Path, scratch: &Path) -> Outcome {
    let command = |verb: &str, words: &str| {
        let mut command = landbrush();
        command
            .current_dir(scratch)
            .env("RAYON_NUM_THREADS", "1")
            .arg(verb)
            .arg(xml)
            .args(words.split(' '));
        command
    };
    let mut commands = [
        command("build", "--out whole"),
        command(
            "build",
            "--out tiles --tiles 16x16 --tile 7,7 --solved kept",
        ),
        command("render", "small.png --size 256"),
    ];
    seconds(&mut commands[1])?;
    let [whole, tile, render] = medians(&mut commands)?;
    for (work, time, fraction) in [
        ("One tile of 16 x 16, with `--solved`", tile, 25.0),
        ("`render --size 256`", render, 8.0),
    ] {
        row(
            &format!("{work}, against the whole build"),
            &format!("{time:.2} s against {whole:.2} s"),
            whole / time,
            Target::Fraction(fraction),
        );
    }
    Ok(())
}

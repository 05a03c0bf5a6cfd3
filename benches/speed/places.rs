//! Sculpting, paths and placed objects on `island`. `baseline` is the seconds that `baseline.py` takes on the example.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use landbrush::internal::Preview;

use crate::builds::medians;
use crate::common::{Outcome, landbrush, new};
use crate::previews::{DABS, columns, ms, place};
use crate::{Target, open, row};

const LIMIT: &str = r#"maxgrade="10""#;

pub fn run(baseline: f64, scratch: &Path) -> Outcome {
    let island = new("island", "1024", scratch)?;
    let report = |work: &str, times: Vec<[f64; 3]>, fraction| {
        let ([slow, ..], [median, ..]) = (columns(&times, 95), columns(&times, 50));
        row(
            work,
            &format!("{} (median {})", ms(slow), ms(median)),
            baseline / slow,
            Target::Fraction(fraction),
        );
    };
    let mut preview = Preview::new(&open(&island)?, 0);
    preview.take_up_sculpting();
    let times = (1..10_000)
        .filter_map(|step| preview.dab(place(step)))
        .take(DABS);
    report(
        "A sculpt dab on `island`, 95th percentile",
        times.collect(),
        100.0,
    );

    let pass = (0..12).map(|step| {
        (
            230.0 + 50.0 * f64::from(step),
            560.0 + 40.0 * f64::from(step % 2),
        )
    });
    let mut preview = Preview::new(
        &open(&with(&island, "road", &path("Road", LIMIT, pass)?)?)?,
        0,
    );
    let times =
        (0..DABS).filter_map(|step| preview.drag_point(step % 12, 4.0 + (step / 12) as f64));
    report(
        "A dragged path point, 95th percentile",
        times.collect(),
        25.0,
    );

    for (work, limit, sizes) in [
        (
            "With 1,000 paths and 10,000 objects",
            "",
            &["1024", "4096"][..],
        ),
        (
            "The same, all held to 10% across the mountains",
            LIMIT,
            &["1024"],
        ),
    ] {
        let crowded = with(&island, "crowded", &crowd(limit)?)?;
        for size in sizes {
            let mut commands = [&island, &crowded].map(|xml| {
                let mut command = landbrush();
                command
                    .arg("build")
                    .arg(xml)
                    .arg("--out")
                    .arg(scratch.join("ours"));
                command.args(["--size", size, "--with", "scatter"]);
                command
            });
            let [bare, full] = medians(&mut commands)?;
            row(
                &format!("{work}, at {size}"),
                &format!("{full:.2} s against {bare:.2} s"),
                full / bare,
                Target::AtMost(2.0),
            );
        }
    }
    Ok(())
}

/// Paths 60 pixels long, of which a tenth are rivers, and objects. All are spread evenly, whatever lies there.
fn crowd(limit: &str) -> Outcome<String> {
    let mut crowd = String::new();
    for step in 0..1000 {
        let ((x, y), (sin, cos)) = (place(step), f64::from(step).sin_cos());
        let points = [(0.0, 0.0), (20.0, 4.0), (40.0, -4.0), (60.0, 0.0)]
            .map(|(along, aside)| (x + along * cos - aside * sin, y + along * sin + aside * cos));
        crowd += &path(if step % 10 == 0 { "River" } else { "Road" }, limit, points)?;
    }
    for (x, y) in (1000..11_000).map(place) {
        writeln!(crowd, r#"<object name="crate" x="{x:.2}" y="{y:.2}"/>"#)?;
    }
    Ok(crowd)
}

fn path(
    terrain: &str,
    limit: &str,
    points: impl IntoIterator<Item = (f64, f64)>,
) -> Outcome<String> {
    let mut text = format!(r#"<path terrain="{terrain}" width="6" {limit}>"#);
    for (x, y) in points {
        write!(text, r#"<point x="{x:.2}" y="{y:.2}"/>"#)?;
    }
    Ok(text + "</path>\n")
}

/// A copy of a landscape with more elements.
fn with(xml: &Path, stem: &str, elements: &str) -> Outcome<PathBuf> {
    let (end, copy) = (
        "</equislandscape>",
        xml.with_file_name(format!("{stem}.xml")),
    );
    std::fs::write(
        &copy,
        std::fs::read_to_string(xml)?.replace(end, &format!("{elements}{end}")),
    )?;
    Ok(copy)
}

//! Compares adaptive meshes with `pydelatin`'s.
//!
//! `cargo bench --bench mesh [-- HEIGHTMAP]`. `docs/speed.md` has the method.

mod common;

use std::path::PathBuf;
use std::time::Instant;

use common::{Outcome, landbrush, new, percentile, python, seconds};
use landbrush::MeshDetail;

const RUNS: usize = 21;

fn main() -> Outcome {
    let Some(mut arguments) = common::arguments() else {
        return Ok(());
    };
    let scratch = tempfile::tempdir()?;
    let heightmap = if let Some(given) = arguments.next() {
        PathBuf::from(given)
    } else {
        seconds(
            landbrush()
                .arg("build")
                .arg(new("alpine", "513", scratch.path())?),
        )?;
        scratch.path().join("alpine_height.png")
    };
    let floats = scratch.path().join("heights.r32");
    seconds(landbrush().arg("convert").args([&heightmap, &floats]))?;
    let field = landbrush::internal::open_heightmap(&heightmap)?;
    let size = field.size();

    println!(
        "{size} samples\n\n| Error | Triangles | `pydelatin`'s | Ratio | Time | `pydelatin`'s | Ratio |\n|---|---|---|---|---|---|---|"
    );
    for error_m in [1, 5, 20] {
        let (mut counts, mut times) = ([0; 2], [Vec::new(), Vec::new()]);
        for _ in 0..RUNS {
            let start = Instant::now();
            let mesh = field.mesh(MeshDetail::Error(error_m.into()))?;
            times[0].push(start.elapsed().as_secs_f64());
            let output = python("delatin.py")
                .arg(&floats)
                .args([size.width, size.height, error_m].map(|number| number.to_string()))
                .output()?;
            let text = String::from_utf8(output.stdout)?;
            let (count, time) = text
                .trim()
                .split_once(' ')
                .ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
            times[1].push(time.parse()?);
            counts = [mesh.triangles().len(), count.parse()?];
        }
        let [ours, theirs] = times.map(|mut times| 1000.0 * percentile(&mut times, 50));
        println!(
            "| {error_m} m | {} | {} | {:.3} | {ours:.0} ms | {theirs:.0} ms | {:.2} |",
            counts[0],
            counts[1],
            counts[0] as f64 / counts[1] as f64,
            ours / theirs
        );
    }
    Ok(())
}

//! What the benchmarks share.
// Each uses only some of it.
#![allow(dead_code)]

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// None under `cargo test --all-targets`, which runs a benchmark too, but without the flag.
pub fn arguments() -> Option<impl Iterator<Item = OsString>> {
    let (flags, others): (Vec<_>, Vec<_>) = std::env::args_os()
        .skip(1)
        .partition(|argument| argument == "--bench");
    (!flags.is_empty()).then(|| others.into_iter())
}

/// Runs a script of this folder with the interpreter that `PYTHON` names.
pub fn python(script: &str) -> Command {
    let mut command =
        Command::new(std::env::var_os("PYTHON").unwrap_or_else(|| OsString::from("python3")));
    command.arg(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("benches")
            .join(script),
    );
    command
}

pub fn landbrush() -> Command {
    Command::new(env!("CARGO_BIN_EXE_landbrush"))
}

pub fn new(template: &str, size: &str, scratch: &Path) -> Outcome<PathBuf> {
    let xml = scratch.join(format!("{template}{size}.xml"));
    if xml.exists() {
        return Ok(xml);
    }
    seconds(
        landbrush()
            .arg("new")
            .arg(&xml)
            .args(["--template", template, "--size", size]),
    )?;
    Ok(xml)
}

pub fn seconds(command: &mut Command) -> Outcome<f64> {
    let start = Instant::now();
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!(
            "{command:?} failed: {}",
            String::from_utf8_lossy(&output.stderr)
        )
        .into());
    }
    Ok(start.elapsed().as_secs_f64())
}

pub fn percentile(values: &mut [f64], rank: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values
        .get(values.len() * rank / 100)
        .copied()
        .unwrap_or(f64::NAN)
}

pub fn peak_mb(command: &mut Command) -> Outcome<f64> {
    match watch(command)? {
        (status, _) if !status.success() => Err(format!("{command:?} failed").into()),
        (_, peak_mb) => Ok(peak_mb.ok_or("this system has no /proc to read the memory from")?),
    }
}

/// How it ends, and its peak memory. The kernel keeps the high-water mark, so no peak falls between two readings.
pub fn watch(command: &mut Command) -> Outcome<(ExitStatus, Option<f64>)> {
    let (mut child, mut peak_kib) = (
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?,
        None,
    );
    while child.try_wait()?.is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let mark = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim()
                .strip_suffix(" kB")?
                .parse::<f64>()
                .ok()
        });
        peak_kib = mark.or(peak_kib);
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok((child.wait()?, peak_kib.map(|kib| kib * 1024.0 / 1e6)))
}

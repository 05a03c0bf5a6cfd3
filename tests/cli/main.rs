//! The command line, run as users run it.
#![cfg(test)]

mod builds;
mod heightmaps;
mod landscapes;
mod pictures;
mod usage;

use std::fs;
use std::process::Command;

struct Shell(tempfile::TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Shell {
    /// A scratch folder that holds `isle.xml`, of 121 x 61 pixels.
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.succeeds("new isle.xml --size 121x61 --seed 4");
        shell
    }

    fn run(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_landbrush"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0);
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        let output = command
            .env("XDG_DATA_HOME", self.0.path())
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run {
            code: output.status.code().unwrap(),
            out,
            err,
        }
    }

    fn succeeds(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{arguments}");
        run.out
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn picture_size(&self, name: &str) -> (u32, u32) {
        image::image_dimensions(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> = entries
            .map(|e| e.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

//! `STEM_import.txt`: numbered steps, each with the values to type as indented `Label: value` lines.

mod engines;
mod others;

use super::content::Content;
use super::layout::Tile;
use super::listing::{CHANNELS, one_line};
use super::plan::ExportPlan;
use crate::files::export::layers::{COLOUR_MAP, NORMAL, SPLAT, TEXTURE};
use crate::model::{Preset, WaterKind};

const WIDTH: usize = 96;

pub fn text(plan: &ExportPlan) -> String {
    let mut steps = Steps {
        plan,
        lines: Vec::new(),
        count: 0,
    };
    for step in plan.next_steps() {
        steps.paragraph("", &step);
    }
    if !plan.rules.importers.is_empty() {
        steps.paragraph("", "After another export, do the same: what you added or swapped is kept. The rest of this page is for importing by hand.");
    }
    let [east_m, south_m] = plan.extent_m().map(number);
    let span = plan.landscape.description.span;
    steps.paragraph("", &format!(
        "{}: \"{}\" is {east_m} m from west to east and {south_m} m from north to south, in a world that runs from {} to {} m high.",
        plan.rules.label, plan.stem, number(span.min_m), number(span.max_m)
    ));
    for remark in plan.remarks() {
        steps.paragraph("", &remark);
    }
    if plan.has_seams() {
        steps.paragraph("", &format!(
            "There are {} tiles, counted from the north-west, and neighbours share their edge samples. The steps name the files of tile x0_y0: repeat them for each.",
            plan.heights.tiles
        ));
    }
    match plan.preset.unwrap_or_default() {
        Preset::Native => others::native(&mut steps),
        Preset::Unity => engines::unity(&mut steps),
        Preset::Unreal => engines::unreal(&mut steps),
        Preset::Godot => engines::terrain_3d(&mut steps),
        Preset::HTerrain => engines::h_terrain(&mut steps),
        Preset::Gltf => others::gltf(&mut steps),
        Preset::Print => others::print(&mut steps),
    }
    if plan.has(Content::Bridges) {
        steps.step(&format!("{} has the bridges, which the heights do not. Import it like any water mesh, at the same place, and give it a collider.", steps.name(Content::Bridges)));
    }
    if plan.has(Content::Paths) {
        steps.step(&format!("{} has the middle line of each road and river: x, y, z and width in metres, on the axes of the objects' CSV.", steps.name(Content::Paths)));
    }
    steps.assets();
    if plan.has(NORMAL) {
        let kind = if plan.rules.green_is_south() {
            "DirectX"
        } else {
            "OpenGL"
        };
        steps.step(&format!("{} is a normal map of the whole relief, of the {kind} kind, for a flat or coarse mesh. Turn sRGB off for it.", steps.name(NORMAL)));
    }
    steps.lines[1..].join("\n") + "\n"
}

struct Steps<'a> {
    plan: &'a ExportPlan,
    lines: Vec<String>,
    count: u32,
}

impl Steps<'_> {
    /// The file name for the first tile.
    fn name(&self, content: Content) -> String {
        self.plan.name(content, [0, 0])
    }

    /// A tile's metres east and south. All are alike where an engine sets the sizes.
    fn tile_m(&self) -> [f64; 2] {
        self.plan.corners_m([0, 0])[1]
    }

    fn step(&mut self, text: &str) {
        self.count += 1;
        self.paragraph(&format!("{}. ", self.count), text);
    }

    fn paragraph(&mut self, mark: &str, text: &str) {
        self.lines.push(String::new());
        let mut line = mark.to_owned();
        for word in one_line(text).split(' ') {
            if line.len() + word.len() > WIDTH && line.len() > mark.len() {
                self.lines.push(line.trim_end().to_owned());
                line = " ".repeat(mark.len());
            }
            line.extend([word, " "]);
        }
        self.lines.push(line.trim_end().to_owned());
    }

    fn value(&mut self, label: &str, value: impl std::fmt::Display) {
        self.lines
            .push(one_line(&format!("      {label}: {value}")));
    }

    fn vector<const N: usize>(&mut self, label: &str, parts: [f64; N]) {
        let parts: Vec<String> = ["X", "Y", "Z"]
            .iter()
            .zip(parts)
            .map(|(axis, part)| format!("{axis} {}", number(part)))
            .collect();
        self.value(label, parts.join(", "));
    }

    /// A line for each tile, from its first corner and its last in metres east and south.
    fn positions(&mut self, label: &str, position: impl Fn([[f64; 2]; 2]) -> [f64; 3]) {
        for tile in self.plan.heights.all_tiles() {
            let corners_m = self.plan.corners_m(tile);
            self.vector(&self.of_tile(label, tile), position(corners_m));
        }
    }

    fn of_tile(&self, label: &str, tile: Tile) -> String {
        let suffix = self.plan.tile_suffix(tile).replacen('_', " ", 1);
        format!("{label}{suffix}")
    }

    /// A line for each material, which `label` numbers.
    fn materials(&mut self, label: impl Fn(usize) -> String) {
        for (index, material) in self.plan.materials.list().iter().enumerate() {
            self.value(&label(index), &material.name);
        }
    }

    fn splat_channels(&mut self) {
        let plan = self.plan;
        self.materials(|index| {
            let name = plan.name(SPLAT.nth(index / 4), [0, 0]);
            format!("{name} {}", CHANNELS[index % 4])
        });
    }

    /// The picture that its engine tints the land by.
    fn colour_map(&self) -> String {
        self.name(self.plan.rules.colour_map.map_or(TEXTURE, |_| COLOUR_MAP))
    }

    /// A far plane that shows all of the land. Engines default to between 1 and 4 km.
    fn far_plane(&mut self, label: &str) {
        let [east_m, south_m] = self.plan.extent_m();
        self.value(label, number((2.0 * east_m.max(south_m)).ceil()));
    }

    /// Adds a step to move the far plane, if its default of `usual_m` is too near.
    fn camera(&mut self, usual_m: f64, camera: &str, label: &str) {
        let [east_m, south_m] = self.plan.extent_m();
        if 2.0 * east_m.max(south_m) > usual_m {
            self.step(&format!("A camera sees only {usual_m} m at first. To see all of the land, set this in {camera}:"));
            self.far_plane(label);
        }
    }

    /// `how` says what to do with the mesh.
    fn water(&mut self, how: &str) {
        if self.plan.has(Content::WaterMesh) {
            self.step(&format!(
                "The heights hold the beds of the water, and {} its surface. {how}",
                self.name(Content::WaterMesh)
            ));
            let description = &self.plan.landscape.description;
            if !description.waters_of(&[WaterKind::Sea]).is_empty() {
                self.value("Sea level in metres", number(description.sea_level_m()));
            }
        }
    }

    fn assets(&mut self) {
        let plan = self.plan;
        let albedos = plan
            .assets
            .entries()
            .filter(|entry| entry.layer == "material_albedo");
        for (index, entry) in albedos.enumerate() {
            if index == 0 {
                self.step("Each material has an albedo, a normal map of the OpenGL kind and a roughness. Turn sRGB off for the last two. They repeat after so many metres:");
            }
            self.value(&entry.name, number(entry.size_m.unwrap_or_default()));
        }
        let models = plan
            .assets
            .entries()
            .filter_map(|entry| Some((entry.object?, entry.name)));
        for (index, (object, name)) in models.enumerate() {
            if index == 0 {
                self.step("These are the objects' models, in metres, with y up and their fronts towards z. Where a name has several, mix them:");
            }
            self.value(&object, name);
        }
    }

    /// `axes` says how its coordinates map to the engine's.
    fn objects(&mut self, axes: &str) {
        if self.plan.has(Content::Scatter) {
            self.step(&format!("{} has a line for each tree, rock and placed object: name, x, y, z, degrees anticlockwise from above, and scale. At 0 degrees a model's front is to the south. {axes}", self.name(Content::Scatter)));
        }
    }
}

/// With as many significant digits as an engine's floats keep.
fn number(value: f64) -> String {
    // Adding zero turns -0 into 0.
    (format!("{value:.6e}").parse().unwrap_or(value) + 0.0).to_string()
}

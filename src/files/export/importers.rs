//! The scripts that build an export's scene in an engine. Each finds the manifest by its own file name, so its text is
//! the same for every landscape.

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/assets/importers/",
            $name
        ))
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Importer {
    Blender,
    Web,
    Godot,
    Unity,
    Unreal,
}

impl Importer {
    /// Of the file that the user runs or opens.
    fn name(self, stem: &str) -> String {
        let ending = match self {
            Self::Blender => "_blender.py",
            Self::Web => ".html",
            Self::Godot => "_godot.gd",
            Self::Unity => return unity_folder(stem) + "Landbrush.cs",
            Self::Unreal => "_unreal.py",
        };
        format!("{stem}{ending}")
    }

    pub fn step(self, stem: &str) -> String {
        let name = self.name(stem);
        match self {
        Self::Blender => {
            format!("In Blender: open {name} in the Scripting workspace, and press Run Script.")
        }
        Self::Web => format!(
            "On the web: serve this folder, as \"python3 -m http.server\" does, and open {name}."
        ),
        Self::Godot => format!(
            "In Godot 4.4 or later: with this folder in your project, open {name} and choose File > Run. It builds {stem}.scn."
        ),
        Self::Unity => {
            "In Unity: with this folder under Assets, choose Tools > Landbrush > Import landscapes."
                .to_owned()
        }
        Self::Unreal => format!(
            "In Unreal: import and place the Landscape by steps 1 and 3 of {stem}_import.txt, with no material or layers. Then choose Tools > Execute Python Script, and {name}."
        ),
    }
    }

    /// Each file's name and text. `lists` are the names of the objects' CSV files.
    pub fn files(self, stem: &str, lists: &[String]) -> Vec<(String, String)> {
        let python = |script: &str| {
            script.replacen(
                "from manifest import Manifest, Standing",
                source!("manifest.py"),
                1,
            )
        };
        let text = match self {
            Self::Blender => python(source!("blender.py")),
            Self::Web => {
                source!("web.html").replacen(r#"import "./web.js";"#, source!("web.js"), 1)
            }
            Self::Godot => source!("godot.gd").to_owned(),
            Self::Unity => source!("Unity.cs").to_owned(),
            Self::Unreal => python(source!("unreal_editor.py")),
        };
        let mut files = vec![(self.name(stem), text)];
        if self == Self::Godot {
            // Otherwise Godot takes a CSV for a translation.
            let keep = |list| {
                (
                    format!("{list}.import"),
                    "[remap]\n\nimporter=\"keep\"\n".to_owned(),
                )
            };
            files.extend(lists.iter().map(keep));
        } else if self == Self::Unity {
            // In an assembly of its own, it does not clash with the copy in another export.
            let assembly = serde_json::json!({
                "name": format!("Landbrush.Importer{:08x}", crc32fast::hash(stem.as_bytes())),
                "includePlatforms": ["Editor"],
                "autoReferenced": false,
            });
            files.push((
                unity_folder(stem) + "Landbrush.asmdef",
                format!("{assembly:#}\n"),
            ));
        }
        files
    }
}

/// An assembly takes in every script below its own folder, so that must hold none of the user's.
pub fn unity_folder(stem: &str) -> String {
    format!("{stem}_editor/")
}

//! Opening, saving and exporting. It knows neither editing nor dialogs.

mod assets;
mod codecs;
mod error;
mod export;
mod kind;
mod paths;
mod project;
mod storage;
#[cfg(test)]
mod tests;

pub use assets::{MaterialSource, art_faults, user_model};
pub use codecs::heightmap::{
    Container, EXTENSIONS as HEIGHTMAP_EXTENSIONS, Heightmap, Stored, Thinning, Window, adjoining,
    convert, others_like, spare_tile,
};
pub use codecs::mesh::MeshFormat;
pub use codecs::palette::save_palette;
pub use codecs::picture::EXTENSIONS as PICTURE_EXTENSIONS;
pub use codecs::png_rows::PngRows;
pub use codecs::sketch::{Sketch, tracing_picture};
pub use error::{Error, Warning};
pub use export::render::{render, save_picture};
pub use export::{
    Export, ExportPlan, Layout, MeshExport, Rules, Sharing, TextureSides, steps_name,
};
pub use kind::FileKind;
pub use project::{LandscapeFile, Original, RecoveryCopy, Watch};
pub use storage::{Stamp, stop_writing};

pub use paths::{ends_in, folder_of, name_of, shown, stem_of};

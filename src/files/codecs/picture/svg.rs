//! SVG drawings, at their own size. Text is left out, since lettering is no land.

use std::path::Path;

use image::{DynamicImage, RgbaImage};
use quick_xml::events::Event;
use resvg::{tiny_skia, usvg};

use crate::files::storage::read_at_most;
use crate::files::{Error, folder_of};
use crate::foundation::Size;
use crate::model::xml;

/// For the drawing, and for each picture that it links to.
const MOST_BYTES: u64 = 64 << 20;

pub fn is_svg(path: &Path) -> bool {
    let start = read_at_most(path, 8192).unwrap_or_default();
    let text = xml::decode(&start);
    let mut reader = quick_xml::Reader::from_str(&text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return root.local_name().into_inner() == "svg";
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

pub fn read(path: &Path, check: impl Fn(Size) -> Result<(), Error>) -> Result<DynamicImage, Error> {
    let bytes = read_at_most(path, MOST_BYTES + 1).map_err(Error::io("read", path))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Error::invalid(
            path,
            "it is over 64 MB, the limit for an SVG; export a PNG",
        ));
    }
    let mut options = usvg::Options {
        resources_dir: Some(folder_of(path).to_owned()),
        // Each pixel then has one of the drawing's own colours.
        shape_rendering: usvg::ShapeRendering::CrispEdges,
        ..usvg::Options::default()
    };
    let load = usvg::ImageHrefResolver::default_string_resolver();
    options.image_href_resolver.resolve_string = Box::new(move |link, options| {
        let file = options.get_abs_path(Path::new(link)).metadata().ok()?;
        (file.is_file() && file.len() <= MOST_BYTES).then(|| load(link, options))?
    });
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::invalid(path, format!("this is not a readable SVG ({cause})"))
    };
    let tree =
        usvg::Tree::from_str(&xml::decode(&bytes), &options).map_err(|error| unreadable(&error))?;
    // So small a drawing is measured in units of its own, and not in pixels.
    let longer = tree.size().width().max(tree.size().height());
    let scale = if longer < 32.0 { 1025.0 / longer } else { 1.0 };
    let [width, height] = [tree.size().width(), tree.size().height()]
        .map(|side| ((side * scale).round() as u32).max(1));
    check(Size::new(width, height))?;
    let mut pixels =
        tiny_skia::Pixmap::new(width, height).ok_or_else(|| unreadable(&"it has no size"))?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(scale, scale),
        &mut pixels.as_mut(),
    );
    let image = RgbaImage::from_raw(width, height, pixels.take_demultiplied());
    Ok(image.ok_or_else(|| unreadable(&"it has no size"))?.into())
}

//! A saved landscape gives the same land in every later release: heights within 0.1% of the range,
//! and colours within 2/255. The pictures in `fixtures/` are that promise, so never remake them.
#![cfg(test)]

use std::path::Path;

use landbrush::{Generator, LandscapeFile};

#[test]
fn version_1_gives_the_land_that_it_first_gave() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    // Smaller than the map, at its size, and larger; and with a smoothing wide enough to be resampled.
    for (name, side) in [
        ("version1", 70),
        ("version1", 161),
        ("version1", 300),
        ("version1_smooth", 161),
        // Between them, these have every addition.
        ("island", 161),
        ("island", 300),
        ("desert", 161),
        ("image", 161),
    ] {
        let file = LandscapeFile::open(fixtures.join(format!("{name}.xml"))).unwrap();
        // The image has voids, so that their filling is pinned too.
        assert_eq!(file.warnings().len(), usize::from(name == "image"));
        let size = file.landscape().size().with_longer_side(side);
        let land = Generator::new(file.landscape(), size)
            .unwrap()
            .generate(size.into());

        let picture =
            |layer| image::open(fixtures.join(format!("land{side}/{name}_{layer}.png"))).unwrap();
        let (heights, texture) = (
            picture("height").into_luma16(),
            picture("texture").into_rgb8(),
        );
        assert_eq!(
            (heights.len(), texture.len()),
            (land.heights().len(), 3 * land.colours().len())
        );
        for (was, is) in heights.iter().zip(land.heights()) {
            assert!(
                (f32::from(*was) / 65_535.0 - is).abs() <= 0.001,
                "{name} at {side}: a height moved"
            );
        }
        for (was, is) in texture.iter().zip(land.colours().as_flattened()) {
            assert!(was.abs_diff(*is) <= 2, "{name} at {side}: a colour moved");
        }
    }
}

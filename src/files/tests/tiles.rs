use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use strum::VariantArray;

use super::{Folder, run};
use crate::editing::{Scale, Template};
use crate::files::{Export, name_of};
use crate::foundation::{HeightEncoding, Size};
use crate::model::{Layer, Preset};
use crate::testing::correct;

fn everything(folder: &Folder, preset: Preset) -> Export {
    let mut island = Template::Island.landscape(Size::new(200, 150), 1, Scale::natural(3000.0));
    correct(&mut island, 30.0);
    Layer::VARIANTS
        .iter()
        .fold(folder.export(&island).preset(preset), |export, layer| {
            export.with(*layer)
        })
        .triangles(9000)
}

#[test]
fn tiles_joined_equal_the_untiled_build_in_every_layer() {
    let (whole, tiled) = (Folder::new(), Folder::new());
    let export = |folder| {
        everything(folder, Preset::Native)
            .size(Size::new(200, 150).with_longer_side(802))
            .texture_size(333)
            .heights(HeightEncoding::Gray16)
    };
    let names: Vec<String> = run(&export(&whole))
        .unwrap()
        .iter()
        .map(|path| name_of(path))
        .collect();
    run(&export(&tiled).tiles(3, 2)).unwrap();
    let places = || (0..6).map(|index| (index % 3, index / 3));
    let stems: Vec<&str> = names
        .iter()
        .filter_map(|name| name.strip_suffix(".png"))
        .filter(|stem| !stem.contains("_material_"))
        .collect();
    assert_eq!(stems.len(), 21);
    for stem in stems {
        let all = whole.picture(&format!("{stem}.png"));
        for (column, row) in places() {
            let [left, right] = [column, column + 1].map(|index| index * (all.width() - 1) / 3);
            let [top, bottom] = [row, row + 1].map(|index| index * (all.height() - 1) / 2);
            let tile = tiled.picture(&format!("{stem}_x{column}_y{row}.png"));
            assert!(
                tile == all.crop_imm(left, top, right - left + 1, bottom - top + 1),
                "{stem} {column},{row}"
            );
        }
    }
    let sorted = |texts: Vec<String>| {
        let mut lines: Vec<String> = texts
            .iter()
            .flat_map(|text| text.lines().skip(1))
            .map(str::to_owned)
            .collect();
        lines.sort();
        lines
    };
    let objects = sorted(vec![whole.text("out_scatter.csv")]);
    let parts = places().map(|(x, y)| tiled.text(&format!("out_scatter_x{x}_y{y}.csv")));
    assert!(objects.len() > 500 && objects == sorted(parts.collect()));
}

#[test]
fn one_tile_alone_has_the_bytes_of_the_full_run() {
    for preset in [Preset::Unity, Preset::Print] {
        let (full, apart) = (Folder::new(), Folder::new());
        run(&everything(&full, preset).tiles(2, 2)).unwrap();
        let mut written = BTreeSet::new();
        for (column, row) in [(1, 1), (0, 1), (1, 0), (0, 0)] {
            let paths = run(&everything(&apart, preset)
                .tiles(2, 2)
                .only_tile(column, row)
                .threads(NonZeroUsize::MIN))
            .unwrap();
            let new = paths
                .iter()
                .filter(|path| written.insert(name_of(path)))
                .count();
            assert_eq!(
                paths.len() - new,
                if (column, row) == (1, 1) { 0 } else { 2 },
                "only the steps and the manifest are shared"
            );
        }
        assert!(full.contents() == apart.contents(), "{preset}");
    }
}

use glam::Vec3;
use image::RgbImage;
use strum::VariantArray;

use super::impostor::Impostor;
use super::*;
use crate::foundation::Rgb;
use crate::model::{Materials, ProxyShape};

/// How much the columns on either side of each vertical cut differ. The last cut is the seam.
fn steps(picture: &RgbImage) -> Vec<u32> {
    let (width, height) = picture.dimensions();
    let step = |x: u32, y| {
        Rgb(picture[(x, y)].0)
            .distance_squared(Rgb(picture[((x + 1) % width, y)].0))
            .isqrt()
    };
    (0..width)
        .map(|x| (0..height).map(|y| step(x, y)).sum())
        .collect()
}

#[test]
fn every_material_tiles_with_no_seam() {
    let has_seam = |picture: &RgbImage| {
        let mut steps = steps(picture);
        steps.pop() > steps.into_iter().max()
    };
    for recipe in Recipe::VARIANTS {
        let pictures = recipe.pictures(512);
        let roughness = image::DynamicImage::from(pictures.roughness).into_rgb8();
        for picture in [&pictures.albedo, &pictures.normal, &roughness] {
            assert!(
                !has_seam(picture) && !has_seam(&image::imageops::rotate90(picture)),
                "{recipe:?}"
            );
        }
        if *recipe == Recipe::Rock {
            assert!(has_seam(
                &image::imageops::crop_imm(&pictures.albedo, 0, 0, 300, 512).to_image()
            ));
        }
    }
}

#[test]
fn a_material_is_known_by_its_name_or_else_its_colour() {
    for (name, recipe) in Materials::STANDARD.into_iter().zip(Recipe::VARIANTS) {
        assert_eq!(Recipe::like(name, Rgb([0; 3])), *recipe);
    }
    let colours = [
        [80, 140, 60],
        [120, 118, 115],
        [240, 240, 250],
        [220, 200, 150],
        [110, 80, 50],
    ];
    let expected = [
        Recipe::Grass,
        Recipe::Rock,
        Recipe::Snow,
        Recipe::Sand,
        Recipe::Dirt,
    ];
    assert_eq!(
        colours.map(|colour| Recipe::like("Zone 3", Rgb(colour))),
        expected
    );
}

#[test]
fn a_name_picks_a_form() {
    assert_eq!(Form::of(ProxyShape::Conifer, "Old pines"), [Form::Pine]);
    assert_eq!(Form::of(ProxyShape::Conifer, "conifer").len(), 3);
    assert_eq!(Form::of(ProxyShape::Bush, "reed"), [Form::Reed]);
    assert!(!Form::of(ProxyShape::Bush, "bush").contains(&Form::Reed));
}

#[test]
fn every_model_stands_on_its_origin_and_faces_outwards() {
    for form in Form::VARIANTS {
        let (fine, coarse) = (form.fine(), form.coarse());
        let heights = || {
            fine.parts
                .iter()
                .flat_map(|part| &part.vertices)
                .map(|vertex| vertex.position[1])
        };
        let (lowest, highest) = (heights().fold(0.1, f32::min), heights().fold(0.0, f32::max));
        assert!(
            (-3.3..=0.0).contains(&lowest) && highest > -lowest,
            "{form:?}: {lowest} to {highest}"
        );
        assert!(
            coarse.triangles() <= fine.triangles() && fine.triangles() < 4000,
            "{form:?}"
        );
        assert!(
            (coarse.sphere()[1] / fine.sphere()[1] - 1.0).abs() < 0.25,
            "{form:?}"
        );
        for part in fine.parts.iter().filter(|part| !part.is_foliage) {
            for triangle in &part.triangles {
                let corners = triangle.map(|index| part.vertices[index as usize]);
                let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
                let normal: Vec3 = corners.iter().map(|corner| Vec3::from(corner.normal)).sum();
                assert!(
                    (b - a).cross(c - a).dot(normal) > 0.0,
                    "{form:?}: {}",
                    part.name
                );
            }
        }
    }
}

#[test]
fn an_impostor_shows_the_flag_on_the_side_where_it_is() {
    let colours = Impostor::of(&Form::Marker.fine()).colours;
    // The views from the front and from behind. The flag flies towards x.
    let is_flag = |view: u32, x: u32| colours[(64 * view + x, 10)][3] == 255;
    assert_eq!(
        [
            is_flag(0, 42),
            is_flag(0, 22),
            is_flag(4, 42),
            is_flag(4, 22)
        ],
        [true, false, false, true]
    );
}

#[test]
fn foliage_covers_as_much_from_afar() {
    let levels = mipmaps::cut_out((*Form::Birch.fine().parts[1].picture).clone());
    let share = |level: usize| {
        levels[level]
            .pixels()
            .filter(|pixel| pixel[3] >= 128)
            .count() as f32
            / levels[level].pixels().len() as f32
    };
    assert!(
        (0.95..1.35).contains(&(share(5) / share(0))),
        "{} and {}",
        share(0),
        share(5)
    );
}

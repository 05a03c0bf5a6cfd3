use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::foundation::{Grid, Region, ScaleOffset};
use crate::testing::seeded;

fn field(width: i32, height: i32, value: impl FnMut(i32, i32) -> f32) -> Heightfield {
    Heightfield {
        values: Grid::from_fn(Region::new(0..width, 0..height), value),
        scale_offset: ScaleOffset::METRES,
        spacing_m: [1.0; 2],
    }
}

fn hills() -> Heightfield {
    field(90, 70, |x, y| {
        20.0 * (x as f32 / 7.0).sin() * (y as f32 / 9.0).cos() + (x * y % 5) as f32 / 8.0
    })
}

/// With few levels, so that there are ties, plateaus and columns that touch at a corner.
fn any_field() -> impl Strategy<Value = Heightfield> {
    let values = prop::collection::vec(any::<u8>(), 196);
    (2..14, 2..14, 1..9_u8, values).prop_map(|(width, height, levels, values)| {
        field(width, height, |x, y| {
            f32::from(values[(14 * y + x) as usize] % levels)
        })
    })
}

/// The furthest that any sample is from the mesh, which must cover the field once, face up.
fn worst_error(field: &Heightfield, mesh: &Mesh) -> f64 {
    let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).y / 2.0;
    let (mut worst, mut covered) = (0.0_f64, 0.0);
    for corners in mesh.corners() {
        let [low, high] = bounds(corners);
        let [a, b, c] = corners.map(|corner| Vec3::from(corner).as_dvec3());
        assert!(area([a, b, c]) > 0.0);
        covered += area([a, b, c]);
        let columns = low.x as i32..high.x as i32 + 1;
        for (x, y) in Region::new(columns, low.z as i32..high.z as i32 + 1).points() {
            let at = DVec3::new(x.into(), 0.0, y.into());
            let shares =
                DVec3::new(area([at, b, c]), area([a, at, c]), area([a, b, at])) / area([a, b, c]);
            if shares.min_element() >= 0.0 {
                worst =
                    worst.max((shares.dot(DVec3::new(a.y, b.y, c.y)) - field.metres((x, y))).abs());
            }
        }
    }
    assert!((covered - field.extent_m().iter().product::<f64>()).abs() < 1e-6);
    worst
}

/// The volume of a solid, each of whose edges must have one face on either side.
fn volume(solid: &impl Watertight) -> f64 {
    let mut edges = HashMap::new();
    for face in solid.faces() {
        assert!(unit_normal(face).is_normalized());
        let [a, b, c] = face.map(|corner| corner.map(f32::to_bits));
        for edge in [(a, b), (b, c), (c, a)] {
            *edges.entry(edge).or_insert(0) += 1;
        }
    }
    for (&(from, to), count) in &edges {
        assert!(*count == 1 && edges.contains_key(&(to, from)));
    }
    let cones = solid
        .faces()
        .map(|face| face.map(|corner| Vec3::from(corner).as_dvec3()));
    cones.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[test]
fn a_full_mesh_has_a_vertex_a_sample_and_normals_that_weigh_each_face_alike() {
    let mut field = field(2, 2, |x, y| if (x, y) == (0, 0) { 2.0 } else { 0.0 });
    field.spacing_m = [2.0, 1.0];
    let mesh = field.mesh(MeshDetail::Full).unwrap();
    let (north, south) = mesh.positions().split_at(2);
    assert_eq!(north, [[0.0, 2.0, 0.0], [2.0, 0.0, 0.0]]);
    assert_eq!(south, [[0.0, 0.0, 1.0], [2.0, 0.0, 1.0]]);
    assert_eq!(mesh.triangles(), [[0, 2, 1], [1, 2, 3]]);
    assert_eq!(mesh.uvs()[1..3], [[0.75, 0.25], [0.25, 0.75]]);
    let steep = Vec3::new(1.0, 1.0, 2.0).normalize();
    let between = (steep + Vec3::Y).normalize();
    let expected = [steep, between, between, Vec3::Y];
    for (found, expected) in mesh.normals().iter().zip(expected) {
        assert!(Vec3::from(*found).distance(expected) < 1e-6);
    }
}

#[test]
fn the_height_anywhere_is_that_of_the_full_mesh() {
    let field = hills();
    for corners in field.mesh(MeshDetail::Full).unwrap().corners() {
        let [a, b, c] = corners.map(|corner| Vec3::from(corner).as_dvec3());
        let inside = 0.2 * a + 0.3 * b + 0.5 * c;
        assert!((field.height_at(inside.x, inside.z) - inside.y).abs() < 1e-6);
    }
    assert!((field.height_at(1e9, f64::NAN) - field.metres((89, 0))).abs() < 1e-9);
}

#[test]
fn a_plane_needs_two_triangles_and_a_line_has_none() {
    let plane = field(40, 30, |x, y| (3 * x - y) as f32);
    for detail in [MeshDetail::Error(0.0), MeshDetail::Triangles(500)] {
        assert_eq!(plane.mesh(detail).unwrap().triangles().len(), 2);
        assert_eq!(field(9, 1, |_, _| 0.0).mesh(detail), Err(MeshError::NoArea));
    }
}

#[test]
fn an_error_is_in_metres_and_a_budget_does_as_well_as_it() {
    let mut field = hills();
    field.scale_offset = ScaleOffset::new(500.0, 4.0, 1.0);
    let within = field.mesh(MeshDetail::Error(3.0)).unwrap();
    assert!((2.5..3.001).contains(&worst_error(&field, &within)));
    let budget = within.triangles().len() + 40;
    assert!(budget < 89 * 69 / 3, "{budget} triangles");
    let best = field.mesh(MeshDetail::Triangles(budget)).unwrap();
    assert!((budget * 9 / 10..=budget).contains(&best.triangles().len()));
    assert!(worst_error(&field, &best) <= 1.01 * worst_error(&field, &within));
}

#[test]
fn blocks_show_only_their_tops_and_the_walls_that_stand_clear() {
    let field = field(6, 4, |x, y| if x < 2 && y < 2 { 5.0 } else { 1.0 });
    let mesh = Blocks::new(&field, 2).unwrap();
    // Six tops, ten outer walls, and two of the tall column.
    assert_eq!(mesh.triangles().count(), 2 * (6 + 10 + 2));
    let vertices = mesh.positions().zip(mesh.uvs());
    for (at, uv) in vertices.filter(|(at, _)| at[1] > 4.0) {
        assert!(at[0] <= 2.0 && at[2] <= 2.0);
        assert_eq!((uv[0], uv[1]), (0.25, 0.375));
    }
}

#[test]
fn blocks_end_where_the_land_does() {
    let field = field(17, 20, |_, _| 0.0);
    let mesh = Blocks::new(&field, 8).unwrap();
    assert_eq!(bounds(mesh.positions())[1], Vec3::new(16.0, 0.0, 20.0));
}

#[test]
fn refining_stops_when_it_is_told_to() {
    let field = field(300, 300, |x, y| (x * x * y % 97) as f32);
    for detail in [MeshDetail::Error(0.0), MeshDetail::Triangles(100_000)] {
        let mesh = field.mesh_while(detail, Rim::default(), &mut || ControlFlow::Break(()));
        assert!(mesh.unwrap().triangles().len() < 20_000);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_sample_is_further_than_the_error(field in any_field(), error in prop_oneof![Just(0.0), 0.0..4.0]) {
        prop_assert!(worst_error(&field, &field.mesh(MeshDetail::Error(error)).unwrap()) <= error + 1e-6);
    }

    #[test]
    fn solids_are_closed_and_keep_to_their_budget(field in any_field(), budget in Solid::FEWEST_TRIANGLES..200) {
        for detail in [MeshDetail::Full, MeshDetail::Error(1.0)] {
            prop_assert!(volume(&Solid::under(&field, detail, &mut || ControlFlow::Continue(())).unwrap()) > 0.0);
        }
        let solid = Solid::under(&field, MeshDetail::Triangles(budget), &mut || ControlFlow::Continue(())).unwrap();
        prop_assert!(volume(&solid) > 0.0 && solid.faces().count() <= budget);
    }

    #[test]
    fn solid_blocks_are_closed_and_hold_every_column(field in any_field()) {
        let columns: f64 = field.values.cells().iter().map(|top| f64::from(*top) - field.base_m()).sum();
        prop_assert!((volume(&Blocks::new(&field, 1).unwrap()) - columns).abs() < 1e-3);
    }
}

#[test]
fn water_is_covered_once_and_a_level_stretch_takes_few_triangles() {
    // A lake, and a river that falls to the east.
    let level = |x: i32, y: i32| match (x, y) {
        (10..50, 5..30) => Some(7.0),
        (_, 40) => Some(100.0 - x as f32),
        _ => None,
    };
    for (stride, lake_area, river_area) in
        [(1, 41.0 * 26.0, 59.0 * 2.0), (4, 44.0 * 28.0, 59.0 * 6.0)]
    {
        let mut sheet = super::WaterSheet::new(Size::new(60, 43), stride);
        for y in 0..43 {
            let levels: Vec<_> = (0..60).map(|x| level(x, y)).collect();
            let ground = [if y < 40 { 200.0 } else { 3.0 }; 60];
            sheet.push_row(&levels, &ground).unwrap();
        }
        let mesh = sheet.finish(|x, level, y| ([x as f32, level, y as f32], [0.0; 2]));
        let (lake, river): (Vec<_>, Vec<_>) = mesh
            .corners()
            .map(|corners| corners.map(Vec3::from))
            .partition(|[a, ..]| a.z < 34.0);
        let area = |faces: &[[Vec3; 3]]| {
            let areas = faces.iter().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0);
            areas.sum::<f32>()
        };
        assert_eq!(lake.len(), 2);
        assert_eq!((area(&lake), area(&river)), (lake_area, river_area));
        for at in river.as_flattened() {
            assert!(
                at.z < 40.5 || at.y <= 3.0,
                "no edge hangs over the low bank"
            );
            assert!(at.z as i32 != 40 || level(at.x as i32, 40) == Some(at.y));
        }
    }
}

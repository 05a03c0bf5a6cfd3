//! What a game takes from a landscape, with no exported files: `cargo run --release --example game -- isle.xml`.

use std::collections::BTreeMap;
use std::error::Error;

use landbrush::{Generator, LandscapeFile, MeshDetail, Region};

fn main() -> Result<(), Box<dyn Error>> {
    let file = LandscapeFile::open(std::env::args_os().nth(1).ok_or("name a landscape")?)?;
    let (landscape, size) = (file.landscape(), file.landscape().size());
    let generator = Generator::new(landscape, size)?;
    let mesh = generator
        .heightfield()
        .mesh(MeshDetail::Triangles(100_000))?;
    println!("The ground has {} triangles.", mesh.triangles().len());

    // A large world would be made a chunk at a time, as the player comes near.
    let (column, row) = (size.width as i32 / 2, size.height as i32 / 2);
    let chunk = Region::new(column..column + 128, row..row + 128);
    let scenery = generator.scenery(chunk);
    println!(
        "In its middle is {}.",
        scenery.terrain_at(column, row).unwrap_or("nothing")
    );
    if let Some(level_m) = scenery.water_at(column, row) {
        println!("Water stands there at {level_m:.1} m.");
    }
    for (material, weights) in scenery.weights() {
        if let Some([weight @ 1..=255, ..]) = weights {
            println!("Of that ground, {weight} parts in 255 are {material}.");
        }
    }

    let mut counts = BTreeMap::<_, u32>::new();
    for object in generator.objects(chunk) {
        if object.is_placed {
            println!("{} stands at {:.1?}.", object.name, object.position);
        }
        *counts.entry(object.name).or_default() += 1;
    }
    println!("The chunk to the south-east has {counts:?}.");
    for path in generator
        .paths()
        .iter()
        .filter(|path| !path.name.is_empty())
    {
        println!(
            "{} has {} points, and crosses water {} times.",
            path.name,
            path.points.len(),
            path.crossings.len()
        );
    }
    Ok(())
}

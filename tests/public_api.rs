//! Every public item of release 0.1, with its signature and its traits, so that a break fails to compile.
//! Add what later releases make public, and change nothing.
#![cfg(test)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use landbrush::{
    Error, Export, Generator, HeightEncoding, Heightfield, Land, Landscape, LandscapeFile, Layer,
    Mesh, MeshDetail, MeshError, Preset, Region, Size, SizeError, Warning,
};

macro_rules! implements {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: Debug + Send + Sync + Unpin + 'static + $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

implements!(Error: std::error::Error + From<SizeError> + From<MeshError>);
implements!(SizeError, MeshError: std::error::Error + Eq);
implements!(Generator: Sized);
implements!(Export, LandscapeFile: Clone);
implements!(Heightfield, Land, Landscape: Clone + PartialEq);
implements!(Mesh: Clone + Default + PartialEq);
implements!(MeshDetail: Copy + Default + PartialEq);
implements!(Warning: Clone + Eq + Display);
implements!(Size: Copy + Eq + Hash + Display);
implements!(Region: Copy + Eq + Default + From<Size>);
implements!(HeightEncoding: Copy + Eq + Default + Display);
implements!(Preset: Copy + Eq + Default + Display + Into<&'static str> + strum::VariantArray);
implements!(Layer: Copy + Ord + Display + Into<&'static str> + strum::VariantArray);

type Progress = fn(f32) -> ControlFlow<()>;
type Outcome<T> = Result<T, Error>;

const _: Size = Size::new(1, 1);
const _: fn(Size, u32) -> Size = Size::with_longer_side;
const _: fn(Range<i32>, Range<i32>) -> Region = Region::new;
const _: [fn(Region) -> Range<i32>; 2] = [Region::columns, Region::rows];

const _: fn(&'static str) -> Outcome<LandscapeFile> = LandscapeFile::open;
const _: fn(PathBuf) -> Outcome<LandscapeFile> = LandscapeFile::open;
const _: fn(&LandscapeFile) -> &Landscape = LandscapeFile::landscape;
const _: fn(&LandscapeFile) -> &Path = LandscapeFile::path;
const _: fn(&LandscapeFile) -> &[Warning] = LandscapeFile::warnings;
const _: fn(&Landscape) -> Size = Landscape::size;
const _: fn(&Landscape) -> f64 = Landscape::cell_size_m;
const _: fn(&Landscape, f32) -> f64 = Landscape::metres;

const _: fn(&Landscape, Size) -> Result<Generator, SizeError> = Generator::new;
const _: fn(&Generator, Region) -> Land = Generator::generate;
const _: fn(&Generator) -> Heightfield = Generator::heightfield;
const _: fn(&Land) -> Region = Land::region;
const _: fn(&Land) -> &[f32] = Land::heights;
const _: fn(&Land) -> &[[u8; 3]] = Land::colours;

const _: fn(&Heightfield) -> Size = Heightfield::size;
const _: fn(&Heightfield) -> [f64; 2] = Heightfield::extent_m;
const _: fn(&Heightfield, f64, f64) -> f64 = Heightfield::height_at;
const _: fn(&Heightfield, MeshDetail) -> Result<Mesh, MeshError> = Heightfield::mesh;
const _: fn(&Mesh) -> &[[f32; 3]] = Mesh::positions;
const _: fn(&Mesh) -> &[[f32; 3]] = Mesh::normals;
const _: fn(&Mesh) -> &[[f32; 2]] = Mesh::uvs;
const _: fn(&Mesh) -> &[[u32; 3]] = Mesh::triangles;
const _: [MeshDetail; 3] = [
    MeshDetail::Full,
    MeshDetail::Error(0.5_f64),
    MeshDetail::Triangles(2_usize),
];
const _: [MeshError; 3] = [
    MeshError::NoArea,
    MeshError::TooManySamples,
    MeshError::TooManyTriangles,
];

const _: fn(&LandscapeFile) -> Export = Export::new;
const _: fn(&LandscapeFile) -> Option<Export> = Export::again;
const _: fn(Export, &'static str) -> Export = Export::folder;
const _: fn(Export, PathBuf) -> Export = Export::folder;
const _: fn(Export, Preset) -> Export = Export::preset;
const _: fn(Export, Size) -> Export = Export::size;
const _: fn(Export, HeightEncoding) -> Export = Export::heights;
const _: fn(Export, Layer) -> Export = Export::with;
const _: [fn(Export, u32) -> Export; 2] = [Export::texture_size, Export::triangles];
const _: [fn(Export, u32, u32) -> Export; 2] = [Export::tiles, Export::only_tile];
const _: fn(Export, NonZeroUsize) -> Export = Export::threads;
const _: fn(&Export, Progress) -> Outcome<Vec<PathBuf>> = Export::run;

const _: fn(Error) = |error| match error {
    Error::Io {
        action,
        path,
        cause,
        ..
    } => drop::<(&str, PathBuf, std::io::Error)>((action, path, cause)),
    Error::Invalid {
        path,
        line,
        message,
        ..
    } => drop::<(PathBuf, Option<usize>, String)>((path, line, message)),
    Error::MissingMap { landscape, map, .. } => drop::<[PathBuf; 2]>([landscape, map]),
    Error::OverwritesSource { path, .. } => drop::<PathBuf>(path),
    Error::Unsuitable { message, .. } => drop::<String>(message),
    Error::Size(SizeError::OutOfRange { asked, .. }) => drop::<Vec<Size>>(vec![asked]),
    Error::Size(SizeError::Stretched {
        asked,
        map,
        nearest,
        ..
    }) => drop::<Vec<Size>>(vec![asked, map, nearest]),
    Error::Mesh(error) => drop::<Box<MeshError>>(error.into()),
    other => drop([other, Error::Cancelled]),
};

#[test]
fn enums_keep_their_names_and_their_defaults() {
    fn names<T: Display>(values: &[T]) -> String {
        let names: Vec<String> = values.iter().map(T::to_string).collect();
        names.join(" ")
    }
    use HeightEncoding::{Float, Gray8, Gray16, Mapbox, Raw16, Rgb24, RgbSum, Terrarium};
    use Layer::{Normal, Occlusion, Relief, Scatter, Slope, Splat, Types, Water, Weight};
    use Preset::{Gltf, Godot, HTerrain, Native, Print, Unity, Unreal};
    assert_eq!(
        names(&[
            Rgb24, Gray16, Raw16, Float, Terrarium, Mapbox, RgbSum, Gray8
        ]),
        "rgb24 gray16 raw16 float terrarium mapbox rgbsum gray8"
    );
    assert_eq!(
        names(&[Native, Unity, Unreal, Godot, HTerrain, Gltf, Print]),
        "native unity unreal godot hterrain gltf print"
    );
    assert_eq!(
        names(&[
            Normal,
            Splat,
            Weight,
            Types,
            Slope,
            Occlusion,
            Water,
            Relief,
            Scatter,
            Layer::Mesh
        ]),
        "normal splat weight types slope occlusion water relief scatter mesh"
    );
    assert_eq!(
        (
            HeightEncoding::default(),
            Preset::default(),
            MeshDetail::default()
        ),
        (Rgb24, Native, MeshDetail::Full)
    );
    assert_eq!(
        Size::new(3, 2),
        Size {
            width: 3_u32,
            height: 2_u32
        }
    );
}

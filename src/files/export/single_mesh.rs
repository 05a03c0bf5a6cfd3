//! One mesh of the whole land, as `landbrush mesh` and the mesh dialog write it.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use crate::files::codecs::PngRows;
use crate::files::codecs::mesh::{MeshFormat, Summary, glb, obj, stl};
use crate::files::storage::{Batch, Staged};
use crate::files::{Error, folder_of, name_of, stem_of};
use crate::foundation::mesh::{Blocks, Geometry, GoOn, MeshShape, Rim, Solid, Watertight, bounds};
use crate::foundation::{Grid, Heightfield, Region, Size};
use crate::generation::{Channels, Generator, Land, Solution};

/// One mesh to write.
#[derive(Clone, Debug)]
pub struct MeshExport {
    pub target: PathBuf,
    pub format: MeshFormat,
    pub shape: MeshShape,
    /// The longer side of an STL. With none, it has a unit for each metre.
    pub print_width_mm: Option<f64>,
    /// Files that must not be overwritten.
    pub sources: Vec<PathBuf>,
}

impl MeshExport {
    /// The land that a mesh is made of, all of it at once. `progress` may stop the work.
    pub fn land(
        &self,
        solution: &Solution,
        size: Size,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<(Heightfield, Grid<[u8; 3]>), Error> {
        let generator = Generator::of(solution, size)?;
        self.shape.check(size)?;
        let channels = Channels {
            colours: true,
            ..Channels::default()
        };
        let mut land = Land::blank(size.into(), channels);
        for top in land.region().rows().step_by(Generator::PIECE_SIDE as usize) {
            let region = Region::new(land.region().columns(), top..top + Generator::PIECE_SIDE);
            let band = generator.generate_with(region, channels);
            land.paste(&band);
            if progress(band.region().bottom as f32 / size.height as f32).is_break() {
                return Err(Error::Cancelled);
            }
        }
        Ok((generator.in_metres(land.heights), land.colours))
    }

    /// The mesh, and for an OBJ its material and its texture.
    pub fn paths(&self) -> Vec<PathBuf> {
        // Many OBJ readers end a material's or a texture's file name at a space or a `#`.
        let ends_name = |c: char| c.is_whitespace() || c.is_control() || c == '#';
        let stem = stem_of(&self.target).replace(ends_name, "_");
        let beside = |end: &str| folder_of(&self.target).join(format!("{stem}{end}"));
        match self.format {
            // Not `_texture.png`, which Save would replace.
            MeshFormat::Obj => vec![self.target.clone(), beside(".mtl"), beside("_albedo.png")],
            MeshFormat::Glb | MeshFormat::Stl => vec![self.target.clone()],
        }
    }

    /// Nothing is replaced if `go_on` breaks, which it must then keep doing.
    pub fn write(
        &self,
        field: &Heightfield,
        texture: &Grid<[u8; 3]>,
        go_on: GoOn,
    ) -> Result<Summary, Error> {
        let paths = self.paths();
        let mut batch = Batch::new(folder_of(&self.target), &paths, &self.sources)?;
        let files = paths.iter().map(|path| batch.start(path));
        let files: Vec<_> = files.collect::<Result<_, _>>()?;
        let summary = match (self.format, self.shape) {
            (MeshFormat::Stl, MeshShape::Blocks(side)) => {
                self.write_solid(&Blocks::new(field, side)?, &files[0], go_on)?
            }
            (MeshFormat::Stl, MeshShape::Surface(detail)) => {
                let solid = Solid::under(field, detail, go_on)?;
                self.write_solid(&solid, &files[0], go_on)?
            }
            (_, MeshShape::Blocks(side)) => {
                self.write_textured(&Blocks::new(field, side)?, texture, &files, go_on)?
            }
            (_, MeshShape::Surface(detail)) => {
                let mesh = field.mesh_while(detail, Rim::default(), go_on)?;
                self.write_textured(&mesh, texture, &files, go_on)?
            }
        };
        check(go_on)?;
        for file in files.into_iter().rev() {
            batch.finish(file);
        }
        batch.publish()?;
        Ok(summary)
    }

    fn write_solid(
        &self,
        solid: &impl Watertight,
        file: &Staged,
        go_on: GoOn,
    ) -> Result<Summary, Error> {
        fill_while(file, go_on, |out| {
            stl::write(out, solid, self.print_width_mm)
        })
    }

    /// `files` are those of [`Self::paths`].
    fn write_textured(
        &self,
        mesh: &impl Geometry,
        texture: &Grid<[u8; 3]>,
        files: &[Staged],
        go_on: GoOn,
    ) -> Result<Summary, Error> {
        let mut png = Vec::new();
        PngRows::whole(&mut png, texture).map_err(Error::io("write", &self.target))?;
        if let [model, material, picture] = files {
            fill_while(model, go_on, |out| {
                obj::write(out, mesh, "land", Some(&name_of(material.target())))
            })?;
            material.fill(|out| obj::write_material(out, &name_of(picture.target())))?;
            picture.fill(|out| out.write_all(&png))?;
        } else {
            let (name, finish) = (stem_of(&self.target), glb::Finish::Textured(&png));
            fill_while(&files[0], go_on, |out| glb::write(out, mesh, &name, finish))?;
        }
        Ok(Summary::new(
            mesh.triangles().count(),
            bounds(mesh.positions()),
            1.0,
        ))
    }
}

fn check(go_on: GoOn) -> Result<(), Error> {
    go_on().continue_value().ok_or(Error::Cancelled)
}

/// Fills a file that may take gigabytes, and asks `go_on` before each megabyte.
fn fill_while<T>(
    file: &Staged,
    go_on: GoOn,
    write: impl FnOnce(&mut BufWriter<Watched>) -> io::Result<T>,
) -> Result<T, Error> {
    check(go_on)?;
    let outcome = file.fill(|out| {
        let mut out = BufWriter::with_capacity(
            1 << 20,
            Watched {
                out,
                go_on: &mut *go_on,
            },
        );
        write(&mut out).and_then(|result| out.flush().map(|()| result))
    });
    check(go_on).and(outcome)
}

struct Watched<'a> {
    out: &'a mut dyn Write,
    go_on: GoOn<'a>,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check(self.go_on).map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

//! Runs a plan one tile at a time, so that a tile exported alone gets the same bytes.

use std::ops::ControlFlow;
use std::path::Path;

use rayon::ThreadPool;

use super::bands::{Consumer, Stream};
use super::content::{Content, Sheet};
use super::layers::{TEXTURE, texture};
use super::layout::Tile;
use super::meshes::{self, Gathered};
use super::objects::Objects;
use super::paths;
use super::plan::ExportPlan;
use crate::files::storage::{Batch, Staged};
use crate::files::{Error, stem_of};
use crate::foundation::mesh::{Drape, GoOn};
use crate::generation::{Channels, Generator, Solution};

pub struct Run<'a> {
    plan: &'a ExportPlan,
    folder: &'a Path,
    pool: ThreadPool,
    heights: Generator,
    /// If its samples are not those of the heights.
    texture: Option<Generator>,
}

/// Turns each step's progress into overall progress, and remembers a request to stop.
pub struct Meter<'a> {
    listener: &'a mut dyn FnMut(f32) -> ControlFlow<()>,
    total: f32,
    done: f32,
    is_stopped: bool,
}

/// What is done for each tile, in this order.
enum Step {
    /// The land is made once for these, which share one layout.
    Pass(Vec<Content>),
    Triangles,
    Objects,
    /// One file that is made from the solved paths alone.
    Paths(Content),
}

/// What a tile's steps keep for the later ones.
#[derive(Default)]
struct Kept {
    ground: Gathered,
    surface: Gathered,
    png: Option<Vec<u8>>,
    mesh: Option<Drape>,
}

impl<'a> Meter<'a> {
    pub fn new(
        run: &Run,
        tiles: usize,
        listener: &'a mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Self {
        let total = run.steps().iter().map(|step| run.cost(step)).sum::<f32>() * tiles as f32;
        Self {
            listener,
            total,
            done: 0.0,
            is_stopped: false,
        }
    }

    fn tell(&mut self, more: f32) -> ControlFlow<()> {
        self.is_stopped = self.is_stopped
            || (self.listener)(((self.done + more) / self.total).min(1.0)).is_break();
        if self.is_stopped {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl<'a> Run<'a> {
    pub fn new(
        plan: &'a ExportPlan,
        solution: &Solution,
        folder: &'a Path,
        pool: ThreadPool,
    ) -> Self {
        let generator = |sampling| Generator::sampled(solution.clone(), sampling, 1);
        Self {
            plan,
            folder,
            pool,
            heights: generator(plan.heights.sampling),
            texture: (plan.texture != plan.heights).then(|| generator(plan.texture.sampling)),
        }
    }

    pub fn tile(&self, tile: Tile, batch: &mut Batch, meter: &mut Meter) -> Result<(), Error> {
        let mut kept = Kept::default();
        for step in self.steps() {
            let cost = self.cost(&step);
            let mut progress = |share: f32| meter.tell(share * cost);
            let start = |content| batch.start(&self.folder.join(self.plan.name(content, tile)));
            let files = match &step {
                Step::Pass(contents) => self.pass(contents, tile, &start, &mut kept, progress)?,
                Step::Triangles => {
                    self.triangles(tile, &start, &mut kept, &mut || progress(0.5))?
                }
                Step::Objects => {
                    let objects = Objects {
                        plan: self.plan,
                        exported: &self.heights,
                        tile,
                        mesh: kept.mesh.as_ref(),
                    };
                    let file = start(Content::Scatter)?;
                    file.fill(|out| objects.write(out, &self.pool, progress))?;
                    vec![file]
                }
                Step::Paths(content) => {
                    let (file, solution) = (start(*content)?, self.heights.solution());
                    file.fill(|out| {
                        if *content == Content::Bridges {
                            paths::write_bridges(
                                self.plan,
                                &solution.solved().routes,
                                tile,
                                &stem_of(file.target()),
                                out,
                            )
                        } else {
                            paths::write_lines(self.plan, solution, tile, out)
                        }
                    })?;
                    vec![file]
                }
            };
            meter.done += cost;
            meter.tell(0.0).continue_value().ok_or(Error::Cancelled)?;
            for file in files {
                batch.finish(file);
            }
        }
        Ok(())
    }

    fn steps(&self) -> Vec<Step> {
        /// Each output of a pass has an open file and a thread, and some systems allow only 256 open files.
        const MOST_A_PASS: usize = 64;
        let plan = self.plan;
        let (of_heights, of_texture): (Vec<Content>, Vec<Content>) = plan
            .contents
            .iter()
            .filter(|content| {
                !matches!(
                    content,
                    Content::Scatter | Content::Paths | Content::Bridges
                )
            })
            .partition(|content| *plan.layout_of(**content) == plan.heights);
        let passes = of_heights
            .chunks(MOST_A_PASS)
            .chain(of_texture.chunks(MOST_A_PASS))
            .map(|contents| Step::Pass(contents.to_vec()));
        passes
            .chain((plan.has(Content::Mesh) || plan.has(Content::Solid)).then_some(Step::Triangles))
            .chain(plan.has(Content::Scatter).then_some(Step::Objects))
            .chain(
                [Content::Paths, Content::Bridges]
                    .into_iter()
                    .filter(|content| plan.has(*content))
                    .map(Step::Paths),
            )
            .collect()
    }

    /// Roughly, in samples.
    fn cost(&self, step: &Step) -> f32 {
        let samples = self.plan.heights.frame.area() as f32;
        match step {
            Step::Pass(contents) => self.plan.layout_of(contents[0]).frame.area() as f32,
            Step::Paths(_) => 0.01 * samples,
            Step::Triangles => 0.5 * samples,
            Step::Objects => 0.4 * (samples + self.plan.landscape.size().area() as f32),
        }
    }

    fn generator_of(&self, content: Content) -> &Generator {
        let texture = self
            .texture
            .as_ref()
            .filter(|_| content.goes_with_texture());
        texture.unwrap_or(&self.heights)
    }

    fn pass(
        &self,
        contents: &[Content],
        tile: Tile,
        start: Start,
        kept: &mut Kept,
        progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Vec<Staged>, Error> {
        let (plan, generator) = (self.plan, self.generator_of(contents[0]));
        let region = plan.layout_of(contents[0]).region(tile);
        let sheet = Sheet {
            description: &plan.landscape.description,
            materials: &plan.materials,
            rules: plan.rules,
            encoding: plan.encoding,
            generator,
            size: region.size(),
        };
        let streamed = contents
            .iter()
            .filter(|content| !matches!(content, Content::Mesh | Content::Solid));
        let files: Vec<(Content, Staged)> = streamed
            .map(|content| Ok((*content, start(*content)?)))
            .collect::<Result<_, Error>>()?;
        let mut consumers: Vec<Consumer> = files
            .iter()
            .map(|(content, file)| {
                Consumer::writing(file, move |out, bands| match *content {
                    Content::Picture(picture, index) => (picture.write)(&sheet, index, out, bands),
                    Content::WaterMesh => {
                        meshes::write_water(plan, tile, &stem_of(file.target()), out, bands)
                    }
                    // Later steps write these.
                    Content::Scatter
                    | Content::Mesh
                    | Content::Solid
                    | Content::Paths
                    | Content::Bridges => Ok(()),
                })
            })
            .collect();
        if contents.contains(&Content::Mesh) {
            consumers.push(kept.ground.ground(sheet, plan.has_seams(), self.folder));
        }
        if contents.contains(&Content::Solid) {
            consumers.push(kept.surface.surface(self.folder));
        }
        let margins = contents.iter().map(|content| sheet.margin(*content));
        Stream {
            generator,
            region,
            channels: sheet.channels(contents),
            margin: margins.max().unwrap_or(0),
            pool: &self.pool,
        }
        .run(consumers, progress)?;
        let fits_mesh = |content: &Content| {
            *content == TEXTURE
                && plan.has(Content::Mesh)
                && region == plan.texture.region_over(&plan.heights, tile)
        };
        if let Some((_, texture)) = files.iter().find(|(content, _)| fits_mesh(content)) {
            kept.png = Some(texture.bytes()?);
        }
        Ok(files.into_iter().map(|(_, file)| file).collect())
    }

    fn triangles(
        &self,
        tile: Tile,
        start: Start,
        kept: &mut Kept,
        go_on: GoOn,
    ) -> Result<Vec<Staged>, Error> {
        let (plan, mut files) = (self.plan, Vec::new());
        if plan.has(Content::Mesh) {
            let file = start(Content::Mesh)?;
            let kept_png = kept.png.take();
            let png = kept_png.map_or_else(|| self.texture_over(tile, go_on), Ok)?;
            let mesh =
                std::mem::take(&mut kept.ground).write_glb(plan, tile, &png, &file, go_on)?;
            kept.mesh =
                (plan.rules.takes_a_mesh() && plan.has(Content::Scatter)).then(|| Drape::new(mesh));
            files.push(file);
        }
        if plan.has(Content::Solid) {
            let file = start(Content::Solid)?;
            std::mem::take(&mut kept.surface).write_stl(plan, tile, &file, go_on)?;
            files.push(file);
        }
        Ok(files)
    }

    /// Generates the texture for a mesh whose edges fall between the texels of its texture tile.
    fn texture_over(&self, tile: Tile, go_on: GoOn) -> Result<Vec<u8>, Error> {
        let region = self.plan.texture.region_over(&self.plan.heights, tile);
        let mut png = Vec::new();
        let stream = Stream {
            generator: self.generator_of(TEXTURE),
            region,
            channels: Channels::PICTURE,
            margin: 0,
            pool: &self.pool,
        };
        let consumer = Consumer::gathering(self.folder, |bands| {
            texture::write(&mut png, bands, region.size())
        });
        stream.run(vec![consumer], |_| go_on())?;
        Ok(png)
    }
}

/// Makes the file for one of a tile's contents.
type Start<'a> = &'a dyn Fn(Content) -> Result<Staged, Error>;

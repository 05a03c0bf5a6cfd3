//! Carries out a plan, one tile after another, so that a tile alone comes out the same.

use std::ops::ControlFlow;
use std::path::Path;

use rayon::ThreadPool;

use super::layout::Tile;
use super::meshes::{self, Gathered};
use super::objects::Objects;
use super::pictures::Pictures;
use super::plan::{Content, Plan};
use crate::files::bands::{Consumer, Stream};
use crate::files::staged::{Batch, Staged};
use crate::files::{Error, stem_of};
use crate::foundation::Sampling;
use crate::generation::Generator;

pub struct Run<'a> {
    plan: &'a Plan,
    folder: &'a Path,
    pool: ThreadPool,
    heights: Generator,
    /// If its samples are not those of the heights.
    texture: Option<Generator>,
    on_map: Generator,
}

/// Turns the share done of each step into that of the whole. Once stopped, it stays so.
pub struct Meter<'a> {
    listener: &'a mut dyn FnMut(f32) -> ControlFlow<()>,
    total: f32,
    done: f32,
    is_stopped: bool,
}

/// What is done for each tile, in this order.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Heights,
    Texture,
    Triangles,
    Objects,
}

/// What the passes over a tile keep for its meshes.
#[derive(Default)]
struct Kept {
    ground: Gathered,
    surface: Gathered,
    png: Vec<u8>,
}

impl<'a> Meter<'a> {
    pub fn new(
        run: &Run,
        tiles: usize,
        listener: &'a mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Self {
        let total = run.steps().map(|step| run.cost(step)).sum::<f32>() * tiles as f32;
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
    pub fn new(plan: &'a Plan, folder: &'a Path, pool: ThreadPool) -> Self {
        let heights = Generator::sampled(&plan.landscape, plan.heights.sampling);
        let (texture, on_map) = pool.install(|| {
            (
                (plan.texture != plan.heights).then(|| heights.resampled(plan.texture.sampling)),
                heights.resampled(Sampling::anchored(plan.landscape.size(), 1.0)),
            )
        });
        Self {
            plan,
            folder,
            pool,
            heights,
            texture,
            on_map,
        }
    }

    pub fn tile(&self, tile: Tile, batch: &mut Batch, meter: &mut Meter) -> Result<(), Error> {
        let start = |content: &Content| {
            Ok((
                *content,
                batch.start(&self.folder.join(self.plan.name(*content, tile)))?,
            ))
        };
        let files: Vec<(Content, Staged)> = self
            .plan
            .contents
            .iter()
            .map(start)
            .collect::<Result<_, Error>>()?;
        let file = |wanted| {
            files
                .iter()
                .find(|(content, _)| *content == wanted)
                .map(|(_, file)| file)
        };
        let mut kept = Kept::default();
        for step in self.steps() {
            let cost = self.cost(step);
            let mut progress = |share: f32| meter.tell(share * cost);
            match step {
                Step::Heights | Step::Texture => {
                    self.pass(step, tile, &files, &mut kept, progress)?;
                }
                Step::Triangles => {
                    let (
                        Kept {
                            ground,
                            surface,
                            png,
                        },
                        go_on,
                    ) = (std::mem::take(&mut kept), &mut || progress(0.5));
                    file(Content::Mesh).map_or(Ok(()), |file| {
                        ground.write_glb(self.plan, tile, &png, file, go_on)
                    })?;
                    file(Content::Solid).map_or(Ok(()), |file| {
                        surface.write_stl(self.plan, tile, file, go_on)
                    })?;
                }
                Step::Objects => {
                    let objects = Objects {
                        plan: self.plan,
                        on_map: &self.on_map,
                        exported: &self.heights,
                        tile,
                    };
                    file(Content::Scatter).map_or(Ok(()), |file| {
                        file.fill(|out| objects.write(out, &self.pool, progress))
                    })?;
                }
            }
            meter.done += cost;
            meter.tell(0.0).continue_value().ok_or(Error::Cancelled)?;
        }
        for (_, file) in files {
            batch.finish(file);
        }
        Ok(())
    }

    fn steps(&self) -> impl Iterator<Item = Step> {
        [
            (Step::Heights, true),
            (Step::Texture, self.texture.is_some()),
            (
                Step::Triangles,
                self.plan.has(Content::Mesh) || self.plan.has(Content::Solid),
            ),
            (Step::Objects, self.plan.has(Content::Scatter)),
        ]
        .into_iter()
        .filter_map(|(step, is_needed)| is_needed.then_some(step))
    }

    /// Roughly, in samples.
    fn cost(&self, step: Step) -> f32 {
        let samples = self.plan.heights.frame.area() as f32;
        match step {
            Step::Heights => samples,
            Step::Texture => self.plan.texture.frame.area() as f32,
            Step::Triangles => 0.5 * samples,
            Step::Objects => 0.4 * (samples + self.plan.landscape.size().area() as f32),
        }
    }

    /// Makes the land at one size, for all the files that have that size.
    fn pass(
        &self,
        step: Step,
        tile: Tile,
        files: &[(Content, Staged)],
        kept: &mut Kept,
        progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (plan, own) = (
            self.plan,
            self.texture.as_ref().filter(|_| step == Step::Texture),
        );
        let (generator, layout) = own.map_or((&self.heights, &plan.heights), |generator| {
            (generator, &plan.texture)
        });
        let region = layout.region(tile);
        let pictures = Pictures {
            plan,
            generator,
            size: region.size(),
        };
        let (mut ground, mut surface, mut png) = (
            Some(&mut kept.ground),
            Some(&mut kept.surface),
            Some(&mut kept.png),
        );
        let (mut contents, mut consumers) = (Vec::new(), Vec::new());
        for &(content, ref file) in files
            .iter()
            .filter(|(content, _)| plan.layout_of(*content) == layout)
        {
            contents.push(content);
            consumers.extend(match content {
                Content::Scatter => None,
                Content::Mesh => ground
                    .take()
                    .map(|ground| ground.ground(pictures, file.target())),
                Content::Solid => surface.take().map(|surface| surface.surface(file.target())),
                Content::WaterMesh => Some(Consumer::writing(file, move |out, bands| {
                    meshes::write_water(plan, tile, &stem_of(file.target()), out, bands)
                })),
                _ => Some(Consumer::writing(file, move |out, bands| {
                    pictures.write(content, out, bands)
                })),
            });
            if let Some(png) =
                png.take_if(|_| content == Content::Texture && plan.has(Content::Mesh))
            {
                consumers.push(Consumer::gathering(file.target(), move |bands| {
                    Pictures::texture(png, bands, pictures.size)
                }));
            }
        }
        let margin = contents
            .iter()
            .map(|content| pictures.margin(*content))
            .max()
            .unwrap_or(0);
        Stream {
            generator,
            region,
            wanted: pictures.wanted(&contents),
            margin,
            pool: &self.pool,
        }
        .run(consumers, progress)
    }
}

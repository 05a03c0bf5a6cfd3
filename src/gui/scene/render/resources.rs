//! What the view keeps on the GPU, and the passes of one frame.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BindingResource, BufferUsages, RenderPass};
use glam::DVec3;

use super::art::Art;
use super::bridges::Bridges;
use super::cascades::{self, Cascade};
use super::gpu::{bind, buffer, bytes, view};
use super::objects::{Selection, TileObjects, is_within};
use super::pipelines::Pipelines;
use super::target::Target;
use super::textures::{ShadowTexture, TileTextures};
use super::uniforms::{Frame, Instance};
use super::{Figure, RenderInput, Work, grass};
use crate::foundation::{Grid, TileKey};
use crate::gui::scene::patch::Patch;
use crate::gui::scene::quality::Quality;
use crate::gui::scene::settings::Style;

pub struct Resources {
    graphics: RenderState,
    pipelines: Pipelines,
    pub target: Option<Target>,
    shadow_map: ShadowTexture,
    /// The cascades' depths, and a tiny texture to bind while those are being drawn.
    depths: [wgpu::TextureView; 2],
    art: Art,
    tiles: HashMap<TileKey, TileTextures>,
    objects: HashMap<TileKey, TileObjects>,
    bridges: Option<Bridges>,
    /// All else that the frame on screen was drawn from.
    drawn: Option<(Frame, Vec<Instance>, Option<Figure>)>,
}

impl Resources {
    /// Tiles kept on the GPU besides those in use: 35 to 70 MB.
    const SPARE_TILES: usize = 100;

    pub fn new(graphics: &RenderState, input: &RenderInput) -> Self {
        let pipelines = Pipelines::new(graphics, input.quality);
        Self {
            graphics: graphics.clone(),
            target: None,
            shadow_map: ShadowTexture::new(graphics, None),
            depths: [input.quality.budget().cascade_side, 1]
                .map(|side| cascades::depths(&graphics.device, side)),
            art: Art::new(graphics, &pipelines.part_layout, input.assets, None),
            pipelines,
            tiles: HashMap::new(),
            objects: HashMap::new(),
            bridges: None,
            drawn: None,
        }
    }

    pub fn quality(&self) -> Quality {
        self.pipelines.quality
    }

    /// Draws the frame for the screen, unless it would be the same as the last.
    pub fn show(&mut self, input: &RenderInput, work: &mut Work) -> egui::TextureId {
        let most = self.graphics.device.limits().max_texture_dimension_2d;
        let size = <[f32; 2]>::from(input.viewpoint.pane.size() * input.pixels_per_point)
            .map(|side| (side.round() as u32).clamp(1, most));
        let target = self
            .target
            .take()
            .filter(|target| target.size() == size)
            .unwrap_or_else(|| {
                self.drawn = None;
                Target::new(&self.graphics, size, self.pipelines.samples)
            });
        let cascades = Cascade::all(input);
        self.upload(input, &cascades, work);
        let instances = input
            .ground
            .patches
            .iter()
            .flat_map(|patch| Instance::of(patch, input));
        let wanted = Some((
            Frame::new(input, &cascades),
            instances.collect(),
            input.figure,
        ));
        if self.drawn != wanted {
            self.render(&target, input, &cascades, work);
            self.drawn = wanted;
        }
        self.target.insert(target).id
    }

    pub fn capture(
        &mut self,
        input: &RenderInput,
        size: [u32; 2],
        work: &mut Work,
    ) -> Result<Grid<[u8; 3]>, String> {
        let (target, cascades) = (
            Target::new(&self.graphics, size, self.pipelines.samples),
            Cascade::all(input),
        );
        self.upload(input, &cascades, work);
        self.render(&target, input, &cascades, work);
        target.read_back()
    }

    /// The patches that cast sharp shadows into a cascade.
    fn casting<'a>(
        input: &'a RenderInput,
        cascade: &'a Cascade,
    ) -> impl Iterator<Item = &'a Patch> {
        let (ground, eye) = (input.ground, input.viewpoint.eye);
        let patches = ground
            .patches
            .iter()
            .chain(&ground.beside)
            .filter(|_| input.quality != Quality::Low);
        patches.filter(move |patch| {
            let ((corner, side), [low, high]) = (
                Patch::square(patch.key),
                patch
                    .content
                    .extremes
                    .map(|height| f64::from(height) * ground.world.height),
            );
            let middle = DVec3::new(
                corner.x + side / 2.0,
                f64::midpoint(low, high),
                corner.y + side / 2.0,
            );
            cascade.touches(
                middle - eye,
                DVec3::new(side, high - low, side).length() / 2.0,
            )
        })
    }

    /// Uploads what is missing or outdated on the GPU, and evicts the least recently used tiles.
    fn upload(&mut self, input: &RenderInput, cascades: &[Cascade], work: &mut Work) {
        let (graphics, pipelines) = (&self.graphics, &self.pipelines);
        let mut has_changed = self.shadow_map.update(graphics, input.shadow_map);
        if !Arc::ptr_eq(&self.art.assets, input.assets) {
            self.art = Art::new(
                graphics,
                &pipelines.part_layout,
                input.assets,
                Some(&self.art),
            );
            self.objects.clear();
            has_changed = true;
        }
        if !self
            .bridges
            .as_ref()
            .map_or(input.bridges.is_empty(), |bridges| bridges.is_of(input))
        {
            (self.bridges, has_changed) = (Bridges::new(graphics, pipelines, input), true);
        }
        has_changed |= TileObjects::update(&mut self.objects, &graphics.device, input);
        let casting = cascades
            .iter()
            .flat_map(|cascade| Self::casting(input, cascade));
        for patch in input.ground.patches.iter().chain(casting) {
            let (key, land) = (patch.source, &patch.content.land);
            let create = || TileTextures::new(graphics, pipelines, land.floor.is_some());
            let tile = self.tiles.entry(key).or_insert_with(create);
            if tile.has_floor() != land.floor.is_some() {
                *tile = create();
            }
            tile.last_frame = work.frames;
            if tile.update(
                graphics,
                key,
                land,
                (input.span.length_m() / input.cell_size_m / key.spacing_px()) as f32,
            ) {
                work.tile_uploads += 1;
                has_changed = true;
            }
        }
        let last_frames = self.tiles.values().map(|tile| tile.last_frame);
        let mut unused: Vec<_> = last_frames.filter(|frame| *frame < work.frames).collect();
        unused.sort_unstable_by(|a, b| b.cmp(a));
        if let Some(too_old) = unused.get(Self::SPARE_TILES) {
            self.tiles.retain(|_, tile| tile.last_frame > *too_old);
        }
        self.drawn.take_if(|_| has_changed);
    }

    fn render(&self, target: &Target, input: &RenderInput, cascades: &[Cascade], work: &mut Work) {
        let (device, pipelines, eye) =
            (&self.graphics.device, &self.pipelines, input.viewpoint.eye);
        let objects = Selection::new(&self.objects, input, &self.art);
        let mut frame = Frame::new(input, cascades);
        (frame.object_reach, frame.mesh_reach) =
            (objects.object_reach as f32, objects.mesh_reach as f32);
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        if !cascades.is_empty() {
            let mut pass = cascades::begin(&mut encoder, &self.depths[0]);
            let side = self.depths[0].texture().width() as f32 / 2.0;
            for (index, cascade) in cascades.iter().enumerate() {
                let mut from_sun = frame;
                from_sun.clip_from_eye = cascade.clip_from_eye().to_cols_array();
                pass.set_viewport(
                    (index % 2) as f32 * side,
                    (index / 2) as f32 * side,
                    side,
                    side,
                    0.0,
                    1.0,
                );
                pass.set_bind_group(0, &self.binding(&from_sun, &self.depths[1]), &[]);
                let is_seen = |(middle, radius)| cascade.touches(middle, radius);
                pass.set_pipeline(&pipelines.shadows.land);
                self.draw_land(&mut pass, input, Self::casting(input, cascade));
                pass.set_pipeline(&pipelines.shadows.meshes);
                objects.draw_meshes(
                    &mut pass,
                    device,
                    &self.art,
                    index > 1 || index + 1 == cascades.len(),
                    is_seen,
                );
                self.bridges
                    .iter()
                    .for_each(|bridges| bridges.draw(&mut pass, device, eye));
                pass.set_pipeline(&pipelines.shadows.impostors);
                objects.draw_impostors(&mut pass, is_seen);
            }
        }
        let (mut pass, frustum) = (
            target.begin(&mut encoder),
            input.viewpoint.frustum_normals(),
        );
        let is_seen = |sphere| is_within(&frustum, sphere);
        pass.set_bind_group(0, &self.binding(&frame, &self.depths[0]), &[]);
        pass.set_pipeline(&pipelines.seen.land);
        work.triangles = self.draw_land(&mut pass, input, input.ground.patches.iter());
        pass.set_pipeline(&pipelines.seen.meshes);
        let [meshes, triangles] = objects.draw_meshes(&mut pass, device, &self.art, false, is_seen);
        self.bridges
            .iter()
            .for_each(|bridges| bridges.draw(&mut pass, device, eye));
        pass.set_pipeline(&pipelines.seen.impostors);
        let impostors = objects.draw_impostors(&mut pass, is_seen);
        let blades = self.draw_grass(&mut pass, input);
        // The sky comes last, so that the depth test skips it where the land covers it.
        pass.set_pipeline(&pipelines.sky);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.graphics.queue.submit([encoder.finish()]);
        // Each mesh is also an impostor, which the shader drops.
        (work.objects, work.object_triangles) = (
            impostors.max(meshes),
            triangles + 2 * impostors + 3 * blades,
        );
        let shadows = bytes(&self.shadow_map.texture) + bytes(self.depths[0].texture());
        work.texture_bytes = self.tiles.values().map(TileTextures::bytes).sum::<u64>()
            + self.art.texture_bytes()
            + shadows
            + target.texture_bytes();
        work.frames += 1;
    }

    fn binding(&self, frame: &Frame, depths: &wgpu::TextureView) -> wgpu::BindGroup {
        let device = &self.graphics.device;
        let (uniforms, shade) = (
            buffer(device, &[*frame], BufferUsages::UNIFORM),
            view(&self.shadow_map.texture),
        );
        let [filtered, repeating, comparing] = self
            .pipelines
            .samplers
            .each_ref()
            .map(BindingResource::Sampler);
        let ([albedos, shapes], [colours, normals]) = (&self.art.materials, &self.art.impostors);
        let [shade, depths, albedos, shapes, colours, normals] = [
            &shade,
            depths,
            &albedos.view,
            &shapes.view,
            &colours.view,
            &normals.view,
        ]
        .map(BindingResource::TextureView);
        let resources = [
            uniforms.as_entire_binding(),
            filtered,
            repeating,
            comparing,
            shade,
            depths,
            albedos,
            shapes,
            colours,
            normals,
        ];
        bind(device, &self.pipelines.frame_layout, 0, resources)
    }

    /// Returns the number of triangles.
    fn draw_land<'a>(
        &self,
        pass: &mut RenderPass,
        input: &RenderInput,
        patches: impl Iterator<Item = &'a Patch>,
    ) -> u64 {
        let (mut instances, mut ranges) = (Vec::new(), Vec::new());
        for patch in patches {
            let first = instances.len() as u32;
            instances.extend(Instance::of(patch, input));
            ranges.push((patch.source, first..instances.len() as u32));
        }
        if instances.is_empty() {
            return 0;
        }
        let grid = self.pipelines.grid(input.settings.style);
        pass.set_vertex_buffer(0, grid.vertices.slice(..));
        pass.set_index_buffer(grid.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(
            1,
            buffer(&self.graphics.device, &instances, BufferUsages::VERTEX).slice(..),
        );
        for (tile, range) in ranges {
            pass.set_bind_group(1, &self.tiles[&tile].binding, &[]);
            pass.draw_indexed(0..grid.index_count, 0, range);
        }
        instances.len() as u64 * u64::from(grid.index_count / 3)
    }

    /// Returns the number of blades.
    fn draw_grass(&self, pass: &mut RenderPass, input: &RenderInput) -> u64 {
        let tufts = grass::tufts(input);
        if tufts.is_empty() || input.settings.style != Style::Solid {
            return 0;
        }
        let instances: Vec<_> = tufts.iter().map(|(_, tuft, _)| *tuft).collect();
        pass.set_pipeline(&self.pipelines.grass);
        pass.set_vertex_buffer(
            0,
            buffer(&self.graphics.device, &instances, BufferUsages::VERTEX).slice(..),
        );
        pass.set_index_buffer(self.pipelines.blades.slice(..), wgpu::IndexFormat::Uint16);
        for (index, (tile, _, blades)) in (0..).zip(&tufts) {
            pass.set_bind_group(1, &self.tiles[tile].binding, &[]);
            pass.draw_indexed(0..9 * blades, 0, index..index + 1);
        }
        tufts.iter().map(|(.., blades)| u64::from(*blades)).sum()
    }
}

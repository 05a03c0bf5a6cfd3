//! A tile's land, 3D print and water as meshes, in the coordinates of the whole export.

use std::io;
use std::path::Path;

use glam::Vec3;

use super::bands::{Bands, Consumer};
use super::content::Sheet;
use super::layout::Tile;
use super::plan::ExportPlan;
use crate::files::codecs::mesh::glb::{self, Finish};
use crate::files::codecs::mesh::{obj, stl};
use crate::files::storage::{Out, Staged};
use crate::files::{Error, stem_of};
use crate::foundation::mesh::{GoOn, Mesh, MeshDetail, Rim, Solid, WaterSheet};
use crate::foundation::{Grid, Heightfield, Region, ScaleOffset};

/// The data collected from a tile's bands for its GLB or STL.
#[derive(Default)]
pub struct Gathered {
    heights: Vec<f32>,
    /// The slopes along the north, south, west and east edges.
    rim: [Vec<[f32; 2]>; 4],
}

impl Gathered {
    /// Collects the ground's heights, and its edge slopes if tiles meet. The bands need a margin of 1.
    pub fn ground<'a>(
        &'a mut self,
        sheet: Sheet<'a>,
        has_seams: bool,
        target: &'a Path,
    ) -> Consumer<'a> {
        Consumer::gathering(target, move |bands| {
            bands.each(|band| {
                self.heights
                    .extend_from_slice(band.part(&band.land.heights).cells());
                if has_seams {
                    let (slopes, region) = (sheet.slopes(band), band.region);
                    let [north, south, west, east] = &mut self.rim;
                    if north.is_empty() {
                        *north = slopes.row(region.top).to_vec();
                    }
                    *south = slopes.row(region.bottom - 1).to_vec();
                    west.extend(region.rows().map(|y| slopes[(region.left, y)]));
                    east.extend(region.rows().map(|y| slopes[(region.right - 1, y)]));
                }
                Ok(())
            })
        })
    }

    /// Collects the heights with water filled to its surface, since a 3D print has no water mesh.
    pub fn surface<'a>(&'a mut self, target: &'a Path) -> Consumer<'a> {
        Consumer::gathering(target, move |bands| {
            bands.each(|band| {
                self.heights
                    .extend_from_slice(band.land.surface().reframed(band.region).cells());
                Ok(())
            })
        })
    }

    /// `png` has the samples of the texture that cover the tile.
    pub fn write_glb(
        self,
        plan: &ExportPlan,
        tile: Tile,
        png: &[u8],
        file: &Staged,
        go_on: GoOn,
    ) -> Result<Mesh, Error> {
        let (region, spacing_m) = (plan.heights.region(tile), plan.spacing_m(&plan.heights));
        let rim = Rim {
            is_whole: plan.has_seams(),
            ..Rim::default()
        };
        let mut mesh = field(plan, region, self.heights).mesh_while(detail(plan), rim, go_on)?;
        let texels = plan.texture.region_over(&plan.heights, tile);
        let texel_m = plan.spacing_m(&plan.texture);
        for (position, normal, uv) in mesh.vertices_mut() {
            let [x, y] = [0, 1]
                .map(|axis| (f64::from(position[2 * axis]) / spacing_m[axis]).round() as usize);
            let place_m = [(x, region.left, 0), (y, region.top, 1)]
                .map(|(own, first, axis)| (own as f64 + f64::from(first)) * spacing_m[axis]);
            [position[0], position[2]] = place_m.map(|metres| metres as f32);
            *uv = [(texels.columns(), 0), (texels.rows(), 1)].map(|(texels, axis)| {
                ((place_m[axis] / texel_m[axis] - f64::from(texels.start) + 0.5)
                    / texels.len() as f64) as f32
            });
            // Edge normals come from the heightfield, so that neighbouring tiles shade alike at the seam.
            let edges = [
                (y == 0, x),
                (y + 1 == region.height(), x),
                (x == 0, y),
                (x + 1 == region.width(), y),
            ];
            if let Some([east, south]) = edges
                .into_iter()
                .zip(&self.rim)
                .find_map(|((is_on, along), slopes)| slopes.get(along).filter(|_| is_on))
            {
                let upward = Vec3::new(-east, 1.0, -south).as_dvec3();
                *normal = upward.normalize_or(glam::DVec3::Y).as_vec3().into();
            }
        }
        file.fill(|out| glb::write(out, &mesh, &stem_of(file.target()), Finish::Textured(png)))?;
        Ok(mesh)
    }

    pub fn write_stl(
        self,
        plan: &ExportPlan,
        tile: Tile,
        file: &Staged,
        go_on: GoOn,
    ) -> Result<(), Error> {
        let field = field(plan, plan.heights.region(tile), self.heights);
        let base_m = plan.print_base_m();
        let solid = Solid::down_to(base_m, &field, detail(plan), plan.has_seams(), go_on)?;
        let [east_m, south_m] = field.extent_m();
        let width_mm = east_m.max(south_m) * plan.print_mm_a_metre();
        file.fill(|out| stl::write(out, &solid, Some(width_mm)).map(drop))
    }
}

fn detail(plan: &ExportPlan) -> MeshDetail {
    MeshDetail::Triangles(plan.triangles as usize)
}

fn field(plan: &ExportPlan, region: Region, heights: Vec<f32>) -> Heightfield {
    Heightfield {
        values: Grid::from_cells(region.size().into(), heights),
        scale_offset: ScaleOffset::across(plan.landscape.description.span, 1.0),
        spacing_m: plan.spacing_m(&plan.heights),
    }
}

pub fn write_water(
    plan: &ExportPlan,
    tile: Tile,
    name: &str,
    out: &mut Out,
    bands: Bands,
) -> io::Result<()> {
    /// Levels are quantised to this many steps, so that a lake is exactly flat.
    const STEPS: f32 = 2_097_152.0;
    let region = plan.heights.region(tile);
    // Its edge is hidden under the shore, so cells of about a map pixel are fine enough.
    let cell_side = (1.0 / plan.heights.sampling.spacing_px()).max(1.0) as usize;
    let mut sheet = WaterSheet::new(region.size(), cell_side);
    let too_many = "the water would take too many triangles; export at a smaller size";
    bands.each(|band| {
        let water = band.land.water.as_ref().map(|water| band.part(water));
        let mut levels = vec![None; region.width()];
        let ground = band.part(&band.land.heights);
        for y in band.region.rows() {
            let row = water.iter().flat_map(|water| water.row(y));
            for (level, wet) in levels.iter_mut().zip(row) {
                *level = (wet.share > 0.02).then(|| (wet.level * STEPS).round() / STEPS);
            }
            let pushed = sheet.push_row(&levels, ground.row(y));
            pushed.map_err(|_| io::Error::other(too_many))?;
        }
        Ok(())
    })?;
    let ([east_m, south_m], extent_m) = (plan.spacing_m(&plan.heights), plan.extent_m());
    let mesh = sheet.finish(|x, level, y| {
        let place_m = [
            (x as f64 + f64::from(region.left)) * east_m,
            (y as f64 + f64::from(region.top)) * south_m,
        ];
        // A left-handed engine mirrors x on import.
        let x_m = if plan.rules.z_is_north() {
            -place_m[0]
        } else {
            place_m[0]
        };
        (
            [x_m, plan.landscape.metres(level), plan.z_m(place_m[1])].map(|metres| metres as f32),
            [0, 1].map(|axis| (place_m[axis] / extent_m[axis].max(1e-9)) as f32),
        )
    });
    if plan.rules.water_mesh_extension == Some("obj") {
        obj::write(out, &mesh, "water", None)
    } else {
        glb::write(out, &mesh, name, Finish::Water)
    }
}

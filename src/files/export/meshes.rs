//! A tile's land, print and water as meshes. Each is in the coordinates of the whole export.

use std::io;
use std::path::Path;

use glam::Vec3;

use super::bands::{Bands, Consumer};
use super::content::Sheet;
use super::layout::Tile;
use super::plan::ExportPlan;
use crate::files::codecs::mesh::glb::{self, Finish};
use crate::files::codecs::mesh::{obj, stl};
use crate::files::storage::staged::{Out, Staged};
use crate::files::{Error, stem_of};
use crate::foundation::mesh::{GoOn, Mesh, MeshDetail, Rim, Solid, WaterSheet};
use crate::foundation::{Grid, Heightfield, Region, ScaleOffset};

/// What a tile's bands leave behind for its GLB or its STL.
#[derive(Default)]
pub struct Gathered {
    heights: Vec<f32>,
    /// The slopes along the north, south, west and east edges.
    rim: [Vec<[f32; 2]>; 4],
}

impl Gathered {
    /// The bands have a margin.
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
                    let (slopes, region, [north, south, west, east]) =
                        (sheet.slopes(band), band.region, &mut self.rim);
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

    /// A print has no second mesh to fill its lakes with.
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
        let (texels, texel_m) = (
            plan.texture.region_over(&plan.heights, tile),
            plan.spacing_m(&plan.texture),
        );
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
            // A tile's own faces would light it otherwise than its neighbour's.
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
                *normal = Vec3::new(-east, 1.0, -south)
                    .as_dvec3()
                    .normalize_or(glam::DVec3::Y)
                    .as_vec3()
                    .into();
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
        let solid = Solid::down_to(
            plan.print_base_m(),
            &field,
            detail(plan),
            plan.has_seams(),
            go_on,
        )?;
        let [east_m, south_m] = field.extent_m();
        file.fill(|out| {
            stl::write(
                out,
                &solid,
                Some(east_m.max(south_m) * plan.print_mm_a_metre()),
            )
        })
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
    /// Levels are rounded to this many steps, so that one lake has one.
    const STEPS: f32 = 2_097_152.0;
    let region = plan.heights.region(tile);
    // Its edge is hidden under the shore, so cells of about a map pixel are fine enough.
    let mut sheet = WaterSheet::new(
        region.size(),
        (1.0 / plan.heights.sampling.spacing_px()).max(1.0) as usize,
    );
    bands.each(|band| {
        let (water, mut levels) = (
            band.land.water.as_ref().map(|water| band.part(water)),
            vec![None; region.width()],
        );
        let ground = band.part(&band.land.heights);
        for y in band.region.rows() {
            for (level, wet) in levels
                .iter_mut()
                .zip(water.iter().flat_map(|water| water.row(y)))
            {
                *level = (wet.share > 0.02).then(|| (wet.level * STEPS).round() / STEPS);
            }
            sheet.push_row(&levels, ground.row(y)).map_err(|_| {
                io::Error::other(
                    "the water would take too many triangles; export at a smaller size",
                )
            })?;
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

//! The level of detail: a quadtree that is split until its samples are about a screen pixel apart.

use std::collections::HashMap;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::patch::Patch;
use super::settings::Style;
use super::viewpoint::Viewpoint;
use super::world::World;
use crate::foundation::TileKey;
use crate::generation::routes::Routes;
use crate::model::Point;
use crate::preview::Tile;

/// The terrain geometry of one frame. The cameras and the brush query it too, so they match the picture.
#[derive(Clone)]
pub struct Ground {
    pub world: World,
    /// For their bridges, which can be walked on.
    pub routes: Routes,
    root: Node,
    root_key: TileKey,
    style: Style,
    /// The patches in view, nearest first.
    pub patches: Vec<Patch>,
    /// Those out of view, which still cast shadows.
    pub beside: Vec<Patch>,
    /// The tiles that would give each patch its full detail, nearest first.
    pub wanted: Vec<TileKey>,
}

#[derive(Clone, Default)]
enum Node {
    /// Off the map, or not generated yet.
    #[default]
    Empty,
    Leaf(Patch),
    Split(Box<[Node; 4]>),
}

/// Level-of-detail settings.
#[derive(Clone, Copy)]
pub struct Detail {
    pub style: Style,
    pub block_px: u8,
    /// Samples to aim for per screen point.
    pub density: f64,
    /// Four times the triangles keep distant ridges from looking jagged.
    pub is_dense: bool,
}

impl Ground {
    /// The level of detail is lowered until a view needs no more leaves than this.
    const MAX_PATCHES: usize = 640;

    pub fn empty(world: World) -> Self {
        Self {
            world,
            routes: Routes::default(),
            root: Node::Empty,
            root_key: TileKey {
                level: 0,
                column: 0,
                row: 0,
            },
            style: Style::Solid,
            patches: Vec::new(),
            beside: Vec::new(),
            wanted: Vec::new(),
        }
    }

    pub fn new(
        world: World,
        viewpoint: &Viewpoint,
        detail: Detail,
        tiles: &HashMap<TileKey, Tile>,
    ) -> Self {
        let is_dense = detail.is_dense && detail.style == Style::Solid;
        let grids = if is_dense { 2 } else { 1 };
        let (finest_tile, finest_cells) = match detail.style {
            Style::Blocks => (0, detail.block_px.max(1).ilog2() as i8),
            _ => (world.finest_level, world.finest_level),
        };
        let finest_patch = Patch::level_for_cells(finest_cells, grids);
        // The largest sample spacing in screen pixels. A wireframe needs room between its lines.
        let is_wireframe = detail.style == Style::Wireframe;
        let sample_px = if is_wireframe { 6.0 } else { 1.5 };
        let mut builder = Builder {
            world: &world,
            eye: viewpoint.eye,
            frustum: viewpoint.frustum_normals(),
            tiles,
            finest_tile,
            finest_patch,
            grids,
            reach: viewpoint.focal_length() * detail.density / sample_px,
            leaves: Vec::new(),
        };
        let root_key = TileKey {
            level: TileKey::top_level(world.map).max(finest_patch),
            column: 0,
            row: 0,
        };
        let mut root = builder.node(root_key);
        while builder.leaves.len() > Self::MAX_PATCHES {
            builder.leaves.clear();
            builder.reach *= 0.8;
            root = builder.node(root_key);
        }
        let mut leaves = builder.leaves;
        leaves.sort_by(|a, b| {
            let by_distance = a.distance.total_cmp(&b.distance);
            b.is_in_view.cmp(&a.is_in_view).then(by_distance)
        });
        let patches = |is_in_view| {
            let those = leaves
                .iter()
                .filter(move |leaf| leaf.is_in_view == is_in_view);
            those.filter_map(|leaf| leaf.patch.clone()).collect()
        };
        Self {
            wanted: leaves.iter().map(|leaf| leaf.wanted).collect(),
            patches: patches(true),
            beside: patches(false),
            world,
            routes: Routes::default(),
            root,
            root_key,
            style: detail.style,
        }
    }

    /// None off the map, and where nothing is generated yet.
    pub fn height_at(&self, place: DVec2) -> Option<f64> {
        let (mut node, mut key) = (&self.root, self.root_key);
        while self.world.contains(place) {
            match node {
                Node::Empty => break,
                Node::Leaf(patch) if self.style == Style::Blocks => {
                    let inside = place.min(self.world.extent - 1e-6);
                    return Some(patch.block_at(inside) * self.world.height);
                }
                Node::Leaf(patch) => return Some(patch.surface_at(place) * self.world.height),
                Node::Split(children) => {
                    let (corner, side) = Patch::square(key);
                    let index = place.cmpgt(corner + side / 2.0).bitmask() as usize;
                    (node, key) = (&children[index], key.children()[index]);
                }
            }
        }
        None
    }

    /// The greatest height among `place` and eight points on a circle around it.
    pub fn highest_around(&self, place: DVec2, radius: f64) -> Option<f64> {
        let ring = (0..8).map(|eighth| {
            place + radius * DVec2::from_angle(f64::from(eighth) * std::f64::consts::FRAC_PI_4)
        });
        ring.chain([place])
            .filter_map(|place| self.height_at(place))
            .reduce(f64::max)
    }

    pub fn deck_at(&self, place: DVec2) -> Option<f64> {
        let height = self.routes.deck_at(Point::new(place.x, place.y))?;
        Some(f64::from(height) * self.world.height)
    }

    pub fn is_above(&self, point: DVec3) -> bool {
        self.height_at(point.xz())
            .is_some_and(|height| point.y < height)
    }

    /// The ground point at `place`, and whether the terrain occludes it from `eye`.
    /// Off the map, the point takes the height of the nearest edge.
    pub fn seen_from(&self, eye: DVec3, place: DVec2) -> Option<(DVec3, bool)> {
        let height = self.height_at(place.clamp(DVec2::ZERO, self.world.extent))?;
        let point = DVec3::new(place.x, height, place.y);
        let towards_eye = |step| point.lerp(eye, (f64::from(step) / 32.0).powi(2) + 0.01);
        Some((point, (1..32).any(|step| self.is_above(towards_eye(step)))))
    }

    /// A ray's first intersection with the ground, by ray marching and then bisection.
    pub fn hit(&self, from: DVec3, direction: DVec3) -> Option<DVec3> {
        let world = &self.world;
        // The bounding box reaches below the floor, so that ground at height 0 is hit too.
        let corners = [
            DVec3::new(0.0, -0.01 * world.width(), 0.0),
            DVec3::new(world.extent.x, world.height, world.extent.y),
        ];
        let [one, other] = corners.map(|corner| (corner - from) / direction);
        let mut clear = one.min(other).max_element().max(0.0);
        let end = one.max(other).min_element();
        while clear < end {
            // About two screen pixels at a time.
            let mut beyond = (clear + (0.002 * clear).max(0.2 * world.metre)).min(end);
            if self.is_above(from + direction * beyond) {
                for _ in 0..16 {
                    let middle = f64::midpoint(clear, beyond);
                    if self.is_above(from + direction * middle) {
                        beyond = middle;
                    } else {
                        clear = middle;
                    }
                }
                return Some(from + direction * beyond);
            }
            clear = beyond;
        }
        None
    }
}

struct Builder<'a> {
    world: &'a World,
    eye: DVec3,
    frustum: [DVec3; 4],
    tiles: &'a HashMap<TileKey, Tile>,
    finest_tile: i8,
    finest_patch: i8,
    grids: i32,
    /// A patch is split within this many of its sample spacings from the eye.
    reach: f64,
    leaves: Vec<Leaf>,
}

struct Leaf {
    wanted: TileKey,
    patch: Option<Patch>,
    distance: f64,
    is_in_view: bool,
}

impl Builder<'_> {
    fn node(&mut self, key: TileKey) -> Node {
        let (corner, side) = Patch::square(key);
        if corner.cmpge(self.world.extent).any() {
            return Node::Empty;
        }
        let far_corner = (corner + side).min(self.world.extent);
        let wanted = key.ancestor((self.finest_tile - key.level).max(0));
        let patch = Patch::new(key, wanted, self.grids, self.tiles);

        let places = [
            self.eye.xz().clamp(corner, far_corner),
            corner.midpoint(far_corner),
        ];
        let surface_at = |place| patch.as_ref().map_or(0.2, |patch| patch.surface_at(place));
        let [nearest, middle] = places.map(|place| {
            let height = self.world.height * surface_at(place);
            self.eye.distance(DVec3::new(place.x, height, place.y))
        });
        let distance = nearest.min(middle);

        // Pad the bounding box: a coarse tile can miss a peak, and the map's edge walls reach below the floor.
        let extremes = patch.as_ref().map(|patch| patch.content.extremes);
        let highest = self.world.height * extremes.map_or(1.0, |[_, top]| top.into()) + 0.1 * side;
        let is_on_rim = corner.min_element() <= 0.0 || far_corner.cmpge(self.world.extent).any();
        let lowest = match extremes {
            Some([bottom, _]) if !is_on_rim => self.world.height * f64::from(bottom) - 0.1 * side,
            _ => -0.02 * self.world.width(),
        };
        let low = DVec3::new(corner.x, lowest, corner.y);
        let high = DVec3::new(far_corner.x, highest, far_corner.y);
        let is_in_view = self.frustum.iter().all(|inward| {
            inward.dot(DVec3::select(inward.cmpgt(DVec3::ZERO), high, low) - self.eye) >= 0.0
        });

        // Outside the frustum, keep full detail under the camera and enough around it for a quick turn.
        let reach = if is_in_view {
            self.reach
        } else {
            self.reach.min(0.6 * f64::from(TileKey::SIDE))
        };
        if key.level > self.finest_patch && distance < reach * key.spacing_px() {
            return Node::Split(Box::new(key.children().map(|child| self.node(child))));
        }
        self.leaves.push(Leaf {
            wanted,
            patch: patch.clone(),
            distance,
            is_in_view,
        });
        patch.map_or(Node::Empty, Node::Leaf)
    }
}

//! An incremental Delaunay triangulation of a rectangle, with exact integer predicates.

use crate::foundation::Size;

pub type Point = (i32, i32);

/// The twin of a half-edge on the boundary.
const RIM: u32 = u32::MAX;

pub struct Triangulation {
    points: Vec<Point>,
    /// Half-edges. Each three in a row make a triangle.
    edges: Vec<Edge>,
    /// The triangles made or changed since it was last emptied, some of them more than once.
    pub touched: Vec<u32>,
    /// Edges that may have to be flipped.
    suspects: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    /// The point that it starts at.
    start: u32,
    /// The same edge in the triangle on its other side.
    twin: u32,
}

/// Twice the area of a triangle that runs counter-clockwise as seen from above, with y to the south.
pub fn doubled_area(a: Point, b: Point, c: Point) -> i64 {
    i64::from(b.1 - a.1) * i64::from(c.0 - a.0) - i64::from(b.0 - a.0) * i64::from(c.1 - a.1)
}

impl Triangulation {
    /// Two triangles between the corners.
    pub fn new(size: Size) -> Self {
        let (east, south) = (size.width as i32 - 1, size.height as i32 - 1);
        Self {
            points: vec![(0, 0), (east, 0), (0, south), (east, south)],
            edges: [(0, RIM), (2, 3), (1, RIM), (1, 1), (2, RIM), (3, RIM)]
                .map(|(start, twin)| Edge { start, twin })
                .into(),
            touched: vec![0, 1],
            suspects: Vec::new(),
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.points.iter().copied()
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        let starts = |edges: &[Edge; 3]| edges.map(|edge| edge.start);
        self.edges.as_chunks().0.iter().map(starts).collect()
    }

    pub fn triangle_count(&self) -> usize {
        self.edges.len() / 3
    }

    /// The number of boundary edges, by Euler's formula.
    pub fn rim_count(&self) -> usize {
        2 * self.points.len() - 2 - self.triangle_count()
    }

    pub fn corners(&self, triangle: u32) -> [Point; 3] {
        [0, 1, 2].map(|corner| self.start(3 * triangle + corner))
    }

    /// Adds a point that is in `triangle` or on one of its edges, and is no corner of it.
    pub fn insert(&mut self, point: Point, triangle: u32) {
        let new = self.points.len() as u32;
        self.points.push(point);
        let edges = [0, 1, 2].map(|edge| 3 * triangle + edge);
        let beneath = edges
            .into_iter()
            .find(|&edge| doubled_area(self.start(edge), self.start(next(edge)), point) == 0);
        match beneath.map(|edge| (edge, self.edges[edge as usize].twin)) {
            None => self.fan(new, edges, &[triangle], true),
            Some((edge, RIM)) => self.fan(new, [next(edge), next(next(edge))], &[triangle], false),
            Some((edge, twin)) => {
                let outline = [next(edge), next(next(edge)), next(twin), next(next(twin))];
                self.fan(new, outline, &[triangle, twin / 3], true);
            }
        }
        while let Some(edge) = self.suspects.pop() {
            let twin = self.edges[edge as usize].twin;
            let corners = [self.start(edge), self.start(next(edge)), point];
            if twin != RIM && is_in_circle(corners, self.start(next(next(twin)))) {
                self.flip(new, edge, twin);
            }
        }
    }

    /// Adds every sample on the boundary, by bisecting its edges, which needs few flips.
    pub fn fill_rim(&mut self) {
        let mut count = 0;
        while count < self.points.len() {
            count = self.points.len();
            for edge in 0..self.edges.len() as u32 {
                let (from, to) = (self.start(edge), self.start(next(edge)));
                let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
                if self.edges[edge as usize].twin == RIM && middle != from && middle != to {
                    self.insert(middle, edge / 3);
                }
            }
        }
    }

    fn start(&self, edge: u32) -> Point {
        self.points[self.edges[edge as usize].start as usize]
    }

    /// Its two points and its twin.
    fn edge(&self, edge: u32) -> [u32; 3] {
        let Edge { start, twin } = self.edges[edge as usize];
        [start, self.edges[next(edge) as usize].start, twin]
    }

    /// Replaces the triangles `reused` with a fan from `hub` to the consecutive edges of `outline`.
    fn fan<const N: usize>(
        &mut self,
        hub: u32,
        outline: [u32; N],
        reused: &[u32],
        is_closed: bool,
    ) {
        let outline = outline.map(|edge| self.edge(edge));
        let first_new = self.triangle_count();
        let fresh = |i: usize| (first_new + i - reused.len()) as u32;
        let slots: [u32; N] =
            std::array::from_fn(|i| reused.get(i).copied().unwrap_or_else(|| fresh(i)));
        let edge_count = 3 * (first_new + N - reused.len());
        self.edges.resize(edge_count, Edge::default());
        for (slot, edge) in slots.into_iter().zip(outline) {
            self.set(slot, edge, hub);
        }
        for i in 0..N - usize::from(!is_closed) {
            self.join(3 * slots[i] + 1, 3 * slots[(i + 1) % N] + 2);
        }
    }

    /// Swaps the edge opposite `hub` for the other diagonal of its two triangles.
    fn flip(&mut self, hub: u32, edge: u32, twin: u32) {
        let (near, far) = (edge / 3, twin / 3);
        let [outward, inward] =
            [next(edge), next(next(edge))].map(|edge| self.edges[edge as usize].twin);
        let [first, second] = [next(twin), next(next(twin))].map(|edge| self.edge(edge));
        self.set(near, first, hub);
        self.set(far, second, hub);
        self.join(3 * near + 1, 3 * far + 2);
        self.join(3 * near + 2, inward);
        self.join(3 * far + 1, outward);
    }

    /// Makes a triangle whose first edge is opposite `hub`. Its other two are yet to be joined.
    fn set(&mut self, triangle: u32, [from, to, twin]: [u32; 3], hub: u32) {
        let first = 3 * triangle as usize;
        self.edges[first..first + 3]
            .copy_from_slice(&[from, to, hub].map(|start| Edge { start, twin: RIM }));
        self.join(3 * triangle, twin);
        self.touched.push(triangle);
        self.suspects.push(3 * triangle);
    }

    fn join(&mut self, edge: u32, twin: u32) {
        self.edges[edge as usize].twin = twin;
        if twin != RIM {
            self.edges[twin as usize].twin = edge;
        }
    }
}

fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

fn is_in_circle(corners: [Point; 3], point: Point) -> bool {
    let [a, b, c] = corners;
    let term = |(x, y): Point, from: Point, to: Point| {
        let squared = i64::from(x - point.0).pow(2) + i64::from(y - point.1).pow(2);
        i128::from(squared) * i128::from(doubled_area(point, from, to))
    };
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}

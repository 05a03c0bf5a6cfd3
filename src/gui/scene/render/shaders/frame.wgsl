// What all the shaders share. Lengths are in map pixels, positions are relative to the camera, and colours
// are gamma-encoded, as on screen. `uniforms.rs` documents the fields, and `pipelines.rs` adds the quality's constants.

struct Material {
    mean: vec3f,
    repeats: f32,
    own: vec2f,
    blades: vec2f,
    shuffle: f32,
    crag_repeats: f32,
    padding: vec2f,
}

struct Frame {
    clip_from_eye: mat4x4f,
    right: vec3f,
    metre: f32,
    up: vec3f,
    height: f32,
    forward: vec3f,
    style: u32,
    eye: vec3f,
    base: f32,
    sun: vec3f,
    has_sea: u32,
    sea_colour: vec3f,
    sea_depth: f32,
    extent: vec2f,
    far_corner: vec2f,
    noise_origin_m: vec2f,
    haze: vec2f,
    contours: vec2f,
    shade_spacing: f32,
    open_sky: f32,
    grid_px: f32,
    steep: f32,
    focal_px: f32,
    seconds: f32,
    sun_right: vec3f,
    dusk: f32,
    sun_up: vec3f,
    cascade_count: u32,
    object_reach: f32,
    mesh_reach: f32,
    material_count: u32,
    has_own_colours: u32,
    cascades: array<vec4f, 4>,
    materials: array<Material, 12>,
}

const WIREFRAME = 1u;
const BLOCKS = 2u;
const TEXELS = 132.0;
const GAIN = 1024.0;
const TAU = 6.2831853;
const UP = vec3f(0.0, 1.0, 0.0);
// A vertex here is clipped.
const NOWHERE = vec4f(0.0, 0.0, -1.0, 1.0);

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var filtered: sampler;
@group(0) @binding(2) var repeating: sampler;
@group(0) @binding(3) var comparing: sampler_comparison;
@group(0) @binding(4) var shade: texture_2d<f32>;
@group(0) @binding(5) var cascade_depths: texture_depth_2d;
@group(0) @binding(6) var material_colours: texture_2d_array<f32>;
@group(0) @binding(7) var material_shapes: texture_2d_array<f32>;
@group(0) @binding(8) var impostor_colours: texture_2d_array<f32>;
@group(0) @binding(9) var impostor_normals: texture_2d_array<f32>;
// The second group is a tile's, or that of one part of a model.
@group(1) @binding(0) var surface: texture_2d<f32>;
@group(1) @binding(1) var colours: texture_2d<f32>;
@group(1) @binding(2) var shapes: texture_2d<f32>;
@group(1) @binding(3) var floors: texture_2d_array<f32>;
@group(1) @binding(4) var picture: texture_2d<f32>;

// From -1 to 1. It repeats after 256 cells.
fn hash(cell: vec2i) -> f32 {
    var bits = (u32(cell.x & 255) + 256u * u32(cell.y & 255)) * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca77u;
    return f32((bits ^ (bits >> 13u)) & 0xffffu) / 32767.5 - 1.0;
}

// Value noise, and its gradient.
fn noise(at: vec2f) -> vec3f {
    let cell = vec2i(floor(at));
    let within = fract(at);
    let share = within * within * (3.0 - 2.0 * within);
    let first = hash(cell);
    let east = hash(cell + vec2i(1, 0)) - first;
    let south = hash(cell + vec2i(0, 1)) - first;
    let twist = hash(cell + 1) - first - east - south;
    let value = first + east * share.x + south * share.y + twist * share.x * share.y;
    return vec3f(value, 6.0 * within * (1.0 - within) * (vec2f(east, south) + twist * share.yx));
}

// About how much ground one pixel of the screen covers.
fn footprint_m(place: vec3f) -> f32 {
    let sides = vec2f(length(dpdx(place)), length(dpdy(place))) / frame.metre;
    return mix(min(sides.x, sides.y), max(sides.x, sides.y), 0.4);
}

// Fractal noise from a wavelength of `largest_m` down. Octaves fade out as they near the pixel size.
fn octaves(place: vec2f, pixel_m: f32, largest_m: f32, count: i32) -> vec3f {
    var at = metres_at(place) / largest_m;
    var cell_m = largest_m;
    var sum = vec3f(0.0);
    for (var octave = 0; octave < count && cell_m > 1.5 * pixel_m; octave++) {
        // An integer matrix rotates the lattice, which hides it and keeps the noise periodic.
        let turned = vec2f(2.0 * at.x + at.y, 2.0 * at.y - at.x);
        sum += noise(turned) * smoothstep(1.5, 7.0, cell_m / pixel_m);
        at = vec2f(3.0 * at.x - at.y, at.x + 3.0 * at.y);
        cell_m /= 3.16;
    }
    return sum;
}

// Metres east and south, from an origin that moves in steps of the noise's period.
fn metres_at(place: vec2f) -> vec2f {
    return place / frame.metre + frame.noise_origin_m;
}

// How far the wind bends a plant, from -1 to 1.
fn gust(place: vec2f) -> f32 {
    let phase = dot(metres_at(place), vec2f(TAU / 16.0, TAU / 32.0));
    return 0.6 * sin(phase - 1.3 * frame.seconds) + 0.4 * sin(3.0 * phase - 2.9 * frame.seconds);
}

// The land and the sky. Lengths are in map pixels, and positions are relative to the camera.
// `uniforms.rs` and `grids.rs` document the fields.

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
    object_reach: f32,
    grid_px: f32,
    steep: f32,
    padding: f32,
}

struct Vertex {
    @location(0) place: vec2f,
    @location(1) anchor: vec2f,
    @location(2) outward: vec2f,
    @location(3) is_foot: f32,
}

struct Instance {
    @location(4) corner: vec2f,
    @location(5) cell_px: f32,
    @location(6) skirt: f32,
    @location(7) first_texel: vec2f,
    @location(8) cell_texels: f32,
    @location(9) texel_px: f32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // xyz: position. w: distance below the top of the wall.
    @location(0) place: vec4f,
    // xy: texel. zw: position in the patch's cells.
    @location(1) grid: vec4f,
    // xy: wall normal. z: 1 on the map's outer wall. w: size of a texel or a block.
    @location(2) @interpolate(flat, either) wall: vec4f,
}

const WIREFRAME = 1u;
const BLOCKS = 2u;
const CELLS = 32.0;
const TEXELS = 132.0;
const GAIN = 1024.0;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var filtered: sampler;
@group(0) @binding(2) var shade: texture_2d<f32>;
@group(1) @binding(0) var surface: texture_2d<f32>;
@group(1) @binding(1) var colours: texture_2d<f32>;
@group(1) @binding(2) var shapes: texture_2d<f32>;

fn texel_of(anchor: vec2f, instance: Instance) -> vec2f {
    let texel = instance.first_texel + anchor * instance.cell_texels;
    return select(texel, floor(texel), frame.style == BLOCKS);
}

// Bilinear interpolation by hand, since OpenGL ES cannot filter 32-bit floats.
fn y_at(texel: vec2f) -> f32 {
    let first = vec2i(clamp(texel, vec2f(0.0), vec2f(TEXELS - 2.0)));
    let share = fract(texel);
    let north = mix(textureLoad(surface, first, 0).x, textureLoad(surface, first + vec2i(1, 0), 0).x, share.x);
    let south = mix(textureLoad(surface, first + vec2i(0, 1), 0).x, textureLoad(surface, first + 1, 0).x, share.x);
    return mix(north, south, share.y) * frame.height;
}

// Averages four taps where a cell spans several texels, or ridges would alias into a row of teeth.
fn smoothed_y_at(texel: vec2f, cell_texels: f32) -> f32 {
    if frame.style == BLOCKS || cell_texels < 2.0 {
        return y_at(texel);
    }
    let aside = vec2f(0.375, 0.125) * cell_texels;
    let across = vec2f(-aside.y, aside.x);
    return (y_at(texel + aside) + y_at(texel - aside) + y_at(texel + across) + y_at(texel - across)) / 4.0;
}

@vertex
fn land_vertex(vertex: Vertex, instance: Instance) -> Fragment {
    // Patches can overhang the map to the east and south, so their vertices are clamped to its edge.
    let unfolded = instance.corner + vertex.place * instance.cell_px;
    let place = min(unfolded, frame.far_corner);
    let cells_to_edge = (frame.far_corner - instance.corner) / instance.cell_px;
    let texel = texel_of(vertex.anchor, instance);
    let top = smoothed_y_at(texel, instance.cell_texels);

    let beyond = vertex.place + 0.01 * vertex.outward;
    let cells_from_edge = (instance.corner + frame.eye.xz) / instance.cell_px;
    let is_rim = any((vertex.outward > vec2f(0.0)) & (beyond > cells_to_edge))
        || any((vertex.outward < vec2f(0.0)) & (beyond + round(cells_from_edge) < vec2f(0.0)));
    var y = top;
    if vertex.is_foot > 0.0 {
        if is_rim {
            y = frame.base;
        } else if any(abs(beyond - CELLS / 2.0) > vec2f(CELLS / 2.0)) {
            y = max(instance.skirt, frame.base);
        } else {
            y = y_at(texel_of(vertex.anchor + vertex.outward, instance));
        }
        y = min(y, top);
    }

    var out: Fragment;
    out.place = vec4f(place.x, y - frame.eye.y, place.y, top - y);
    out.clip = frame.clip_from_eye * vec4f(out.place.xyz, 1.0);
    out.grid = vec4f(texel, vertex.place);
    if frame.style != BLOCKS {
        out.grid = vec4f(texel + (place - unfolded) / instance.texel_px, vertex.place);
    } else if any(vertex.anchor - 0.49 > cells_to_edge) {
        out.clip = vec4f(0.0, 0.0, -1.0, 1.0);
    }
    out.wall = vec4f(vertex.outward, f32(is_rim), select(instance.texel_px, instance.cell_px, frame.style == BLOCKS));
    return out;
}

// Line coverage: 1 where `value` is an integer, falling to 0 at `width` screen pixels from there.
fn on_line(value: vec3f, change: vec3f, width: f32) -> vec3f {
    return saturate(width - abs(value - round(value)) / max(change, vec3f(1e-6)));
}

// Sun and sky visibility at a map position, from the shadow map.
fn exposure_at(on_map: vec2f) -> vec2f {
    let uv = (on_map / frame.shade_spacing + 0.5) / vec2f(textureDimensions(shade));
    return textureSampleLevel(shade, filtered, uv, 0.0).xy / vec2f(1.0, frame.open_sky);
}

@fragment
fn land_colour(in: Fragment) -> @location(0) vec4f {
    let place = in.place.xyz;
    let on_map = place.xz + frame.eye.xz;
    let pixel_m = footprint_m(place);
    let face = abs(cross(dpdx(place), dpdy(place)));
    let wires = vec3f(in.grid.zw, in.grid.z + in.grid.w);
    let wire_change = fwidth(wires);
    let contour = frame.contours.x + frame.contours.y * (place.y + frame.eye.y) / frame.height;
    let contour_change = fwidth(contour);

    let on_grid = vec3f(on_map / max(frame.grid_px, 1e-3), 0.0);
    let grid_change = fwidth(on_grid);

    var grain = vec3f(0.0);
    var lit_at = on_map;
    if frame.style == BLOCKS {
        lit_at = (floor(on_map / in.wall.w - 0.25 * in.wall.xy) + 0.5) * in.wall.w;
    } else {
        grain = ground_grain(place, face, pixel_m);
    }
    // Jitter the lookup, so that magnified texels do not show as a blurred grid.
    let jostle = clamp(grain.yz * frame.metre / in.wall.w * 2.5, vec2f(-0.5), vec2f(0.5));
    let uv = (in.grid.xy + 0.5 + jostle) / TEXELS;
    let shape = textureSample(shapes, filtered, uv) / GAIN;
    // A steep face at the shore takes its colour from uphill, so that water does not smear up it.
    let here = textureSample(colours, filtered, uv);
    let above = textureSample(colours, filtered, uv + 1.5 * shape.xy / max(length(shape.xy), 1e-9) / TEXELS);
    let is_steep = 1.0 - smoothstep(0.88, 0.96, face.y / max(length(face), 1e-30));
    let is_shore = saturate(8.0 * (here.a - above.a)) * f32(frame.style != BLOCKS && in.wall.z == 0.0);
    let sampled = mix(here, above, is_steep * is_shore);
    let exposure = exposure_at(lit_at);

    var slope = shape.xy * frame.height / in.wall.w;
    var wet = smoothstep(0.35, 0.65, sampled.a);
    var colour: vec3f;
    let facing = vec3f(in.wall.x, 0.0, in.wall.y);
    if frame.style == BLOCKS {
        slope = vec2f(0.0);
        let albedo = mix(sampled.rgb, tinted(sampled.rgb, shape.z), wet);
        let is_top = all(in.wall.xy == vec2f(0.0));
        colour = lit(albedo, select(facing, vec3f(0.0, 1.0, 0.0), is_top), exposure * vec2f(1.0, select(2.0, 1.0, is_top)));
        // A wall lies wholly on one grid line, so only the lines that cross it are drawn.
        let seams = on_line(wires, wire_change, 1.0).xy * (1.0 - abs(in.wall.xy));
        colour *= 1.0 - 0.12 * max(seams.x, seams.y) * saturate(1.5 - 8.0 * max(wire_change.x, wire_change.y));
        wet *= f32(is_top);
    } else if in.wall.z > 0.0 {
        let strata = noise(vec2f((on_map.x + on_map.y) * 6.0, (place.y + frame.eye.y) * 160.0) / max(frame.extent.x, frame.extent.y)).x;
        let is_water = in.place.w < shape.z * frame.height;
        colour = lit(select(vec3f(0.56, 0.49, 0.41) + 0.04 * strata, sampled.rgb, is_water), facing, vec2f(0.8, 1.8));
        wet = 0.0;
    } else {
        let bumpy = slope + grain.yz * (0.25 + 0.5 * min(length(slope), 1.0));
        colour = lit(sampled.rgb * (1.0 + 0.11 * grain.x), normalize(vec3f(-bumpy.x, 1.0, -bumpy.y)), exposure);
    }
    if wet > 0.0 {
        // Near the map's edge, blend into the sea that surrounds the map.
        let inside = min(on_map, frame.extent - on_map);
        let is_sea = f32(frame.has_sea) * step(place.y + frame.eye.y, frame.base + 2e-3 * frame.height);
        let open = is_sea * (1.0 - smoothstep(0.0, 0.07, min(inside.x, inside.y) / max(frame.extent.x, frame.extent.y)));
        let body = mix(tinted(sampled.rgb, shape.z), tinted(frame.sea_colour, frame.sea_depth), open);
        colour = mix(colour, water(body, place, 0.1 * slope, pixel_m, mix(exposure, vec2f(1.0), open)), wet);
    }

    if in.wall.z == 0.0 {
        colour = mix(colour, vec3f(0.9, 0.16, 0.2), 0.55 * smoothstep(0.98, 1.02, length(slope) / frame.steep) * (1.0 - wet));
        let ink = on_line(on_grid, grid_change, 1.0).xy * saturate(2.0 - 10.0 * grid_change.xy);
        colour = mix(colour, vec3f(1.0), 0.35 * max(ink.x, ink.y) * f32(frame.grid_px > 0.0));
    }
    if frame.contours.y > 0.0 && contour_change > 1e-4 && frame.style != BLOCKS {
        let ink = on_line(vec3f(contour, contour / 5.0, 0.0), vec3f(contour_change, contour_change / 5.0, 0.0), 1.0);
        let crowded = saturate(2.0 - vec2f(5.0, 1.0) * contour_change);
        colour = mix(colour, vec3f(0.24, 0.14, 0.07), max(0.45 * ink.x * crowded.x, 0.8 * ink.y * crowded.y) * (1.0 - wet));
    }
    if frame.style == WIREFRAME && in.wall.z == 0.0 {
        let wire = on_line(wires, wire_change, 0.9) * saturate(1.3 - 1.6 * wire_change);
        colour = mix(0.45 * colour, 0.55 + 0.6 * colour, max(wire.x, max(wire.y, 0.6 * wire.z)));
    }
    return vec4f(hazy(colour, place), 1.0);
}

struct SkyFragment {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

// A full-screen triangle at the far plane.
@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> SkyFragment {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return SkyFragment(vec4f(corner, 0.0, 1.0), frame.forward + corner.x * frame.right + corner.y * frame.up);
}

@fragment
fn sky_colour(in: SkyFragment) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let on_sea = ray * max(frame.eye.y - frame.base, frame.metre) / max(-ray.y, 1e-5);
    let pixel_m = footprint_m(on_sea);
    var colour = sky(ray);
    if ray.y > 0.0 {
        colour = clouded(colour, ray);
    } else if frame.has_sea != 0u {
        colour = hazy(water(tinted(frame.sea_colour, frame.sea_depth), on_sea, vec2f(0.0), pixel_m, vec2f(1.0)), on_sea);
    } else {
        colour = mix(colour, vec3f(0.27, 0.32, 0.39), 1.0 - exp(3.2 * ray.y));
    }
    // Dither, or the gradient would band at eight bits.
    return vec4f(colour + hash(vec2i(in.clip.xy)) / 400.0, 1.0);
}

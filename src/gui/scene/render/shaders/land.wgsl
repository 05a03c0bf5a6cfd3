// The land. `grids.rs` and `uniforms.rs` document the inputs.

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

const CELLS = 32.0;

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

// A knife crest that crosses the grid is a row of teeth: one at each vertex that happens to lie on it.
// This cuts them down to the mean of their neighbours. A cliff's edge, which is level on one side, stays.
fn blunted(y: f32, texel: vec2f, instance: Instance) -> f32 {
    var cut = 0.0;
    for (var axis = 0; axis < 2 && frame.style != BLOCKS; axis++) {
        let step = vec2f(f32(axis), f32(1 - axis)) * instance.cell_texels;
        let excess = y - (y_at(texel + step) + y_at(texel - step)) / 2.0 - 0.3 * instance.cell_px;
        if excess > 0.0 {
            cut = max(cut, min(excess, y - max(y_at(texel + 2.0 * step), y_at(texel - 2.0 * step))));
        }
    }
    return y - cut;
}

@vertex
fn land_vertex(vertex: Vertex, instance: Instance) -> Fragment {
    return placed(vertex, instance);
}

// It is lowered, so that its facets cast no shadows on the smoothly shaded ground.
@vertex
fn land_shadow(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return frame.clip_from_eye * vec4f(placed(vertex, instance).place.xyz - 0.12 * instance.cell_px * UP, 1.0);
}

fn placed(vertex: Vertex, instance: Instance) -> Fragment {
    // Patches can overhang the map to the east and south, so their vertices are clamped to its edge.
    // Blocks overlap a little, or their walls of different heights would leave pinholes where they meet.
    let overlap = select(vec2f(0.0), 0.004 * (vertex.place - vertex.anchor), frame.style == BLOCKS);
    let unfolded = instance.corner + (vertex.place + overlap) * instance.cell_px;
    let place = min(unfolded, frame.far_corner);
    let cells_to_edge = (frame.far_corner - instance.corner) / instance.cell_px;
    let texel = texel_of(vertex.anchor, instance);
    let top = blunted(smoothed_y_at(texel, instance.cell_texels), texel, instance);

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
        out.clip = NOWHERE;
    }
    out.wall = vec4f(vertex.outward, f32(is_rim), select(instance.texel_px, instance.cell_px, frame.style == BLOCKS));
    return out;
}

// Line coverage: 1 where `value` is an integer, falling to 0 at `width` screen pixels from there.
fn on_line(value: vec3f, change: vec3f, width: f32) -> vec3f {
    return saturate(width - abs(value - round(value)) / max(change, vec3f(1e-6)));
}

@fragment
fn land_colour(in: Fragment) -> @location(0) vec4f {
    let place = in.place.xyz;
    let on_map = place.xz + frame.eye.xz;
    let pixel_m = footprint_m(place);
    let metres = metres_at(place.xz);
    let footprint = Footprint(vec3f(metres.x, (place.y + frame.eye.y) / frame.metre, metres.y), dpdx(place) / frame.metre, dpdy(place) / frame.metre);
    let face = abs(cross(footprint.across, footprint.down));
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
    var exposure = exposure_at(lit_at);

    var slope = shape.xy * frame.height / in.wall.w;
    var wet = smoothstep(0.35, 0.65, sampled.a);
    var colour: vec3f;
    // How much of the floor shows, in place of the world texture.
    var near = 0.0;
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
        let normal = normalize(vec3f(-slope.x, 1.0, -slope.y));
        exposure = shadowed(exposure, place, normal);
        let away_m = length(place) / frame.metre / frame.focal_px;
        var floor_colour = vec4f(0.0);
        if frame.material_count > 0u && (away_m < 1.6 || frame.has_own_colours != 0u) {
            floor_colour = textureSampleLevel(floors, filtered, uv, 0, 0.0);
            near = floor_colour.a * (1.0 - smoothstep(0.9, 1.6, away_m));
        }
        var coat = Coat(sampled.rgb, 0.5, vec3f(0.0), 1.0);
        if frame.has_own_colours != 0u && floor_colour.a > 0.0 {
            coat.colour = with_own_colours(coat.colour, uv);
        }
        if near > 0.0 && shape.z * frame.height < 8.0 * frame.metre {
            let close = coat_at(uv, floor_colour.rgb, footprint, normal, smoothstep(0.02, 0.4, away_m));
            coat = Coat(mix(coat.colour, close.colour, near), close.height, near * close.bump, mix(1.0, close.roughness, near));
            // The water's edge winds among the stones, and the ground is damp beside it.
            wet = mix(wet, smoothstep(0.42, 0.6, sampled.a + 0.12 * (0.5 - close.height) * saturate(9.0 * sampled.a)), near);
            let damp = near * smoothstep(0.03, 0.45, sampled.a);
            coat.colour *= 1.0 - 0.22 * damp;
            coat.roughness *= 1.0 - 0.45 * damp * (1.0 - wet);
        }
        let bumpy = slope + grain.yz * (0.25 + 0.5 * min(length(slope), 1.0)) * (1.0 - 0.6 * near);
        let bumped = normalize(normalize(vec3f(-bumpy.x, 1.0, -bumpy.y)) + coat.bump - normal * dot(coat.bump, normal));
        colour = lit(coat.colour * (1.0 + vec3f(0.19, 0.14, 0.11) * grain.x), bumped, exposure);
        let gloss = (1.0 - coat.roughness) * (1.0 - coat.roughness);
        let highlight = pow(saturate(dot(bumped, normalize(frame.sun - normalize(place)))), 4.0 + 200.0 * gloss);
        colour += 0.5 * gloss * highlight * exposure.x * sun_colour();
    }
    if wet > 0.0 {
        // Near the map's edge, blend into the sea that surrounds the map.
        let inside = min(on_map, frame.extent - on_map);
        let is_sea = f32(frame.has_sea) * step(place.y + frame.eye.y, frame.base + 2e-3 * frame.height);
        let open = is_sea * (1.0 - smoothstep(0.0, 0.07, min(inside.x, inside.y) / max(frame.extent.x, frame.extent.y)));
        let body = mix(tinted(sampled.rgb, shape.z), tinted(frame.sea_colour, frame.sea_depth), open);
        exposure = mix(exposure, vec2f(1.0), open);
        // The direction of the flow, and how wild it is.
        var current = vec3f(0.0);
        if near > 0.0 {
            current = near * (textureSampleLevel(floors, filtered, uv, 1, 0.0).xyz * (255.0 / 127.0) - vec3f(1.0, 1.0, 0.0));
        }
        let waves = ripples(place.xz, 1.5 * current.xy, pixel_m);
        let tilt = 0.1 * slope + waves;
        var within = deep(body, tilt, exposure);
        let depth_m = shape.z * frame.height / frame.metre * saturate(2.0 * sampled.a - 0.9);
        within = mix(within, over_bed(within, colour * (1.0 + 1.5 * waves.x), depth_m, normalize(place)), near * (1.0 - open));
        var water = mirroring(within, place, tilt, pixel_m, exposure.x);
        // Rapids are white, and so is the wash on a sea's shore.
        let wash = is_sea * smoothstep(0.4, 1.0, sin(22.0 * depth_m + 1.2 * frame.seconds + 5.0 * grain.x)) * exp(-5.0 * depth_m);
        let foam = near * max(0.35 * current.z, 0.6 * wash);
        if foam > 0.01 {
            let bubbles = smoothstep(0.3, 0.9, foam + 0.2 * octaves(place.xz, pixel_m, 0.5, 2).x + 3.0 * waves.y * foam);
            water = mix(water, lit(vec3f(0.92), UP, exposure), 0.8 * bubbles * saturate(5.0 * foam));
        }
        colour = mix(colour, water, wet);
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

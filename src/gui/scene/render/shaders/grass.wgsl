// Blades of grass near the eye. Each has five vertices, and `grass.rs` documents the inputs.

struct Tuft {
    @location(0) corner: vec2f,
    @location(1) first_texel: vec2f,
    // Its side in map pixels, and in texels.
    @location(2) side: vec2f,
    @location(3) seed: u32,
}

struct BladeFragment {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
    @location(1) colour: vec3f,
    @location(2) normal: vec3f,
    @location(3) exposure: vec2f,
    // A flower's colour, and how far up its stalk this is.
    @location(4) bloom: vec4f,
}

// Four numbers from 0 to 1.
fn dice(seed: u32) -> vec4f {
    var bits = (vec4u(seed) + vec4u(0u, 0x68e31da4u, 0xb5297a4du, 0x1b56c4e9u)) * 0x9e3779b1u;
    bits = (bits ^ (bits >> vec4u(15u))) * 0x85ebca77u;
    return vec4f((bits ^ (bits >> vec4u(13u))) & vec4u(0xffffu)) / 65536.0;
}

// The height of the land's triangles, which cut each cell from north-east to south-west.
fn y_on_triangles(texel: vec2f) -> f32 {
    let first = vec2i(texel);
    let within = fract(texel);
    let is_south = within.x + within.y > 1.0;
    let own = textureLoad(surface, first + i32(is_south), 0).x;
    let others = vec2f(textureLoad(surface, first + vec2i(1, 0), 0).x, textureLoad(surface, first + vec2i(0, 1), 0).x);
    return (own + dot(others - own, select(within, 1.0 - within.yx, is_south))) * frame.height;
}

@vertex
fn grass_vertex(@builtin(vertex_index) index: u32, tuft: Tuft) -> BladeFragment {
    let blade = index / 5u;
    let site = dice(tuft.seed + 2u * blade);
    let form = dice(tuft.seed + 2u * blade + 1u);
    let texel = tuft.first_texel + site.xy * tuft.side.y;
    let uv = (texel + 0.5) / TEXELS;
    let on_ground = tuft.corner + site.xy * tuft.side.x;
    let root = vec3f(on_ground.x, y_on_triangles(texel) - frame.eye.y, on_ground.y);
    var out: BladeFragment;
    out.clip = NOWHERE;

    var blades = vec2f(0.0);
    for (var group = 0u; 4u * group < frame.material_count; group++) {
        let four = weights_at(uv, group);
        for (var channel = 0u; channel < 4u; channel++) {
            let own = frame.materials[4u * group + channel].blades;
            blades += four[channel] * four[channel] * own.x * vec2f(1.0, own.y);
        }
    }
    // Further off there are fewer blades, and they are wider. `grass.rs` draws as many as this needs.
    let distance_m = length(root) / frame.metre;
    let thinning = min(pow(GRASS_FULL_M / distance_m, 1.5), 1.0);
    let side_m = tuft.side.x / frame.metre;
    let grown = saturate(4.0 - 4.0 * f32(blade) / (GRASS_DENSITY * side_m * side_m * thinning)) * saturate(3.0 - 3.0 * distance_m / GRASS_REACH_M);
    let clump = noise(metres_at(on_ground) * 2.0).x + noise(metres_at(on_ground) / 4.0).x;
    let is_dry = textureSampleLevel(colours, filtered, uv, 0.0).a < 0.3;
    if site.z >= blades.x * (1.05 + 0.35 * clump) || grown <= 0.0 || !is_dry {
        return out;
    }
    let vertex = index % 5u;
    // In patches, a few of them are flowers, whose tips are wide.
    let is_flower = form.z < 0.05 * noise(metres_at(on_ground) / 8.0 + 9.0).x * blades.x * sqrt(thinning);
    let along = vec3f(0.0, select(0.6, 0.96, is_flower), 1.0)[vertex / 2u];
    let length_m = blades.y / blades.x * select(0.45 + 0.8 * form.x * form.x, 1.3, is_flower) * (1.0 + 0.42 * clump) * grown;
    let facing = vec3f(cos(TAU * site.w), 0.0, sin(TAU * site.w));
    let lean = facing * (0.15 + 0.75 * form.y) + vec3f(0.18 * gust(on_ground), 0.0, 0.0);
    let half_m = 0.006 * select(vec3f(1.0, 0.8, 0.0), vec3f(0.0, 1.7, 0.0), is_flower)[vertex / 2u] * pow(thinning, -0.55);
    let aside = cross(facing, UP) * (2.0 * f32(vertex & 1u) - 1.0);
    out.place = root + frame.metre * (length_m * along * (UP * (1.0 - 0.25 * form.y * along) + lean * along) + aside * half_m);
    out.clip = frame.clip_from_eye * vec4f(out.place, 1.0);

    let slope = textureSampleLevel(shapes, filtered, uv, 0.0).xy / GAIN * frame.height * tuft.side.y / tuft.side.x;
    out.normal = normalize(vec3f(-slope.x, 1.0, -slope.y)) + (0.55 * facing + 0.2 * aside) * sqrt(thinning) + 0.25 * along * frame.sun;
    let straw = mix(vec3f(0.92, 1.03, 0.85), vec3f(1.3, 1.2, 1.15), saturate(form.z * form.z * form.z - 0.12 * clump));
    let ground = textureSampleLevel(floors, filtered, uv, 0, 0.0).rgb;
    out.colour = mix(ground, vec3f(0.38, 0.48, 0.23), 0.25) * straw * (0.9 + 0.2 * form.w) * (0.72 + 0.45 * along);
    out.bloom = vec4f(select(vec3f(0.95, 0.95, 0.9), vec3f(0.95, 0.84, 0.25), form.w < 0.5), along * f32(is_flower));
    out.exposure = exposure_at(on_ground + frame.eye.xz);
    return out;
}

@fragment
fn grass_colour(in: BladeFragment) -> @location(0) vec4f {
    let colour = select(in.colour, in.bloom.rgb, in.bloom.a > 0.92);
    return vec4f(hazy(lit(colour, normalize(in.normal), shadowed(in.exposure, in.place, UP)), in.place), 1.0);
}

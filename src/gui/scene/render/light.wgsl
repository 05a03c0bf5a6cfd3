// Sun, sky, water and haze. Colours are gamma-encoded, as on screen.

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
    var at = (place / frame.metre + frame.noise_origin_m) / largest_m;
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

// Detail noise, for display only, so that nearby ground is not a blur.
fn ground_grain(place: vec3f, face: vec3f, pixel_m: f32) -> vec3f {
    // A top-down projection would streak on cliffs, so steep faces are projected from the side.
    let upright = place.y + frame.eye.y - frame.noise_origin_m * frame.metre;
    let from_side = select(vec2f(place.x, upright.y), vec2f(upright.x, place.z), face.x > face.z);
    return 0.36 * octaves(select(place.xz, from_side, max(face.x, face.z) > face.y), pixel_m, 8.0, 5);
}

// The 2D view's lighting, as in `preview/light.rs`. `exposure` is the sun and sky visibility.
fn lit(colour: vec3f, normal: vec3f, exposure: vec2f) -> vec3f {
    let albedo = colour * colour;
    let facing = dot(normal, frame.sun);
    let direct = max(facing, 0.0) * exposure.x / mix(frame.sun.y, 1.0, 0.08);
    let sun = direct * mix(exposure.y, 1.0, 0.65) + 0.12 * max(1.0 - direct, 0.0) * albedo;
    let from_sky = max(0.5 + 0.28 * normal.y + 0.42 * facing, 0.15) * exposure.y;
    let light = albedo * (vec3f(0.9, 0.85, 0.74) * sun + vec3f(0.2, 0.24, 0.33) * from_sky);
    return sqrt(light / sqrt(1.0 + 0.8 * light * light));
}

// As in `preview/view.rs`: the bed shows through shallow water, and deep water is darker and bluer.
fn tinted(colour: vec3f, depth: f32) -> vec3f {
    let clear = 0.0022 / (depth + 0.0022);
    let shallow = mix(colour, vec3f(150.0, 178.0, 160.0) / 255.0, 0.4 * clear * clear);
    return shallow * mix(vec3f(1.0), vec3f(0.55, 0.68, 0.8), depth / (depth + 0.02));
}

fn sky(ray: vec3f) -> vec3f {
    let towards_sun = max(dot(ray, frame.sun), 0.0);
    let dusk = 1.0 - smoothstep(0.05, 0.45, frame.sun.y);
    let warmth = dusk * (0.25 + 0.75 * towards_sun * towards_sun);
    let horizon = mix(vec3f(0.76, 0.84, 0.92), vec3f(0.98, 0.82, 0.66), warmth);
    let colour = mix(horizon, vec3f(0.24, 0.46, 0.8), 1.0 - exp(-3.4 * max(ray.y, 0.0)));
    return mix(colour, vec3f(1.0, 0.97, 0.9), 0.3 * pow(towards_sun, 24.0));
}

// Adds the sun's disc and thin cloud to the clear sky.
fn clouded(clear: vec3f, ray: vec3f) -> vec3f {
    var at = ray.xz / (ray.y + 0.12) * vec2f(0.7, 1.3) + 40.0;
    var cloud = 0.0;
    for (var strength = 0.5; strength > 0.03; strength *= 0.52) {
        cloud += strength * noise(at).x;
        at = vec2f(1.9 * at.x + 0.9 * at.y, 1.9 * at.y - 0.9 * at.x);
    }
    let cover = 0.75 * smoothstep(0.0, 0.65, cloud) * smoothstep(0.0, 0.16, ray.y);
    let towards_sun = dot(ray, frame.sun);
    let sun = smoothstep(0.99965, 0.99985, towards_sun) + 0.5 * pow(max(towards_sun, 0.0), 900.0);
    return mix(mix(clear, vec3f(0.97, 0.97, 0.98), cover), vec3f(1.0, 0.99, 0.95), saturate(sun));
}

fn water(body: vec3f, place: vec3f, slope: vec2f, pixel_m: f32, exposure: vec2f) -> vec3f {
    let tilt = slope + 0.028 * octaves(place.xz, pixel_m, 16.0, 4).yz;
    let normal = normalize(vec3f(-tilt.x, 1.0, -tilt.y));
    let ray = normalize(place);
    let mirrored = reflect(ray, normal);
    // Fresnel reflection. Sub-pixel waves tilt towards the eye, so it is weakened and reflects higher sky.
    let shine = 0.03 + 0.55 * pow(1.0 - saturate(dot(-ray, normal)), 5.0);
    let reflected = sky(normalize(vec3f(mirrored.x, abs(mirrored.y) + 0.16, mirrored.z)));
    let far = saturate(pixel_m / 4.0);
    let glint = pow(max(dot(mirrored, frame.sun), 0.0), mix(500.0, 50.0, far)) * mix(0.9, 0.22, far);
    // Water scatters light from within, so shadows show less on it.
    let within = lit(body, normal, mix(exposure, vec2f(1.0), vec2f(0.45, 0.7)));
    return mix(within, reflected, shine) + vec3f(1.0, 0.95, 0.82) * glint * exposure.x;
}

fn hazy(colour: vec3f, place: vec3f) -> vec3f {
    let depth = max(length(place) - frame.haze.x, 0.0) * frame.haze.y;
    // Blue is scattered first.
    let level = vec3f(place.x, 0.0, place.z) / max(length(place), 1e-9);
    return mix(sky(level), colour, exp(-depth * vec3f(0.8, 0.95, 1.3)));
}

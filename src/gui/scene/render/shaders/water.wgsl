// Water, on the map and out to the horizon.

// As in `preview/view.rs`: the bed shows through shallow water, and deep water is darker and bluer.
fn tinted(colour: vec3f, depth: f32) -> vec3f {
    let clear = 0.0022 / (depth + 0.0022);
    let shallow = mix(colour, vec3f(150.0, 178.0, 160.0) / 255.0, 0.4 * clear * clear);
    return shallow * mix(vec3f(1.0), vec3f(0.55, 0.68, 0.8), depth / (depth + 0.02));
}

// The slope of small waves. They drift with `flow`, in metres a second, which also draws them out.
fn ripples(place: vec2f, flow: vec2f, pixel_m: f32) -> vec2f {
    var tilt = vec2f(0.0);
    if pixel_m < 0.4 {
        // Two copies take turns, so that neither is carried far enough to tear.
        for (var copy = 0; copy < 2; copy++) {
            let phase = fract(0.4 * frame.seconds + 0.5 * f32(copy) + 0.25);
            let drift = (flow + vec2f(0.14, 0.06)) * 2.5 * (phase - 0.5) + 3.7 * f32(copy);
            let waves = octaves(place - drift * frame.metre, pixel_m, 2.0, 3).yz;
            tilt += (waves + 1.5 * flow * dot(waves, flow) / (0.3 + length(flow))) * (1.0 - abs(2.0 * phase - 1.0));
        }
    }
    return 0.03 * tilt + 0.02 * octaves(place, pixel_m, 16.0, 2).yz;
}

// `within` is the light that comes up from below the surface.
fn mirroring(within: vec3f, place: vec3f, tilt: vec2f, pixel_m: f32, sunlit: f32) -> vec3f {
    let normal = normalize(vec3f(-tilt.x, 1.0, -tilt.y));
    let ray = normalize(place);
    let mirrored = reflect(ray, normal);
    // Fresnel reflection. Sub-pixel waves tilt towards the eye, so it is weakened and reflects higher sky.
    let far = saturate(pixel_m / 4.0);
    let shine = 0.03 + mix(0.75, 0.55, far) * pow(1.0 - saturate(dot(-ray, normal)), mix(4.0, 5.0, far));
    let above = normalize(vec3f(mirrored.x, abs(mirrored.y) + mix(0.08, 0.16, far), mirrored.z));
    var reflected = sky(above);
    if IS_DETAILED && far < 1.0 {
        reflected = mix(clouded(above), reflected, sqrt(far));
    }
    let glint = pow(max(dot(mirrored, frame.sun), 0.0), mix(500.0, 50.0, far)) * mix(0.9, 0.22, far);
    return mix(within, reflected, shine) + 1.1 * sun_colour() * glint * sunlit;
}

// Water scatters light from within, so shadows show less on it.
fn deep(body: vec3f, tilt: vec2f, exposure: vec2f) -> vec3f {
    return lit(body, normalize(vec3f(-tilt.x, 1.0, -tilt.y)), mix(exposure, vec2f(1.0), vec2f(0.45, 0.7)));
}

// The lit `bed` seen through `depth_m` of water, which is `body` where it is deep.
fn over_bed(body: vec3f, bed: vec3f, depth_m: f32, ray: vec3f) -> vec3f {
    let path_m = depth_m * (2.6 - 0.6 * abs(ray.y));
    return mix(body, bed * exp(-path_m * vec3f(0.22, 0.05, 0.05)), exp(-0.36 * path_m));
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
    var colour: vec3f;
    if ray.y > 0.0 {
        let towards_sun = dot(ray, frame.sun);
        let sun = smoothstep(0.99975, 0.9999, towards_sun) + 0.5 * pow(max(towards_sun, 0.0), 900.0);
        colour = mix(clouded(ray), vec3f(1.0, 0.99, 0.95 - 0.12 * frame.dusk), saturate(sun));
    } else if frame.has_sea != 0u {
        let tilt = ripples(on_sea.xz, vec2f(0.0), pixel_m);
        let within = deep(tinted(frame.sea_colour, frame.sea_depth), tilt, vec2f(1.0));
        colour = hazy(mirroring(within, on_sea, tilt, pixel_m, 1.0), on_sea);
    } else {
        colour = mix(sky(ray), vec3f(0.27, 0.32, 0.39), 1.0 - exp(3.2 * ray.y));
    }
    // Dither, or the gradient would band at eight bits.
    return vec4f(colour + hash(vec2i(in.clip.xy)) / 400.0, 1.0);
}

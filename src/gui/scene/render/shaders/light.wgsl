// Sun, shadows, sky and haze.

fn sun_colour() -> vec3f {
    return mix(vec3f(0.9, 0.85, 0.74), vec3f(1.05, 0.6, 0.3), frame.dusk);
}

// Under a high sun this is the 2D view's lighting, as in `preview/light.rs`. `exposure` is the sun and sky visibility.
fn lit(colour: vec3f, normal: vec3f, exposure: vec2f) -> vec3f {
    let albedo = colour * colour;
    let facing = dot(normal, frame.sun);
    let direct = max(facing, 0.0) * exposure.x / max(mix(frame.sun.y, 1.0, 0.08), 0.4);
    let sun = direct * mix(exposure.y, 1.0, 0.65) + 0.12 * max(1.0 - direct, 0.0) * albedo;
    let from_sky = max(0.5 + 0.28 * normal.y + 0.42 * facing, 0.15) * exposure.y;
    let light = albedo * (sun_colour() * sun + mix(vec3f(0.2, 0.24, 0.33), vec3f(0.42, 0.42, 0.5), frame.dusk) * from_sky);
    return sqrt(light / sqrt(1.0 + 0.8 * light * light));
}

// Sun and sky visibility at a map position, from the shadow map of the whole land.
fn exposure_at(on_map: vec2f) -> vec2f {
    let uv = (on_map / frame.shade_spacing + 0.5) / vec2f(textureDimensions(shade));
    return textureSampleLevel(shade, filtered, uv, 0.0).xy / vec2f(1.0, frame.open_sky);
}

// Adds the sharp shadows near the camera to `coarse`. The cascades lie two by two in one texture.
fn shadowed(coarse: vec2f, place: vec3f, normal: vec3f) -> vec2f {
    let side = f32(textureDimensions(cascade_depths).x) / 2.0;
    let across = mat2x3f(frame.sun_right, frame.sun_up);
    var sunlit = 0.0;
    var rest = 1.0;
    for (var index = 0u; index < frame.cascade_count && rest > 0.0; index++) {
        let cascade = frame.cascades[index];
        let lifted = place + (normal + frame.sun) * 3.0 / (cascade.z * side);
        let at = (lifted * across - cascade.xy) * cascade.z;
        let depth = dot(lifted, frame.sun) * cascade.w;
        let edge = max(max(abs(at.x), abs(at.y)), 2.0 * abs(depth));
        let share = rest * (1.0 - smoothstep(0.82, 0.98, edge));
        if share > 0.0 {
            let uv = (vec2f(at.x, -at.y) + 1.0) / 4.0 + vec2f(f32(index & 1u), f32(index >> 1u)) / 2.0;
            let step = vec2f(0.42, 0.16) / side;
            sunlit += share / 4.0 * (
                textureSampleCompareLevel(cascade_depths, comparing, uv + step, depth + 0.5)
                + textureSampleCompareLevel(cascade_depths, comparing, uv - step, depth + 0.5)
                + textureSampleCompareLevel(cascade_depths, comparing, uv + vec2f(-step.y, step.x), depth + 0.5)
                + textureSampleCompareLevel(cascade_depths, comparing, uv + vec2f(step.y, -step.x), depth + 0.5));
            rest -= share;
        }
    }
    // Where the land's own sharp shadow is known, the soft one keeps only its core.
    let far = mix(coarse.x, smoothstep(0.05, 0.5, coarse.x), f32(LAND_CASTS) * (1.0 - rest));
    let sun = far * (sunlit + rest);
    // Eyes adapt to shade that is close by.
    return vec2f(sun, coarse.y * (1.0 + 0.55 * (1.0 - sun) * (1.0 - rest)));
}

fn sky(ray: vec3f) -> vec3f {
    let towards_sun = 0.5 + 0.5 * dot(ray, frame.sun);
    let glow = towards_sun * towards_sun * towards_sun;
    let up = max(ray.y, 0.0);
    let noon = mix(vec3f(0.76, 0.84, 0.92), vec3f(0.24, 0.46, 0.8), 1.0 - exp(-3.4 * up));
    let band = mix(vec3f(0.66, 0.62, 0.7), vec3f(1.0, 0.72, 0.42), glow);
    let above = mix(vec3f(0.5, 0.56, 0.7), vec3f(0.8, 0.76, 0.7), glow);
    let evening = mix(mix(band, above, 1.0 - exp(-7.0 * up)), vec3f(0.2, 0.32, 0.56), smoothstep(0.05, 0.8, up));
    let halo = mix(vec3f(1.0, 0.97, 0.9), vec3f(1.0, 0.88, 0.62), frame.dusk);
    return mix(mix(noon, evening, frame.dusk), halo, (0.3 + 0.45 * frame.dusk) * pow(glow, 16.0));
}

// Adds thin cloud to the clear sky.
fn clouded(ray: vec3f) -> vec3f {
    var at = ray.xz / (ray.y + 0.12) * vec2f(0.7, 1.3) + 40.0;
    var cloud = 0.0;
    for (var strength = 0.5; strength > 0.015; strength *= 0.52) {
        cloud += strength * noise(at).x;
        at = vec2f(1.9 * at.x + 0.9 * at.y, 1.9 * at.y - 0.9 * at.x);
    }
    let cover = 0.8 * smoothstep(0.0, 0.55, cloud) * smoothstep(0.0, 0.16, ray.y);
    let rim = mix(vec3f(0.9, 0.68, 0.64), vec3f(1.0, 0.82, 0.58), saturate(dot(ray, frame.sun)));
    let evening = mix(rim, vec3f(0.5, 0.46, 0.56), smoothstep(0.25, 0.8, cloud));
    return mix(sky(ray), mix(vec3f(0.97, 0.97, 0.98), evening, frame.dusk), cover);
}

fn hazy(colour: vec3f, place: vec3f) -> vec3f {
    let depth = max(length(place) - frame.haze.x, 0.0) * frame.haze.y;
    // Blue is scattered first.
    let level = vec3f(place.x, 0.0, place.z) / max(length(place), 1e-9);
    return mix(sky(level), colour, exp(-depth * mix(vec3f(0.8, 0.95, 1.3), vec3f(1.0), frame.dusk)));
}

// The near ground, from the materials' pictures and weights. `textures.rs` lists the layers of `floors`.

struct Coat {
    colour: vec3f,
    height: f32,
    // What it adds to the normal.
    bump: vec3f,
    roughness: f32,
}

// Where a pixel lies on the materials' pictures, in metres, and how that changes to the next pixel.
struct Footprint {
    at: vec3f,
    across: vec3f,
    down: vec3f,
}

fn weights_at(uv: vec2f, group: u32) -> vec4f {
    return textureSampleLevel(floors, filtered, uv, 2 + i32(group), 0.0);
}

// Colour and height; and the normal's x and y, and roughness.
fn texels(material: i32, uv: vec2f, across: vec2f, down: vec2f) -> mat2x4f {
    if IS_ANISOTROPIC {
        return mat2x4f(
            textureSampleGrad(material_colours, repeating, uv, material, across, down),
            textureSampleGrad(material_shapes, repeating, uv, material, across, down));
    }
    let sides = vec2f(length(across), length(down)) * f32(textureDimensions(material_colours).x);
    let level = log2(mix(min(sides.x, sides.y), max(sides.x, sides.y), 0.2));
    return mat2x4f(
        textureSampleLevel(material_colours, repeating, uv, material, level),
        textureSampleLevel(material_shapes, repeating, uv, material, level));
}

// Patches of ground each shift the picture their own way, which hides its repeats. Where two meet, the higher shows.
fn shuffled(material: i32, uv: vec2f, across: vec2f, down: vec2f, which: f32) -> mat2x4f {
    let shuffle = frame.materials[material].shuffle;
    // Shifts of whole tenths keep a field's furrows in line.
    let shift = shuffle * vec2f(0.37, 0.3);
    let first = texels(material, uv + floor(which) * shift, across, down);
    let second = texels(material, uv + (floor(which) + 1.0) * shift, across, down);
    let share = smoothstep(0.35, 0.65, fract(which) + 0.33 * (second[0].a - first[0].a));
    return first + (second - first) * share;
}

// One material, projected along the axes that the ground faces most, so that cliffs do not stretch it.
fn coat_of(index: i32, footprint: Footprint, facing: vec3f, far: f32) -> Coat {
    let material = frame.materials[index];
    var coat = Coat(vec3f(0.0), 0.0, vec3f(0.0), 0.0);
    for (var axis = 0; axis < 3; axis++) {
        let share = facing[axis];
        if share <= 0.0 {
            continue;
        }
        let right = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), axis == 0);
        let plane = mat2x3f(right, select(-UP, vec3f(0.0, 0.0, 1.0), axis == 1));
        let at = footprint.at * plane;
        let across = footprint.across * plane;
        let down = footprint.down * plane;
        let which = 2.2 * noise(at / 8.0).x;
        var own = shuffled(index, at * material.repeats, across * material.repeats, down * material.repeats, which);
        var tilt = 2.0 * own[1].xy - 1.0;
        if material.crag_repeats > 0.0 {
            // The same rock at a larger scale gives distant cliffs their beds.
            let repeats = material.crag_repeats;
            let bend = noise(at * repeats / 4.0 + 31.0);
            let crags = shuffled(index, at * repeats + vec2f(0.45, 0.2) * bend.yz, across * repeats, down * repeats, 4.5 * noise(at * repeats).x);
            let strength = mix(0.7, 1.0, far) * select(1.0, 0.55, axis == 1);
            // Hollows are darker. Only its shade counts, as two tints of the same hue would be garish.
            let shade = crags[0].g / material.mean.g * (0.7 + 0.6 * crags[0].a + 0.12 * bend.x);
            own[0] *= vec4f(vec3f(mix(1.0, shade, strength) * mix(0.75 + 0.5 * own[0].a, 1.0, far)), 1.0);
            own[0].a = mix(own[0].a, crags[0].a, far);
            tilt += strength * (2.0 * crags[1].xy - 1.0);
        }
        coat.colour += share * own[0].rgb;
        coat.height += share * own[0].a;
        coat.bump += share * (plane * vec2f(tilt.x, -tilt.y));
        coat.roughness += share * own[1].z;
    }
    return coat;
}

// The strongest materials at `uv`, blended by their heights and tinted so that their mean is `floor_colour`.
// `far` goes from 0 at the eye to 1 where they are about to fade.
fn coat_at(uv: vec2f, floor_colour: vec3f, footprint: Footprint, normal: vec3f, far: f32) -> Coat {
    var weights = vec3f(0.0);
    var chosen = vec3i(0);
    for (var group = 0u; 4u * group < frame.material_count; group++) {
        let four = weights_at(uv, group);
        for (var channel = 0; channel < 4; channel++) {
            let weight = four[channel];
            let index = 4 * i32(group) + channel;
            if weight > weights.x {
                weights = vec3f(weight, weights.xy);
                chosen = vec3i(index, chosen.xy);
            } else if weight > weights.y {
                weights = vec3f(weights.x, weight, weights.y);
                chosen = vec3i(chosen.x, index, chosen.y);
            } else if weight > weights.z {
                weights.z = weight;
                chosen.z = index;
            }
        }
    }
    weights /= max(weights.x + weights.y + weights.z, 1e-6);
    // An untinted picture of the user's has no part in the floor's colour.
    var mean = vec3f(0.0);
    for (var rank = 0; rank < 3; rank++) {
        let material = frame.materials[chosen[rank]];
        mean += weights[rank] * mix(material.mean, floor_colour, material.own.y);
    }
    let tint = floor_colour / max(mean, vec3f(0.02));
    let leaning = abs(normal) * vec3f(1.0, 1.15, 1.0);
    var facing = max(leaning - 0.84 * max(leaning.x, max(leaning.y, leaning.z)), vec3f(0.0));
    facing /= facing.x + facing.y + facing.z;

    var sum = Coat(vec3f(0.0), 0.0, vec3f(0.0), 0.0);
    var total = 1e-20;
    for (var rank = 0; rank < 3 && weights[rank] > 0.04; rank++) {
        let coat = coat_of(chosen[rank], footprint, facing, far);
        let own = frame.materials[chosen[rank]].own;
        // Patches of a metre or two break up a wide blend.
        let patches = noise(footprint.at.xz / 2.0 + 17.0 * f32(chosen[rank])).x;
        let share = pow((weights[rank] - 0.04) * (0.45 + coat.height + 0.25 * patches), mix(6.0, 1.5, far));
        // In a blend, the hue that suits the plants would discolour the bare ground.
        let owed = max(weights[rank] * weights[rank], frame.materials[chosen[rank]].blades.x);
        let suited = mix(vec3f(dot(tint, vec3f(0.3, 0.55, 0.15))), tint, mix(owed, 1.0, far));
        sum.colour += share * coat.colour * mix(suited, vec3f(1.0), mix(own.x, own.y, far));
        sum.height += share * coat.height;
        sum.bump += share * coat.bump;
        sum.roughness += share * coat.roughness;
        total += share;
    }
    return Coat(sum.colour / total, sum.height / total, sum.bump / total, sum.roughness / total);
}

// The colour of far ground, where the user's own pictures have taken over from the world texture.
fn with_own_colours(colour: vec3f, uv: vec2f) -> vec3f {
    var own = vec4f(0.0);
    for (var index = 0u; index < frame.material_count; index++) {
        let material = frame.materials[index];
        own += weights_at(uv, index / 4u)[index % 4u] * material.own.y * vec4f(material.mean, 1.0);
    }
    return colour * (1.0 - own.a) + own.rgb;
}

// Detail noise, for display only, between the scales of the tiles and of the materials.
fn ground_grain(place: vec3f, face: vec3f, pixel_m: f32) -> vec3f {
    // A top-down projection would streak on cliffs, so steep faces are projected from the side.
    let upright = place.y + frame.eye.y - frame.noise_origin_m * frame.metre;
    let from_side = select(vec2f(place.x, upright.y), vec2f(upright.x, place.z), face.x > face.z);
    return 0.36 * octaves(select(place.xz, from_side, max(face.x, face.z) > face.y), pixel_m, 8.0, 2);
}

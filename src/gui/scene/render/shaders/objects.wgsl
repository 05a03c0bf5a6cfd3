// Objects, as meshes near the camera and as impostors further off. `objects.rs` documents the inputs.

struct MeshFragment {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
    // The picture's coordinates, and the sun and sky visibility at the object's foot.
    @location(3) uv_exposure: vec4f,
    // Its variety, and 1 for foliage.
    @location(4) @interpolate(flat, either) own: vec2f,
}

fn turned(point: vec3f, radians: f32) -> vec3f {
    let level = mat2x2f(cos(radians), -sin(radians), sin(radians), cos(radians)) * point.xz;
    return vec3f(level.x, point.y, level.y);
}

// Leaves vary from a cool green to a warm one, and they let light through.
fn lit_object(colour: vec3f, normal: vec3f, exposure: vec2f, place: vec3f, variety: f32, foliage: f32) -> vec3f {
    let leaves = mix(vec3f(0.88, 0.97, 1.0), vec3f(1.24, 1.14, 0.98), variety);
    let own = colour * mix(vec3f(0.92 + 0.12 * variety), leaves, foliage);
    let against_sun = 0.35 + 0.65 * saturate(dot(normalize(place), frame.sun));
    let bent = normalize(normal + 0.6 * foliage * against_sun * frame.sun);
    // Light that the ground and other leaves throw back reaches what faces away from the sky.
    let bounced = (1.0 - 0.6 * normal.y) * (0.9 - 0.5 * dot(normal, frame.sun)) * mix(0.7, 0.5, foliage);
    return lit(own, bent, vec2f(mix(exposure.x, 1.0, 0.06 * foliage), exposure.y + bounced));
}

// With several samples to a pixel, alpha decides how many of them are covered.
fn coverage(alpha: f32) -> f32 {
    return select(step(0.5, alpha), saturate((alpha - 0.5) / max(fwidth(alpha), 1e-4) + 0.5), IS_MULTISAMPLED);
}

@vertex
fn mesh_vertex(
    @location(0) corner_m: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec3f,
    @location(4) is_foliage: f32,
    @location(5) foot: vec3f,
    // Rotation in radians, scale and variety.
    @location(6) own: vec3f,
) -> MeshFragment {
    var place = foot + turned(corner_m, own.x) * own.y * frame.metre;
    place.x += is_foliage * 0.05 * min(corner_m.y, 2.0) * own.y * frame.metre * gust(place.xz);
    let exposure = exposure_at(foot.xz + frame.eye.xz);
    return MeshFragment(frame.clip_from_eye * vec4f(place, 1.0), place, turned(normal, own.x), sqrt(colour), vec4f(uv, exposure), vec2f(own.z, is_foliage));
}

@fragment
fn mesh_colour(in: MeshFragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let texel = textureSample(picture, repeating, in.uv_exposure.xy);
    let covered = coverage(texel.a);
    if covered <= 0.0 {
        discard;
    }
    let normal = normalize(in.normal + 1e-6) * select(-1.0, 1.0, is_front || in.own.y > 0.0);
    let exposure = shadowed(in.uv_exposure.zw, in.place + 0.25 * in.own.y * frame.metre * frame.sun, normal);
    return vec4f(hazy(lit_object(texel.rgb * in.colour, normal, exposure, in.place, in.own.x, in.own.y), in.place), covered);
}

@fragment
fn mesh_shadow(in: MeshFragment) {
    if textureSample(picture, repeating, in.uv_exposure.xy).a < 0.5 {
        discard;
    }
}

struct Impostor {
    @location(0) foot: vec3f,
    @location(1) radians: f32,
    // The height of its middle, its radius, and its layer.
    @location(2) sphere: vec3f,
    // The ground's colour, and its variety.
    @location(3) ground: vec4f,
}

struct ImpostorFragment {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
    @location(1) uv: vec2f,
    // Its layer, rotation, variety and radius.
    @location(2) @interpolate(flat, either) own: vec4f,
    // The lit ground's colour, and how far it has faded into that.
    @location(3) @interpolate(flat, either) fading: vec4f,
    @location(4) @interpolate(flat, either) exposure: vec2f,
}

// A square that faces the eye or the sun, with the nearest of the views in `art/impostor.rs`.
fn billboard(index: u32, impostor: Impostor, faces_sun: bool) -> ImpostorFragment {
    let foot = vec3f(impostor.foot.x, impostor.foot.y * frame.height, impostor.foot.z) - frame.eye;
    let radius = impostor.sphere.y * frame.metre;
    let distance = length(foot) / radius;
    var out: ImpostorFragment;
    out.clip = NOWHERE;
    if distance < 0.99 * frame.mesh_reach || distance > frame.object_reach {
        return out;
    }
    let shown = 1.0 - smoothstep(0.45, 1.0, distance / frame.object_reach);
    let size = radius * min(0.3 + 1.5 * shown, 1.0);
    let middle = foot + impostor.sphere.x * frame.metre * size / radius * UP;
    let towards = select(normalize(-middle), frame.sun, faces_sun);
    let right = normalize(cross(UP, towards) + vec3f(1e-5, 0.0, 0.0));
    let corner = vec2f(f32(index & 1u), f32(index >> 1u));
    out.place = middle + size * (right * (2.0 * corner.x - 1.0) + cross(towards, right) * (1.0 - 2.0 * corner.y));
    out.clip = frame.clip_from_eye * vec4f(out.place, 1.0);
    let own = turned(towards, -impostor.radians);
    let column = (round(atan2(own.x, own.z + 1e-6) * 8.0 / TAU) + 8.0) % 8.0;
    let row = clamp(round(asin(clamp(own.y, -1.0, 1.0)) / radians(25.0)), 0.0, 3.0);
    out.uv = (vec2f(column, row) + corner) / vec2f(8.0, 4.0);
    out.own = vec4f(impostor.sphere.z, impostor.radians, impostor.ground.a, size);
    out.exposure = exposure_at(impostor.foot.xz);
    out.fading = vec4f(lit(impostor.ground.rgb, UP, out.exposure), 1.0 - shown);
    return out;
}

@vertex
fn impostor_vertex(@builtin(vertex_index) index: u32, impostor: Impostor) -> ImpostorFragment {
    return billboard(index, impostor, false);
}

@vertex
fn impostor_shadow_vertex(@builtin(vertex_index) index: u32, impostor: Impostor) -> ImpostorFragment {
    return billboard(index, impostor, true);
}

@fragment
fn impostor_colour(in: ImpostorFragment) -> @location(0) vec4f {
    let texel = textureSample(impostor_colours, repeating, in.uv, i32(in.own.x));
    let shape = textureSample(impostor_normals, repeating, in.uv, i32(in.own.x));
    let covered = coverage(texel.a);
    if covered <= 0.0 {
        discard;
    }
    let normal = turned(normalize(2.0 * shape.xyz - 0.999), in.own.y);
    // It looks for the sun from in front of its own shadow, and a crown shades its own far side.
    var exposure = shadowed(in.exposure, in.place + in.own.w * frame.sun, UP);
    exposure.x *= mix(1.0, 0.25 + 0.65 * smoothstep(-0.1, 0.8, dot(normal, frame.sun)), shape.a);
    let colour = lit_object(texel.rgb, normal, exposure, in.place, in.own.z, shape.a);
    return vec4f(hazy(mix(colour, in.fading.rgb, in.fading.a), in.place), covered);
}

@fragment
fn impostor_shadow(in: ImpostorFragment) {
    if textureSample(impostor_colours, repeating, in.uv, i32(in.own.x)).a < 0.5 {
        discard;
    }
}

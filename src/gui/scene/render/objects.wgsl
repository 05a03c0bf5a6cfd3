// Scattered objects. `objects.rs` documents the inputs.

struct ObjectFragment {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
    @location(1) colour: vec3f,
    @location(2) exposure: vec2f,
}

@vertex
fn object_vertex(
    @location(0) corner_m: vec3f,
    @location(1) size_m: f32,
    @location(2) colour: vec3f,
    @location(3) stand: vec3f,
    // Rotation in radians, scale and tint.
    @location(4) own: vec3f,
) -> ObjectFragment {
    let foot = vec3f(stand.x, stand.y * frame.height, stand.z) - frame.eye;
    let grown = smoothstep(1.0, 1.6, size_m * frame.object_reach / length(foot));
    let turned = mat2x2f(cos(own.x), -sin(own.x), sin(own.x), cos(own.x)) * corner_m.xz;
    let place = foot + vec3f(turned.x, corner_m.y, turned.y) * own.y * grown * frame.metre;
    return ObjectFragment(frame.clip_from_eye * vec4f(place, 1.0), place, colour * own.z, exposure_at(stand.xz));
}

@fragment
fn object_colour(in: ObjectFragment) -> @location(0) vec4f {
    let face = cross(dpdx(in.place), dpdy(in.place));
    let outward = face * -sign(dot(face, in.place)) / max(length(face), 1e-30);
    // Bending the normal upwards softens the flat shading, as on foliage.
    let normal = normalize(outward + vec3f(0.0, 0.45, 0.0));
    return vec4f(hazy(lit(in.colour, normal, in.exposure), in.place), 1.0);
}

// The least that a frame can cost on a GPU: one store a pixel. `twinray bench` times it.

@group(0) @binding(0) var pixels: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(64)
fn fill(@builtin(global_invocation_id) id: vec3u) {
    if id.x < textureDimensions(pixels).x {
        textureStore(pixels, id.xy, vec4u(id.x ^ id.y));
    }
}

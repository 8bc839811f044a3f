// What a filter reads. `view` is the camera's own.

@group(1) @binding(0) var sampled: texture_2d<f32>;
@group(1) @binding(1) var loaded: texture_2d<f32>;
@group(1) @binding(2) var bilinear: sampler;

fn sampleAt(uv: vec2f) -> vec3f {
  return textureSampleLevel(sampled, bilinear, uv, 0).rgb;
}

// Additive draws can overflow a half float.
fn finite(color: vec3f) -> vec3f {
  return select(vec3f(65504), color, color < vec3f(65504));
}

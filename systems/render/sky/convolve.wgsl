// Fills one level of a sky's cube: with what a surface of one roughness reflects, or in the last level with what a matt one receives.

struct Level {
  roughness: f32, // Above 1 for the last.
  samples: f32,
}

@group(0) @binding(0) var panorama: texture_2d<f32>;
@group(0) @binding(1) var wrapping: sampler;
@group(0) @binding(2) var faces: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(3) var<uniform> level: Level;

const PI = 3.14159265;

// In WebGPU's order: +X, -X, +Y, -Y, +Z, -Z.
fn directionOf(texel: vec3u) -> vec3f {
  let at = (vec2f(texel.xy) + 0.5) / vec2f(textureDimensions(faces)) * 2 - 1;
  let side = 1 - 2 * f32(texel.z & 1);
  var choices = array(vec3f(side, -at.y, -at.x * side), vec3f(at.x, side, at.y * side), vec3f(at.x * side, -at.y, side));
  return normalize(choices[texel.z >> 1]);
}

// The cosine of a sample's angle from the normal, and how densely samples lie there.
fn spread(share: f32) -> vec2f {
  if level.roughness > 1 {
    return sqrt(1 - share) * vec2f(1, 1 / PI);
  }
  let alphaSquared = pow(max(level.roughness, 0.01), 4);
  let halfwaySquared = (1 - share) / (1 + (alphaSquared - 1) * share);
  let width = halfwaySquared * (alphaSquared - 1) + 1;
  return vec2f(2 * halfwaySquared - 1, alphaSquared / (4 * PI * max(width * width, 1e-12)));
}

// Each sample reads the level of the picture whose texels are as wide as its share of the sky, so a small sun leaves no speckles.
@compute @workgroup_size(8, 8)
fn convolve(@builtin(global_invocation_id) texel: vec3u) {
  let normal = directionOf(texel);
  let right = normalize(cross(vec3f(0, 1, 0), normal));
  let frame = mat3x3f(right, cross(normal, right), normal);
  let texelAngle = PI / 2 / f32(textureDimensions(faces).x);
  var total = vec4f(0);
  for (var i = 0.0; i < level.samples; i += 1) {
    let lobe = spread((i + 0.5) / level.samples);
    let turn = i * 2.39996323;
    let direction = frame * vec3f(vec2f(cos(turn), sin(turn)) * sqrt(saturate(1 - lobe.x * lobe.x)), lobe.x);
    let angle = max(texelAngle, inverseSqrt(level.samples * lobe.y));
    let color = textureSampleLevel(panorama, wrapping, panoramaUv(direction), panoramaLevel(panorama, angle)).rgb;
    total += vec4f(color, 1) * select(max(lobe.x, 0), 1, level.roughness > 1);
  }
  textureStore(faces, texel.xy, texel.z, total / total.w);
}

// Makes a mip level from the one above it.

@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

// Four taps, because where a side is odd each new texel covers more than two old ones.
@fragment
fn halve(cover: Cover) -> @location(0) vec4f {
  let quarter = vec2f(dpdx(cover.uv.x), dpdy(cover.uv.y)) / 4;
  var total = vec4f(0);
  for (var corner = 0u; corner < 4; corner++) {
    total += textureSampleLevel(larger, bilinear, cover.uv + quarter * (vec2f(vec2u(corner & 1, corner >> 1)) * 2 - 1), 0);
  }
  return total / 4;
}

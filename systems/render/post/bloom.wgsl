// Spreads what is bright: down a chain of ever smaller images, and then up it again, adding each to the next.

// After exposure. The glow sets in gently over this much on either side of 1.
const GLOW_KNEE = 0.5;
// So that one glinting pixel does not flash across the screen.
const BRIGHTEST = 64.0;

fn cornerOf(index: u32) -> vec2f {
  return vec2f(vec2u(index & 1, index >> 1)) * 2 - 1;
}

fn glowAt(uv: vec2f) -> vec3f {
  let color = finite(sampleAt(uv)) * view.exposure;
  let peak = max(max(color.r, color.g), max(color.b, 1e-6));
  let rise = clamp(peak - 1 + GLOW_KNEE, 0, 2 * GLOW_KNEE);
  return color * min(max(rise * rise / (4 * GLOW_KNEE), peak - 1), BRIGHTEST) / peak;
}

@fragment
fn pickGlow(cover: Cover) -> @location(0) vec4f {
  let texel = 1 / vec2f(textureDimensions(sampled));
  var total = 4 * glowAt(cover.uv);
  for (var i = 0u; i < 4; i++) {
    total += glowAt(cover.uv + cornerOf(i) * texel);
  }
  return vec4f(total / 8, 1);
}

@fragment
fn shrinkGlow(cover: Cover) -> @location(0) vec4f {
  let texel = 1 / vec2f(textureDimensions(sampled));
  var total = 4 * sampleAt(cover.uv);
  for (var i = 0u; i < 4; i++) {
    total += sampleAt(cover.uv + cornerOf(i) * texel);
  }
  return vec4f(total / 8, 1);
}

// The share of each level that comes from the wider ones. It is blended by this, so the light in the glow stays the same.
const SPREAD = 0.7;

@fragment
fn spreadGlow(cover: Cover) -> @location(0) vec4f {
  let texel = 1 / vec2f(textureDimensions(sampled));
  var total = vec3f(0);
  for (var i = 0u; i < 4; i++) {
    let corner = cornerOf(i);
    let side = vec2f(corner.x + corner.y, corner.x - corner.y) / 2;
    total += 2 * sampleAt(cover.uv + corner * texel / 2) + sampleAt(cover.uv + side * texel);
  }
  return vec4f(total / 12, 1) * SPREAD;
}

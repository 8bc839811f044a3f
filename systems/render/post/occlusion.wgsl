// Finds how much of the sky over each pixel is hidden by what is near it. `loaded` is the image of distances.

const OCCLUSION_TAPS = 12;
const GOLDEN_ANGLE = 2.39996323;
// Neighbouring pixels turn their taps differently, in a pattern of this side, and the blur then averages it away.
const PATTERN = 4;
// The sine of the least rise that counts, so that the facets of a curved surface do not shade each other.
const LEAST_RISE = 0.1;
// As a share of the viewport's height. Close up, a longer reach would thrash the texture cache.
const WIDEST_REACH = 0.2;
const NOTHING_THERE = 1e20;

fn inViewport(pixel: vec2f) -> vec2f {
  return clamp(floor(pixel), view.viewport.xy, view.viewport.xy + view.viewport.zw - 1) + 0.5;
}

fn depthAt(pixel: vec2f) -> f32 {
  return textureLoad(loaded, vec2u(inViewport(pixel)), 0).r;
}

fn pointAt(anyPixel: vec2f) -> vec3f {
  let pixel = inViewport(anyPixel);
  return vec3f(vec2f(pixel.x - view.centre.x, view.centre.y - pixel.y) / view.focalLength, -1) * min(depthAt(pixel), 1e15);
}

// Towards whichever neighbour lies on the same surface: there, the reciprocal of depth runs in a straight line.
fn tangentAt(pixel: vec2f, step: vec2f) -> vec3f {
  let here = 1 / depthAt(pixel);
  let bendAhead = abs(2 / depthAt(pixel + step) - 1 / depthAt(pixel + 2 * step) - here);
  let bendBehind = abs(2 / depthAt(pixel - step) - 1 / depthAt(pixel - 2 * step) - here);
  let isAtEnd = any(inViewport(pixel + step) != pixel + step);
  let isAtStart = any(inViewport(pixel - step) != pixel - step);
  let side = select(-1.0, 1.0, isAtStart || (bendAhead < bendBehind && !isAtEnd));
  return (pointAt(pixel + side * step) - pointAt(pixel)) * side;
}

@fragment
fn findOcclusion(cover: Cover) -> @location(0) vec4f {
  let pixel = cover.pixel.xy;
  if depthAt(pixel) > NOTHING_THERE {
    return vec4f(1);
  }
  let point = pointAt(pixel);
  let normal = normalize(cross(tangentAt(pixel, vec2f(0, 1)), tangentAt(pixel, vec2f(1, 0))));
  let radius = min(view.occlusionRadius, WIDEST_REACH * view.viewport.w * -point.z / view.focalLength);
  let reach = radius * view.focalLength / -point.z;
  let cell = vec2u(pixel - view.viewport.xy) % PATTERN;
  let turn = f32((cell.x * 5 + cell.y * 12 + (cell.y >> 1) * 2) % 16) / 16;
  var hidden = 0.0;
  for (var tap = 0; tap < OCCLUSION_TAPS; tap++) {
    let angle = f32(tap) * GOLDEN_ANGLE + turn * radians(360.0);
    let away = 1 + reach * (f32(tap) + fract(turn * 3 + 0.03)) / OCCLUSION_TAPS;
    let offset = pointAt(pixel + vec2f(cos(angle), sin(angle)) * away) - point;
    let squared = max(dot(offset, offset), 1e-20);
    hidden += max(dot(offset, normal) * inverseSqrt(squared) - LEAST_RISE, 0) * saturate(2 - sqrt(squared) / radius);
  }
  return vec4f(saturate(1 - 2 * hidden / OCCLUSION_TAPS));
}

// The share by which a neighbour's depth may differ and still be taken for the same surface.
const SAME_SURFACE = 0.1;

@fragment
fn smoothOcclusion(cover: Cover) -> @location(0) vec4f {
  let depth = depthAt(cover.pixel.xy);
  var total = vec2f(0);
  for (var i = 0; i < PATTERN * PATTERN; i++) {
    let pixel = inViewport(cover.pixel.xy + vec2f(vec2i(i % PATTERN, i / PATTERN) - 1));
    let weight = saturate(1 - abs(depthAt(pixel) / depth - 1) / SAME_SURFACE);
    total += vec2f(textureLoad(sampled, vec2u(pixel), 0).r, 1) * weight;
  }
  return vec4f(pow(max(total.x / total.y, 1e-4), view.occlusion));
}

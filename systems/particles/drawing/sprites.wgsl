// Draws particles as quads parallel to the screen. All the views of a camera share eye space, so the two parts of a sprite
// that reaches through an aperture are the same quad, and meet exactly.

override multisampled: bool = false;
// How far on the eye's side of an aperture its view starts.
override overlap: f32;
override slopePixels: f32;
// SwiftShader takes a sample's depth from the wrong side of the pixel, which is up to this far off.
const SAMPLE_PIXELS = 0.75;

const ADDITIVE = 1u;
const PICTURED = 2u;
const CUT = 4u;
const GHOST = 8u;
const ELLIPSE = 16u;

// Half the largest half float.
const BRIGHTEST = 32768.0;

// Sprites are of two lengths. sprite-table.ts has the layout.
@group(1) @binding(0) var<storage> sprites: array<vec4f>;
@group(1) @binding(1) var picture: texture_2d<f32>;
@group(1) @binding(2) var pictureSampler: sampler;
@group(2) @binding(0) var distances: texture_2d<f32>;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) eyePoint: vec3f,
  // From 0 to 1, from the sprite's top left.
  @location(1) uv: vec2f,
  @location(2) @interpolate(flat) color: vec4f,
  // The frame's column and row, and how many of each there are.
  @location(3) @interpolate(flat) cell: vec4f,
  @location(4) @interpolate(flat) flags: u32,
  // In the coordinates of the aperture that cuts it: across and up from -1 to 1, then height in the viewer's metres.
  @location(5) point: vec3f,
  @location(6) @interpolate(flat) centre: vec4f, // Then its side.
  @location(7) @interpolate(flat) eye: vec4f, // Then the height of the cut.
  @location(8) @interpolate(flat) softness: f32,
}

@vertex
fn placeCorner(@builtin(vertex_index) index: u32, @location(0) at: u32) -> Corner {
  let high = sprites[at];
  let low = sprites[at + 1];
  let trail = sprites[at + 2];
  let sheet = sprites[at + 4];
  let scale = length(view.eyeFromRoom[0]);
  let fromTheEye = (high.xyz - view.eyeHigh) + (low.xyz - view.eyeLow);
  let centre = view.eyeFromRoom * fromTheEye;
  let side = high.w * scale;

  var corner: Corner;
  corner.uv = vec2f(f32(index & 1), f32(index >> 1));
  let axes = axesOf(side, low.w, streakOf(centre, view.eyeFromRoom * trail.xyz));
  let offset = vec3f(axes * vec2f(corner.uv.x - 0.5, 0.5 - corner.uv.y), 0);
  corner.eyePoint = centre + offset;
  corner.position = toClipSpace(corner.eyePoint);
  corner.color = sprites[at + 3];
  corner.cell = vec4f(f32(u32(sheet.x) % u32(sheet.y)), f32(u32(sheet.x) / u32(sheet.y)), sheet.yz);
  corner.softness = trail.w * scale;
  corner.flags = u32(sheet.w);
  if (corner.flags & CUT) != 0 {
    let rows = mat3x4f(sprites[at + 5], sprites[at + 6], sprites[at + 7] * scale);
    let eye = vec4f(-fromTheEye, 1) * rows;
    corner.point = vec4f(offset * view.eyeFromRoom / (scale * scale), 1) * rows;
    corner.centre = vec4f(vec4f(0, 0, 0, 1) * rows, side);
    corner.eye = vec4f(eye, sign(eye.z) * overlap);
    if eye.z > 0 {
      corner.position = toClipSpace(corner.eyePoint / (1 + liftOver(sprites[at + 7].xyz, centre, eye.z)));
    }
  }
  return corner;
}

// An aperture's depth is biased by its slope, and would hide a hairline of the sprite along the cut. So the sprite's is too,
// by this share of its distance, which moves no edge.
fn liftOver(normal: vec3f, centre: vec3f, eyeHeight: f32) -> f32 {
  let tilt = abs(normalize(view.eyeFromRoom * normal).xy);
  let slope = (tilt.x + tilt.y) * abs(centre.z) / max(abs(eyeHeight), 1e-12);
  return min((slopePixels + SAMPLE_PIXELS * f32(multisampled)) * slope, 1) / view.focalLength;
}

// A trail as the screen shows it, at the sprite's own depth, and no longer than it is.
fn streakOf(centre: vec3f, trail: vec3f) -> vec2f {
  let seen = trail.xy - centre.xy * trail.z / min(centre.z, -1e-12);
  return seen * min(1, length(trail) / max(length(seen), 1e-20));
}

// From the left edge to the right, and from the bottom to the top.
fn axesOf(side: f32, angle: f32, streak: vec2f) -> mat2x2f {
  let span = length(streak);
  let up = select(vec2f(-sin(angle), cos(angle)), streak / max(span, 1e-20), span > 1e-4 * side);
  return mat2x2f(vec2f(up.y, -up.x) * side, up * (side + span));
}

struct Painted {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

@fragment
fn paintSprite(corner: Corner) -> Painted {
  let color = corner.color * texelOf(corner);
  let isGhost = (corner.flags & GHOST) != 0;
  // The part that is on the other side is what the sprite's centre sees through the aperture.
  let farSide = vec3f(corner.point.xy, select(min(corner.point.z, 0), max(corner.point.z, 0), isGhost));
  let isThrough = (corner.flags & CUT) != 0 && passesOutline(corner.centre.xyz, farSide, corner.flags);
  let heights = vec2f(heightAboveExit(corner.eyePoint), corner.point.z - corner.eye.w);
  let samples = samplesAbove(heights, vec2(true, isThrough || isGhost));
  let opacity = color.a * softOpacity(corner) * select(1, strayOpacity(corner), isGhost && !isThrough);
  if samples == 0 || opacity <= 0 {
    discard;
  }
  let light = min(color.rgb, vec3f(BRIGHTEST));
  if (corner.flags & ADDITIVE) != 0 {
    let cover = fogCover(view.stretch, normalize(corner.eyePoint), length(corner.eyePoint));
    // Hiding this sliver of what is behind keeps any pile of sprites from adding up to infinity, which bloom would spread.
    let hidden = max(light.r, max(light.g, light.b)) / BRIGHTEST;
    return Painted(vec4f(light, hidden) * (1 - cover) * opacity, samples);
  }
  return Painted(vec4f(fogged(light, corner.eyePoint), 1) * opacity, samples);
}

fn texelOf(corner: Corner) -> vec4f {
  let cells = corner.cell.zw;
  // Half a texel in from the frame's edge, or its neighbour would bleed in.
  let margin = min(0.5 * cells / vec2f(textureDimensions(picture)), vec2f(0.5));
  let uv = (corner.cell.xy + clamp(corner.uv, margin, 1 - margin)) / cells;
  let texel = textureSampleGrad(picture, pictureSampler, uv, dpdx(corner.uv) / cells, dpdy(corner.uv) / cells);
  let fromMiddle = 2 * corner.uv - 1;
  let dome = saturate(1 - dot(fromMiddle, fromMiddle));
  return select(vec4f(1, 1, 1, dome * dome), texel, (corner.flags & PICTURED) != 0);
}

fn softOpacity(corner: Corner) -> f32 {
  if corner.softness <= 0 {
    return 1;
  }
  let depth = -corner.eyePoint.z;
  let behind = textureLoad(distances, vec2u(corner.position.xy), 0).x - depth;
  return clamp(min(behind, depth), 0, corner.softness) / corner.softness;
}

// Whether the line through two points meets the aperture's plane inside its outline.
fn passesOutline(start: vec3f, end: vec3f, flags: u32) -> bool {
  let rise = start.z - end.z;
  let hit = abs(start.xy * rise + (end.xy - start.xy) * start.z);
  return select(max(hit.x, hit.y), length(hit), (flags & ELLIPSE) != 0) <= abs(rise);
}

// A sprite beside the rim can poke through the wall into the opening, where a doorway would show it. That part fades out as
// the centre nears the plane, since the centre may be about to pass outside the aperture.
fn strayOpacity(corner: Corner) -> f32 {
  return select(0, saturate(-8 * corner.centre.z / max(corner.centre.w, 1e-20)), passesOutline(corner.eye.xyz, corner.point, corner.flags));
}

// By sample and not by pixel, as the depth test against the aperture is, so that no seam opens.
fn samplesAbove(heights: vec2f, applies: vec2<bool>) -> u32 {
  let gradient = mat2x2f(dpdx(heights), dpdy(heights)) * f32(multisampled);
  var offsets = array(vec2f(-0.125, -0.375), vec2f(0.375, -0.125), vec2f(-0.375, 0.125), vec2f(0.125, 0.375));
  var samples = 0u;
  for (var i = 0u; i < 4; i++) {
    samples |= u32(all((heights + gradient * offsets[i] >= vec2f(0)) | !applies)) << i;
  }
  return samples;
}

// Draws a rim as a strip round its aperture's outline, a little wider than it shows, so that its edges can be smoothed.

struct Rim {
  @location(0) originHigh: vec3f,
  @location(1) originLow: vec3f,
  @location(2) xAxis: vec3f,
  @location(3) yAxis: vec3f,
  @location(4) halfSize: vec2f,
  @location(5) span: vec2f, // From the outline outwards, in the aperture's metres: its inner edge and its outer.
  @location(6) color: vec3f,
  @location(7) softness: f32,
  @location(8) sides: f32,
}

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) eyePoint: vec3f,
  @location(1) offset: f32, // From the outline outwards.
  @location(2) @interpolate(flat, either) span: vec2f,
  @location(3) @interpolate(flat, either) color: vec3f,
  @location(4) @interpolate(flat, either) softness: f32,
}

const TURN = 6.283185307;
const MARGIN_PIXELS = 2.0;

// In the viewer's metres. Views are cut 1 mm before their exit, and a rim that lies in the exit's plane belongs to the other side.
const EXIT_CLEARANCE = 2e-3;

// A rim must beat both a wall in its plane and its aperture, which is itself biased to beat that wall.
const LIFT = 1e-3;
const SLOPE_PIXELS = 1.0;
const FIXED_POINT_BIAS = 0x1p-21;

@vertex
fn place(rim: Rim, @builtin(vertex_index) index: u32) -> Corner {
  let origin = view.eyeFromRoom * (fromEye(rim.originHigh) + rim.originLow);
  let axes = view.eyeFromRoom * mat2x3f(rim.xAxis, rim.yAxis);
  let normal = cross(normalize(axes[0]), normalize(axes[1]));
  let height = max(-dot(normal, origin), 1e-6);
  let direction = directionOf(index / 2, u32(rim.sides));
  let isOuter = index % 2 == 1;
  let edge = select(rim.span.x, rim.span.y, isOuter);

  // A pixel covers more of the plane the farther off and the more aslant it is seen.
  let distance = length(origin + axes * (direction * (rim.halfSize + edge)));
  let pixel = distance / view.focalLength * min(distance / height, 16) / length(axes[0]);
  let offset = max(edge + select(-MARGIN_PIXELS, MARGIN_PIXELS, isOuter) * pixel, -min(rim.halfSize.x, rim.halfSize.y));
  let eyePoint = origin + axes * (direction * (rim.halfSize + offset));
  return Corner(biased(eyePoint, normal, height), eyePoint, offset, rim.span, rim.color, rim.softness);
}

// To a corner of a square, or to a point on a circle. The last is exactly the first, which closes the strip.
fn directionOf(corner: u32, sides: u32) -> vec2f {
  let angle = (f32(corner % sides) + 0.5) * TURN / f32(sides);
  let onCircle = vec2f(cos(angle), sin(angle));
  return select(onCircle, sign(onCircle), sides == 4);
}

// Moves the depth towards the eye, and leaves the point where it is on the screen. `height` is the eye's, above the plane.
fn biased(eyePoint: vec3f, normal: vec3f, height: f32) -> vec4f {
  let clip = toClipSpace(eyePoint);
  let slopes = abs(view.depthRow.xy - normal.xy * view.depthRow.w / height) / view.focalLength;
  let nearer = view.depthRow.w * (min(LIFT / height, 1) + 1 / view.focalLength);
  return vec4f(clip.xy, clip.z + nearer + (SLOPE_PIXELS * (slopes.x + slopes.y) + FIXED_POINT_BIAS) * clip.w, clip.w);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
  let pixel = max(length(vec2f(dpdx(corner.offset), dpdy(corner.offset))), 1e-12);
  // Two smoothed edges in one place would let a hairline through, so a rim that ends at the outline is moved a pixel across it.
  let offset = corner.offset + clamp(pixel + corner.span.x, 0, corner.span.y) - clamp(pixel - corner.span.y, 0, -corner.span.x);
  let cover = (filledUpTo(corner, offset + pixel / 2) - filledUpTo(corner, offset - pixel / 2)) / pixel;
  if cover <= 0 || heightAboveExit(corner.eyePoint) < EXIT_CLEARANCE {
    discard;
  }
  return vec4f(fogged(corner.color, corner.eyePoint), 1) * saturate(cover);
}

// The integral of the rim's opacity from the outline to an offset. So a rim that is thinner than a pixel dims, and never breaks up.
fn filledUpTo(corner: Corner, offset: f32) -> f32 {
  let width = select(-corner.span.x, corner.span.y, offset > 0);
  let fade = width * corner.softness;
  let reached = min(abs(offset), width);
  let faded = max(reached - (width - fade), 0);
  return sign(offset) * (reached - faded * faded / max(2 * fade, 1e-12));
}

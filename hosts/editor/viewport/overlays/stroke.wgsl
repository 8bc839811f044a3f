// Draws each line of a figure as a strip of one width on the screen, with smooth edges and round ends.

struct Stroke {
  @location(0) xAxis: vec3f,
  @location(1) yAxis: vec3f,
  @location(2) zAxis: vec3f,
  @location(3) origin: vec3f,
  @location(4) color: vec4f,
  @location(5) width: f32,
  @location(6) lift: f32,
  @location(7) glyphScale: f32, // Pixels for each unit of a figure that faces the eye, or 0 for one that is in the room.
}

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) offset: vec2f, // In pixels from the line's start: along it, and across.
  @location(1) @interpolate(flat, either) size: vec2f, // Its length and its width.
  @location(2) @interpolate(flat, either) color: vec4f,
}

@group(1) @binding(0) var<storage> figure: array<f32>;

// In the viewer's metres. What lies in the plane of a view's exit belongs to the other side.
const EXIT_CLEARANCE = 2e-3;
const NEAREST = 1e-4;
// Lines are cut off this far out, in half screens.
const MARGIN = 1.1;

@vertex
fn place(stroke: Stroke, @builtin(vertex_index) index: u32) -> Corner {
  let ends = array(pointOf(index / 6 * 2), pointOf(index / 6 * 2 + 1));
  let axes = mat3x3f(stroke.xAxis, stroke.yAxis, stroke.zAxis) * f32(stroke.glyphScale == 0);
  let start = toEyeSpace(stroke.origin + axes * ends[0]);
  let end = toEyeSpace(stroke.origin + axes * ends[1]);
  let kept = keptSpan(start, end);
  if kept.x > kept.y {
    return Corner();
  }
  let first = onScreen(mix(start, end, kept.x), stroke.lift) + vec3f(ends[0].xy * stroke.glyphScale, 0);
  let last = onScreen(mix(start, end, kept.y), stroke.lift) + vec3f(ends[1].xy * stroke.glyphScale, 0);
  let length = distance(first.xy, last.xy);
  let along = select(vec2f(1, 0), (last.xy - first.xy) / length, length > 1e-4);

  let corner = array(0u, 1, 2, 2, 1, 3)[index % 6];
  let isLast = corner >= 2;
  let overhang = vec2f(select(-1.0, 1.0, isLast), select(-1.0, 1.0, corner % 2 == 1)) * (stroke.width / 2 + 0.5);
  let point = select(first, last, isLast);
  let pixel = point.xy + along * overhang.x + vec2f(-along.y, along.x) * overhang.y;
  let offset = overhang + vec2f(select(0, length, isLast), 0);
  return Corner(vec4f(2 * pixel / view.viewport.zw, point.z, 1), offset, vec2f(length, stroke.width), stroke.color);
}

fn pointOf(index: u32) -> vec3f {
  return vec3f(figure[index * 3], figure[index * 3 + 1], figure[index * 3 + 2]);
}

// The shares of the way from one point to the other between which the line is in sight and beyond the view's exit.
fn keptSpan(start: vec3f, end: vec3f) -> vec2f {
  let planes = array(
    view.clipPlane - vec4f(0, 0, 0, EXIT_CLEARANCE),
    vec4f(0, 0, -1, -NEAREST),
    vec4f(view.lensScale.x, 0, -MARGIN, 0),
    vec4f(-view.lensScale.x, 0, -MARGIN, 0),
    vec4f(0, view.lensScale.y, -MARGIN, 0),
    vec4f(0, -view.lensScale.y, -MARGIN, 0),
  );
  var kept = vec2f(0, 1);
  for (var i = 0; i < 6; i++) {
    let heights = vec2f(dot(planes[i], vec4f(start, 1)), dot(planes[i], vec4f(end, 1)));
    if max(heights.x, heights.y) < 0 {
      return vec2f(1, 0);
    }
    if heights.x < 0 {
      kept.x = max(kept.x, heights.x / (heights.x - heights.y));
    }
    if heights.y < 0 {
      kept.y = min(kept.y, heights.x / (heights.x - heights.y));
    }
  }
  return kept;
}

// Pixels from the middle with Y up, and the depth that the point would have if it were a share of the way nearer.
fn onScreen(eyePoint: vec3f, lift: f32) -> vec3f {
  let clip = toClipSpace(eyePoint);
  let lifted = toClipSpace(eyePoint * max(1 - lift, 1e-6));
  return vec3f(clip.xy / clip.w * view.viewport.zw / 2, saturate(lifted.z / lifted.w));
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
  let beyond = max(max(-corner.offset.x, corner.offset.x - corner.size.x), 0);
  let cover = saturate(corner.size.y / 2 + 0.5 - length(vec2f(beyond, corner.offset.y)));
  return vec4f(corner.color.rgb, 1) * corner.color.a * cover;
}

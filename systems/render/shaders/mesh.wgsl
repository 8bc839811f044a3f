// Draws instanced meshes, whole or cut.

// It starts with a matrix, whose unused last row holds the material's numbers.
struct Instance {
  xAxis: vec3f,
  opacity: f32,
  yAxis: vec3f,
  roughness: f32,
  zAxis: vec3f,
  metallic: f32,
  originHigh: vec3f,
  unlit: f32,
  originLow: vec3f, // What rounding took from `originHigh`, so that meshes still meet far from the room's origin.
  slices: array<vec4f, 2>, // From the instance's origin, along the room's axes. Only what is above both is drawn.
  color: vec3f,
}

@group(0) @binding(2) var<storage> instances: array<Instance>;
@group(0) @binding(3) var<storage> visibleSlots: array<u32>;

override multisampled: bool = false;

const LARGEST_HALF_FLOAT = 65504.0;
const EVERY_SAMPLE = 0xfu;

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @builtin(instance_index) instance: u32,
}

struct Point {
  @builtin(position) position: vec4f,
  // At the centroid, because a pixel's centre may lie far off a sliver of a triangle.
  @location(0) @interpolate(perspective, centroid) fromEye: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  // Above the view's exit, and above each slice.
  @location(2) heights: vec3f,
  @location(3) @interpolate(flat, either) slot: u32,
  // Whether any of those planes passes through the instance.
  @location(4) @interpolate(flat, either) isCut: u32,
}

fn place(vertex: Vertex) -> Point {
  let slot = visibleSlots[vertex.instance];
  let instance = instances[slot];
  let axes = mat3x3f(instance.xAxis, instance.yAxis, instance.zAxis);
  let offset = axes * vertex.position;
  let origin = fromEye(instance.originHigh) + instance.originLow;
  let reach = origin + offset;
  let eyePoint = view.eyeFromRoom * reach;
  let isClipped = reachesExit(origin, axes);
  let isSliced = any(instance.slices[0].xyz != vec3f(0));
  let aboveExit = select(1, heightAboveExit(eyePoint), isClipped);
  let heights = vec3f(aboveExit, vec4f(offset, 1) * mat2x4f(instance.slices[0], instance.slices[1]));
  return Point(toClipSpace(eyePoint), reach, turnNormal(axes, vertex.normal), heights, slot, u32(isClipped || isSliced));
}

// What only meets the exit, such as a floor at the sill, is spared the test: heights near zero interpolate badly, and would fray it.
fn reachesExit(origin: vec3f, axes: mat3x3f) -> bool {
  let rises = view.clipPlane.xyz * view.eyeFromRoom * axes;
  return heightAboveExit(view.eyeFromRoom * origin) < dot(abs(rises), vec3f(1));
}

// By cofactors, which stay right under uneven scale and need no inverse. The axes go in at the viewer's scale, to stay in range.
fn turnNormal(roomAxes: mat3x3f, normal: vec3f) -> vec3f {
  let axes = roomAxes * length(view.eyeFromRoom[0]);
  let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  return cofactors * normal * select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0);
}

// Premultiplied by its opacity.
fn colorOf(point: Point) -> vec4f {
  let instance = &instances[point.slot];
  var color = (*instance).color;
  if (*instance).unlit == 0 {
    color = shade(Surface(point.fromEye, normalize(point.normal), color, (*instance).roughness, (*instance).metallic));
  }
  color = fogged(min(color, vec3f(LARGEST_HALF_FLOAT)), view.eyeFromRoom * point.fromEye);
  return vec4f(color, 1) * (*instance).opacity;
}

@vertex
fn placeVertex(vertex: Vertex) -> Point {
  return place(vertex);
}

@fragment
fn shadeWhole(point: Point) -> @location(0) vec4f {
  return colorOf(point);
}

struct Cut {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

// Cuts by sample and not by pixel, so that the edge is as smooth as one that the rasteriser made.
@fragment
fn shadeCut(point: Point) -> Cut {
  // Divided by W, heights are linear across the screen.
  let heights = point.heights * point.position.w;
  let gradient = mat2x3f(dpdx(heights), dpdy(heights));
  var samples = u32(all(heights >= vec3f(0)));
  if multisampled {
    // WebGPU's standard four, from the pixel's centre.
    var offsets = array(vec2f(-0.125, -0.375), vec2f(0.375, -0.125), vec2f(-0.375, 0.125), vec2f(0.125, 0.375));
    samples = 0;
    for (var i = 0u; i < 4; i++) {
      samples |= u32(all(heights + gradient * offsets[i] >= vec3f(0))) << i;
    }
  }
  if point.isCut == 0 {
    samples = EVERY_SAMPLE;
  }
  if samples == 0 {
    discard;
  }
  return Cut(colorOf(point), samples);
}

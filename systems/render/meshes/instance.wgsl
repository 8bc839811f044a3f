// Places the vertices of instanced meshes.

// It starts with a matrix, whose unused last row holds some of the material's numbers.
struct Instance {
  xAxis: vec3f,
  opacity: f32,
  yAxis: vec3f,
  roughness: f32,
  zAxis: vec3f,
  metallic: f32,
  originHigh: vec3f,
  flags: u32,
  originLow: vec3f, // What rounding took from `originHigh`, so that meshes still meet far from the room's origin.
  alphaCutoff: f32,
  slices: array<vec4f, 2>, // From the instance's origin, along the room's axes. Only what is above both is drawn.
  color: vec3f,
  normalScale: f32,
  emissive: vec3f,
  occlusionStrength: f32,
  centre: vec3f, // Of the box round it, in its own coordinates.
  lightMapIntensity: f32,
  halfSize: vec3f,
  parameters: vec4f,
}

const UNLIT = 1u;
const UNIT_SHAPE = 2u; // Its vertices reach from -1 to 1, and are stretched to fill its box.
const DOUBLE_SIDED = 4u;
const MASKED = 8u;
const BLENDED = 16u;
const FOLDED = 32u; // A box of which three faces are drawn.

@group(0) @binding(2) var<storage> instances: array<Instance>;
@group(0) @binding(3) var<storage> visibleSlots: array<u32>;

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) tangent: vec4f,
  @location(3) uvs: vec4f,
  @location(4) color: vec4f,
  @builtin(instance_index) instance: u32,
}

struct Point {
  @builtin(position) position: vec4f,
  // At the centroid, because a pixel's centre may lie far off a sliver of a triangle.
  @location(0) @interpolate(perspective, centroid) fromEye: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) @interpolate(perspective, centroid) tangent: vec4f,
  @location(3) @interpolate(perspective, centroid) color: vec4f,
  @location(4) uvs: vec4f,
  @location(5) local: vec3f,
  // Above the view's exit, and above each slice.
  @location(6) heights: vec3f,
  @location(7) @interpolate(flat, either) slot: u32,
  // Whether any of those planes passes through the instance.
  @location(8) @interpolate(flat, either) isCut: u32,
}

fn hasFlag(slot: u32, flag: u32) -> bool {
  return (instances[slot].flags & flag) != 0;
}

fn axesOf(slot: u32) -> mat3x3f {
  return mat3x3f(instances[slot].xAxis, instances[slot].yAxis, instances[slot].zAxis);
}

fn isSliced(slot: u32) -> bool {
  return any(instances[slot].slices[0].xyz != vec3f(0));
}

fn place(vertex: Vertex) -> Point {
  let slot = visibleSlots[vertex.instance];
  let instance = &instances[slot];
  let axes = axesOf(slot);
  let origin = fromEye((*instance).originHigh) + (*instance).originLow;
  let isClipped = reachesExit(origin + axes * (*instance).centre, axes, (*instance).halfSize);
  var point: Point;
  turnFrame(axes, vertex, &point);
  point.local = vertex.position;
  if hasFlag(slot, FOLDED) && view.isOrthographic == 0 && dot(point.normal, origin) > 0 {
    point.local *= select(vec3f(-1, 1, -1), vec3f(1, -1, -1), vertex.normal.y != 0);
    point.normal = -point.normal;
  }
  point.local *= select(vec3f(1), (*instance).halfSize, hasFlag(slot, UNIT_SHAPE));
  let offset = axes * point.local;
  point.fromEye = origin + offset;
  let eyePoint = view.eyeFromRoom * point.fromEye;
  point.position = toClipSpace(eyePoint);
  let aboveSlices = vec4f(offset, 1) * mat2x4f((*instance).slices[0], (*instance).slices[1]);
  point.heights = vec3f(select(1, heightAboveExit(eyePoint), isClipped), aboveSlices);
  point.isCut = u32(isClipped || isSliced(slot));
  point.slot = slot;
  point.uvs = vertex.uvs;
  point.color = vertex.color;
  return point;
}

// What only meets the exit, such as a floor at the sill, is spared the test: heights near zero interpolate badly, and would fray it.
fn reachesExit(centre: vec3f, axes: mat3x3f, halfSize: vec3f) -> bool {
  let rises = view.clipPlane.xyz * view.eyeFromRoom * axes;
  return heightAboveExit(view.eyeFromRoom * centre) < dot(abs(rises), halfSize);
}

// The normal goes by cofactors, which stay right under uneven scale and need no inverse.
fn turnFrame(roomAxes: mat3x3f, vertex: Vertex, point: ptr<function, Point>) {
  let axes = roomAxes * (1 / (length(roomAxes[0]) + length(roomAxes[1]) + length(roomAxes[2])));
  let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  let handedness = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0);
  (*point).normal = unitOrZero(cofactors * vertex.normal * handedness);
  (*point).tangent = vec4f(unitOrZero(axes * vertex.tangent.xyz), vertex.tangent.w * handedness);
}

fn unitOrZero(vector: vec3f) -> vec3f {
  return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

@vertex
fn placeVertex(vertex: Vertex) -> Point {
  return place(vertex);
}

// Comes first in the mesh shader, where the adapter can clip in the vertex stage.
enable clip_distances;

// A `Point`, and the one output that a fragment shader cannot take in.
struct ClippedPoint {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(perspective, centroid) fromEye: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) heights: vec3f,
  @location(3) @interpolate(flat, either) slot: u32,
  @location(4) @interpolate(flat, either) isCut: u32,
  @builtin(clip_distances) distances: array<f32, 1>,
}

@vertex
fn placeClippedVertex(vertex: Vertex) -> ClippedPoint {
  let point = place(vertex);
  return ClippedPoint(point.position, point.fromEye, point.normal, point.heights, point.slot, point.isCut, array(point.heights.x));
}

// Comes first in the mesh shader, where the adapter can clip in the vertex stage.
enable clip_distances;

// A `Point`, and the one output that a fragment shader cannot take in.
struct ClippedPoint {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(perspective, centroid) fromEye: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) @interpolate(perspective, centroid) tangent: vec4f,
  @location(3) @interpolate(perspective, centroid) color: vec4f,
  @location(4) uvs: vec4f,
  @location(5) local: vec3f,
  @location(6) heights: vec3f,
  @location(7) @interpolate(flat, either) slot: u32,
  @location(8) @interpolate(flat, either) isCut: u32,
  @builtin(clip_distances) distances: array<f32, 1>,
}

@vertex
fn placeClippedVertex(vertex: Vertex) -> ClippedPoint {
  let p = place(vertex);
  return ClippedPoint(p.position, p.fromEye, p.normal, p.tangent, p.color, p.uvs, p.local, p.heights, p.slot, p.isCut, array(p.heights.x));
}

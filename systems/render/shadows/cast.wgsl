// Draws meshes into a shadow tile. `view` is that of one beam, from its source.

// In texels: how far from an aperture's plane a wall is still flush with it.
const FLUSH = 0.1;

@vertex
fn placeCaster(vertex: Vertex) -> @builtin(position) vec4f {
  return place(vertex).position;
}

// A texel stands for a ray that is bent by apertures. Each beam keeps to its own stretch of that ray.
@fragment
fn castCut(point: Point, @builtin(front_facing) isFront: bool) {
  let facet = facetOf(point);
  let isSolid = solidity(point, surfaceAt(point, facet, isFront)) >= 0 && all(point.heights >= vec3f(0));
  let isSun = isSunBeam(view.beam);
  let texel = select(length(point.fromEye), 1 / length(view.eyeFromRoom[0]), isSun) / view.focalLength;
  // A wall in an aperture's own plane yields to it, as it does for the eye. The filter looks as far past a widened entrance again.
  let leeway = Leeway(FLUSH * texel, facet, 2.5 * blurInTexels(view.beam) * texel, 0, 0);
  let isOwn = passage(view.beam, beams[view.beam].gates.xy, point.fromEye - view.gridOrigin, leeway) > 0.5;
  if !(isSolid && isOwn && (isFront || isSun || hasFlag(point.slot, DOUBLE_SIDED))) {
    discard;
  }
}

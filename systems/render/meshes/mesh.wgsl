// Draws meshes into the picture, whole or cut, and into the image of distances.

override multisampled: bool = false;

const LARGEST_HALF_FLOAT = 65504.0;

// Premultiplied by its opacity.
fn colorOf(point: Point, facet: vec3f, surface: Surface) -> vec4f {
  let isBlended = hasFlag(point.slot, BLENDED);
  let eyePoint = view.eyeFromRoom * point.fromEye;
  var color = surface.color;
  if !hasFlag(point.slot, UNLIT) {
    let openness = select(opennessAt(point.position.xy, -eyePoint.z), 1, isBlended);
    // The beams go last, so that less of the surface is kept in registers through their loop.
    color = shadeBySurroundings(surface, point.fromEye, openness) + surface.emissive;
    color += shadeByBeams(surface, point.fromEye, facet);
  }
  color = fogged(clamp(color, vec3f(0), vec3f(LARGEST_HALF_FLOAT)), eyePoint);
  return vec4f(color, 1) * select(1, saturate(surface.opacity), isBlended);
}

@fragment
fn shadeWhole(point: Point, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  let facet = facetOf(point);
  return colorOf(point, facet, surfaceAt(point, facet, isFront));
}

struct Cut {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

@fragment
fn shadeCut(point: Point, @builtin(front_facing) isFront: bool) -> Cut {
  let facet = facetOf(point);
  // The inside of glass is drawn by reversing its triangles, so only its normals tell which side shows.
  let isInside = hasFlag(point.slot, BLENDED) && hasFlag(point.slot, DOUBLE_SIDED) && dot(point.normal, facet) < 0;
  let surface = surfaceAt(point, facet, isFront && !isInside);
  let samples = samplesKept(point, surface);
  if samples == 0 || !(isFront || hasFlag(point.slot, DOUBLE_SIDED)) {
    discard;
  }
  return Cut(colorOf(point, facet, surface), samples);
}

// Cuts by sample and not by pixel, so that the edge is as smooth as one that the rasteriser made.
fn samplesKept(point: Point, surface: Surface) -> u32 {
  // Divided by W, heights are linear across the screen.
  let heights = vec4f(select(vec3f(1), point.heights * point.position.w, point.isCut != 0), solidity(point, surface));
  if !multisampled {
    return u32(all(heights >= vec4f(0)));
  }
  let gradient = mat2x4f(dpdx(heights), dpdy(heights));
  // WebGPU's standard four, from the pixel's centre.
  var offsets = array(vec2f(-0.125, -0.375), vec2f(0.375, -0.125), vec2f(-0.375, 0.125), vec2f(0.125, 0.375));
  var samples = 0u;
  for (var i = 0u; i < 4; i++) {
    samples |= u32(all(heights + gradient * offsets[i] >= vec4f(0))) << i;
  }
  return samples;
}

@fragment
fn measure(point: Point, @builtin(front_facing) isFront: bool) -> @location(0) f32 {
  let isSolid = solidity(point, surfaceAt(point, facetOf(point), isFront)) >= 0 && all(point.heights >= vec3f(0));
  if !(isSolid && (isFront || hasFlag(point.slot, DOUBLE_SIDED))) {
    discard;
  }
  return -(view.eyeFromRoom * point.fromEye).z;
}

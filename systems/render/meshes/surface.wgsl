// Works out what a mesh is like at one point: from its material, its maps, and last of all the `paint` of its surface shader.

// Where a surface is being painted. It is the same on both sides of a portal, except that directions are along the room's axes.
struct Site {
  position: vec3f, // In the entity's own coordinates.
  uv: vec2f,
  secondUv: vec2f,
  vertexColor: vec4f,
  normal: vec3f, // Before any normal map, and turned round on a back face.
  toEye: vec3f,
  parameters: vec4f,
  time: f32,
}

// Colours are linear.
struct Surface {
  color: vec3f,
  opacity: f32,
  normal: vec3f,
  roughness: f32,
  metallic: f32,
  emissive: vec3f,
  occlusion: f32,
  bakedLight: vec3f,
}

struct Placement {
  matrix: vec4f,
  offset: vec2f,
  uvSet: f32,
  isPresent: f32,
}

struct Placements {
  color: Placement,
  metallicRoughness: Placement,
  normal: Placement,
  occlusion: Placement,
  emissive: Placement,
  light: Placement,
}

@group(2) @binding(0) var<uniform> placements: Placements;
@group(2) @binding(1) var colorMap: texture_2d<f32>;
@group(2) @binding(2) var colorSampler: sampler;
@group(2) @binding(3) var metallicRoughnessMap: texture_2d<f32>;
@group(2) @binding(4) var metallicRoughnessSampler: sampler;
@group(2) @binding(5) var normalMap: texture_2d<f32>;
@group(2) @binding(6) var normalSampler: sampler;
@group(2) @binding(7) var occlusionMap: texture_2d<f32>;
@group(2) @binding(8) var occlusionSampler: sampler;
@group(2) @binding(9) var emissiveMap: texture_2d<f32>;
@group(2) @binding(10) var emissiveSampler: sampler;
@group(2) @binding(11) var lightMap: texture_2d<f32>;
@group(2) @binding(12) var lightSampler: sampler;

// True for a mesh with normals, and no maps, vertex colours or surface shader, whose vertices then carry less.
override isBare: bool = false;

// The triangle's own normal, on the side that the eye sees.
fn facetOf(point: Point) -> vec3f {
  let facet = unitOrZero(cross(unitOrZero(dpdx(point.fromEye)), unitOrZero(dpdy(point.fromEye))));
  return faceForward(facet, point.fromEye, facet);
}

fn surfaceAt(point: Point, facet: vec3f, isFront: bool) -> Surface {
  let instance = &instances[point.slot];
  let side = select(-1.0, 1.0, isFront);
  let normal = select(facet, unitOrZero(point.normal) * side, isBare || any(point.normal != vec3f(0)));
  let finish = readMap(metallicRoughnessMap, metallicRoughnessSampler, placements.metallicRoughness, point);
  let tint = vec4f((*instance).color, (*instance).opacity) * select(point.color, vec4f(1), isBare);
  let color = tint * readMap(colorMap, colorSampler, placements.color, point);
  let baked = readMap(lightMap, lightSampler, placements.light, point).rgb * select(placements.light.isPresent, 0, isBare);
  let surface = Surface(
    color.rgb,
    color.a,
    bumped(point, normal, side),
    (*instance).roughness * finish.g,
    (*instance).metallic * finish.b,
    (*instance).emissive * readMap(emissiveMap, emissiveSampler, placements.emissive, point).rgb,
    mix(1, readMap(occlusionMap, occlusionSampler, placements.occlusion, point).r, (*instance).occlusionStrength),
    baked * (*instance).lightMapIntensity,
  );
  let toEye = -normalize(point.fromEye);
  let site = Site(point.local, point.uvs.xy, point.uvs.zw, point.color, normal, toEye, (*instance).parameters, view.time);
  return paint(site, surface);
}

fn uvFor(placement: Placement, point: Point) -> vec2f {
  let uv = select(point.uvs.xy, point.uvs.zw, placement.uvSet > 0);
  return mat2x2f(placement.matrix.xy, placement.matrix.zw) * uv + placement.offset;
}

fn readMap(map: texture_2d<f32>, filtering: sampler, placement: Placement, point: Point) -> vec4f {
  if isBare || placement.isPresent == 0 {
    return vec4f(1);
  }
  return textureSample(map, filtering, uvFor(placement, point));
}

fn bumped(point: Point, normal: vec3f, side: f32) -> vec3f {
  if isBare || placements.normal.isPresent == 0 {
    return normal;
  }
  let bump = readMap(normalMap, normalSampler, placements.normal, point).xyz * 2 - 1;
  let slopes = bump.xy * instances[point.slot].normalScale;
  return normalize((tangentsAt(point, normal * side) * slopes) * side + normal * max(bump.z, 1e-3));
}

// Towards the right and the top of the normal map, for the front face. With no tangents given, they follow its coordinates.
fn tangentsAt(point: Point, normal: vec3f) -> mat2x3f {
  let uv = uvFor(placements.normal, point);
  let steps = axesOf(point.slot) * mat2x3f(dpdx(point.local), dpdy(point.local));
  let across = dpdx(uv);
  let down = dpdy(uv);
  let winding = sign(across.x * down.y - across.y * down.x);
  let isGiven = point.tangent.w != 0;
  let along = select(steps * vec2f(down.y, -across.y) * winding, point.tangent.xyz, isGiven);
  let right = unitOrZero(along - normal * dot(normal, along));
  let up = cross(normal, right);
  return mat2x3f(right, up * sign(select(dot(up, steps * vec2f(down.x, -across.x)) * winding, point.tangent.w, isGiven)));
}

// Below zero where a mask leaves a hole.
fn solidity(point: Point, surface: Surface) -> f32 {
  return select(1, surface.opacity - instances[point.slot].alphaCutoff, hasFlag(point.slot, MASKED));
}

// glTF's metallic-roughness model under punctual lights.

struct Light {
  position: vec3f,
  inverseRange: f32,
  color: vec3f,
  isSun: f32,
  backward: vec3f, // Against the way that it shines.
  cosOuter: f32,
  cosInner: f32,
}

@group(0) @binding(1) var<storage> lights: array<Light>;

const PI = 3.14159265;
const DIELECTRIC_REFLECTANCE = 0.04;
// A smoother surface would shrink a lamp's highlight to less than a pixel.
const LEAST_ROUGHNESS = 0.045;

fn shade(surface: Surface, at: vec3f, facet: vec3f) -> vec3f {
  var total = (view.ambient * surface.occlusion + surface.bakedLight) * surface.color;
  for (var i = view.roomLights.x; i < view.roomLights.y; i++) {
    total += shadeBy(lights[i], surface, at);
  }
  for (var i = view.sharedLights.x; i < view.sharedLights.y; i++) {
    total += shadeBy(lights[i], surface, at);
  }
  return total;
}

fn shadeBy(light: Light, surface: Surface, at: vec3f) -> vec3f {
  if light.isSun > 0 {
    return light.color * reflected(surface, at, light.backward);
  }
  let offset = fromEye(light.position) - at;
  let squared = max(dot(offset, offset), 1e-30);
  let toLight = offset * inverseSqrt(squared);
  let reach = squared * light.inverseRange * light.inverseRange;
  let cone = saturate((dot(toLight, light.backward) - light.cosOuter) / (light.cosInner - light.cosOuter));
  let strength = saturate(1 - reach * reach) * cone * cone / squared;
  if strength <= 0 {
    return vec3f(0);
  }
  return light.color * strength * reflected(surface, at, toLight);
}

// The share of a light's illuminance that goes towards the eye.
fn reflected(surface: Surface, at: vec3f, toLight: vec3f) -> vec3f {
  let facingLight = dot(surface.normal, toLight);
  if facingLight <= 0 {
    return vec3f(0);
  }
  let toEye = -normalize(at);
  let halfway = normalize(toLight + toEye);
  let facingEye = max(dot(surface.normal, toEye), 1e-4);
  let alpha = pow(max(surface.roughness, LEAST_ROUGHNESS), 2);
  let specular = facets(saturate(dot(surface.normal, halfway)), alpha) * unmasked(facingLight, facingEye, alpha);
  let grazing = pow(max(1 - dot(toEye, halfway), 1e-6), 5);
  let dielectric = mix(surface.color / PI, vec3f(specular), mix(DIELECTRIC_REFLECTANCE, 1, grazing));
  let metal = specular * mix(surface.color, vec3f(1), grazing);
  return facingLight * mix(dielectric, metal, surface.metallic);
}

// The GGX distribution.
fn facets(facingHalfway: f32, alpha: f32) -> f32 {
  let squared = facingHalfway * facingHalfway;
  let spread = alpha / (squared * alpha * alpha + (1 - squared));
  return spread * spread / PI;
}

// Smith's height-correlated visibility.
fn unmasked(facingLight: f32, facingEye: f32, alpha: f32) -> f32 {
  let squared = alpha * alpha;
  let byEye = facingLight * sqrt(mix(facingEye * facingEye, 1, squared));
  let byLight = facingEye * sqrt(mix(facingLight * facingLight, 1, squared));
  return 0.5 / (byEye + byLight);
}

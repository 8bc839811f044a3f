// glTF's metallic-roughness model.

const PI = 3.14159265;
const DIELECTRIC_REFLECTANCE = 0.04;
// A smoother surface would shrink a lamp's highlight to less than a pixel.
const LEAST_ROUGHNESS = 0.045;

// The share of a light's illuminance that goes towards the eye.
fn reflected(surface: Surface, toEye: vec3f, toLight: vec3f) -> vec3f {
  let facingLight = dot(surface.normal, toLight);
  if facingLight <= 0 {
    return vec3f(0);
  }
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

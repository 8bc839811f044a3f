// glTF's metallic-roughness model.

const PI = 3.14159265;
const DIELECTRIC_REFLECTANCE = 0.04;
// A smoother surface would shrink a lamp's highlight to less than a pixel.
const LEAST_ROUGHNESS = 0.045;

// What all the lights on one point have in common.
struct Finish {
  normal: vec3f,
  toEye: vec3f,
  facingEye: f32,
  alphaSquared: f32,
  eyeMasking: f32,
  diffuse: vec3f,
  reflectance: vec3f, // Head on.
}

fn finishOf(surface: Surface, toEye: vec3f) -> Finish {
  let roughness = max(surface.roughness, LEAST_ROUGHNESS);
  let alphaSquared = (roughness * roughness) * (roughness * roughness);
  let facingEye = dot(surface.normal, toEye);
  let diffuse = surface.color * ((1 - surface.metallic) * (1 - DIELECTRIC_REFLECTANCE) / PI);
  let reflectance = mix(vec3f(DIELECTRIC_REFLECTANCE), surface.color, surface.metallic);
  return Finish(surface.normal, toEye, facingEye, alphaSquared, sqrt(mix(facingEye * facingEye, 1, alphaSquared)), diffuse, reflectance);
}

// The share of the illuminance on a surface that goes towards the eye: GGX facets, Smith's height-correlated masking and Schlick's Fresnel.
fn reflected(finish: Finish, toLight: vec3f, facingLight: f32) -> vec3f {
  // The vector halfway between light and eye is never formed: its two cosines follow from those that are known.
  let agreement = max(1 + dot(toLight, finish.toEye), 1e-6);
  let shrink = inverseSqrt(2 * agreement);
  let facingHalfway = saturate((facingLight + finish.facingEye) * shrink);
  let squared = facingHalfway * facingHalfway;
  let spread = squared * finish.alphaSquared + (1 - squared);
  let lightMasking = sqrt(mix(facingLight * facingLight, 1, finish.alphaSquared));
  let masking = facingLight * finish.eyeMasking + max(finish.facingEye, 1e-4) * lightMasking;
  let specular = finish.alphaSquared / (2 * PI * spread * spread * masking);
  let slant = 1 - agreement * shrink;
  let grazing = (slant * slant) * (slant * slant) * slant;
  let glint = specular * grazing;
  return finish.diffuse * (1 - grazing) + (finish.reflectance * (specular - glint) + glint);
}

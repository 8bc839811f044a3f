// Paints lettering. Its pictures ride in two maps whose usual effect is turned down to nothing: the field is the occlusion map,
// which is linear, and the emoji are the light map, which is sRGB. The outline's colour comes as the emissive one.

// In texels a pixel. Close up, the distance to an edge keeps it sharp. Far off, averaged distances would lose thin strokes
// and make them sparkle, so averaged coverage takes over.
const NEAR = 1.5;
const FAR = 3.0;

fn paint(site: Site, surface: Surface) -> Surface {
  let covers = coverOf(site);
  let emoji = textureSample(lightMap, lightSampler, site.uv) * placements.light.isPresent;
  let letters = vec4f(surface.color * covers.x + surface.emissive * (covers.y - covers.x), covers.y);
  let ink = emoji + letters * (1 - emoji.a);
  var painted = surface;
  painted.color = ink.rgb / max(ink.a, 1e-4);
  painted.opacity *= ink.a;
  painted.emissive = vec3f(0);
  return painted;
}

// How much of the pixel the letters cover, and how much they and their outline do.
fn coverOf(site: Site) -> vec2f {
  let reach = site.parameters.x;
  let span = site.parameters.y;
  let outline = site.parameters.z;
  let texel = site.uv * vec2f(textureDimensions(occlusionMap));
  let steps = vec2f(length(dpdx(texel)), length(dpdy(texel)));
  let depth = textureSampleLevel(occlusionMap, occlusionSampler, site.uv, 0).r * span - reach;
  let sharp = saturate(vec2f(depth, depth + outline) / max((steps.x + steps.y) / 2, 1e-6) + 0.5);
  let averaged = textureSample(occlusionMap, occlusionSampler, site.uv).gb;
  return mix(sharp, averaged, smoothstep(NEAR, FAR, max(steps.x, steps.y)));
}

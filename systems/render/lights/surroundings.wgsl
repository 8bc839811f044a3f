// The light that comes from all round: the room's ambient and its sky, less what occlusion hides.

@group(1) @binding(1) var environment: texture_cube<f32>;
@group(1) @binding(2) var environmentSampler: sampler;
@group(3) @binding(2) var occlusionImage: texture_2d<f32>;
@group(3) @binding(3) var distanceImage: texture_2d<f32>;

fn shadeBySurroundings(surface: Surface, at: vec3f, openness: f32) -> vec3f {
  var light = view.ambient * surface.color;
  if view.skyLight > 0 {
    light += view.skyLight * shadeBySky(surface, -normalize(at));
  }
  return light * surface.occlusion * openness + surface.bakedLight * surface.color;
}

fn skyAlong(direction: vec3f, level: f32) -> vec3f {
  return textureSampleLevel(environment, environmentSampler, view.skyFromRoom * direction, level).rgb;
}

// Light that the facets pass between them is given back, so that a white surface of any finish vanishes against a white sky.
fn shadeBySky(surface: Surface, toEye: vec3f) -> vec3f {
  let mattLevel = f32(textureNumLevels(environment) - 1);
  let roughness = saturate(surface.roughness);
  let mirrored = mix(reflect(-toEye, surface.normal), surface.normal, pow(roughness, 4));
  let glossy = skyAlong(mirrored, roughness * (mattLevel - 1));
  let matt = skyAlong(surface.normal, mattLevel);
  let grazing = pow(1 - clamp(dot(surface.normal, toEye), 0, 0.999), 5) * pow(1 - roughness, 2);
  let dielectric = mix(surface.color * matt, glossy, mix(DIELECTRIC_REFLECTANCE, 1, grazing));
  return mix(dielectric, glossy * mix(surface.color, vec3f(1), grazing), surface.metallic);
}

// The image has one sample a pixel. At an edge, a fragment goes by whichever neighbour is on its own surface.
fn opennessAt(pixel: vec2f, depth: f32) -> f32 {
  if view.occlusion == 0 {
    return 1;
  }
  var steps = array(vec2f(0), vec2f(1, 0), vec2f(-1, 0), vec2f(0, 1), vec2f(0, -1));
  var best = vec2f(1e30, 1);
  for (var i = 0; i < 5 && best.x > 0.01 * depth; i++) {
    let texel = vec2u(clamp(pixel + steps[i], view.viewport.xy, view.viewport.xy + view.viewport.zw - 1));
    let gap = abs(textureLoad(distanceImage, texel, 0).r - depth);
    if gap < best.x {
      best = vec2f(gap, textureLoad(occlusionImage, texel, 0).r);
    }
  }
  return best.y;
}

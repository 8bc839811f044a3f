// Draws a view's own outline. `view` is the view that lies beyond it.

// In clip space, with the aperture's depth in the view outside it.
@group(0) @binding(4) var<storage> maskVertices: array<vec4f>;
@group(1) @binding(0) var panorama: texture_2d<f32>;
@group(1) @binding(2) var wrapping: sampler;

@vertex
fn atAperture(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return maskVertices[index];
}

@vertex
fn atInfinity(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(maskVertices[index].xy, 0, 1);
}

fn rayThrough(pixel: vec2f) -> vec3f {
  return normalize(vec3f(pixel.x - view.centre.x, view.centre.y - pixel.y, -view.focalLength));
}

fn backgroundAlong(ray: vec3f) -> vec3f {
  var color = view.background;
  if view.skyShown >= 0 {
    let uv = panoramaUv(view.skyFromRoom * (ray * view.eyeFromRoom));
    color = min(view.skyShown * textureSampleLevel(panorama, wrapping, uv, panoramaLevel(panorama, 1 / view.focalLength)).rgb, vec3f(6e4));
  }
  return mix(color, view.stretch.fogColor, fogCover(view.stretch, ray, view.skyDistance));
}

@fragment
fn drawNothing() {}

@fragment
fn measureNothing() -> @location(0) f32 {
  return 1e30;
}

@fragment
fn drawBackground(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return vec4f(backgroundAlong(rayThrough(pixel.xy)), 1);
}

// What lies over a finished view, premultiplied: its fade to the background, then the fog on this side of the aperture.
@fragment
fn drawVeil(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let ray = rayThrough(pixel.xy);
  let cover = fogCover(view.outerStretch, ray, distanceToStart(view.stretch, ray));
  return mix(vec4f(backgroundAlong(ray), 1) * view.fade, vec4f(view.outerStretch.fogColor, 1), cover);
}

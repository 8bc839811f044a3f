// Takes the HDR picture to the screen. `view` is the camera's own.

@group(1) @binding(0) var picture: texture_2d<f32>;

@vertex
fn coverScreen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn toneMap(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var color = textureLoad(picture, vec2u(pixel.xy), 0).rgb * view.exposure;
  if view.isToneMapped > 0 {
    color = rollOff(color);
  }
  return vec4f(encodeSrgb(saturate(color)), 1);
}

const KNEE = 0.76;
const WHITENING = 0.15;

// The shoulder of Khronos's PBR Neutral curve: below the knee a colour is left exactly as it is.
fn rollOff(color: vec3f) -> vec3f {
  let peak = max(color.r, max(color.g, color.b));
  if peak <= KNEE {
    return color;
  }
  let room = 1 - KNEE;
  let lowered = 1 - room * room / (peak + room - KNEE);
  return mix(vec3f(lowered), color * (lowered / peak), 1 / (1 + WHITENING * (peak - lowered)));
}

fn encodeSrgb(linear: vec3f) -> vec3f {
  return select(1.055 * pow(linear, vec3f(1 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
}

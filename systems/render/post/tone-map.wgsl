// Takes the HDR picture, which is `loaded`, to the screen, with the glow that is `sampled`.

@fragment
fn toneMap(cover: Cover) -> @location(0) vec4f {
  var color = finite(textureLoad(loaded, vec2u(cover.pixel.xy), 0).rgb) * view.exposure;
  if view.bloom > 0 {
    color += view.bloom * sampleAt(cover.uv);
  }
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

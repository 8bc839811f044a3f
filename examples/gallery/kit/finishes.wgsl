// The gallery's patterns. `parameters.x` chooses one, as listed in finishes.ts, and `parameters.y` is the size of one repeat.

fn hashOf(cell: vec2f) -> f32 {
  let lanes = bitcast<vec2u>(vec2i(cell)) * vec2u(1597334673, 3812015801);
  let mixed = (lanes.x ^ lanes.y) * 1597334673;
  return f32(((mixed ^ (mixed >> 15)) * 2246822519) >> 8) / 16777216;
}

fn noiseAt(at: vec2f) -> f32 {
  let cell = floor(at);
  let blend = smoothstep(vec2f(0), vec2f(1), at - cell);
  let below = mix(hashOf(cell), hashOf(cell + vec2f(1, 0)), blend.x);
  let above = mix(hashOf(cell + vec2f(0, 1)), hashOf(cell + vec2f(1, 1)), blend.x);
  return mix(below, above, blend.y);
}

// From -0.5 to 0.5. `pixel` is how far `at` moves from one pixel to the next: detail finer than that fades, and so does not sparkle.
fn mottleAt(at: vec2f, pixel: f32) -> f32 {
  var sum = 0.0;
  var scale = 1.0;
  var place = at;
  for (var octave = 0; octave < 4; octave++) {
    sum += (noiseAt(place) - 0.5) * saturate(1.5 - 2 * pixel * scale) / sqrt(scale);
    // Each octave is turned, so that their grids do not line up.
    place = mat2x2f(0.8, 0.6, -0.6, 0.8) * place * 3.1 + 17;
    scale *= 3.1;
  }
  return sum / 2;
}

// The share of a pixel that the joints between cells cover. `width` is a joint's share of a cell.
fn jointsAt(at: vec2f, pixel: vec2f, width: vec2f) -> f32 {
  let near = at + width / 2 - pixel / 2;
  let far = near + pixel;
  let cover = ((floor(far) - floor(near)) * width + min(fract(far), width) - min(fract(near), width)) / pixel;
  return saturate(cover.x + cover.y);
}

// 1 and -1 by turns, averaged over a pixel.
fn alternate(at: vec2f, pixel: vec2f) -> vec2f {
  return 2 * (abs(fract((at - pixel / 2) / 2) - 0.5) - abs(fract((at + pixel / 2) / 2) - 0.5)) / pixel;
}

// The brightness of slabs in rows, each as `long` as that many rows, and each row shifted by `stagger` of a slab.
fn slabsAt(at: vec2f, pixel: vec2f, long: f32, stagger: f32, variety: f32) -> f32 {
  let slab = vec2f(at.x / long + floor(at.y) * stagger, at.y);
  let tint = (hashOf(floor(slab)) - 0.5) * saturate(1.5 - 2 * pixel.y);
  return (1 + variety * tint) * (1 - 0.4 * jointsAt(slab, pixel / vec2f(long, 1), vec2f(0.024 / long, 0.024)));
}

// Lays the pattern along whichever of the entity's own planes the surface is nearest to.
fn flatten(position: vec3f, facing: vec3f) -> vec2f {
  let side = select(position.xy, position.zy, facing.x > facing.z);
  return select(side, position.zx, facing.y > max(facing.x, facing.z));
}

fn paint(site: Site, given: Surface) -> Surface {
  let position = site.position / site.parameters.y;
  let right = dpdx(position);
  let down = dpdy(position);
  let facing = abs(cross(right, down));
  let at = flatten(position, facing);
  let pixel = abs(flatten(right, facing)) + abs(flatten(down, facing)) + 1e-3;
  let pattern = i32(site.parameters.x);
  var surface = given;
  if pattern == 0 {
    return surface;
  }

  let grain = select(vec2f(1), vec2f(0.12, 3), pattern == 4);
  let drift = select(0, site.time * 0.012, pattern == 10);
  let mottle = mottleAt(at * grain + drift, length(pixel * grain) / 2);
  switch pattern {
    case 1: {
      surface.color *= 1 + 0.14 * mottle;
    }
    case 2: {
      surface.color *= slabsAt(at, pixel, 1, 0, 0.12) + 0.14 * mottle;
    }
    case 3: {
      let squares = alternate(at, pixel);
      surface.color *= mix(vec3f(0.07, 0.085, 0.11), vec3f(1), 0.5 + 0.5 * squares.x * squares.y) * (1 + 0.3 * mottle);
    }
    case 4: {
      surface.color *= slabsAt(at, pixel, 9, 0.37, 0.35) + 0.45 * mottle;
    }
    case 5: {
      surface.color *= slabsAt(at, pixel, 2, 0.5, 0.2) + 0.2 * mottle;
    }
    case 6: {
      surface.color *= 0.88 + 0.12 * alternate(at, pixel).x + 0.06 * mottle;
    }
    case 7: {
      surface.color *= mix(vec3f(0.6, 0.8, 0.9), vec3f(1.45, 1.15, 0.8), noiseAt(at / 7)) * (1 + 0.6 * mottle);
    }
    case 8: {
      let ripple = sin(6.3 * at.x + 2 * at.y + 22 * noiseAt(at / 4)) * saturate(1 - 3 * pixel.x);
      surface.normal = normalize(surface.normal + vec3f(0, 0, 0.04 * ripple + 0.1 * mottle));
    }
    case 9: {
      let waves = sin(at.yx * 4 + at * 2.3 + 9 * mottle + site.time * vec2f(1.3, 1.7));
      surface.normal = normalize(surface.normal + 0.05 * vec3f(waves.x, 0, waves.y));
    }
    default: {
      surface.opacity = smoothstep(0.03, 0.3, mottle) * smoothstep(0.06, 0.22, -site.toEye.y);
    }
  }
  return surface;
}

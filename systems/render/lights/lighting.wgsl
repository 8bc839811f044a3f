// Lights a surface by the beams that its cell of the room's grid lists.

@group(0) @binding(6) var<storage> lightCells: array<u32>;

// False for a room where no beam has a gate or a shadow. Code that is never run still takes registers, and slows the rest.
override hasObstacles: bool = true;

// Twice what each side is drawn past an aperture's plane, in the viewer's metres.
const SEAM = 2e-3;

// What the tests of all the beams' obstacles have in common. Lengths are in the room's metres.
struct Receiver {
  facet: vec3f,
  seam: f32,
  pixel: f32, // The width of one.
  isInside: bool, // Whether it is in front of all the room's walls.
}

// `at` is from the eye, along the room's axes and in its metres.
fn shadeByBeams(surface: Surface, at: vec3f, facet: vec3f) -> vec3f {
  let finish = finishOf(surface, -normalize(at));
  let point = at - view.gridOrigin;
  let seam = SEAM / length(view.eyeFromRoom[0]);
  let receiver = Receiver(facet, seam, length(at) / view.focalLength, hasObstacles && isInsideWalls(point, seam));
  var total = vec3f(0);
  // Every pixel of the view reads these from the same places, and knows their kind, which makes them much cheaper.
  let bulbs = select(view.bulbs, 0, hasObstacles);
  if !hasObstacles {
    let first = lightCells[view.gridStart];
    for (var i = 0u; i < bulbs; i++) {
      total += shadeBy(lightCells[first + i], 0, finish, point, receiver);
    }
    if bulbs == view.beamCount {
      return total;
    }
  }
  let cell = cellAt(at);
  let end = lightCells[cell + 1];
  for (var i = lightCells[cell] + bulbs; i < end; i++) {
    total += shadeBy(lightCells[i], beams[lightCells[i]].kind, finish, point, receiver);
  }
  return total;
}

fn cellAt(at: vec3f) -> u32 {
  let size = view.gridSize;
  let cell = floor((at - view.gridOrigin) * view.cellsPerMetre);
  let isInside = all(cell >= vec3f(0)) && all(cell < size);
  return view.gridStart + u32(select(size.x * size.y * size.z, (cell.z * size.y + cell.y) * size.x + cell.x, isInside));
}

// `point` is from the corner of the grid, which a wall has in place of a source.
fn isInsideWalls(point: vec3f, seam: f32) -> bool {
  var least = 0.0;
  for (var i = view.walls.x; i < view.walls.y; i++) {
    least = min(least, dot(gates[i].normal, vec4f(point, 1)));
  }
  return least >= -seam;
}

fn shadeBy(index: u32, kind: u32, finish: Finish, point: vec3f, receiver: Receiver) -> vec3f {
  let beam = &beams[index];
  let offset = point - (*beam).position;
  let squared = max(dot(offset, offset), 1e-30);
  let nearness = inverseSqrt(squared);
  let reach = squared * (*beam).inverseRange * (*beam).inverseRange;
  var toLight = -offset * nearness;
  var strength = saturate(1 - reach * reach) * nearness * nearness;
  // A bare bulb skips both with one test.
  if (kind & (SUN | SPOT)) != 0 {
    if (kind & SUN) != 0 {
      toLight = (*beam).backward;
      strength = 1;
    } else {
      let cone = saturate((dot(toLight, (*beam).backward) - (*beam).cosOuter) * (*beam).coneSharpness);
      strength *= cone * cone;
    }
  }
  let facingLight = dot(finish.normal, toLight);
  if strength <= 0 || facingLight <= 0 {
    return vec3f(0);
  }
  if hasObstacles && (kind & (select(GATED, GATED_INSIDE, receiver.isInside) | SHADOWED)) != 0 {
    strength *= arriving(index, kind, offset, receiver);
    if strength <= 0 {
      return vec3f(0);
    }
  }
  return (*beam).color * (strength * facingLight) * reflected(finish, toLight, facingLight);
}

// The share that neither an aperture nor a shadow keeps from the point.
fn arriving(beam: u32, kind: u32, offset: vec3f, receiver: Receiver) -> f32 {
  let lists = beams[beam].gates;
  let verdict = glance(select(vec2u(0), lists.zw, receiver.isInside), offset);
  let isThrough = verdict > 0 && receiver.isInside && (kind & ONLY_WINDOWS) != 0;
  if verdict < 0 || (isThrough && (kind & SHADOWED) == 0) {
    return f32(isThrough);
  }
  var spot: Spot;
  if (kind & SHADOWED) != 0 {
    spot = spotOnTile(beam, offset, receiver.facet);
  }
  var share = 1.0;
  if !isThrough {
    let leeway = Leeway(receiver.seam, vec3f(0), spot.blur, spot.blur, max(spot.blur / 4, receiver.pixel));
    share = passage(beam, select(lists.xy, lists.yz, receiver.isInside), offset, leeway);
  }
  if share <= 0 || spot.blur == 0 {
    return share;
  }
  return share * unshadowed(beam, spot);
}

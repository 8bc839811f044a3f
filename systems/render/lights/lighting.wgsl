// Lights a surface by the beams that its cell of the room's grid lists.

@group(0) @binding(6) var<storage> lightCells: array<u32>;

// False for a room where no beam has a gate or a shadow. Code that is never run still takes registers, and slows the rest.
override hasObstacles: bool = true;

// Twice what each side is drawn past an aperture's plane, in the viewer's metres.
const SEAM = 2e-3;

// `at` is from the eye, along the room's axes and in its metres.
fn shadeByBeams(surface: Surface, at: vec3f, facet: vec3f) -> vec3f {
  let finish = finishOf(surface, -normalize(at));
  let cell = cellAt(at);
  var total = vec3f(0);
  for (var i = lightCells[cell]; i < lightCells[cell + 1]; i++) {
    total += shadeBy(lightCells[i], finish, at, facet);
  }
  return total;
}

fn cellAt(at: vec3f) -> u32 {
  let size = view.gridSize;
  let cell = floor((at - view.gridOrigin) * view.cellsPerMetre);
  let isInside = all(cell >= vec3f(0)) && all(cell < size);
  return view.gridStart + u32(select(size.x * size.y * size.z, (cell.z * size.y + cell.y) * size.x + cell.x, isInside));
}

fn shadeBy(index: u32, finish: Finish, at: vec3f, facet: vec3f) -> vec3f {
  let beam = &beams[index];
  let kind = (*beam).kind;
  let offset = (at - view.gridOrigin) - (*beam).position;
  let squared = max(dot(offset, offset), 1e-30);
  let nearness = inverseSqrt(squared);
  let reach = squared * (*beam).inverseRange * (*beam).inverseRange;
  var toLight = -offset * nearness;
  var strength = saturate(1 - reach * reach) * nearness * nearness;
  if (kind & SUN) != 0 {
    toLight = (*beam).backward;
    strength = 1;
  } else if (kind & SPOT) != 0 {
    let cone = saturate((dot(toLight, (*beam).backward) - (*beam).cosOuter) * (*beam).coneSharpness);
    strength *= cone * cone;
  }
  let facingLight = dot(finish.normal, toLight);
  if strength <= 0 || facingLight <= 0 {
    return vec3f(0);
  }
  if hasObstacles && (kind & (GATED | SHADOWED)) != 0 {
    strength *= arriving(index, offset, at, facet);
    if strength <= 0 {
      return vec3f(0);
    }
  }
  return (*beam).color * strength * reflected(finish, toLight, facingLight);
}

// The share that neither an aperture nor a shadow keeps from the point.
fn arriving(beam: u32, offset: vec3f, at: vec3f, facet: vec3f) -> f32 {
  var spot: Spot;
  if (beams[beam].kind & SHADOWED) != 0 {
    spot = spotOnTile(beam, offset, facet);
  }
  let feather = max(spot.blur / 4, length(at) / view.focalLength);
  let share = passage(beam, offset, Leeway(SEAM / length(view.eyeFromRoom[0]), vec3f(0), spot.blur, spot.blur, feather));
  if share <= 0 || spot.blur == 0 {
    return share;
  }
  return share * unshadowed(beam, spot);
}

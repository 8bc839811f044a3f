// A beam is the light of one source in one room. Its gates say which rays are really its own.

// The first two rows are all that a bare bulb needs, as reading these is much of what a light costs.
struct Beam {
  position: vec3f, // From the corner of its room's grid, which keeps it exact far from the room's origin.
  inverseRange: f32,
  color: vec3f,
  kind: u32,
  backward: vec3f, // Against the way that it shines.
  cosOuter: f32,
  lightFromRoom: mat3x3f,
  // The bounds of three lists in a row: all its gates, those that matter inside the room's walls, and its windows.
  gates: vec4u,
  tiles: vec2u,
  coneSharpness: f32,
  softness: f32,
}

const SUN = 1u;
const SPOT = 2u;
const SHADOWED = 4u;
const GATED = 8u;
const GATED_INSIDE = 16u;
const ONLY_WINDOWS = 32u; // Inside the walls, its windows are all the gates that it has.
const ENTRANCES_SHIFT = 6u; // The rest of `kind` is how many entrances it has.

// An aperture on the way back to the source. Its stage counts the entrances before it, and each stage's list starts with its own.
struct Gate {
  // Each is one of its axes, and where the source is along that. The first settles most gates, so the rest are seldom read.
  normal: vec4f,
  across: vec4f,
  up: vec4f,
  halfSize: vec2f,
  flags: u32,
  stage: u32,
}

const ENTRANCE = 1u;
const ELLIPSE = 2u;
const MOST_WIDENING = 0.25;
const PARALLEL = 0.99;

@group(0) @binding(1) var<storage> beams: array<Beam>;
@group(0) @binding(5) var<storage> gates: array<Gate>;

// How strictly gates are taken, in the room's metres.
struct Leeway {
  depth: f32, // A point this little behind one counts as in front,
  wall: vec3f, // unless it has this normal and that is the gate's too: then one this little in front counts as behind.
  entrances: f32, // How much wider each is taken to be, to let through the soft shadow of a doorway's own frame.
  others: f32,
  feather: f32, // Beyond that, the width over which it fades.
}

fn isSunBeam(beam: u32) -> bool {
  return (beams[beam].kind & SUN) != 0;
}

// The share of the beam that gets to a point at this offset from its source.
// That is all of it, if the ray back goes through each entrance and meets no other gate.
fn passage(beam: u32, list: vec2u, offset: vec3f, leeway: Leeway) -> f32 {
  let isSun = isSunBeam(beam);
  let ray = select(-offset, beams[beam].backward, isSun);
  var entrancesLeft = beams[beam].kind >> ENTRANCES_SHIFT;
  var share = 1.0;
  var stage = ~0u;
  var stretch = vec2f(0); // Where the ray is in that stage's room, from 0 at the point to 1 at a lamp.
  for (var i = list.x; i < list.y && share > 0; i++) {
    let along = crossingOf(gates[i].normal, offset, ray, isSun, leeway);
    if along < 0 {
      continue;
    }
    let isEntrance = (gates[i].flags & ENTRANCE) != 0;
    if gates[i].stage != stage {
      stage = gates[i].stage;
      stretch = vec2f(stretch.y, select(1e30, along, isEntrance));
    }
    if along >= stretch.x && along <= stretch.y {
      let widening = vec2f(select(leeway.others, leeway.entrances, isEntrance), leeway.feather) * select(1 - along, 1, isSun);
      let cover = coverOf(i, offset + along * ray, ray, widening);
      share *= select(1 - cover, cover, isEntrance);
      entrancesLeft -= u32(isEntrance);
    }
  }
  return select(0, share, entrancesLeft == 0);
}

// A window is an entrance as its source sees it, which settles most points at a glance. Its axes give homogeneous coordinates, in which
// its outline is at 1 and its `halfSize` is the furthest that it can be widened.
// This gives 1 inside them all, -1 if well outside any, or 0.
fn glance(windows: vec2u, offset: vec3f) -> i32 {
  var verdict = 1;
  for (var i = windows.x; i < windows.y; i++) {
    let window = gates[i];
    let seen = vec4f(offset, 1) * mat3x4f(window.across, window.up, window.normal);
    if any(abs(seen.xy) > window.halfSize * seen.z) {
      return -1;
    }
    let squares = seen.xy * seen.xy;
    let isInside = select(max(squares.x, squares.y), squares.x + squares.y, (window.flags & ELLIPSE) != 0) < seen.z * seen.z;
    verdict &= i32(isInside);
  }
  return verdict;
}

// How far along the ray it meets a gate's plane, or -1 if the point and the source are on one side.
fn crossingOf(normal: vec4f, offset: vec3f, ray: vec3f, isSun: bool, leeway: Leeway) -> f32 {
  let height = dot(normal.xyz, offset) + normal.w;
  let isInFront = height >= select(-leeway.depth, leeway.depth, abs(dot(normal.xyz, leeway.wall)) > PARALLEL);
  let side = select(1.0, -1.0, isInFront);
  let source = select(normal.w, dot(normal.xyz, ray), isSun) * side;
  if source <= 0 {
    return -1;
  }
  let gap = max(-height * side, 0);
  return gap / (source + select(gap, 0, isSun));
}

// `widening` is that of the leeway and then its feather, across the ray.
fn coverOf(index: u32, point: vec3f, ray: vec3f, widening: vec2f) -> f32 {
  let gate = &gates[index];
  let axes = mat2x4f((*gate).across, (*gate).up);
  let hit = vec4f(point, 1) * axes;
  let halfSize = (*gate).halfSize;
  let isEllipse = ((*gate).flags & ELLIPSE) != 0;
  let span = max(halfSize.x, halfSize.y);
  let most = vec2f(MOST_WIDENING * span);
  if all(abs(hit) < halfSize) && !isEllipse {
    return 1;
  }
  if any(abs(hit) > halfSize + most) {
    return 0;
  }
  let slope = vec4f(ray, 0) * axes / dot((*gate).normal.xyz, ray);
  let spread = sqrt(1 + min(slope * slope, vec2f(1e12)));
  // Never quite the outline itself, on which the rays from a floor at the sill would fall either way.
  let inner = outwardness(isEllipse, hit / (halfSize + min(spread * widening.x + 5e-5 * span, 0.9 * most)));
  let outer = outwardness(isEllipse, hit / (halfSize + min(spread * (widening.x + widening.y) + 1e-4 * span, most)));
  return saturate((1 - outer) / max(inner - outer, 1e-9));
}

fn outwardness(isEllipse: bool, point: vec2f) -> f32 {
  return select(max(abs(point.x), abs(point.y)), length(point), isEllipse);
}

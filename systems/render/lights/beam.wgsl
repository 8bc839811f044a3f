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
  gates: vec2u,
  tiles: vec2u,
  coneSharpness: f32,
  softness: f32,
}

const SUN = 1u;
const SPOT = 2u;
const OBSTRUCTED = 4u; // It has gates or shadows.

// An aperture on the way back to the source. Those of one room make a stage, which starts with the one that the light came in by.
struct Gate {
  axes: mat3x3f, // From the room's to its own.
  source: vec3f, // In its own coordinates.
  halfSize: vec2f,
  flags: u32,
}

const ENTRANCE = 1u;
const ELLIPSE = 2u;
const STARTS_STAGE = 4u;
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
fn passage(beam: u32, offset: vec3f, leeway: Leeway) -> f32 {
  let isSun = isSunBeam(beam);
  var share = 1.0;
  var stage = vec2f(0); // Where the ray is in the stage's room, from 0 at the point to 1 at a lamp.
  for (var i = beams[beam].gates.x; i < beams[beam].gates.y && share > 0; i++) {
    let gate = gates[i];
    var point = gate.axes * offset + gate.source;
    let isInFront = point.z >= select(-leeway.depth, leeway.depth, abs((gate.axes * leeway.wall).z) > PARALLEL);
    point.z = select(min(point.z, 0), max(point.z, 0), isInFront);
    let ray = select(gate.source - point, gate.axes * beams[beam].backward, isSun);
    let side = select(gate.source.z, ray.z, isSun);
    let crosses = select((side > 0), (side < 0), isInFront);
    let along = -point.z / select(1, ray.z, crosses);
    let isEntrance = (gate.flags & ENTRANCE) != 0;
    if (gate.flags & STARTS_STAGE) != 0 {
      stage = vec2f(stage.y, select(1e30, along, isEntrance));
    }
    var cover = 0.0;
    if crosses && along >= stage.x && along <= stage.y {
      let spread = select(1 - along, 1, isSun) * sqrt(1 + (ray.xy / ray.z) * (ray.xy / ray.z));
      let widening = select(leeway.others, leeway.entrances, isEntrance);
      cover = coverOf(gate, point.xy + along * ray.xy, spread * widening, spread * leeway.feather);
    }
    share *= select(1 - cover, cover, isEntrance);
  }
  return share;
}

fn coverOf(gate: Gate, hit: vec2f, widening: vec2f, feather: vec2f) -> f32 {
  let span = max(gate.halfSize.x, gate.halfSize.y);
  let most = vec2f(MOST_WIDENING * span);
  // Never quite the outline itself, on which the rays from a floor at the sill would fall either way.
  let widest = min(widening + feather + 1e-4 * span, most);
  let inner = outwardness(gate, hit / (gate.halfSize + min(widening + 5e-5 * span, 0.9 * most)));
  let outer = outwardness(gate, hit / (gate.halfSize + widest));
  return saturate((1 - outer) / max(inner - outer, 1e-9));
}

fn outwardness(gate: Gate, point: vec2f) -> f32 {
  return select(max(abs(point.x), abs(point.y)), length(point), (gate.flags & ELLIPSE) != 0);
}

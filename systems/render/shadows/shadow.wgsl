// Looks up shadows. A light has one set of tiles, in its own coordinates, which all its beams share.

// A face of a lamp's cube or cone, or a square under a sun.
struct Tile {
  centre: vec3f,
  halfWidth: f32, // For a lamp, at a distance of 1.
  layer: u32,
  depthScale: f32, // A lamp's near plane, or how much a sun's depth changes in a metre.
}

@group(0) @binding(7) var<storage> tiles: array<Tile>;
@group(3) @binding(0) var shadowMaps: texture_depth_2d_array;
@group(3) @binding(1) var shadowSampler: sampler_comparison;

const TAPS = 12;
const GOLDEN_ANGLE = 2.39996323;
// In texels. A comparison blends the four round it, so a tap must clear its own surface by a diagonal.
const LIFT = 1.45;
// Where, as a share of its width, a sun's tile starts to give way to a coarser one, and where it has.
const TILE_FADE = vec2f(0.85, 0.97);

// A point and its facet's normal, in the coordinates of a tile, which looks along -Z.
struct Spot {
  tile: u32,
  point: vec3f,
  normal: vec3f,
  blur: f32, // How far the filter reaches, in the room's metres, or 0 if no tile covers the point.
}

fn spotOnTile(index: u32, offset: vec3f, facet: vec3f) -> Spot {
  let beam = &beams[index];
  var spot = Spot((*beam).tiles.x, offset, facet, 0);
  if spot.tile == (*beam).tiles.y {
    return spot;
  }
  let scale = length((*beam).lightFromRoom[0]);
  spot.point = (*beam).lightFromRoom * offset;
  spot.normal = (*beam).lightFromRoom * facet / scale;
  if isSunBeam(index) {
    spot.tile = sunTile(spot.tile, (*beam).tiles.y, spot.point);
  } else if (*beam).tiles.y - spot.tile > 1 {
    turnToFace(&spot);
  }
  if spot.tile < (*beam).tiles.y {
    spot.blur = texelAt(index, spot) * blurInTexels(index) / scale;
  }
  return spot;
}

fn blurInTexels(beam: u32) -> f32 {
  return beams[beam].softness + LIFT + 1;
}

// They are listed finest first.
fn sunTile(first: u32, end: u32, point: vec3f) -> u32 {
  var tile = first;
  while tile < end && offCentre(tile, point) >= TILE_FADE.y {
    tile++;
  }
  return tile;
}

fn offCentre(tile: u32, point: vec3f) -> f32 {
  let share = abs(point - tiles[tile].centre) * vec3f(vec2f(1 / tiles[tile].halfWidth), 2 * tiles[tile].depthScale);
  return max(max(share.x, share.y), share.z);
}

// The faces look along -Z, -X and -Y, and then the other way along each.
fn turnToFace(spot: ptr<function, Spot>) {
  let size = abs((*spot).point);
  let axis = select(select(2u, 1u, size.x >= size.y), 0u, size.z >= max(size.x, size.y));
  let order = (vec3u(0, 1, 2) + axis) % 3;
  let point = vec3f((*spot).point[order.x], (*spot).point[order.y], (*spot).point[order.z]);
  let normal = vec3f((*spot).normal[order.x], (*spot).normal[order.y], (*spot).normal[order.z]);
  let flip = select(vec3f(1), vec3f(-1, 1, -1), point.z > 0);
  *spot = Spot((*spot).tile + axis + select(0u, 3u, point.z > 0), point * flip, normal * flip, 0);
}

fn texelAt(beam: u32, spot: Spot) -> f32 {
  return 2 * tiles[spot.tile].halfWidth * select(-spot.point.z, 1, isSunBeam(beam)) / f32(textureDimensions(shadowMaps).x);
}

// Near the edge of a sun's tile, it blends in the next that covers the point, or else full light.
fn unshadowed(beam: u32, first: Spot) -> f32 {
  var spot = first;
  var lit = 0.0;
  var left = 1.0;
  while left > 0 && spot.tile < beams[beam].tiles.y {
    let fade = select(0, smoothstep(TILE_FADE.x, TILE_FADE.y, offCentre(spot.tile, spot.point)), isSunBeam(beam));
    lit += left * (1 - fade) * filterTile(beam, spot);
    left *= fade;
    if left > 0 {
      spot.tile = sunTile(spot.tile + 1, beams[beam].tiles.y, spot.point);
    }
  }
  return lit + left;
}

// A tap that would be under the facet is raised onto it. Moving it towards the light instead would take it through thin walls.
fn filterTile(beam: u32, spot: Spot) -> f32 {
  let tile = tiles[spot.tile];
  let isSun = isSunBeam(beam);
  let texel = texelAt(beam, spot);
  let centre = spot.point - tile.centre + spot.normal * LIFT * texel;
  let radius = beams[beam].softness * texel;
  var lit = 0.0;
  for (var tap = 0; tap < TAPS; tap++) {
    let angle = f32(tap) * GOLDEN_ANGLE;
    let step = vec3f(cos(angle), sin(angle), 0) * sqrt((f32(tap) + 0.5) / TAPS) * radius;
    let point = centre + step + spot.normal * max(-dot(spot.normal, step), 0);
    let uv = 0.5 + point.xy * vec2f(0.5, -0.5) / (tile.halfWidth * select(-point.z, 1, isSun));
    let distance = -point.z - radius / 2;
    let depth = select(tile.depthScale / max(distance, tile.depthScale), 0.5 - distance * tile.depthScale, isSun);
    lit += textureSampleCompareLevel(shadowMaps, shadowSampler, uv, tile.layer, depth);
  }
  return lit / TAPS;
}

import { Counters } from '../../../components/stats.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { Encoding } from '../drawing.ts';
import type { Beam } from '../lights/beam.ts';
import type { Look } from '../meshes/batches.ts';
import { MeshEncoding } from '../meshes/mesh-encoder.ts';
import { type Casting, Castings } from './cull-casters.ts';
import { Maps } from './shadow-maps.ts';

/** One pass for each tile, into which every room that its light gets to draws its casters. */
export function drawShadows(world: World, encoder: GPUCommandEncoder): void {
  const castings = world.resource(Castings);
  const maps = world.resource(Maps);
  for (let i = 0; i < castings.count; ) {
    const { tile } = castings.at(i);
    const pass = world.resource(Encoding).beginPass(encoder, maps.passFor(tile.layer));
    world.resource(Encoding).useSkyOf(null);
    for (; i < castings.count && castings.at(i).tile === tile; i++) drawCasters(world, castings.at(i));
    pass.end();
    tile.drawnIn = maps.generation;
    world.resource(Counters).shadowTilesDrawn++;
  }
}

function drawCasters(world: World, { beam, view, casters }: Casting): void {
  if (casters.count > 0) world.resource(Encoding).state.setView(view);
  for (let i = 0; i < casters.count; i++) {
    const { look, first, count } = casters.at(i);
    world.resource(MeshEncoding).draw(pipelineFor(look, beam), look, first, count, beam.source.isSun ? 'all' : 'fronts');
  }
}

/** A lamp shines out of a closed mesh, such as its own bulb. A sun is kept out by a room whose walls face only inwards. */
function pipelineFor({ outfit, isSliced }: Look, { gates, source }: Beam): GPURenderPipeline {
  if (gates.count > 0 || isSliced || outfit.alphaMode === 'mask') return outfit.pipelines.castCut;
  return source.isSun || outfit.isDoubleSided ? outfit.pipelines.castTwoSided : outfit.pipelines.cast;
}

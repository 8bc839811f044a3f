// Samples what is allocated while a player walks round the looped corridor, looking from side to side, as some of its boxes bob.
import * as T from 'transom-engine';
import { allocations } from '../allocations.mjs';
import { headless } from '../engines/headless.mjs';
import { populate } from '../engines/transom.mjs';
import { bob } from '../scenes/bob.mjs';
import { corridor } from '../scenes/corridor.mjs';

const [VIEWS, MOVERS, WARM_UP_FRAMES, FRAMES] = process.argv.slice(2).map(Number);

const app = await headless(VIEWS);
const { world } = app;
const input = world.resource(T.Input);
populate(world, corridor(VIEWS), true);
world.add(world.query(T.query(T.Camera)).first, T.FirstPerson({ eyeHeight: 0.1 }), T.Traveler);
input.press('KeyW');
app.addSystems(T.FixedUpdate, bob(world.query(T.query(T.Mesh)).entities.slice(0, MOVERS)));
let crossings = 0;
app.addSystems(T.Update, () => {
  crossings += world.read(T.Crossed).length;
});

function play(frames) {
  for (let frame = 0; frame < frames; frame++) {
    input.move('MouseX', (frame + 15) % 60 < 30 ? 2 : -2);
    app.update();
  }
}

play(WARM_UP_FRAMES);
crossings = 0;
const sources = await allocations(play, FRAMES);
console.log(JSON.stringify({ views: world.resource(T.Stats).views, crossings, sources }));

// The game that the tests launch, in a worker or on the main thread. It runs whatever function a test sends it over the channel.
import * as transom from 'transom-engine';
import { probe } from '../probe.ts';

const { event, Page } = transom;
const [Call, Reply, Hello] = ['Call', 'Reply', 'Hello'].map(event);

/** With `byHand`, no frame runs until a test asks for it. `prelude` is the source of a function to run as the plugin is added. */
export function testGame({ byHand = true, plugins = [], prelude = '() => {}' }, expose = (_run) => {}) {
  return async (app) => {
    const page = app.world.resource(Page);
    const tools = { ...transom, ...probe(app, globalThis.spy), page, spy: globalThis.spy, kept: {} };
    const run = async (source, ...args) => new Function(`return ${source}`)()(tools, ...args);
    if (byHand) app.setRunner(() => () => {});
    await app.addPlugins(plugins.map((name) => tools[name]));
    page.send(Hello, page.placement);
    page.on(Call, async ({ id, source, args }) => {
      const outcome = await run(source, ...args).then(
        (value) => ({ value }),
        (error) => ({ error: error.stack }),
      );
      page.send(Reply, { id, ...outcome });
    });
    expose(run);
    await run(prelude);
  };
}

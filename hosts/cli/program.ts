import { Command, Option } from 'commander';
import { DEEPEST_VIEW } from '../../components/view.ts';
import manifest from '../../package.json' with { type: 'json' };
import { DEFAULT_HOPS } from '../../systems/net/protocol.ts';
import { DAY_SECONDS, parsePublicAddress, parseSamples, parseSeconds, parseShare, parseSize, parseText, wholeNumber } from './arguments.ts';
import { bench } from './commands/bench.ts';
import { check } from './commands/check.ts';
import { EDITOR_PORT, edit } from './commands/edit.ts';
import { newGame } from './commands/new.ts';
import { play, USUAL_PORT } from './commands/play.ts';
import { render } from './commands/render.ts';
import { SERVER_PORT, serve } from './commands/serve.ts';
import { simulate } from './commands/simulate.ts';

const MOST_VIEWS = 10_000;
const MOST_PLAYERS = 10_000;

export function createProgram(): Command {
  const program = new Command('transom')
    .description('Starts a Transom game, and checks, draws, simulates, measures, plays, edits and serves its levels.')
    .version(manifest.version);
  program.exitOverride().showHelpAfterError('Add --help to see how to call it.');

  program
    .command('new')
    .description('write a small working game, with this copy of the engine')
    .argument('<folder>', 'a folder that is new or empty', parseText)
    .action(newGame);

  levelCommand(program, 'check', 'report every error and warning in a level')
    .option('--trials', 'send a character and a ball through every portal')
    .option('--pixels', 'run the trials, and compare the picture on each side of every crossing too')
    .action(check);

  const renderCommand = levelCommand(program, 'render', 'draw a level, as loaded, to a PNG file');
  renderCommand.requiredOption('--out <png>', 'the file to write', parseText);
  addDrawingOptions(renderCommand).action(render);

  levelCommand(program, 'simulate', 'run a level with no GPU, and print where its bodies end up as JSON')
    .requiredOption('--seconds <s>', 'how long to run it, in game time', parseSeconds)
    .option('--save <file>', 'write the world as it ends up, as a level that can be opened and resumed', parseText)
    .action(simulate);

  const benchCommand = levelCommand(program, 'bench', "print a level's frame time and cost as JSON");
  benchCommand.option('--frames <n>', 'frames to measure after warming up', wholeNumber(1, 1_000_000), 30);
  benchCommand.option('--twin <level>', 'measure this level too, frame for frame, and give the ratio', parseText);
  addDrawingOptions(benchCommand).action(bench);

  addPageOptions(levelCommand(program, 'play', 'serve a page on which to walk through a level'), USUAL_PORT)
    .option('--host <address>', 'the address to listen on', parseText, '127.0.0.1')
    .action(play);

  addPageOptions(levelCommand(program, 'edit', 'serve the editor on a level, which need not exist yet'), EDITOR_PORT).action(edit);

  const serveCommand = levelCommand(program, 'serve', 'serve a level as a world that players share, and that persists');
  addServerOptions(addPageOptions(serveCommand, SERVER_PORT)).action(serve);
  return program;
}

function levelCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<level>', 'a level in JSON, or a .gltf or .glb file', parseText)
    .option('--game <module>', "a JavaScript or TypeScript module whose default export is the game's plugin", parseText);
}

function addPageOptions(command: Command, usualPort: number): Command {
  return command
    .option('--port <n>', `the port, or 0 for any (default: ${usualPort}, or any if that is taken)`, wholeNumber(0, 65_535))
    .option('--open', 'open the page in a browser');
}

function addServerOptions(command: Command): Command {
  const data = new Option('--data <folder>', 'where to keep the embedded database (default: .transom/LEVEL, in the project)');
  return command
    .option('--host <address>', 'the address to listen on', parseText, '127.0.0.1')
    .option('--hops <n>', 'how many portals away a player is sent rooms', wholeNumber(1, DEEPEST_VIEW), DEFAULT_HOPS)
    .addOption(data.argParser(parseText).conflicts('database'))
    .option('--database <url>', 'a PostgreSQL server to use instead', parseText)
    .option('--redis <url>', 'a Redis server, through which several processes share out the worlds', parseText)
    .option('--public-address <host[:port][/path]>', 'where players reach this process and no other', parsePublicAddress)
    .option('--max-players <n>', 'in one world', wholeNumber(1, MOST_PLAYERS), 64)
    .option('--reconnect-seconds <s>', 'how long a player whose connection drops keeps their seat', parseSeconds, 20)
    .option('--idle-seconds <s>', 'how long a world runs with nobody in it', wholeNumber(1, DAY_SECONDS), 60)
    .option('--moved', "the data is this level's, though the level has been both moved and changed");
}

function addDrawingOptions(command: Command): Command {
  return command
    .option('--size <WxH>', 'pixels (default: 1280x720)', parseSize)
    .option('--samples <1|4>', 'samples a pixel', parseSamples, 4)
    .option('--camera <name>', 'the camera to draw from (default: the first)')
    .option('--max-depth <n>', 'how many apertures a ray may pass; 0 draws them flat', wholeNumber(0, DEEPEST_VIEW))
    .option('--max-views <n>', 'views in a frame, counting the main one', wholeNumber(1, MOST_VIEWS))
    .option('--min-share <x>', 'the least share of the screen that gets a view; 0 keeps all that cover a pixel', parseShare)
    .option('--no-optional-features', 'ask the adapter for no optional WebGPU feature');
}

import { runInWorker } from 'transom-engine/worker';
import game from './game.ts';

runInWorker(game);

import { runInWorker } from 'transom-engine/worker';
import { testGame } from './game.ts';
import { installSpy } from './spy.ts';

installSpy();
const options = JSON.parse(self.name);
new Function(options.inWorker ?? '')();
runInWorker(testGame(options));

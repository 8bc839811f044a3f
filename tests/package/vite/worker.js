import { probe } from './probe.js';

addEventListener('message', async ({ data }) => postMessage(await probe(data)));

import { probe } from './probe.js';

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
const fromWorker = new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = ({ message }) => resolve(`The worker failed: ${message}`);
});
worker.postMessage(location.href);
Promise.all([probe(location.href), fromWorker]).then(([page, worker]) => {
  document.querySelector('output').textContent = JSON.stringify({ page, worker });
});

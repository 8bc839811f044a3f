import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * A TCP proxy on loopback to the server at `target`, which may be changed, or `null` for none.
 * With a `delay`, it holds each byte of a WebSocket for that many milliseconds in each direction, by a clock that `advance` moves.
 */
export async function tcpProxy(target, delay = 0) {
  const links = new Set();
  let [now, held] = [0, []];

  const listener = createServer({ noDelay: true }, (near) => {
    if (!proxy.target) return void near.destroy();
    const far = connect({ port: new URL(proxy.target).port, host: '127.0.0.1', noDelay: true });
    const link = { ends: [near, far], heardAt: [-1, -1], isWebSocket: false };
    const later = (act) => (delay > 0 && link.isWebSocket ? held.push({ due: now + delay, act }) : act());
    links.add(link);
    near.on('data', (bytes) => {
      const [request] = /^(GET|POST) \S+/.exec(bytes.toString('latin1')) ?? [];
      if (request) proxy.requests.push(request);
      link.isWebSocket ||= request?.includes('sessionId=');
    });
    for (const [side, from] of link.ends.entries()) {
      const to = link.ends[1 - side];
      from.on('error', () => {});
      from.on('data', (bytes) => {
        link.heardAt[side] = now;
        later(() => to.write(bytes));
      });
      from.on('close', () => {
        links.delete(link);
        later(() => to.end());
      });
    }
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');

  const proxy = {
    target,
    address: `http://127.0.0.1:${listener.address().port}/`,
    /** The method and target of each. */
    requests: [],
    webSockets: () => [...links].filter(({ isWebSocket }) => isWebSocket),
    /** Whether both ends of every WebSocket have spoken since the clock last moved. */
    hasHeardAll: () => proxy.webSockets().every(({ heardAt }) => heardAt.every((time) => time === now)),
    advance(milliseconds) {
      now += milliseconds;
      const due = held.filter((item) => item.due <= now);
      held = held.slice(due.length);
      for (const { act } of due) act();
    },
    /** As a network that fails would. */
    cut() {
      for (const { ends } of links) for (const end of ends) end.destroy();
    },
    close() {
      listener.close();
      proxy.cut();
    },
  };
  return proxy;
}

import type { IncomingMessage } from 'node:http';
import pLimit from 'p-limit';
import { type Fault, TransomError } from '../../engine/error.ts';
import { reasonIn } from '../../systems/assets/file-error.ts';
import { NET_LIMITS, ROUTES } from '../../systems/net/handshake.ts';
import { type OwnServer, SHARE_ROUTES } from '../editor/sharing/protocol.ts';
import { bodyOf, STATUSES } from '../node/editing/answer-editor.ts';
import { faultReply, type Reply, targetOf } from '../node/http/reply.ts';
import type { StartedServer } from './start-server.ts';

const NOT_SHARING: Fault = { code: 'not-sharing', message: 'No shared world is running.', fix: 'Start one.' };

export function isForSharing(request: IncomingMessage): boolean {
  return Object.values<string>(SHARE_ROUTES).includes(targetOf(request).path);
}

/** Runs a shared world for the editor's page, and holds its secret. The caller has checked who is asking. */
export class ShareDesk {
  readonly #launch: () => Promise<StartedServer>;
  readonly #inTurn = pLimit(1);
  #server: StartedServer | undefined;

  constructor(launch: () => Promise<StartedServer>) {
    this.#launch = launch;
  }

  answer(request: IncomingMessage): Promise<Reply> {
    return this.#route(request).catch((error: unknown) => {
      const failed = { code: 'server-failed', message: `The shared world does not answer (${reasonIn(error)}).`, fix: 'Try again.' };
      const fault = error instanceof TransomError ? error.fault : failed;
      return faultReply(STATUSES[fault.code] ?? 500, fault);
    });
  }

  async #route(request: IncomingMessage): Promise<Reply> {
    const { method } = request;
    if (targetOf(request).path === SHARE_ROUTES.world)
      return method === 'GET' || method === 'PUT' ? this.#passOn(request) : only('GET, PUT');
    if (method === 'POST') await this.#inTurn(() => this.#start());
    else if (method === 'DELETE') await this.#inTurn(() => this.#stop());
    else if (method !== 'GET') return only('GET, POST, DELETE');
    return [200, 'application/json', JSON.stringify({ address: this.#server?.address ?? null } satisfies OwnServer)];
  }

  async #start(): Promise<void> {
    if (this.#server) return;
    const server = await this.#launch();
    this.#server = server;
    void server.ended.then(() => {
      if (this.#server === server) this.#server = undefined;
    });
  }

  async #stop(): Promise<void> {
    await this.#server?.stop();
    this.#server = undefined;
  }

  async #passOn(request: IncomingMessage): Promise<Reply> {
    if (!this.#server) return faultReply(409, NOT_SHARING);
    const { address, secret } = this.#server;
    const { method } = request;
    const body = method === 'PUT' ? await bodyOf(request, NET_LIMITS.levelBytes) : undefined;
    const response = await fetch(new URL(ROUTES.world, address), { method, headers: { Authorization: `Bearer ${secret}` }, body });
    return [response.status, 'application/json', await response.text()];
  }
}

function only(methods: string): Reply {
  return [405, 'text/plain', 'That method is not served here.', { Allow: methods }];
}

import type { IncomingMessage } from 'node:http';
import { isRecord } from '../../engine/ecs/schema.ts';
import { TransomError } from '../../engine/error.ts';
import { type Admission, NET_LIMITS } from '../../systems/net/handshake.ts';
import { PROTOCOL } from '../../systems/net/protocol.ts';
import { agreeHops } from '../../systems/net/server/read-message.ts';
import { identify } from './database/players.ts';
import { readText, readWorldName } from './read-request.ts';
import type { Site } from './site.ts';

export async function answerJoin({ database, directory, defaultWorld, hops }: Site, request: IncomingMessage): Promise<Admission> {
  const asked = parse(await readText(request, NET_LIMITS.joinBytes));
  const hello = { protocol: PROTOCOL, hops: agreeHops(asked, hops) };
  const world = readWorldName(asked.world ?? defaultWorld);
  const name = readName(asked.name ?? undefined);
  const { player, credential } = await identify(database, typeof asked.credential === 'string' ? asked.credential : undefined);
  const reservation = await directory.reserve(world, { ...player, name: name ?? player.name }, hello);
  return { world, player: player.id, credential, reservation };
}

function parse(text: string): Record<string, unknown> {
  const fault = { code: 'malformed-join', message: 'A request to join must be a JSON object.', fix: 'Join with netPlugin.' };
  try {
    const json: unknown = JSON.parse(text);
    if (isRecord(json)) return json;
  } catch (cause) {
    throw new TransomError(fault, { cause });
  }
  throw new TransomError(fault);
}

/** Other players are shown it, and so is the author's terminal. */
function readName(name: unknown): string | undefined {
  const { nameLength } = NET_LIMITS;
  if (name === undefined || (typeof name === 'string' && name.length <= nameLength && !/[\p{Cc}\p{Surrogate}]/u.test(name))) return name;
  const message = `A player's name is text of at most ${nameLength} characters, with no control characters.`;
  throw new TransomError({ code: 'bad-name', field: 'name', message, fix: 'Choose another.' });
}

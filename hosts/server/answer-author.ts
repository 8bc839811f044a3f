import type { IncomingMessage } from 'node:http';
import { TransomError } from '../../engine/error.ts';
import { quote } from '../../engine/suggest.ts';
import { LevelError } from '../../systems/levels/level-fault.ts';
import { NET_LIMITS, type Revised, type WorldStatus } from '../../systems/net/handshake.ts';
import { targetOf } from '../node/http/reply.ts';
import { addWorld } from './database/worlds.ts';
import { readText, readWorldName } from './read-request.ts';
import { isSecret } from './secrets.ts';
import type { Site } from './site.ts';

/** Nothing of the request is read until its secret has been checked. */
export async function answerAuthor(site: Site, request: IncomingMessage): Promise<Revised | WorldStatus> {
  const [, offered = ''] = /^Bearer +(.*)$/i.exec(request.headers.authorization ?? '') ?? [];
  if (!isSecret(offered, site.secret)) {
    const fix = 'Send the one that the server showed as it started, in the header "Authorization: Bearer SECRET".';
    throw new TransomError({ code: 'wrong-secret', message: "That is not the author's secret.", fix });
  }
  const { query } = targetOf(request);
  const world = readWorldName(query.get('world') ?? site.defaultWorld);
  if (request.method === 'GET') return site.directory.status(world);
  const expected = readExpected(query.get('expect'));
  const text = await readText(request, NET_LIMITS.levelBytes);
  return request.method === 'PUT' ? site.directory.revise(world, text, expected) : startWorld(site, world, text);
}

async function startWorld({ database, directory, inspect }: Site, world: string, text: string): Promise<Revised> {
  const report = await inspect(text);
  if (report.errors.length > 0) throw new LevelError(report);
  if (!(await addWorld(database, world, text))) {
    const message = `There is a world ${quote(world)} already.`;
    throw new TransomError({ code: 'world-exists', message, fix: 'Choose another name, or apply the level to it as a revision.' });
  }
  return { world, revision: (await directory.open(world)).revision, warnings: report.warnings };
}

function readExpected(text: string | null): number | null {
  if (text === null) return null;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new TransomError({ code: 'bad-expect', field: 'expect', message: 'It is not a whole number.', fix: "Give a revision's number." });
}

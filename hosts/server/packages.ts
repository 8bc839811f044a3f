import { createRequire } from 'node:module';
import { TransomError } from '../../engine/error.ts';
import manifest from '../../package.json' with { type: 'json' };

type Peer = keyof typeof manifest.peerDependencies;

/** Colyseus's transport imports express, though it leaves installing that to its user. */
const ALWAYS: Peer[] = ['@colyseus/core', '@colyseus/sdk', '@colyseus/ws-transport', 'express'];
const FOR_REDIS: Peer[] = ['@colyseus/redis-driver', '@colyseus/redis-presence', 'ioredis'];

/** They are optional peers, so that a game that is not shared installs none. Call it before importing the rest of the server. */
export function requirePackages({ database, redis }: { readonly database?: string; readonly redis?: string }): void {
  const needed: Peer[] = [...ALWAYS, database ? 'pg' : '@electric-sql/pglite', ...(redis ? FOR_REDIS : [])];
  const missing = needed.filter((name) => !isInstalled(name));
  if (missing.length === 0) return;
  const versions = missing.map((name) => `"${name}@${manifest.peerDependencies[name]}"`);
  const message = 'Serving needs packages that are not installed.';
  throw new TransomError({ code: 'missing-packages', message, fix: `Run: npm install ${versions.join(' ')}` });
}

function isInstalled(name: string): boolean {
  try {
    createRequire(import.meta.url).resolve(name);
    return true;
  } catch {
    return false;
  }
}

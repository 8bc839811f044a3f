import type { MatchMakerDriver, Presence } from '@colyseus/core';
import { TransomError } from '../../engine/error.ts';
import { reasonOf } from '../node/system-error.ts';

export interface Cluster {
  readonly presence: Presence;
  readonly driver: MatchMakerDriver;
  isConnected(): boolean;
}

/** Processes find only those with the same `database`, so that several games can share one Redis. */
export async function connectRedis(url: string, database: string): Promise<Cluster> {
  const [{ Redis }, { RedisPresence }, { RedisDriver }] = await Promise.all([
    import('ioredis'),
    import('@colyseus/redis-presence'),
    import('@colyseus/redis-driver'),
  ]);
  // Colyseus leaves many commands unawaited, so one that failed would end the process. They wait for Redis to come back instead.
  const redis = new Redis(url, { keyPrefix: `transom:${database}:`, lazyConnect: true, maxRetriesPerRequest: null });
  let failure: unknown;
  redis.on('error', (error) => {
    failure ??= error;
  });
  await redis.connect().catch((closed: unknown) => {
    redis.disconnect();
    const cause = failure ?? closed;
    const message = `Cannot use Redis at ${new URL(url).host}: ${reasonOf(cause instanceof AggregateError ? cause.errors[0] : cause)}.`;
    throw new TransomError({ code: 'redis-failed', message, fix: 'See that it is running, and that --redis is right.' }, { cause });
  });
  return { presence: new RedisPresence(redis), driver: new RedisDriver(redis), isConnected: () => redis.status === 'ready' };
}

import { invalidValue } from '../../engine/ecs/schema.ts';
import { TransomError } from '../../engine/error.ts';
import type { CredentialStore } from './credentials.ts';

/** For `netPlugin`. */
export interface NetOptions {
  /** The address that `transom serve` printed. In a browser it may be relative. */
  readonly url: string | URL;
  /** By default, the one that the server was started with. */
  readonly world?: string;
  /** What other players see. */
  readonly name?: string;
  /** The most portals to see through. By default, and at most, as many as the server allows. */
  readonly hops?: number;
  /** Where the player's credential is kept. By default a browser keeps one for each server and `name`, and Node keeps none. */
  readonly credentials?: CredentialStore;
}

/** The address that the server's routes are relative to. The server judges the other options. */
export function requireAddress(url: string | URL): URL {
  const isGiven = typeof url === 'string' || url instanceof URL;
  const address = isGiven && URL.canParse(url, globalThis.location?.href) && new URL(url, globalThis.location?.href);
  if (!address || !/^https?:$/.test(address.protocol)) throw new TransomError(invalidValue('url', url, 'an http or https address'));
  return new URL(address.pathname.replace(/\/?$/, '/'), address.origin);
}

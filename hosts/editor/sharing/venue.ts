import { TransomError } from '../../../engine/error.ts';
import { ROUTES } from '../../../systems/net/handshake.ts';
import { SHARE_ROUTES } from './protocol.ts';

/** A shared world, and the way to speak to it as its author. */
export interface Venue {
  /** What players open. */
  readonly link: string;
  /** Whether the editor's server runs it. */
  readonly isOwn: boolean;
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
}

export function ownVenue(page: string | URL, address: string): Venue {
  return { link: address, isOwn: true, url: new URL(SHARE_ROUTES.world, page), headers: {} };
}

/** `address` is what its players open, with any `?world=`. */
export function otherVenue(address: string, secret: string): Venue {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    const fix = 'Give the one that transom serve printed, from http:// or https:// on.';
    throw new TransomError({ code: 'bad-address', message: 'That is not the address of a server.', fix });
  }
  if (!/^[!-~]+$/.test(secret)) {
    const fix = 'Give the one that the server showed as it started.';
    throw new TransomError({ code: 'wrong-secret', message: "That is not the author's secret.", fix });
  }
  const { origin, pathname, searchParams } = new URL(address);
  const world = searchParams.get('world');
  const [base, query] = [origin + pathname.replace(/\/?$/, '/'), world ? `?${new URLSearchParams({ world })}` : ''];
  return { link: base + query, isOwn: false, url: new URL(base + ROUTES.world + query), headers: { Authorization: `Bearer ${secret}` } };
}

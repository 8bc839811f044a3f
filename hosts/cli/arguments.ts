import { InvalidArgumentError } from 'commander';
import type { ImageSize } from '../node/image-surface.ts';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function parseShare(text: string): number {
  const share = Number(text);
  if (text.trim() !== '' && share >= 0 && share <= 1) return share;
  throw new InvalidArgumentError('Give a number from 0 to 1.');
}

export function parseSamples(text: string): 1 | 4 {
  if (text === '1') return 1;
  if (text === '4') return 4;
  throw new InvalidArgumentError('Give 1 or 4.');
}

export function parseSize(text: string): ImageSize {
  const [, width, height] = /^(\d+)x(\d+)$/i.exec(text)?.map(Number) ?? [];
  if (width > 0 && height > 0) return { width, height };
  throw new InvalidArgumentError('Give a width and a height in pixels, such as 1280x720.');
}

/** An unset shell variable arrives as empty text, which as a host would mean every address. */
export function parseText(text: string): string {
  if (text !== '') return text;
  throw new InvalidArgumentError('It is empty.');
}

/** A client puts its own scheme before it. */
export function parsePublicAddress(text: string): string {
  const address = text.replace(/^(https?|wss?):\/\//, '').replace(/\/+$/, '');
  if (!/:\/\/|[\s@?#]/.test(address) && URL.canParse(`ws://${address}`)) return address;
  throw new InvalidArgumentError('Give a host, and any port and path, such as play.example.com/2.');
}

export const DAY_SECONDS = 86_400;

export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (text.trim() !== '' && seconds >= 0 && seconds <= DAY_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds from 0 to ${DAY_SECONDS}.`);
}

import { Aperture, PortalLink } from '../../components/portal.ts';
import { Gateway } from '../../components/wiring.ts';
import { outlinesMatch } from '../portals/link-rules.ts';
import { wiredEnds } from './check-wiring.ts';
import type { Draft } from './draft.ts';
import type { Finding, Findings } from './findings.ts';

const TO = 'PortalLink.to';

/** Checks that the ends of each link fit, and that no aperture is made to lead to two places. */
export function checkLinks(drafts: readonly Draft[], findings: Findings): void {
  // From the exit of each two-way link to its entry.
  const waysBack = new Map<Draft, Draft>();
  for (const entry of drafts) {
    const exit = exitOf(entry);
    if (!exit) continue;
    for (const finding of faultsOfLink(entry, exit, waysBack)) if (finding) findings.error(finding);
  }
}

export function warnOfUnlinked(drafts: readonly Draft[], findings: Findings): void {
  // A link whose exit could not be read may have been meant for any of them.
  if (drafts.some((draft) => draft.isFaulty(PortalLink) && !exitOf(draft))) return;
  const exits = new Set([...drafts.map(exitOf), ...drafts.flatMap(wiredEnds)]);
  for (const draft of drafts) {
    if (!draft.has(Aperture) || draft.has(Gateway) || exitOf(draft) || exits.has(draft)) continue;
    const fix = 'Give it a PortalLink with a "to", unless the game links it later.';
    findings.warn(draft.finding('unlinked-aperture', 'Aperture', 'No link leads to or from it, so it shows nothing.', fix));
  }
}

function exitOf(draft: Draft): Draft | undefined {
  return draft.target(PortalLink, 'to');
}

function faultsOfLink(entry: Draft, exit: Draft, waysBack: Map<Draft, Draft>): (Finding | undefined)[] {
  if (exit === entry) return [entry.finding('link-to-itself', TO, `${entry.label} is linked to itself.`, 'Name another aperture.')];
  if (!exit.has(Aperture)) {
    const message = `${entry.label} is linked to ${exit.label}, which has no Aperture.`;
    return [entry.finding('not-an-aperture', TO, message, `Give ${exit.label} an Aperture, or name another entity.`)];
  }
  if (exitOf(exit) !== entry) return [misfit(entry, exit), claimWayBack(entry, exit, waysBack)];
  // A link that is written on both ends is reported on the first.
  return entry.index < exit.index ? [misfit(entry, exit), ...disagreements(entry, exit)] : [];
}

function misfit(entry: Draft, exit: Draft): Finding | undefined {
  const near = entry.get(Aperture);
  const far = exit.get(Aperture);
  if (!near || !far || outlinesMatch(near, far)) return undefined;
  if (near.shape !== far.shape) {
    const message = `${entry.label} has the shape "${near.shape}", and is linked to ${exit.label}, which has "${far.shape}".`;
    return entry.finding('unequal-shapes', TO, message, 'Give both the same Aperture.shape.');
  }
  const fittingHeight = (far.width * near.height) / near.width;
  const [nearSize, farSize] = [near, far].map(({ width, height }) => `${width} by ${height}`);
  const message = `${entry.label} is ${nearSize}, and is linked to ${exit.label}, which is ${farSize}.`;
  const fix = `Give both the same proportions: for ${exit.label}, that width takes a height of ${Number(fittingHeight.toPrecision(6))}.`;
  return entry.finding('unequal-proportions', TO, message, fix);
}

/** A two-way link needs its exit to lead back, and so nowhere else. */
function claimWayBack(entry: Draft, exit: Draft, waysBack: Map<Draft, Draft>): Finding | undefined {
  const link = entry.get(PortalLink);
  if (!link || link.oneWay) return undefined;
  const elsewhere = exitOf(exit) ?? waysBack.get(exit);
  if (!elsewhere) {
    waysBack.set(exit, entry);
    return undefined;
  }
  const message = `${entry.label} has a two-way link to ${exit.label}, which already leads to ${elsewhere.label}.`;
  return entry.finding('links-disagree', TO, message, 'An aperture leads to one place: write "oneWay": true, or name another exit.');
}

function disagreements(entry: Draft, exit: Draft): Finding[] {
  const there = entry.get(PortalLink);
  const back = exit.get(PortalLink);
  // Opposite one-way links are two links, and free to differ.
  if (!there || !back || (there.oneWay && back.oneWay)) return [];
  return (['oneWay', 'viewOnly', 'gravity'] as const)
    .filter((key) => there[key] !== back[key])
    .map((key) => {
      const message = `The link has ${JSON.stringify(there[key])} on ${entry.label} and ${JSON.stringify(back[key])} on ${exit.label}.`;
      return entry.finding('links-disagree', `PortalLink.${key}`, message, 'Make them agree, or write the link on one end only.');
    });
}

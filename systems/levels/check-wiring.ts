import { Aperture } from '../../components/portal.ts';
import { ArrivalPoint, Gateway, Switch, Trigger, Wire } from '../../components/wiring.ts';
import type { ComponentType } from '../../engine/ecs/component.ts';
import { outlinesMatch } from '../portals/link-rules.ts';
import type { Draft } from './draft.ts';
import type { Finding, Findings } from './findings.ts';

type Wiring = typeof Wire.defaults;

const EXITS = ['to', 'orTo'];

/** Checks that each wire and gateway names what it needs. One that is only unfinished does nothing, and is a warning. */
export function checkWiring(drafts: readonly Draft[], findings: Findings): void {
  for (const draft of drafts) {
    if (draft.get(Gateway)) checkEnd(draft, Gateway, 'to', ArrivalPoint, findings);
    if (draft.has(Gateway) && draft.has(Trigger)) {
      findings.error(draft.finding('gateway-is-trigger', 'Trigger', 'A gateway senses travelers itself.', 'Move the Trigger to a child.'));
    }
    const wiring = draft.get(Wire);
    if (!wiring) continue;
    checkEnd(draft, Wire, 'target', wiring.action === 'send' ? ArrivalPoint : Aperture, findings);
    for (const field of EXITS) checkExit(draft, wiring, field, findings);
    for (const finding of [idleSource(draft, wiring), doneAlready(draft, wiring)]) if (finding) findings.warn(finding);
  }
}

/** The apertures that a wire may link. */
export function wiredEnds(draft: Draft): (Draft | undefined)[] {
  return draft.components.get(Wire)?.action === 'link' ? ['target', ...EXITS].map((field) => draft.target(Wire, field)) : [];
}

function checkEnd(draft: Draft, type: ComponentType, field: string, needed: ComponentType, findings: Findings): void {
  const [end, path] = [draft.target(type, field), `${type.name}.${field}`];
  if (!end) {
    const fix = `Name an entity that has an ${needed.name} in "${field}".`;
    findings.warn(draft.finding('loose-wire', path, 'It names nothing, so it does nothing.', fix));
  } else if (!end.has(needed)) {
    const code = needed === Aperture ? 'not-an-aperture' : 'not-an-arrival-point';
    const orSend = field === 'target' && end.has(ArrivalPoint) ? 'write "action": "send"' : 'name another entity';
    findings.error(draft.finding(code, path, `${end.label} has no ${needed.name}.`, `Give it one, or ${orSend}.`));
  }
}

function checkExit(draft: Draft, { action }: Wiring, field: string, findings: Findings): void {
  const [entry, exit, path] = [draft.target(Wire, 'target'), draft.target(Wire, field), `Wire.${field}`];
  if (!exit) return;
  const [near, far] = [entry?.get(Aperture), exit.get(Aperture)];
  if (action !== 'link') {
    findings.warn(
      draft.finding('ignored-field', path, `The action "${action}" takes no ${field}.`, 'Remove it, or write "action": "link".'),
    );
  } else if (exit === entry) {
    findings.error(draft.finding('link-to-itself', path, `It would link ${exit.label} to itself.`, 'Name another aperture.'));
  } else if (near && far && !outlinesMatch(near, far)) {
    const message = `It would link ${entry?.label} to ${exit.label}, which has another shape or other proportions.`;
    findings.error(draft.finding('unequal-proportions', path, message, 'Make one the other at some scale.'));
  } else {
    checkEnd(draft, Wire, field, Aperture, findings);
  }
}

function idleSource(draft: Draft, { when, action }: Wiring): Finding | undefined {
  const source = draft.target(Wire, 'source') ?? draft;
  const idle = (field: string, message: string, fix: string): Finding => draft.finding('idle-wire', `Wire.${field}`, message, fix);
  if (when === 'held' && action === 'send') return idle('when', 'Sending cannot be held or undone.', 'Write "when": "activated".');
  if (source.has(Trigger) || (source.has(Switch) && when !== 'left') || (source.has(Gateway) && when === 'activated')) return undefined;
  if (source.has(Switch) || source.has(Gateway)) {
    return idle('when', `${source.label} is no Trigger, so it is never "${when}".`, 'Write "when": "activated".');
  }
  const message = `${source.label} has no Trigger, Switch or Gateway, so nothing sets the wire off.`;
  return idle('source', message, 'Give it one, or name one in "source", unless the game calls `activate`.');
}

/** Apertures are open by default, which makes this an easy slip. */
function doneAlready(draft: Draft, { when, action }: Wiring): Finding | undefined {
  const target = draft.target(Wire, 'target');
  const open = target?.get(Aperture)?.open;
  const isOn = (draft.target(Wire, 'source') ?? draft).get(Switch)?.on;
  if (when !== 'held' || isOn || open === undefined || action !== (open ? 'open' : 'close')) return undefined;
  const message = `${target?.label} is ${open ? 'open' : 'closed'} before anything holds it so.`;
  return draft.finding('idle-wire', 'Wire.action', message, `Write "open": ${!open} in its Aperture.`);
}

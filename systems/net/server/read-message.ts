// Nothing that a client sends is trusted.
import { field } from '../../../engine/ecs/fields.ts';
import { isRecord, requireFields } from '../../../engine/ecs/schema.ts';
import { TransomError } from '../../../engine/error.ts';
import { COMMAND_FIELDS } from '../commands.ts';
import { type ClientMessage, MOST_COMMANDS_IN_A_MESSAGE, PROTOCOL } from '../protocol.ts';

const MESSAGE_FIELDS = {
  type: field.choice(['input', 'resync']),
  first: field.integer(0, { min: 0, max: Number.MAX_SAFE_INTEGER }),
  commands: field.list(field.struct(COMMAND_FIELDS)),
};

/** Throws a `TransomError` that says what is wrong with it. */
export function readMessage(message: unknown): ClientMessage {
  if (isRecord(message) && Array.isArray(message.commands) && message.commands.length > MOST_COMMANDS_IN_A_MESSAGE) {
    const problem = `A message holds at most ${MOST_COMMANDS_IN_A_MESSAGE} commands.`;
    throw new TransomError({ code: 'message-too-large', message: problem, fix: 'Send them in several.' });
  }
  try {
    const { type, first, commands } = requireFields(MESSAGE_FIELDS, message, 'message');
    if (type === 'resync' || (type && first !== undefined && commands)) return { type, first, commands } as ClientMessage;
    throw new TransomError({ code: 'missing-field', message: 'An input has a type, first and commands.', fix: 'Send all three.' });
  } catch (cause) {
    if (!(cause instanceof TransomError)) throw cause;
    throw new TransomError({ ...cause.fault, code: 'malformed-message' }, { cause });
  }
}

/** The hop count that a client is to have. Throws a `TransomError` that says why, if it cannot be served. */
export function agreeHops(hello: unknown, mostHops: number): number {
  const { protocol, hops } = isRecord(hello) ? hello : ({} as Record<string, unknown>);
  if (protocol !== PROTOCOL) {
    const theirs = Number.isInteger(protocol) ? `version ${protocol}` : 'none that it knows';
    const fix = Number(protocol) > PROTOCOL ? 'The server must be updated.' : 'Reload the page, or update the game.';
    throw new TransomError({
      code: 'wrong-protocol',
      message: `The server speaks protocol version ${PROTOCOL}, and the client ${theirs}.`,
      fix,
    });
  }
  if (hops === undefined || hops === null) return mostHops;
  if (Number.isInteger(hops) && (hops as number) >= 1) return Math.min(hops as number, mostHops);
  const message = 'A client needs at least one hop, to walk into the next room.';
  throw new TransomError({ code: 'bad-hops', field: 'hops', message, fix: `Ask for a whole number from 1 to ${mostHops}.` });
}

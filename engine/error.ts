/** One thing that is wrong, and what to do about it. */
export interface Fault {
  /** Stable across releases, so match on this and not on the message. */
  readonly code: string;
  readonly message: string;
  readonly fix: string;
  /** The entity's name where it has one, or else its number. */
  readonly entity?: string | number;
  /** A path such as `Room.fog.density`. */
  readonly field?: string;
}

/** What the engine throws when it is asked for something that it cannot do. */
export class TransomError extends Error implements Fault {
  override readonly name: string = 'TransomError';
  readonly code: string;
  readonly fix: string;
  readonly entity?: string | number;
  readonly field?: string;
  /** What it was made from, whose `message` has neither the place nor the fix. */
  readonly fault: Fault;

  constructor(fault: Fault, options?: ErrorOptions) {
    super(describeFault(fault), options);
    this.fault = fault;
    this.code = fault.code;
    this.fix = fault.fix;
    this.entity = fault.entity;
    this.field = fault.field;
  }
}

export function describeFault({ entity, field, message, fix }: Fault): string {
  const place = [entity !== undefined && `entity ${JSON.stringify(entity)}`, field].filter(Boolean).join(', ');
  return `${place && `${place}: `}${message} ${fix}`;
}

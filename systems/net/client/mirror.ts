import { TravelSaved } from '../../../components/net.ts';
import { Warn } from '../../../engine/app/warnings.ts';
import type { Entity } from '../../../engine/ecs/entity.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { type Command, SharedActions } from '../commands.ts';
import { type ClientMessage, MOST_COMMANDS_IN_A_MESSAGE, type ServerMessage, type Update, type Welcome } from '../protocol.ts';
import { agreeTypes } from './agree.ts';
import { Applier } from './apply-update.ts';
import { Playhead } from './playhead.ts';
import { Prediction } from './prediction.ts';
import { Puppets } from './puppets.ts';
import { Replicas } from './replicas.ts';

/** Commands are sent two at a time, which halves the messages for half a step of delay. */
const COMMANDS_IN_A_MESSAGE = 2;
/** Updates that may come out of turn before a baseline is asked for again, in case that was lost too. */
const BETWEEN_PLEAS = 20;

/** A client's end of shared play. It knows no socket: a host gives it each message, and a way to send. */
export class Mirror {
  readonly replicas: Replicas;
  readonly puppets: Puppets;
  readonly prediction: Prediction;
  readonly playhead: Playhead;
  /** The latest server's. */
  welcome: Welcome | undefined;
  readonly #world: World;
  readonly #applier: Applier;
  #send: ((message: ClientMessage) => void) | undefined;
  /** That of the latest update that was in turn. Nothing until this connection's first baseline. */
  #serial: number | undefined;
  #strays = 0;
  #shownRun: string | undefined;
  #unsent: { readonly number: number; readonly command: Command }[] = [];

  constructor(world: World) {
    const replicas = new Replicas(world);
    const [puppets, prediction, applier] = [new Puppets(world, replicas), new Prediction(world, replicas), new Applier(world, replicas)];
    this.#world = world;
    this.replicas = replicas;
    this.puppets = puppets;
    this.prediction = prediction;
    this.#applier = applier;
    this.playhead = new Playhead({
      aim: (update) => puppets.aim(update),
      move: (share) => puppets.move(share),
      apply(update): void {
        puppets.arrive(applier.apply(update, puppets.isCrossing));
        prediction.hear(update.own);
      },
    });
  }

  /** `null` until the first baseline. */
  get avatar(): Entity | null {
    return this.prediction.avatar;
  }

  /** Whether it has a connection, and has had that one's baseline. */
  get isInPlay(): boolean {
    return this.#send !== undefined && this.#serial !== undefined;
  }

  /** Call it for each new connection, before its first message. */
  connect(send: (message: ClientMessage) => void): void {
    this.disconnect();
    this.#send = send;
  }

  /** The world stays as it is, and the player stands still. */
  disconnect(): void {
    [this.#send, this.#serial, this.#unsent] = [undefined, undefined, []];
  }

  /** Call it between frames. Throws a `TransomError` for a welcome that this client cannot accept. */
  receive(message: ServerMessage): void {
    if (message.type === 'update') this.#takeUpdate(message);
    else if (message.type === 'saved') this.#world.send(TravelSaved, { travels: message.travels });
    else if (message.type === 'refusal') this.#world.resource(Warn)(message.fault);
    else if (message.type === 'welcome') this.#takeWelcome(message);
  }

  beginStep(): void {
    const step = this.prediction.beginStep(this.isInPlay);
    if (step) this.#unsent.push(step);
  }

  playUpdates(): void {
    this.puppets.beginStep();
    this.playhead.step();
    this.puppets.endStep();
  }

  sendCommands(): void {
    while (this.#unsent.length >= COMMANDS_IN_A_MESSAGE) {
      const steps = this.#unsent.splice(0, MOST_COMMANDS_IN_A_MESSAGE);
      this.#send?.({ type: 'input', first: steps[0].number, commands: steps.map(({ command }) => command) });
    }
  }

  #takeWelcome(welcome: Welcome): void {
    this.#applier.types = agreeTypes(this.#world, welcome);
    this.#world.resource(SharedActions).agreed = welcome.actions;
    this.welcome = welcome;
    [this.#serial, this.#unsent] = [undefined, []];
  }

  #takeUpdate(update: Update): void {
    if (update.isBaseline && this.#serial === undefined) this.#begin(update);
    else if (update.isBaseline || (this.#strays === 0 && update.serial - 1 === this.#serial)) this.playhead.put(update);
    else {
      if (this.#strays++ % BETWEEN_PLEAS === 0) this.#send?.({ type: 'resync' });
      return;
    }
    [this.#serial, this.#strays] = [update.serial, 0];
  }

  /** A server that has started again has other entities behind the same ids. */
  #begin(baseline: Update): void {
    const stale = this.#shownRun === this.welcome?.run ? [] : [...this.replicas.byId.values()];
    for (const replica of stale) this.replicas.delete(replica);
    for (const replica of stale) this.#applier.dismiss(replica);
    this.#shownRun = this.welcome?.run;
    this.prediction.forget();
    this.playhead.restart(baseline);
  }
}

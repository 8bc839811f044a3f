import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import { added, changed, component, event, field, query, relation, World, without } from 'transom-engine';
import { NaiveWorld } from './naive-world.ts';
import { codeOf } from './refusal.ts';

const Health = component('Health', { points: field.integer(10), label: field.string('') });
const Body = component('Body', { position: field.vec3() }, { requires: [Health({ points: 3 })] });
const Hero = component('Hero', {}, { requires: [Body] });
const Frozen = component('Frozen');
const Aim = component('Aim', { at: field.entity(), from: field.entity({ whenGone: 'remove' }) });
const Follows = relation('Follows');
const Owned = relation('Owned', { whenGone: 'despawn' });
const Inside = relation('Inside', { whenGone: 'despawn', acyclic: true, requires: [Body] });
const Ping = event('Ping');

export const TYPES = { Health, Body, Hero, Frozen, Aim, Follows, Owned, Inside };

const MAX_ENTITIES = 12;
const sorted = (entities) => [...entities].sort((a, b) => a - b);

/** Does each action to a real world and a naive one, and fails as soon as they can be told apart. */
export class Trial {
  world = new World({ maxEntities: MAX_ENTITIES });
  model = new NaiveWorld(MAX_ENTITIES);
  /** The actions and refusals that came up. */
  seen = new Set();
  #handles = [];
  #systems = new Map();
  #queries;

  /** Each padding type takes a membership bit, and so pushes the types under test across the end of a 32-bit word. */
  constructor(queries, padding) {
    this.#queries = queries.map(declare);
    const padded = this.world.spawn(Array.from({ length: padding }, (_, i) => component(`Padding${i}`)));
    this.world.despawn(padded);
    this.world.endFrame();
  }

  perform(action) {
    this.seen.add(action.do);
    this[action.do](action);
    this.#compareEntities();
  }

  spawn({ items }) {
    const bundle = items.map((item) => this.#value(item));
    let entity = null;
    const code = codeOf(() => {
      entity = this.world.spawn(bundle);
    });
    ok(!this.model.entities.has(entity) && !this.model.retired.has(entity), 'an id was reused too soon');
    this.#agree(code, this.model.spawn(entity, bundle));
    if (!entity) return;
    if (this.#handles.some((known) => known.entity === entity)) this.seen.add('reused id');
    this.#handles.push({ entity, handle: this.world.handle(entity), components: this.model.entities.get(entity) });
  }

  add({ who, items }) {
    const [entity, bundle] = [this.#pick(who), items.map((item) => this.#value(item))];
    this.#agree(
      codeOf(() => this.world.add(entity, bundle)),
      this.model.add(entity, bundle),
    );
  }

  set({ who, type, n }) {
    const entity = this.#pick(who);
    const values = { Health: { points: n }, Body: { position: [0, n, 0] }, Aim: { at: this.#pick(n) } }[type];
    this.#agree(
      codeOf(() => this.world.set(entity, TYPES[type], values)),
      this.model.set(entity, TYPES[type], values),
    );
  }

  remove({ who, types }) {
    const [entity, doomed] = [this.#pick(who), types.map((type) => TYPES[type])];
    this.#agree(
      codeOf(() => this.world.remove(entity, ...doomed)),
      this.model.remove(entity, doomed),
    );
  }

  despawn({ who }) {
    const [entity, before] = [this.#pick(who), this.world.entityCount];
    this.world.despawn(entity);
    this.model.despawn(entity);
    if (this.world.entityCount < before - 1) this.seen.add('cascade');
  }

  send({ n }) {
    this.world.send(Ping, n);
    this.model.send(n);
  }

  endFrame({ keepEvents }) {
    this.world.endFrame(keepEvents);
    this.model.endFrame(keepEvents);
  }

  /** Runs one of several systems, which looks at all that is new to it and then acts. */
  system({ name, actions }) {
    const system = this.#systems.get(name) ?? { lastRun: 0, run: () => system.body() };
    this.#systems.set(name, system);
    system.body = () => {
      this.#compareQueries(system.lastRun);
      for (const type of Object.values(TYPES)) {
        deepStrictEqual(sorted(this.world.removed(type)), sorted(this.model.removed(type, system.lastRun)));
      }
      deepStrictEqual([...this.world.read(Ping)], this.model.read(system.lastRun));
      for (const action of actions) this.perform(action);
    };
    this.world.run(system.run);
    system.lastRun = this.model.now;
  }

  /** Acts once at each turn of a loop over a query, and asks every query again from inside it. */
  loop({ which, actions }) {
    const { real, naive } = this.#queries[which % this.#queries.length];
    const waiting = new Set(this.model.query(naive));
    const lapsed = new Set();
    const pending = [...actions];
    // Of a filter with several types an entity needs only one, so none of those is sure to be there.
    const sure = [naive.added, naive.changed].filter((types) => types.length === 1).flat();
    const members = { all: [...naive.all, ...sure], without: naive.without };
    for (const entity of this.world.query(real)) {
      ok(waiting.delete(entity), 'the loop met a newcomer, or met an entity twice');
      ok(this.model.query(members).includes(entity), 'the loop met an entity that no longer matches');
      if (pending.length > 0) this.perform(pending.pop());
      this.#compareQueries(0);
      for (const other of waiting) if (!this.model.query(members).includes(other)) lapsed.add(other);
    }
    for (const entity of waiting) ok(lapsed.has(entity), 'the loop skipped an entity that matched throughout');
    if (waiting.size > 0) this.seen.add('skipped in a loop');
  }

  #agree(code, expected) {
    strictEqual(code, expected);
    if (code) this.seen.add(code);
  }

  /** Mostly a live entity, and now and then any id at all. */
  #pick(n) {
    const live = [...this.model.entities.keys()];
    return n % 8 === 7 || live.length === 0 ? (n % MAX_ENTITIES) + 1 : live[n % live.length];
  }

  #value({ type, n }) {
    if (TYPES[type].kind === 'relation') return TYPES[type](this.#pick(n));
    const inputs = { Health: { label: `${n}` }, Body: { position: [n, 1, 2] }, Aim: { at: this.#pick(n), from: this.#pick(n >> 1) } };
    return TYPES[type](inputs[type]);
  }

  #compareQueries(since) {
    for (const { real, naive } of this.#queries) deepStrictEqual(sorted(this.world.query(real)), sorted(this.model.query(naive, since)));
  }

  #compareEntities() {
    const { world, model } = this;
    strictEqual(world.entityCount, model.entities.size);
    strictEqual(world.vacancies, MAX_ENTITIES - model.entities.size - model.retired.size);
    for (const { entity, handle, components } of this.#handles) {
      strictEqual(handle.entity, model.entities.get(entity) === components ? entity : null);
    }
    for (let entity = 1; entity <= MAX_ENTITIES; entity++) {
      strictEqual(world.isAlive(entity), model.entities.has(entity));
      strictEqual(world.componentsOf(entity).length, model.entities.get(entity)?.size ?? 0);
      for (const type of Object.values(TYPES)) {
        deepStrictEqual(
          world.has(entity, type) ? world.get(entity, type) : undefined,
          model.has(entity, type) ? { ...model.get(entity, type) } : undefined,
        );
      }
      for (const type of [Follows, Owned, Inside]) strictEqual(world.target(entity, type), model.get(entity, type)?.target ?? null);
      for (const [type, name] of [
        [Aim, 'at'],
        [Aim, 'from'],
        [Follows, 'target'],
        [Owned, 'target'],
        [Inside, 'target'],
      ]) {
        deepStrictEqual(sorted(world.sources(entity, type, name)), sorted(model.sources(entity, type, name)));
      }
    }
  }
}

function declare(names) {
  const naive = Object.fromEntries(Object.entries(names).map(([term, types]) => [term, types.map((type) => TYPES[type])]));
  const filters = Object.entries({ without, added, changed }).filter(([term]) => naive[term].length > 0);
  return { naive, real: query(...naive.all, ...filters.map(([term, filter]) => filter(...naive[term]))) };
}

// What a World should do, written the slow and obvious way: maps of objects, searched in full for every answer.

const referencesOf = (type) => Object.entries(type.fields).filter(([, field]) => field.kind === 'entity');
const asValue = (item) => (item.kind === 'value' ? item : { type: item, values: item.defaults });

/** A method that can be refused returns the error's code, and has then changed nothing. */
export class NaiveWorld {
  /** entity → type → { values, added, changed } */
  entities = new Map();
  /** Despawned in this frame. */
  retired = new Set();
  removals = [];
  events = [];
  now = 0;

  constructor(limit) {
    this.limit = limit;
  }

  has(entity, type) {
    return this.entities.get(entity)?.has(type) ?? false;
  }

  get(entity, type) {
    return this.entities.get(entity)?.get(type)?.values;
  }

  /** `entity` is the id that the real world chose. */
  spawn(entity, bundle) {
    if (this.entities.size + this.retired.size === this.limit) return 'too-many-entities';
    const fault = this.#faultIn(entity, bundle);
    if (fault) return fault;
    this.entities.set(entity, new Map());
    return this.add(entity, bundle);
  }

  add(entity, bundle) {
    const fault = this.entities.has(entity) ? this.#faultIn(entity, bundle) : 'dead-entity';
    if (fault) return fault;
    for (const { type, values } of bundle) this.#write(entity, type, values);
    for (const { type } of bundle) this.#addRequired(entity, type);
  }

  set(entity, type, values) {
    if (!this.has(entity, type)) return this.entities.has(entity) ? 'missing-component' : 'dead-entity';
    return this.add(entity, [{ type, values: { ...this.get(entity, type), ...values } }]);
  }

  remove(entity, types) {
    const kept = [...(this.entities.get(entity)?.keys() ?? [])].filter((type) => !types.includes(type));
    if (kept.some(({ requires }) => requires.some((item) => types.includes(asValue(item).type)))) return 'required-component';
    for (const type of types) this.#erase(entity, type);
  }

  despawn(entity) {
    if (!this.entities.has(entity)) return;
    for (const type of this.entities.get(entity).keys()) this.#erase(entity, type);
    this.entities.delete(entity);
    this.retired.add(entity);
    for (const [source, components] of this.entities) {
      for (const type of components.keys()) {
        for (const [name, { whenGone }] of referencesOf(type)) {
          if (this.get(source, type)?.[name] !== entity) continue;
          if (whenGone === 'despawn') this.despawn(source);
          else if (whenGone === 'remove') this.#erase(source, type);
          else this.#write(source, type, { ...this.get(source, type), [name]: null });
        }
      }
    }
  }

  send(payload) {
    this.events.push({ payload, sent: ++this.now, age: 0 });
  }

  endFrame(keepEvents) {
    this.retired.clear();
    if (!keepEvents) this.events = this.events.filter((event) => ++event.age < 2);
  }

  sources(target, type, name) {
    return [...this.entities.keys()].filter((source) => this.get(source, type)?.[name] === target);
  }

  query({ all = [], without = [], added = [], changed = [] }, since = 0) {
    const isRecent = (components, types, stamp) => types.length === 0 || types.some((type) => components.get(type)?.[stamp] > since);
    return [...this.entities]
      .filter(([, components]) => all.every((type) => components.has(type)) && !without.some((type) => components.has(type)))
      .filter(([, components]) => isRecent(components, added, 'added') && isRecent(components, changed, 'changed'))
      .map(([entity]) => entity);
  }

  removed(type, since) {
    return [...new Set(this.removals.filter((removal) => removal.type === type && removal.at > since).map(({ entity }) => entity))];
  }

  read(since) {
    return this.events.filter(({ sent }) => sent > since).map(({ payload }) => payload);
  }

  #faultIn(entity, bundle) {
    for (const { type, values } of bundle) {
      for (const [name, { acyclic }] of referencesOf(type)) {
        if (values[name] && !this.entities.has(values[name])) return 'dead-entity';
        for (let link = values[name]; acyclic && link; link = this.get(link, type)?.[name]) if (link === entity) return 'relation-cycle';
      }
    }
  }

  #write(entity, type, values) {
    const components = this.entities.get(entity);
    this.now++;
    components.set(type, { values, added: components.get(type)?.added ?? this.now, changed: this.now });
  }

  #addRequired(entity, { requires }) {
    for (const { type, values } of requires.map(asValue)) {
      if (this.has(entity, type)) continue;
      this.#write(entity, type, values);
      this.#addRequired(entity, type);
    }
  }

  #erase(entity, type) {
    if (this.entities.get(entity)?.delete(type)) this.removals.push({ entity, type, at: ++this.now });
  }
}

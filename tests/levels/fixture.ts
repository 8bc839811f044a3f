import { App, checkLevel, component, field, relation, World } from 'transom-engine';

export const Health = component('game:Health', { points: field.integer(10, { min: 0 }) });
export const Switch = component('game:Switch', { opens: field.entity(), follows: field.entity({ acyclic: true }) });
export const OwnedBy = relation('game:OwnedBy');

export const gameWorld = () => new App().register(Health, Switch, OwnedBy).world;

export const level = (...entities) => ({ format: 1, entities });
export const door = (name, to?, more = {}) => ({ name, Aperture: {}, ...(to && { PortalLink: { to, ...more } }) });

export const check = (source, world = new World({ maxEntities: 10_000 })) => checkLevel(world, source, { file: 'test.json' });

const brief = (faults) => faults.map(({ code, entity, field }) => [code, entity, field]);

/** Each as [code, entity, field]. */
export const errorsOf = (source, world?) => brief(check(source, world).errors);
export const warningsOf = (source, world?) => brief(check(source, world).warnings);

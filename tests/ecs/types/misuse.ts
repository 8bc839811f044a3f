// Compiled but never run. Each right use is followed by the mistakes that someone might make in its place.
import {
  type App,
  action,
  ChildOf,
  changed,
  component,
  type Entity,
  event,
  field,
  GlobalTransform,
  getState,
  Hidden,
  Input,
  inState,
  onEvent,
  query,
  Room,
  resource,
  setState,
  state,
  systemSet,
  Time,
  Timing,
  Transform,
  Update,
  type World,
  without,
} from 'transom-engine';

declare const app: App;
declare const world: World;
declare const entity: Entity;
declare function system(world: World): void;

const Health = component('Health', {
  points: field.number(10),
  mood: field.choice(['calm', 'angry']),
  home: field.vec3(),
  armour: field.struct({ weight: field.number(0) }),
  enemy: field.entity(),
});
const Score = resource<{ total: number }>('Score');
const Hit = event<{ damage: number }>('Hit');
const Won = event('Won');
const Mode = state('Mode', ['menu', 'playing']);
const Combat = systemSet('Combat');

Health({ points: 5, mood: 'angry', home: [0, 1, 0], armour: { weight: 2 }, enemy: null });
// @ts-expect-error a misspelt field
Health({ ponts: 5 });
// @ts-expect-error the wrong type
Health({ points: '5' });
// @ts-expect-error not one of the choices
Health({ mood: 'sad' });
// @ts-expect-error a short vector
Health({ home: [0, 1] });
// @ts-expect-error a misspelt field in a struct
Health({ armour: { wieght: 2 } });
// @ts-expect-error a number as an entity
Health({ enemy: 3 });
// @ts-expect-error a colour by name
Room({ background: 'red' });
// @ts-expect-error angles as a rotation
Transform({ rotation: [0, 1, 0] });
// @ts-expect-error a value for a tag
Hidden({ on: true });

world.spawn(Health, [Hidden, Transform()], ChildOf(entity));
// @ts-expect-error a bare relation
world.spawn(ChildOf);
// @ts-expect-error a relation with no target
world.spawn(ChildOf());
// @ts-expect-error a plain object
world.spawn({ points: 5 });
// @ts-expect-error a resource
world.spawn(Score);
// @ts-expect-error no entity to add to
world.add(Health, Hidden);

world.despawn(entity);
// @ts-expect-error a number as an entity
world.despawn(3);
// @ts-expect-error arithmetic on an entity
world.despawn(entity + 1);
// @ts-expect-error a handle's entity may be gone
world.despawn(world.handle(entity).entity);
// @ts-expect-error a query may match nothing
world.despawn(world.query(query(Health)).first);

world.set(entity, Health, { points: world.get(entity, Health).points - 1 });
// @ts-expect-error another component's field
world.set(entity, Health, { position: [0, 0, 0] });
// @ts-expect-error a derived component
world.set(entity, GlobalTransform, { jumps: 0 });
// @ts-expect-error a relation, which is replaced with add
world.set(entity, ChildOf, { target: entity });
// @ts-expect-error a called component
world.set(entity, Health, Health({ points: 1 }));
// @ts-expect-error a write to a copy
world.get(entity, Health).points = 0;
// @ts-expect-error a write into a copy's vector
world.get(entity, Transform).position[0] = 1;

world.columns(Health).points[entity] = 0;
// @ts-expect-error a column that is not there
world.columns(Health).ponts[entity] = 0;

world.target(entity, ChildOf);
// @ts-expect-error not a relation
world.target(entity, Health);

world.sources(entity, Health, 'enemy');
// @ts-expect-error a misspelt field
world.sources(entity, Health, 'enmy');

world.query(query(Health, ChildOf, without(Hidden), changed(Health, GlobalTransform)));
// @ts-expect-error a called component
query(Health());
// @ts-expect-error a called component in a filter
changed(Health());
// @ts-expect-error an empty filter
without();
// @ts-expect-error a component in place of a query
world.query(Health);

world.insertResource(Score, { total: 1 });
world.configure(Timing, { speed: 0 });
// @ts-expect-error the wrong value
world.insertResource(Score, { total: 'one' });
// @ts-expect-error part of the value
world.insertResource(Score, {});
// @ts-expect-error settings are configured
world.insertResource(Timing, world.resource(Timing));
// @ts-expect-error a resource is not
world.configure(Score, { total: 1 });
// @ts-expect-error a misspelt setting
world.configure(Timing, { sped: 0 });
// @ts-expect-error a write to settings
world.resource(Timing).speed = 0;
// @ts-expect-error a write to the clock
world.resource(Time).delta = 0;

world.send(Hit, { damage: 1 });
world.send(Won);
world.read(Hit)[0].damage satisfies number;
// @ts-expect-error the wrong payload
world.send(Hit, { damage: 'lots' });
// @ts-expect-error no payload
world.send(Hit);
// @ts-expect-error a payload for an event that has none
world.send(Won, 1);

world.resource(Input).pressed(action('Jump', ['Space']));
// @ts-expect-error a control in place of an action
world.resource(Input).pressed('Space');

app.addSystems(Update, system, { inSet: Combat, after: [system, Combat], runIf: onEvent(Hit) });
// @ts-expect-error an async system
app.addSystems(Update, async () => {});
// @ts-expect-error a called system
app.addSystems(Update, system(world));
// @ts-expect-error a plugin as a system
app.addSystems(Update, (app: App) => app.run());
// @ts-expect-error a system as a plugin
app.addPlugins(system);
// @ts-expect-error a set as a schedule
app.addSystems(Combat, system);
// @ts-expect-error a schedule as a set
app.addSystems(Update, system, { after: Update });
// @ts-expect-error a condition that answers nothing
app.addSystems(Update, system, { runIf: system });
// @ts-expect-error a derived component in levels
app.register(GlobalTransform);

app.addState(Mode).addSystems(Mode.onEnter.menu, system, { runIf: inState(Mode, 'menu', 'playing') });
setState(world, Mode, 'playing');
getState(world, Mode) satisfies 'menu' | 'playing';
// @ts-expect-error an unknown value
setState(world, Mode, 'paused');
// @ts-expect-error an unknown value
inState(Mode, 'paused');
// @ts-expect-error no value
inState(Mode);
// @ts-expect-error an unknown value
app.addSystems(Mode.onEnter.paused, system);

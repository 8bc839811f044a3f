import { Aperture, App, corePlugins, FixedUpdate, InRoom, Name, PortalLink, Room, roomOf, Transform, Traveler } from 'transom-engine';

const app = await new App().addPlugins(corePlugins);
const { world } = app;
const exit = world.spawn(InRoom(world.spawn(Room, Name({ value: 'beyond' }))), Aperture);
world.spawn(PortalLink({ to: exit }));
const ball = world.spawn(Traveler, Transform({ position: [0, 0, 1] }));
app.addSystems(FixedUpdate, () => world.set(ball, Transform, { position: [0, 0, -1] }));
app.update();
console.log(world.get(roomOf(world, ball), Name).value);

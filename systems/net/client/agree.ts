import { Warn } from '../../../engine/app/warnings.ts';
import type { ComponentType } from '../../../engine/ecs/component.ts';
import type { World } from '../../../engine/ecs/world.ts';
import { TransomError } from '../../../engine/error.ts';
import { PROTOCOL, type Welcome } from '../protocol.ts';
import { sharedTypes, signatureOf } from '../shared-types.ts';

const FIX = 'Reload the page, or run the same version of the game on both.';

/** By name, the components that both sides know. Throws if the two could not understand each other. */
export function agreeTypes(world: World, { protocol, components }: Welcome): Map<string, ComponentType> {
  if (protocol !== PROTOCOL) {
    throw new TransomError({
      code: 'wrong-protocol',
      message: `The server speaks protocol version ${protocol}, and the client ${PROTOCOL}.`,
      fix: FIX,
    });
  }
  const types = new Map(sharedTypes(world).map((type) => [type.name, type]));
  for (const [name, signature] of Object.entries(components)) {
    const type = types.get(name);
    if (type && signatureOf(type) !== signature) {
      const message = `The server declares it as { ${signature} }, and the client as { ${signatureOf(type)} }.`;
      throw new TransomError({ code: 'different-game', field: name, message, fix: FIX });
    }
    const message = 'The server shares it and this client has not registered it, so it is left out here.';
    if (!type)
      world.resource(Warn)({ code: 'unregistered-component', field: name, message, fix: "Add the game's plugin before connecting." });
  }
  return types;
}

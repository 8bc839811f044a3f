export {
  Figure,
  LinkCondition,
  LocalPlayer,
  NetSystems,
  Player,
  PlayerLeft,
  PlayerSpawned,
  ServerOnly,
  TravelSaved,
} from '../../components/net.ts';
export { isAuthority } from '../../systems/net/client/plugin.ts';
export { buttonsOf, shareActions } from '../../systems/net/commands.ts';
export { keepSecret } from '../../systems/net/shared-types.ts';
export { Connection, ConnectionChanged } from './connection.ts';
export type { NetOptions } from './options.ts';
export { netPlugin, untilInPlay } from './plugin.ts';

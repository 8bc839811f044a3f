/** What a level may hold. One that goes past a limit is refused. */
export const LEVEL_LIMITS = Object.freeze({
  /** Of the file. A level given as a string is measured by its length. */
  bytes: 128 * 2 ** 20,
  entities: 200_000,
  /** Objects and lists within one another, counting the level itself. */
  nesting: 64,
  /** Ancestors of one entity, by `ChildOf` or by any other acyclic reference. */
  ancestors: 1000,
  /** In UTF-16 code units. */
  nameLength: 256,
  /** The errors that a report lists, and likewise its warnings. One more entry counts the rest. */
  listedFaults: 1000,
});

// What the editor's page and its server agree on. Each request's query has its `level` and, once that is known, its `identity`.

export const ROUTES = { level: '/__transom/level', files: '/__transom/files', stamps: '/__transom/stamps' } as const;

export const HEADERS = {
  /** In a reply, the version on disk. In a read, the one that the page has. In a save, the one that it may replace. */
  version: 'transom-version',
  /** Tells the level's file from every other on the machine, without giving its path. */
  identity: 'transom-identity',
} as const;

/** The version of a file that does not exist. Any other is a hash of the bytes. */
export const ABSENT = 'absent';

/** What one drop may hold. */
export const DROP_LIMITS = { bytes: 256 * 2 ** 20, files: 256 } as const;

/** A level's file at one moment. */
export interface Stored {
  readonly identity: string;
  readonly version: string;
  /** While the file is absent, the level that it starts as. */
  readonly bytes: Uint8Array;
}

/** A model and the files that it reads, by their paths from it. The model is first. */
export type ModelFiles = ReadonlyMap<string, Blob>;

/** Where a level is kept. Each call throws a `TransomError` if it fails, with the code `server-gone` if nothing answers. */
export interface LevelStore {
  /** `unserved` if the page's server does not keep this level, as on a static site. */
  read(knownVersion?: string): Promise<Stored | 'unchanged' | 'unserved'>;
  /** Gives the new version, or nothing if the file is no longer at the version to be replaced. */
  write(text: string, replacedVersion: string): Promise<string | undefined>;
  /** Gives the model's path from the level. */
  addFiles(files: ModelFiles): Promise<string>;
  /** For each path from the level, a text that changes when the file does, or `null` if it is no asset in the level's folder. */
  stampsOf(paths: readonly string[]): Promise<(string | null)[]>;
}

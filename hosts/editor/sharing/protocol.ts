// How the editor's page has `transom edit` run a shared world. Each route refuses with a `Refusal`.

export const SHARE_ROUTES = {
  /** GET gives the `OwnServer`. POST starts it on the saved level, DELETE stops it, and both give the same. */
  server: '/__transom/share',
  /** GET and PUT are passed on to that server's route for its author, with the secret, which the page never sees. */
  world: '/__transom/share/world',
} as const;

export interface OwnServer {
  /** `null` while it is not running. */
  readonly address: string | null;
}

/** Whoever has a player's credential is that player. If either call fails the game still plays, and a new player joins next time. */
export interface CredentialStore {
  read(): string | null | undefined | Promise<string | null | undefined>;
  write(credential: string): unknown;
}

const TABLE = 'credentials';

/** In IndexedDB, which a page and its worker share, so a player is the same wherever `launch` puts the game. */
export function browserStore(key: string): CredentialStore {
  return {
    read: () => ask('readonly', (table) => table.get(key)),
    write: (credential) => ask('readwrite', (table) => table.put(credential, key)),
  };
}

async function ask<Result>(mode: IDBTransactionMode, request: (table: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  const opening = indexedDB.open('transom-net');
  opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
  const database = await resultOf(opening);
  try {
    return await resultOf(request(database.transaction(TABLE, mode).objectStore(TABLE)));
  } finally {
    database.close();
  }
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

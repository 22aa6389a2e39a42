// What a client keeps between visits. Play goes on without it where storage is refused or full.

/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">} Backend */

const MOST_IDS = 50;

/** JSON values by name, in anything shaped like `localStorage`. */
export class Store {
  #backend;
  #prefix;

  /**
   * @param {Backend} [backend] Without one, nothing is kept.
   * @param {string} [scope] Stores of different scopes share nothing.
   */
  constructor(backend, scope) {
    this.#prefix = scope === undefined ? "tableside." : `tableside:${encodeURIComponent(scope)}:`;
    this.#backend = backend;
  }

  /** @template T @param {string} name @param {T} otherwise @returns {T} */
  get(name, otherwise) {
    try {
      return JSON.parse(this.#backend?.getItem(this.#prefix + name) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /** Returns whether the value was kept. @param {string} name @param {unknown} value */
  set(name, value) {
    const text = JSON.stringify(value);
    try {
      this.#backend?.setItem(this.#prefix + name, text);
      return Boolean(this.#backend);
    } catch {
      return false;
    }
  }

  /** @param {string} name */
  delete(name) {
    this.#backend?.removeItem(this.#prefix + name);
  }

  /**
   * Delete what is kept for one seat or, without `seat`, for a whole table. The names of such
   * values hold `.TABLE.SEAT`.
   * @param {{ table: string, seat?: string | null }} which
   */
  forget({ table, seat }) {
    const part = seat === undefined ? `.${table}` : `.${table}.${seat}`;
    for (const name of this.names("")) if (name.includes(part)) this.delete(name);
  }

  /** The names that start with `start`. @param {string} start */
  names(start) {
    const backend = this.#backend;
    return Array.from({ length: backend?.length ?? 0 }, (_, place) => backend?.key(place) ?? "")
      .filter((name) => name.startsWith(this.#prefix + start))
      .map((name) => name.slice(this.#prefix.length));
  }
}

/** The browser's own storage, if there is one. Merely looking at it throws in some frames. */
export function localStorageIfAny() {
  try {
    return globalThis.localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

/** What this tab alone keeps, through a reload. Merely looking at it throws in some frames. */
export function tabStore() {
  try {
    return new Store(globalThis.sessionStorage);
  } catch {
    return new Store();
  }
}

const preferences = new Store(localStorageIfAny());

/** Read and write what a page remembers for itself, such as a preference or a draft. */
export const stored = preferences.get.bind(preferences);
export const store = preferences.set.bind(preferences);

/** The latest ids of some kind, shared by this browser's tabs. */
export class StoredIds {
  /** @type {Set<string>} Storage may be refused, so the page remembers too. */
  #addedHere = new Set();
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @param {string} table @param {string} id */
  has(table, id) {
    return this.#addedHere.has(id) || this.#stored(table).includes(id);
  }

  /** @param {string} table @param {string} id */
  add(table, id) {
    this.#addedHere.add(id);
    store(`${this.#name}.${table}`, [...this.#stored(table), id].slice(-MOST_IDS));
  }

  /** @param {string} table */
  #stored(table) {
    return stored(`${this.#name}.${table}`, /** @type {string[]} */ ([]));
  }
}

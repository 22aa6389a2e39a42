// The JavaScript client. Nothing in this folder needs a DOM or imports from outside it, so it
// runs in a page, in another site's module and under Node.

/**
 * @import { SealKeeper } from "../seals/seals.js"
 * @import { Credentials } from "./protocol.js"
 * @import { Backend } from "./stored.js"
 */
import { Connection } from "./connection.js";
import { Keyring } from "./keyring.js";
import { Store, tabStore } from "./stored.js";
import { Table } from "./table.js";

export { Refusal } from "./refusal.js";

/** One connection to one server, which can join one table. */
export class Client {
  /**
   * @param {object} options
   * @param {string} options.address The server's, or any link to it.
   * @param {Backend} [options.storage] Keeps keys and unsent commands. Like `localStorage`.
   * @param {string} [options.scope] Keeps this client's part of the storage apart from others'.
   * @param {typeof WebSocket} [options.WebSocket] By default, the global one.
   * @param {(table: string) => SealKeeper} [options.keepSeals] Without it, no proof is checked.
   */
  constructor({ address, storage, scope, WebSocket = globalThis.WebSocket, keepSeals }) {
    this.connection = new Connection(address, WebSocket);
    this.store = new Store(storage, scope);
    this.keyring = new Keyring(this.store);
    this.keepSeals = keepSeals;
    /** For the commands that need no table, such as `peek` and `create_table`. */
    this.request = this.connection.request.bind(this.connection);
  }

  /**
   * Resolves once seated, however long the server is away; rejects with a `Refusal`.
   * @param {Credentials} credentials
   */
  async join(credentials) {
    const table = new Table(this);
    const reply = await this.connection.join(credentials);
    table.key = reply.seat_key ?? credentials.key;
    return table;
  }

  /**
   * Forget a seat's keys, drafts and unsent commands or, without `seat`, a whole table's.
   * @param {{ table: string, seat?: string | null }} which
   */
  forget(which) {
    for (const keeper of [this.keyring, this.store, tabStore()]) keeper.forget(which);
  }

  /** Hang up for good. Unsent commands stay in the storage. */
  close() {
    this.connection.close();
  }
}

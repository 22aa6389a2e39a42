// Every command that changes the table goes through the outbox. They are sent one at a time, so
// that a retry cannot reorder them, and are stored until answered, so that a reload loses none.
// Each keeps its id: if two tabs send the same one, the server acts once.

/**
 * @import { Connection } from "./connection.js"
 * @import { Store } from "./stored.js"
 */
import { randomHex } from "./random.js";
import { Refusal } from "./refusal.js";
import { capital } from "./words.js";

/** How long a control waits for its reply before it leaves the command to the outbox. */
const SLOW_MS = 2500;
/** Play has moved on from a command that is found after this long, so its sender is asked. */
const STALE_MS = 10 * 60_000;
/** @type {Record<string, string | undefined>} The commands whose type reads badly as a label. */
const VERBS = {
  add_characters: "Add the party",
  advance_turn: "Next turn",
  call_own: "Roll from the sheet",
  configure: "Change settings",
  douse: "Put out a light",
  kindle: "Light",
  prepare: "Save for later",
  reveal_many: "Reveal",
  roll_dice: "Roll",
  roll_table: "Roll on a table",
  unvoid: "Undo the void",
};

/** @typedef {{ id: string, type: string, fields: Record<string, any>, label: string, at: number }} Command */

/** A command that the server has not accepted yet. */
export class Outgoing {
  /**
   * `sending`: its control still waits for it. `queued`: it goes as soon as it can. `held`: it is
   * left from an earlier visit. `refused`: the server said no after it was queued.
   * @type {"sending" | "queued" | "held" | "refused"}
   */
  state = "sending";
  /** @type {Refusal | undefined} */
  refusal;
  /** @type {(() => void) | undefined} Puts it back where it was typed. */
  restore;
  /** @type {(() => boolean) | undefined} Whether a refusal no longer matters. */
  isMoot;
  /** Whether a refusal after it was queued stays listed, though someone awaits the reply. */
  listsRefusal = false;
  /** Whether it was found in storage. The tab that left it there may yet send or discard it. */
  isInherited = false;
  /** Whether it stays stored though refused, in case its seat comes back with a new key. */
  awaitsNewKey = false;
  /** Queue it now, so that its control can move on. */
  stopWaiting = () => {};
  /** @type {(reply: any) => void} */
  resolve = () => {};
  /** @type {((error: Refusal) => void) | undefined} Set while someone awaits the reply. */
  reject;

  /** @param {Command} command */
  constructor(command) {
    this.command = command;
  }
}

/** Dispatches `change`, and `accepted` with `{ command, reply }` as its `detail`. */
export class Outbox extends EventTarget {
  /** @type {Outgoing[]} Oldest first. */
  entries = [];
  /** @type {Outgoing | undefined} The one that the connection has. */
  #current;
  #connection;
  #store;
  #isMoot;
  #prefix = "";

  /**
   * @param {Connection} connection @param {Store} store
   * @param {(command: Command) => boolean} isMoot Like an entry's own, but it outlasts a reload.
   */
  constructor(connection, store, isMoot) {
    super();
    this.#isMoot = isMoot;
    this.#connection = connection;
    this.#store = store;
  }

  /**
   * Take up what this seat left unsent, in an earlier visit or a tab that may have closed since.
   * @param {string} table @param {string | null} seat
   */
  open(table, seat) {
    this.#prefix ||= `outbox.${table}.${seat}.`;
    const known = new Set(this.entries.map(({ command }) => command.id));
    const left = this.#store
      .names(this.#prefix)
      .flatMap((name) => this.#store.get(name, /** @type {Command[]} */ ([])));
    for (const command of left.filter(({ id }) => !known.has(id))) {
      const entry = new Outgoing(command);
      entry.state = Date.now() - command.at < STALE_MS ? "queued" : "held";
      entry.isInherited = true;
      this.entries.push(entry);
    }
    this.entries.sort((a, b) => a.command.at - b.command.at);
  }

  /**
   * Resolves with the server's reply. Unless `awaitsReply`, it resolves with the `Outgoing` as
   * soon as the reply proves slow, and a refusal then stays in `entries` for the page to show.
   * @param {string} type @param {object} fields
   * @param {{ label?: string, restore?: () => void, isMoot?: () => boolean, awaitsReply?: boolean, listsRefusal?: boolean }} [options]
   * @returns {Promise<any>}
   */
  add(type, fields, options = {}) {
    const { label = labelOf(type, fields), restore, isMoot, awaitsReply, listsRefusal } = options;
    return new Promise((resolve, reject) => {
      const id = randomHex();
      // A copy, since the caller may go on to edit its draft.
      const copy = JSON.parse(JSON.stringify(fields));
      this.#connection.assertSendable(type, copy, id);
      const at = Math.max(Date.now(), (this.entries.at(-1)?.command.at ?? 0) + 1);
      const entry = new Outgoing({ id, type, fields: copy, label, at });
      Object.assign(entry, { resolve, reject, restore, isMoot, listsRefusal });
      this.entries.push(entry);
      this.#store.set(this.#prefix + id, entry.command);

      const queue = () => {
        if (entry.state !== "sending" || !this.entries.includes(entry)) return;
        entry.state = "queued";
        if (!awaitsReply) {
          entry.reject = undefined;
          resolve(entry);
        }
        this.flush();
      };
      entry.stopWaiting = queue;
      const isBehind = this.entries.some(({ state }) => state === "queued");
      if (this.#connection.status !== "online" || isBehind) return queue();
      setTimeout(queue, SLOW_MS);
      this.flush();
    });
  }

  /**
   * Finish an accepted command with another, which takes its place at the head of the queue.
   * @param {Command} accepted @param {string} type @param {object} fields @param {string} label
   */
  follow(accepted, type, fields, label) {
    const entry = new Outgoing({ id: randomHex(), type, fields, label, at: accepted.at });
    this.entries.unshift(entry);
    this.#store.set(this.#prefix + entry.command.id, entry.command);
    setTimeout(() => {
      if (entry.state === "sending") entry.state = "queued";
      this.flush();
    }, SLOW_MS);
  }

  /** Whether it is not too late to take a command back. @param {Outgoing} entry */
  canDiscard(entry) {
    return entry !== this.#current;
  }

  /** @param {Outgoing} entry */
  discard(entry) {
    if (!this.canDiscard(entry)) return;
    entry.reject?.(new Refusal("offline", "It was not sent."));
    this.#remove(entry);
    this.flush();
  }

  /** Send one that is `held`. @param {Outgoing} entry */
  release(entry) {
    if (entry.state === "held") entry.state = "queued";
    this.flush();
  }

  /** Send the next command, if the link is up and the last one is answered. */
  flush() {
    const { status, ended } = this.#connection;
    this.entries = this.entries.filter((entry) => !this.#isSettledElsewhere(entry));
    const next = this.entries.find(({ state }) => state === "sending" || state === "queued");
    if (next && !this.#current && (status === "online" || ended)) this.#send(next);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Outgoing} entry */
  #isSettledElsewhere(entry) {
    if (!entry.isInherited || entry === this.#current || entry.state === "refused") return false;
    return !this.#store.get(this.#prefix + entry.command.id, null);
  }

  /** @param {Outgoing} entry */
  async #send(entry) {
    const { type, fields, id } = entry.command;
    this.#current = entry;
    try {
      const reply = await this.#connection.request(type, fields, id);
      const detail = { command: entry.command, reply };
      this.dispatchEvent(new CustomEvent("accepted", { detail }));
      this.#remove(entry);
      entry.resolve(reply);
    } catch (error) {
      this.#refuse(entry, /** @type {Refusal} */ (error));
    }
    this.#current = undefined;
    this.flush();
  }

  /** @param {Outgoing} entry @param {Refusal} refusal */
  #refuse(entry, refusal) {
    if (entry.isMoot?.() || this.#isMoot(entry.command)) {
      this.#remove(entry);
      return entry.resolve(undefined);
    }
    if (entry.reject && !(entry.listsRefusal && entry.state === "queued")) {
      this.#remove(entry);
      return entry.reject(refusal);
    }
    entry.state = "refused";
    entry.refusal = refusal;
    entry.resolve(entry);
    entry.awaitsNewKey = refusal.code === "closed" && this.#connection.status !== "deleted";
    if (!entry.awaitsNewKey) this.#store.delete(this.#prefix + entry.command.id);
  }

  /** @param {Outgoing} entry */
  #remove(entry) {
    this.entries = this.entries.filter((each) => each !== entry);
    this.#store.delete(this.#prefix + entry.command.id);
  }
}

/** 'Say “I listen”' @param {string} type @param {Record<string, any>} fields */
function labelOf(type, { text, label, name, source, to, visibility = "public" }) {
  const isWhisper = type === "say" && (to || visibility !== "public");
  const verb = isWhisper ? "Whisper" : (VERBS[type] ?? capital(type.replaceAll("_", " ")));
  const title = type === "save_roll" ? name : label;
  const words = text && title ? `${title}: ${text}` : (text ?? label ?? name ?? source);
  return words ? `${verb} “${words}”` : verb;
}

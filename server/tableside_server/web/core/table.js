/**
 * @import { Figures, News, Replies, Reply, Role, State, TableEvent } from "./protocol.js"
 * @import { SealKeeper } from "../seals/seals.js"
 * @import { Call } from "./calls.js"
 * @import { Client } from "./client.js"
 * @import { Command, Outgoing } from "./outbox.js"
 */
import { addresseesOf } from "./addressees.js";
import { WRITES } from "./commands.js";
import { Log } from "./log.js";
import { Outbox } from "./outbox.js";
import { randomHex } from "./random.js";
import { Refusal } from "./refusal.js";
import { TableState } from "./state.js";

const FRESH_MS = 1000;
/** These hand out keys or cannot be undone, so they must not happen later and unwatched. */
const NEVER_QUEUED = new Set([
  "add_referee",
  "delete_table",
  "discard_folder",
  "links",
  "own_link",
  "replace_link",
  "seat_link",
]);
/** One tap, but two commands, so that the seed is sealed before the `roll` adds a nonce. */
const ROLLED_AT_ONCE = new Set(["attack", "call_own"]);

/**
 * A table as this viewer may know it. It dispatches `change` after anything changes, `live` for
 * each event that happens as the page looks on (never history or catch-up), and `joined`.
 */
export class Table extends TableState {
  /** The key to come back with. */
  key = "";
  /** @type {Role} */
  role = "spectator";
  /** @type {string | null} */
  seat = null;
  /** @type {Set<string>} The seats that are connected. */
  present = new Set();
  /** @type {number | null} */
  spectators = null;
  /** @type {Figures | undefined} Kept up to date after `followStats`. */
  stats;
  log = this.search({});
  /** @type {SealKeeper | undefined} */
  seals;
  /** @type {WeakMap<object, number>} */
  #arrivals = new WeakMap();
  #missed = 0;
  /** By the server's clock, which this device's may not match. */
  #rejoinedAt = 0;
  #followsStats = false;

  /** @param {Client} client */
  constructor(client) {
    super();
    this.client = client;
    this.connection = client.connection;
    this.connection.listener = {
      joined: (reply) => this.#joined(reply),
      heard: (frame) => this.#heard(frame),
      statusChanged: () => this.outbox.flush(),
    };
    this.outbox = new Outbox(client.connection, client.store, (command) => this.#isMoot(command));
    this.outbox.addEventListener("change", () => this.#changed());
    this.outbox.addEventListener("accepted", (event) =>
      this.#accepted(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /**
   * Change the table. Resolves with the reply or, if that is slow to come, with the command's
   * place in the outbox; either way its form can move on. Rejects if it is refused before that.
   * @template {string} T
   * @param {T} type @param {object} [fields]
   * @param {{ label?: string, restore?: () => void, isMoot?: () => boolean }} [options] `label`
   *   names it in the outbox, `restore` puts it back in its form, for another edit, and `isMoot`
   *   says that a refusal no longer matters.
   * @returns {Promise<Reply<T> | Outgoing>}
   */
  send(type, fields = {}, options = {}) {
    if (NEVER_QUEUED.has(type)) return this.request(type, fields);
    const isChat = (type === "say" || type === "roll_dice") && "text" in fields;
    const addressees = isChat ? addresseesOf(this, String(fields.text)) : undefined;
    return this.outbox.add(type, { addressees, ...fields }, options);
  }

  /**
   * Wait for a command's reply, however long the server is away.
   * @template {string} T
   * @param {T} type @param {object} [fields] @param {{ label?: string }} [options]
   * @returns {Promise<Reply<T>>}
   */
  async request(type, fields = {}, { label } = {}) {
    if (NEVER_QUEUED.has(type)) this.#assertOnline();
    else if (WRITES.has(type)) {
      // These have no form in which a late refusal could stay.
      const listsRefusal = ROLLED_AT_ONCE.has(type);
      return this.outbox.add(type, fields, { label, awaitsReply: true, listsRefusal });
    }
    return this.connection.request(type, fields);
  }

  /** Replace the referee's own key. */
  async replaceKey() {
    this.#assertOnline();
    this.key = await this.connection.replaceKey();
    this.client.keyring.remember(this.visit);
  }

  #assertOnline() {
    if (this.status !== "offline") return;
    throw new Refusal("offline", "This needs the server. Try again once you are back online.");
  }

  /** What the keyring keeps of this seat. */
  get visit() {
    const { id, role, seat, key, settings } = this;
    return { table: id, name: settings.name, role, seat, seatName: this.nameOfSeat(seat), key };
  }

  get status() {
    return this.connection.status;
  }

  /** The calls that wait for a roll, oldest first. */
  get openCalls() {
    return [...this.waiting.keys()].flatMap((id) => this.log.calls.get(id) ?? []);
  }

  /** The living characters that this viewer plays: for a referee, those without a seat. */
  get ownCharacters() {
    const seat = this.role === "referee" ? null : (this.seat ?? undefined);
    return [...this.characters.values()].filter((each) => each.seat === seat && !each.retired);
  }

  /** The open calls that wait for this viewer. */
  get callsForMe() {
    return this.openCalls.filter((call) => this.awaitsMe(call));
  }

  /** Whether a call waits for one of this viewer's own characters. @param {Call} call */
  awaitsMe(call) {
    return call.waiting.some(({ character }) =>
      this.ownCharacters.some(({ id }) => id === character),
    );
  }

  /**
   * Whether an event arrived live just now, so that its dice should be seen to land.
   * @param {object} event
   */
  isFresh(event) {
    return performance.now() - (this.#arrivals.get(event) ?? -Infinity) < FRESH_MS;
  }

  /**
   * A log of its own, of the events that match `history`'s filters.
   * @param {object} filters
   */
  search(filters) {
    /** @template {{ events: TableEvent[] }} Page @param {Page} page */
    const observed = (page) => {
      for (const event of page.events) this.seals?.observe(event);
      return page;
    };
    return new Log(
      (before) => this.request("history", { ...filters, before }).then(observed),
      (calls) => this.request("call_history", { calls }).then(observed),
      Object.keys(filters).length > 0,
    );
  }

  /** Keep `stats` up to date from now on, also across reconnects. */
  followStats() {
    if (this.#followsStats) return;
    this.#followsStats = true;
    this.#askForStats();
  }

  /**
   * Roll for a call with a nonce, or enter the `faces` of physical dice.
   * @param {string} call @param {string} character @param {number[]} [faces]
   */
  async roll(call, character, faces) {
    if (this.isRolling(call, character)) return undefined;
    const { fields, label } = this.#rollFor(call, character, faces);
    return this.outbox.add("roll", fields, { label });
  }

  /** @param {string} call @param {string} character @param {number[]} [faces] */
  #rollFor(call, character, faces) {
    const nonce = faces || this.role === "referee" ? undefined : randomHex(32);
    const whose = this.characters.get(character)?.name ?? "a check";
    const label = faces ? `Real dice for ${whose}: ${faces.join(" ")}` : `Roll for ${whose}`;
    return { fields: { call, character, nonce, faces }, label };
  }

  /**
   * If someone else was quicker to roll, or the call was cancelled, the log already says so.
   * @param {Command} command
   */
  #isMoot({ type, fields: { call, character, faces } }) {
    return type === "roll" && !faces && !this.waiting.get(call)?.has(character);
  }

  /** Whether this roll is on its way. @param {string} call @param {string} character */
  isRolling(call, character) {
    return this.outbox.entries.some(
      ({ state, command: { type, fields } }) =>
        type === "roll" &&
        (state === "sending" || state === "queued") &&
        fields.call === call &&
        fields.character === character,
    );
  }

  /** @param {{ command: Command, reply: { call: string } }} accepted */
  #accepted({ command, reply }) {
    const { call, character, nonce } = command.fields;
    if (command.type === "roll" && nonce) this.seals?.accepted(call, character, nonce);
    if (!ROLLED_AT_ONCE.has(command.type)) return;
    const { fields, label } = this.#rollFor(reply.call, character);
    this.outbox.follow(command, "roll", fields, label);
  }

  /** @param {Replies["join"]} reply */
  #joined({ role, seat, state, missed, now }) {
    this.role = role;
    this.seat = seat;
    this.#missed = missed ?? 0;
    this.#rejoinedAt = now ?? Infinity;
    if (state) this.#reset(state);
    this.outbox.open(this.id, seat);
    // Not before the connection has sent again what was waiting.
    queueMicrotask(() => this.outbox.flush());
    if (this.#followsStats) queueMicrotask(() => this.#askForStats());
    this.dispatchEvent(new Event("joined"));
    this.#changed();
  }

  /** @param {State} state */
  #reset(state) {
    if (state.table !== this.id) this.seals = this.client.keepSeals?.(state.table);
    this.seals?.forgetOpenings();
    this.load(state);
    this.log = this.search({});
    for (const event of state.calls.flatMap(({ events }) => events)) {
      this.log.learn(event);
      this.seals?.observe(event);
    }
  }

  #askForStats() {
    this.request("stats", { follow: true }).then(
      ({ stats }) => this.#heard({ type: "stats", stats }),
      () => {}, // Only a dead link refuses this, and the page says so.
    );
  }

  /** @param {News} frame */
  #heard(frame) {
    if (frame.type === "stats") this.stats = frame.stats;
    else if (frame.type === "presence") {
      this.present = new Set(frame.seats);
      this.spectators = frame.spectators;
    } else if (frame.type === "event") {
      this.log.append(frame);
      this.seals?.observe(frame);
      this.fold(frame);
      // As when an old call is revealed. Only a dead link refuses this, and the page says so.
      if (this.log.lacksStartOf(frame))
        this.log.completeCalls().then(
          () => this.#changed(),
          () => {},
        );
      if (this.#missed > 0) {
        this.#missed--;
        const detail = { event: frame, age: this.#rejoinedAt - frame.at };
        this.dispatchEvent(new CustomEvent("missed", { detail }));
      } else {
        this.#arrivals.set(frame, performance.now());
        this.dispatchEvent(new CustomEvent("live", { detail: frame }));
      }
    }
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {(event: TableEvent) => void} listener */
  onLive(listener) {
    this.addEventListener("live", (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /**
   * Hear of each event that a reconnection catches up on, with its age in milliseconds.
   * @param {(event: TableEvent, age: number) => void} listener
   */
  onMissed(listener) {
    this.addEventListener("missed", (missed) => {
      const { event, age } = /** @type {CustomEvent} */ (missed).detail;
      listener(event, age);
    });
  }

  /** Load one more page of `log`. */
  async loadEarlier(log = this.log) {
    await log.loadEarlier();
    this.#changed();
  }
}

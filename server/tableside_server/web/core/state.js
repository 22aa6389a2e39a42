// A table's state as one viewer may know it, and what each kind of event does to it. This mirrors
// the server's fold: `tests/web/core/test_state.py` compares the two after every event of a game.

/**
 * @import { Call } from "./calls.js"
 * @import { Character, Clock, Evening, EventOf, Initiative, Kind, Prepared, Proposal, RefereeFoe,
 *   Roster, Seat, SeatRequest, SeatRoll, Settings, State, TableEvent, TableRolled, VisibleFoe,
 *   WebhookStatus } from "./protocol.js"
 */
import { numbered } from "./words.js";

const RETIRED_KEPT = 100;
const ALERTS_KEPT = 10;
const PUT_UP_KEPT = 100;

export class TableState extends EventTarget {
  id = "";
  settings = /** @type {Settings} */ ({});
  /** @type {Map<string, Seat>} */
  seats = new Map();
  /** @type {Map<string, SeatRequest>} */
  seatRequests = new Map();
  /** @type {Map<string, Character>} */
  characters = new Map();
  /** @type {Map<string, Set<string>>} By open call, the characters that have yet to roll. */
  waiting = new Map();
  /** @type {Map<string, Proposal>} */
  proposals = new Map();
  /** @type {Map<string, Prepared>} */
  prepared = new Map();
  clock = /** @type {Clock} */ ({});
  /** @type {TableRolled[]} */
  alerts = [];
  /** The library's edition. */
  library = 0;
  /** @type {Evening | null} */
  evening = null;
  /** @type {SeatRoll[]} */
  seat_rolls = [];
  /** @type {WebhookStatus} */
  webhook = "off";
  /** @type {(VisibleFoe & Partial<RefereeFoe>)[]} */
  foes = [];
  /** @type {string[]} The latest rolls whose monsters were made an encounter. */
  put_up = [];
  /** @type {Initiative | null} */
  initiative = null;
  /** @type {Roster} */
  roster = { groups: [], sitting_out: [] };

  get players() {
    return [...this.seats.values()].filter(({ role }) => role === "player");
  }

  /** The living player characters. */
  get party() {
    return [...this.characters.values()].filter((each) => !each.npc && !each.retired);
  }

  /** The party, without those who sit out. */
  get attending() {
    return this.party.filter(({ id }) => !this.roster.sitting_out.includes(id));
  }

  /**
   * A character's name, numbered where others in play share it, as the server does. An NPC that
   * this viewer does not know is numbered within `call`.
   * @param {{ character: string | null, name: string }} who
   * @param {Call} [call]
   */
  nameOf({ character, name }, call) {
    const sheet = this.characters.get(character ?? "");
    if (!sheet) {
      const unknown = [...(call?.rollers.values() ?? [])]
        .filter((each) => !this.characters.has(each.character))
        .map((each) => ({ id: each.character, name: each.name }));
      return numbered({ id: character, name }, unknown);
    }
    const alike = [...this.characters.values()].filter(
      (each) => each.npc === sheet.npc && each.name === name,
    );
    const isMarked = sheet.retired && sheet.name === name && alike.length > 1;
    const shown = isMarked ? `${name} (retired)` : name;
    const peers = alike
      .filter(({ retired }) => retired === sheet.retired)
      .map(({ id }) => ({ id, name: shown }));
    return numbered({ id: character, name: shown }, peers);
  }

  /**
   * For figures that span many rolls, on which a character may have had another name.
   * @param {string} character @param {string} name As last recorded, for one who has left.
   */
  nameToday(character, name) {
    return this.nameOf({ character, name: this.characters.get(character)?.name ?? name });
  }

  /** @param {Character} sheet */
  nameOfSheet(sheet) {
    return this.nameOf({ character: sheet.id, name: sheet.name });
  }

  /** @param {string | null} id */
  nameOfSeat(id) {
    const seat = this.seats.get(id ?? "");
    return seat ? numbered(seat, [...this.seats.values()]) : "";
  }

  /** Start again from the server's state. @param {State} state */
  load({
    table,
    seats,
    seat_requests,
    characters,
    calls,
    proposals,
    prepared,
    webhook,
    ...asTheyAre
  }) {
    Object.assign(this, asTheyAre);
    this.id = table;
    this.seats = byId(seats);
    this.seatRequests = byId(seat_requests ?? []);
    this.characters = byId(characters);
    this.waiting = new Map(calls.map(({ call, waiting }) => [call, new Set(waiting)]));
    this.proposals = byId(proposals);
    this.prepared = new Map(Object.entries(prepared ?? {}));
    this.webhook = webhook ?? "off";
  }

  /** A kind that a later server adds is ignored. @param {TableEvent} event */
  fold(event) {
    FOLDS[event.kind]?.(this, /** @type {never} */ (event));
  }
}

const noChange = () => {};

/** @type {{ [K in Kind]: (state: TableState, event: EventOf<K>) => void }} */
export const FOLDS = {
  settings_changed: (state, { settings }) => Object.assign(state, { settings }),
  webhook_changed: (state, { status }) => Object.assign(state, { webhook: status }),

  seat_changed: (state, { seat }) => state.seats.set(seat.id, seat),
  seat_removed: (state, { seat }) => unseat(state, seat.id),
  link_replaced: (state, { link, name }) =>
    link === "player" && name === null && state.seatRequests.clear(),
  seat_requested: (state, { request }) => state.seatRequests.set(request.id, request),
  seat_request_closed: (state, { request }) => state.seatRequests.delete(request.id),

  character_added: (state, { sheet }) => putSheet(state, sheet),
  character_removed: (state, { character }) => {
    state.characters.delete(character);
    dropProposals(state, character);
  },
  character_changed: (state, { sheet }) => putSheet(state, sheet),
  roster_changed: (state, { roster }) => Object.assign(state, { roster }),

  called: (state, { call, characters }) => state.waiting.set(call, new Set(characters)),
  rolled: (state, { call, character }) => stopWaiting(state, call, [character]),
  cancelled: (state, { call, characters }) => stopWaiting(state, call, characters),
  revealed: noChange,
  overruled: noChange,
  voided: noChange,
  unvoided: noChange,
  concluded: noChange,
  told: noChange,

  proposed: (state, { proposal }) => state.proposals.set(proposal.id, proposal),
  answered: (state, { proposal }) => state.proposals.delete(proposal.id),

  dice_rolled: (state, roll) => {
    if (!("alert" in roll && roll.alert)) return;
    state.alerts = [...state.alerts, /** @type {TableRolled} */ (roll)].slice(-ALERTS_KEPT);
  },
  dice_revealed: noChange,
  roll_saved: (state, { character, name, saved }) => {
    const others = state.seat_rolls.filter(
      (each) => each.character !== character || each.name !== name,
    );
    state.seat_rolls = saved ? [...others, saved] : others;
  },
  said: noChange,
  noted: noChange,

  prepared_changed: (state, { item, prepared }) =>
    prepared ? state.prepared.set(item, prepared) : state.prepared.delete(item),
  library_changed: (state, { edition }) => Object.assign(state, { library: edition }),
  clock_changed: (state, { clock, change }) =>
    Object.assign(state, { clock }, change === "reset" && { alerts: [] }),

  foes_changed: (state, { foes, change, roll }) => {
    Object.assign(state, { foes }, change === "ended" && { initiative: null });
    if (roll) state.put_up = [...state.put_up, roll].slice(-PUT_UP_KEPT);
  },
  round_began: (state, { initiative }) => Object.assign(state, { initiative }),

  evening_started: (state, { evening }) => Object.assign(state, { evening }),
  evening_ended: (state) =>
    Object.assign(state, { evening: null, roster: { ...state.roster, sitting_out: [] } }),
};

/** @param {TableState} state @param {string} seat */
function unseat({ seats, seatRequests, characters, proposals }, seat) {
  seats.delete(seat);
  for (const sheet of characters.values()) {
    if (sheet.seat === seat) characters.set(sheet.id, { ...sheet, seat: null });
  }
  for (const waiting of [proposals, seatRequests]) {
    for (const each of waiting.values()) if (each.seat === seat) waiting.delete(each.id);
  }
}

/** @param {TableState} state @param {Character} sheet */
function putSheet(state, sheet) {
  const { characters } = state;
  // An NPC that is handed to a player joins the party at its end, as it does for the players.
  if (characters.get(sheet.id)?.npc !== sheet.npc) characters.delete(sheet.id);
  characters.set(sheet.id, sheet);
  if (!sheet.retired) return;
  dropProposals(state, sheet.id);
  const others = [...characters.values()].filter(
    (each) => each !== sheet && each.retired && each.npc === sheet.npc,
  );
  if (others[0] && others.length >= RETIRED_KEPT) characters.delete(others[0].id);
}

/** @param {TableState} state @param {string} character */
function dropProposals({ proposals }, character) {
  for (const each of proposals.values())
    if (each.character === character) proposals.delete(each.id);
}

/** @param {TableState} state @param {string} call @param {string[]} characters */
function stopWaiting({ waiting }, call, characters) {
  for (const character of characters) waiting.get(call)?.delete(character);
  if (!waiting.get(call)?.size) waiting.delete(call);
}

/** @template {{ id: string }} T @param {T[]} things */
function byId(things) {
  return new Map(things.map((thing) => [thing.id, thing]));
}

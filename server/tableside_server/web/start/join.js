// Coming in by the players' link: back to this browser's seat if it still has one, else to a new
// one or, with the referee's leave, to an old one whose key is lost.

/**
 * @import { Client } from "../core/client.js"
 * @import { Replies } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Child } from "../ui/dom.js"
 */
import { randomHex } from "../core/random.js";
import { Refusal } from "../core/refusal.js";
import { hostSays, isEmbedded } from "../panel/host.js";
import { button, field, form, problem, textInput } from "../ui/controls.js";
import { h, live } from "../ui/dom.js";
import { causeOf } from "../ui/notices.js";
import { frontPage } from "./start.js";

const POLL_MS = 1500;

/**
 * @param {HTMLElement} root @param {Client} client
 * @param {string} key @param {Replies["peek"]} found
 * @returns {Promise<Table>}
 */
export async function takeSeat(root, client, key, found) {
  const role = isEmbedded && hostSays.referee ? "referee" : "player";
  // In a panel, a link that was pasted in counts too, whichever role it has.
  const before = client.keyring
    .visits()
    .filter((visit) => visit.table === found.table && visit.seat)
    .filter((visit) => isEmbedded || visit.role === role)
    .sort((a, b) => Number(b.role === role) - Number(a.role === role));
  for (const visit of before) {
    try {
      return await client.join({ key: visit.key });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return new Promise((resolve) => new Door(client, key, found, resolve).open(root, role));
}

/** The steps between the players' link and a seat. */
class Door {
  /** @type {"name" | "taken" | "asking" | "link"} */
  #step = "name";
  #draft = { name: hostSays.name, link: "" };
  /** What the referee is shown too, so that they can tell who asks. */
  #code = "";
  #trouble = "";
  #view = live(undefined, () => this.#draw());
  #client;
  #key;
  #found;
  #seated;
  /** The token outlasts a reload, which then takes no second seat and loses no request. */
  #attempt;
  /** @type {Promise<Table> | undefined} A connection joins once, whatever is tapped meanwhile. */
  #joining;

  /** @param {Client} client @param {string} key @param {Replies["peek"]} found @param {(table: Table) => void} seated */
  constructor(client, key, found, seated) {
    this.#client = client;
    this.#key = key;
    this.#found = found;
    this.#seated = seated;
    this.#attempt = client.store.get(this.#storedAs, {
      token: randomHex(),
      name: "",
      asked: false,
    });
  }

  get #storedAs() {
    return `joining.${this.#found.table}`;
  }

  /** @param {HTMLElement} root @param {"player" | "referee"} role */
  async open(root, role) {
    this.#draft.name = this.#attempt.name || this.#draft.name;
    if (role === "referee") this.#step = "link";
    else if (this.#attempt.asked) this.#awaitAnswer();
    else if (isEmbedded && this.#draft.name) {
      try {
        await this.#sitDown();
        if (this.#step === "name") return;
      } catch (error) {
        this.#trouble = causeOf(error);
      }
    }
    root.replaceChildren(frontPage(this.#found.name, this.#view));
    this.#view.querySelector("input")?.focus();
  }

  /** @param {"name" | "taken" | "asking" | "link"} step */
  #go(step, trouble = "") {
    this.#step = step;
    this.#trouble = trouble;
    this.#view.redraw();
    /** @type {HTMLElement | null} */ (this.#view.querySelector("input, button"))?.focus();
  }

  /** @param {{ asked: boolean }} change */
  #keep(change) {
    Object.assign(this.#attempt, change, { name: this.#draft.name.trim() });
    this.#client.store.set(this.#storedAs, this.#attempt);
  }

  async #sitDown() {
    const name = this.#draft.name.trim();
    const { taken } = await this.#client.request("peek", { key: this.#key, name });
    // A name may be taken by this very attempt, if its reply was lost.
    const retry = this.#attempt.name === name && !this.#attempt.asked;
    return taken && !retry ? this.#go("taken") : this.#joinAnew();
  }

  async #joinAnew() {
    this.#keep({ asked: false });
    const { name, token } = this.#attempt;
    await this.#enter({ key: this.#key, name, token });
  }

  /** @param {Parameters<Client["join"]>[0]} credentials */
  async #enter(credentials) {
    try {
      this.#joining ??= this.#client.join(credentials);
      this.#seated(await this.#joining);
    } catch (error) {
      this.#joining = undefined;
      throw error;
    } finally {
      this.#forgetAttempt();
    }
  }

  #forgetAttempt() {
    this.#attempt = { token: randomHex(), name: "", asked: false };
    this.#client.store.delete(this.#storedAs);
  }

  async #ask() {
    const fields = { key: this.#key, name: this.#draft.name.trim(), token: this.#attempt.token };
    this.#code = (await this.#client.request("request_seat", fields)).code ?? "";
    this.#keep({ asked: true });
    this.#awaitAnswer();
  }

  async #awaitAnswer() {
    const { token } = this.#attempt;
    this.#go("asking");
    try {
      while (token === this.#attempt.token) {
        await this.#check(false);
        await new Promise((resume) => setTimeout(resume, POLL_MS));
      }
    } catch (error) {
      this.#forgetAttempt();
      this.#go("name", causeOf(error));
    }
  }

  /** @param {boolean} withdraw */
  async #check(withdraw) {
    const { token } = this.#attempt;
    const reply = await this.#client.request("check_seat_request", {
      key: this.#key,
      token,
      withdraw,
    });
    if (token !== this.#attempt.token) return;
    if (reply.status === "waiting") {
      this.#code = reply.code ?? "";
      return this.#view.redraw();
    }
    this.#forgetAttempt();
    if (reply.seat_key) return this.#enter({ key: reply.seat_key });
    this.#go("name", withdraw ? "" : "The referee did not give you that seat.");
  }

  async #useLink() {
    const key = this.#draft.link.trim().split("#").at(-1) ?? "";
    const opens = await this.#client.request("peek", { key });
    if (opens.table !== this.#found.table) throw wrongLink("is for another table");
    if (opens.new_seat || opens.role === "spectator") {
      throw wrongLink(`is the one that all ${opens.role}s share, not your own`);
    }
    await this.#enter({ key });
  }

  /** @returns {Child} */
  #draw() {
    const name = () => h("bdi", this.#draft.name.trim());
    /** @param {string} motto @param {() => unknown} submit @param {Child[]} children */
    const page = (motto, submit, ...children) => [
      h("p.motto", { role: "status" }, motto),
      this.#trouble && h("p.error", { role: "alert" }, this.#trouble),
      form({ key: this.#step, class: "stack" }, submit, children),
    ];
    /** @param {string} words @param {"name" | "link"} step */
    const goTo = (words, step) => button(words, () => this.#go(step), { class: "quiet" });

    switch (this.#step) {
      case "name":
        return page(
          this.#found.locked
            ? "The referee has locked this table. Ask them to let you in or, if you had a seat, give its name."
            : "There is a seat for you at this table.",
          () => this.#sitDown(),
          field(
            "Your name",
            textInput(this.#draft, "name", { required: true, maxlength: 60 }),
            "Your own, not your character's. That comes next.",
          ),
          problem(),
          h("button.primary.large", "Sit down"),
          isEmbedded && goTo("I have a link of my own", "link"),
        );
      case "taken":
        return page(
          "Someone of that name already has a seat here. Is it you?",
          () => this.#ask(),
          problem(),
          h("button.primary.large", h("span", "Ask the referee for ", name(), "’s seat")),
          button(h("span", "Sit down as another ", name()), () => this.#joinAnew()),
          goTo("Use another name", "name"),
        );
      case "asking":
        return page(
          "Waiting for the referee to let you in.",
          () => this.#check(true),
          this.#code && h("p.seat-code", "If they ask, your number is ", h("b", this.#code)),
          problem(),
          h("button", "Never mind"),
        );
      case "link":
        return page(
          "Paste your own link. It stays in this panel: the page around it cannot read it.",
          () => this.#useLink(),
          field(
            hostSays.referee ? "The referee's link" : "Your seat's link",
            textInput(this.#draft, "link", {
              required: true,
              type: "password",
              "data-field": "key",
            }),
          ),
          problem(),
          h("button.primary.large", "Come in"),
          goTo("Sit down as a new player", "name"),
        );
    }
  }
}

const wrongLink = (/** @type {string} */ why) => new Refusal("invalid", `That link ${why}.`, "key");

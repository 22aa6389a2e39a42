import { causeOf } from "./notices.js";

const SETTLE_MS = 120;
const OVERDUE_MS = 1000;

/**
 * The server's answer to a question that keeps changing, as while someone types.
 * @template Answer
 */
export class Latest {
  /** @type {Answer | undefined} The last one to come, perhaps to an earlier question. */
  answer;
  refusal = "";
  /** Whether `answer` is to an earlier question. */
  stale = false;
  /** Whether it has been stale for more than a moment, as on a bad connection. */
  overdue = false;
  #question = "";
  #timer = 0;
  #overdueTimer = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** The answer to show. An earlier one spares a flicker, but would soon pass for the new one. */
  get current() {
    return this.overdue ? undefined : this.answer;
  }

  /**
   * Fetch the answer, unless `question` is as it was. Without `fetch` there is nothing to ask.
   * @param {unknown} question @param {false | (() => Promise<Answer>)} fetch
   */
  ask(question, fetch) {
    const asked = JSON.stringify(question);
    if (asked === this.#question) return;
    this.#question = asked;
    clearTimeout(this.#timer);
    clearTimeout(this.#overdueTimer);
    this.stale = Boolean(fetch);
    if (!fetch) {
      [this.answer, this.refusal, this.overdue] = [undefined, "", false];
      return;
    }
    this.#timer = setTimeout(() => this.#settle(asked, fetch()), SETTLE_MS);
    this.#overdueTimer = setTimeout(() => {
      [this.refusal, this.overdue] = ["", true];
      this.#redraw();
    }, OVERDUE_MS);
  }

  /** @param {string} asked @param {Promise<Answer>} coming */
  async #settle(asked, coming) {
    const settled = await coming.then(
      (answer) => ({ answer, refusal: "" }),
      (error) => ({ answer: undefined, refusal: causeOf(error) }),
    );
    if (asked !== this.#question) return;
    clearTimeout(this.#overdueTimer);
    Object.assign(this, settled, { stale: false, overdue: false });
    this.#redraw();
  }
}

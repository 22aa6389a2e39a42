/** @import { Table } from "../core/table.js" */
import { Refusal } from "../core/refusal.js";
import { h } from "./dom.js";
import { problemInWords } from "./problems.js";

const SHOWN_MS = 6000;

/** A modal dialog makes the rest of the page inert, so a notice must go inside it. */
export const topLayer = () =>
  [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

/** Move the outbox and any notice to where they can be seen, after a dialog has opened or closed. */
export function raiseNotices() {
  topLayer().append(...document.querySelectorAll(".link-status, .notice"));
}

/**
 * Show a short line for a few seconds.
 * @param {string} text @param {"status" | "alert"} [role]
 */
export function notify(text, role = "status") {
  document.querySelector(".notice")?.remove();
  const place = document.querySelector(".outbox[open]") ? "low" : "";
  const notice = h("p.notice", { role, class: `${role} ${place}` }, text);
  topLayer().append(notice);
  setTimeout(() => notice.remove(), role === "alert" ? SHOWN_MS : SHOWN_MS / 2);
  return notice;
}

/**
 * A refusal's cause as a line to show. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 */
export function causeOf(error) {
  if (error instanceof Refusal) return problemInWords(error);
  throw error;
}

/**
 * Do something that the server may refuse, and show the cause if it does.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    notify(causeOf(error), "alert");
  }
}

/**
 * Reads live events to screen readers.
 * @param {Table} table
 */
export function announcements(table) {
  const spoken = h(".visually-hidden.spoken", { role: "log", "aria-label": "Announcements" });
  table.onLive((event) => {
    spoken.append(h("p", event.words));
    if (spoken.childElementCount > 10) spoken.firstChild?.remove();
  });
  return spoken;
}

// Getting things out of the page: to the clipboard, or into a file.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { notify, topLayer } from "./notices.js";

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard API.
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const holder = h("textarea.visually-hidden", { value: text, readonly: true });
    topLayer().append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    focused?.focus();
    return copied;
  }
}

/**
 * A link with a button to copy it. A `masked` one is never on screen unless copying fails.
 * @param {string} name @param {string} link @param {{ masked?: boolean }} [options]
 */
export function linkRow(name, link, { masked } = {}) {
  async function copyLink() {
    if (await copy(link)) notify(`${name} copied.`);
    else prompt("This browser would not copy the link. Copy it from here:", link);
  }
  // Only the first letter: the rest may hold someone's name.
  const midSentence = name.replace(/^./u, (first) => first.toLowerCase());
  const shown = masked ? link.replace(/#.*/, `#${"•".repeat(16)}`) : link;
  return h(
    ".row",
    h("input.link", { value: shown, readonly: true, disabled: masked, "aria-label": name }),
    button("Copy", copyLink, { "aria-label": `Copy ${midSentence}` }),
  );
}

/** @param {string} data */
export const fromBase64 = (data) => Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));

/** @param {string} name @param {BlobPart[]} parts */
export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

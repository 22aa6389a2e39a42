// Sending a user's file to the server, and settling its encoding.

import { field, inputOf, select } from "./controls.js";
import { confirmThen } from "./dialog.js";
import { h } from "./dom.js";

const CHUNK_BYTES = 32 * 1024;
/** @type {[string, string][]} */
const ENCODINGS = [
  ["cp1252", "Western European"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp1255", "Hebrew"],
  ["cp1256", "Arabic"],
  ["cp1257", "Baltic"],
  ["cp1258", "Vietnamese"],
  ["cp874", "Thai"],
  ["cp932", "Japanese"],
  ["gb18030", "Simplified Chinese"],
  ["cp950", "Traditional Chinese"],
  ["cp949", "Korean"],
  ["mac-roman", "Western European, old Mac"],
];

/** @type {Promise<unknown>} The server takes one file's chunks at a time. */
let uploading = Promise.resolve();

/**
 * Send a file in chunks, and resolve with the reply to the last.
 * @template Reply
 * @param {Blob} blob
 * @param {(chunk: { data: string, offset: number, last: boolean }) => Promise<Reply>} send
 */
export function upload(blob, send) {
  const done = uploading.then(async () => {
    for (let offset = 0; ; offset += CHUNK_BYTES) {
      const bytes = new Uint8Array(await blob.slice(offset, offset + CHUNK_BYTES).arrayBuffer());
      const last = offset + CHUNK_BYTES >= blob.size;
      const reply = await send({ data: btoa(String.fromCharCode(...bytes)), offset, last });
      if (last) return reply;
    }
  });
  uploading = done.catch(() => {});
  return done;
}

/** @param {File | Blob | undefined} held @param {(picked: File | undefined) => void} take */
export function filePicker(held, take) {
  const picked = (/** @type {Event} */ event) => inputOf(event).files?.[0];
  return h("input", {
    type: "file",
    oninput: (/** @type {Event} */ event) => take(picked(event)),
    // Browsers call it a cancel when a file is picked again, though it may have been edited since.
    oncancel: (/** @type {Event} */ event) =>
      picked(event) && picked(event) !== held && take(picked(event)),
  });
}

/**
 * Shown only for a file that is not Unicode, whose encoding the server had to guess.
 * @param {string | null | undefined} encoding @param {(encoding: string) => void} set
 */
export function encodingPicker(encoding, set) {
  if (!encoding) return false;
  /** @type {[string, string][]} */
  const options = ENCODINGS.map(([codec, name]) => [codec, `${name} (${codec})`]);
  return field("Read as", select(options, encoding, set), "If a word looks wrong, pick another.");
}

/**
 * Text is read before a file, so a file that comes after it asks to clear it.
 * @param {{ pasted: string }} draft @param {{ redraw(): void }} dialog
 */
export function offerFileOverText(draft, dialog) {
  if (!draft.pasted.trim()) return;
  confirmThen("Use the file", "It replaces the text that you entered.", () => {
    draft.pasted = "";
    dialog.redraw();
  });
}

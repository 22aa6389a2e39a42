/** @import { Child } from "./dom.js" */
import { Outgoing } from "../core/outbox.js";
import { button, form, iconButton, problem } from "./controls.js";
import { h, live } from "./dom.js";
import { raiseNotices } from "./notices.js";

/** @typedef {{ open(): void, close(): void, redraw(): void }} Dialog */
/** @typedef {{ keep(): void, forget(): void }} Kept A draft that outlasts its dialog. */

/**
 * Show a view in a modal dialog. It is redrawn on input, and whenever `source` changes.
 * While `unsaved` holds, dismissing it or leaving the page asks first; `true` means after any input.
 * @param {string} title
 * @param {(dialog: Dialog) => Child} view
 * @param {{ source?: EventTarget, size?: "wide" | "full", unsaved?: true | (() => boolean) }} [options]
 * @returns {Dialog}
 */
export function openDialog(title, view, { source, size, unsaved } = {}) {
  let touched = false;
  const hasWork = () => (unsaved === true ? touched : Boolean(unsaved?.()));
  /** @type {Dialog} */
  const dialog = { open, close: () => element.close(), redraw: () => body.redraw() };
  const body = live(source, () => view(dialog));
  const element = h(
    "dialog",
    { class: size, "aria-label": title, oninput, onkeydown, oncancel: dismiss, onclose },
    h(
      ".dialog-head",
      h("h2", title),
      iconButton("close", "Close", () => dismiss()),
    ),
    h(".dialog-body", { tabindex: 0 }, body),
  );
  function open() {
    document.body.append(element);
    element.showModal();
    raiseNotices();
    if (unsaved) addEventListener("beforeunload", holdPage);
  }
  function oninput() {
    touched = true;
    dialog.redraw();
  }
  /** @param {Event} [event] */
  function dismiss(event) {
    // A file picker that is cancelled sends a `cancel` of its own, which bubbles.
    if (event?.type === "cancel" && event.target !== element) return;
    if (!hasWork()) return dialog.close();
    event?.preventDefault();
    confirmThen("Discard", "What you have entered here is not saved.", dialog.close);
  }
  /** Browsers let a page refuse only one `cancel` in a row. @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Escape" && hasWork()) dismiss(event);
  }
  /** @param {Event} event */
  function holdPage(event) {
    if (hasWork()) event.preventDefault();
  }
  function onclose() {
    raiseNotices();
    if (element.open) return;
    element.remove();
    removeEventListener("beforeunload", holdPage);
  }
  open();
  return dialog;
}

/**
 * A dialog's form, which closes it once `submit` has succeeded. If `submit` returns a command
 * that waits in the outbox, the outbox can open the dialog again.
 * @param {Dialog} dialog
 * @param {{ verb: string, submit: () => unknown, others?: Child, disabled?: boolean, done?: string, kept?: Kept }} options
 * @param {Child[]} fields
 */
export function dialogForm(dialog, { verb, submit, others, disabled, done, kept }, ...fields) {
  function reopen() {
    kept?.keep();
    dialog.open();
  }
  async function send() {
    // From here the outbox has it. Kept as well, it could be sent twice after a reload.
    kept?.forget();
    try {
      const result = await submit();
      if (result instanceof Outgoing) result.restore ??= reopen;
      dialog.close();
      return result;
    } catch (error) {
      kept?.keep();
      throw error;
    }
  }
  return form(
    { class: "stack", done, oninput: kept?.keep },
    send,
    fields,
    h(".dialog-foot", problem(), others, h("button.primary", { disabled }, verb)),
  );
}

/**
 * Ask before something that cannot be undone. If `source` changes so that a yes would do more than
 * was asked, `outdated` says how, and only Cancel is left.
 * @param {string} verb @param {string} consequence @param {() => unknown} submit
 * @param {{ source?: EventTarget, outdated?: () => string | false, fields?: () => Child }} [options]
 */
export function confirmThen(verb, consequence, submit, { source, outdated, fields } = {}) {
  /** @param {Dialog} dialog */
  function view(dialog) {
    const news = outdated?.();
    const others = button("Cancel", dialog.close, { autofocus: true });
    return dialogForm(
      dialog,
      { verb, submit, others, disabled: Boolean(news) },
      h("p", news || consequence),
      !news && fields?.(),
    );
  }
  openDialog(`${verb}?`, view, { source });
}

/** @typedef {[words: string, action: () => unknown] | false | undefined} MenuItem */

/** @param {string} title @param {MenuItem[]} items */
export function openMenu(title, items) {
  openDialog(title, (dialog) =>
    h(
      ".menu",
      items.map(
        (item) =>
          item &&
          button(item[0], () => {
            dialog.close();
            return item[1]();
          }),
      ),
    ),
  );
}

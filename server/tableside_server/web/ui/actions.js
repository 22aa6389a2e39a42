// The one way that a control acts: it shows that it waits, takes no second tap meanwhile, and
// then says that it is done or why it is not.

import { Outgoing } from "../core/outbox.js";
import { Refusal } from "../core/refusal.js";
import { causeOf, notify } from "./notices.js";
import { clearProblem, showProblem } from "./problems.js";

/** @type {WeakSet<Element>} The controls whose last action had to be waited for. */
const slow = new WeakSet();
/** @type {WeakMap<Element, Element>} The notice of each control's last refusal. */
const refusals = new WeakMap();

/**
 * @param {HTMLButtonElement | HTMLFormElement} control
 * @param {() => unknown} action
 * @param {string} [done] What to say once the server has accepted it.
 */
export async function perform(control, action, done) {
  if (control.hasAttribute("aria-busy")) return;
  const form = control.closest("form");
  if (form) clearProblem(form);
  refusals.get(control)?.remove();
  slow.delete(control);
  try {
    let result = action();
    if (result instanceof Promise) {
      slow.add(control);
      control.setAttribute("aria-busy", "true");
      result = await result;
    }
    if (done && !(result instanceof Outgoing)) notify(done);
  } catch (error) {
    const placed =
      error instanceof Refusal && form?.getClientRects().length && showProblem(form, error);
    if (!placed) refusals.set(control, notify(causeOf(error), "alert"));
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * A quick server answers between the two taps of a double tap, and the second would act again.
 * Within `holder` it is ignored by a button whose first tap sent something, or of the class `once`.
 * @param {HTMLElement} holder
 */
export function ignoreDoubleTaps(holder) {
  const swallow = (/** @type {MouseEvent} */ event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (event.detail < 2 || !button) return;
    const control = (button.type === "submit" && button.form) || button;
    if (!slow.has(control) && !button.matches(".once")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  holder.addEventListener("click", swallow, { capture: true });
}

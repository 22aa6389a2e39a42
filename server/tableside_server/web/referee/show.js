// The closing show: the referee reveals an evening's secrets one by one, most surprising first.

/**
 * @import { Table } from "../core/table.js"
 * @import { Secret } from "./secrets.js"
 */
import { counted } from "../core/words.js";
import { leastLikelyFirst } from "../dashboard/surprise.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { secretsIn } from "./secrets.js";

const MOST_SECRETS = 1000;

/** @param {Table} table @param {{ evening?: string, scope?: string }} scope As `recap` takes it. */
export async function openShow(table, scope) {
  const secrets = await runningOrder(table, scope);
  /** @type {Secret[]} */
  const shown = [];
  /** @type {Secret[]} */
  const skipped = [];
  /** While a reveal is on its way, it is too late to keep that secret or to turn to another. */
  let revealing = false;

  /** By this referee or another. @param {Secret} secret */
  const isRevealed = ({ id }) =>
    shown.some((each) => each.id === id) ||
    table.log.revealedRolls.has(id) ||
    Boolean(table.log.calls.get(id)?.was);

  const remaining = () => secrets.filter((each) => !isRevealed(each) && !skipped.includes(each));
  /** Only this referee's taps change it. Otherwise a tap could land on a secret yet unread. */
  let next = remaining()[0];

  /** @param {Secret} secret */
  async function reveal(secret) {
    revealing = true;
    dialog.redraw();
    try {
      // Not `send`, which gives up waiting: the next secret is not offered until this one is out.
      await table.request("reveal_many", { ids: [secret.id], skip_public: true });
      shown.push(secret);
      next = remaining()[0];
    } finally {
      revealing = false;
      dialog.redraw();
    }
  }
  function moveOn() {
    next = remaining()[0];
    dialog.redraw();
  }
  /** @param {() => unknown} change */
  const andMoveOn = (change) => () => {
    change();
    moveOn();
  };

  function view() {
    const later = remaining().filter((each) => each !== next);
    const overtaken = next && !revealing && isRevealed(next);
    const place = later.length ? `Next, with ${later.length} more to come` : "The last one";
    const warning = !overtaken && next?.warning();
    const last = shown.at(-1);
    return [
      h(
        "p.detail.show-status",
        { role: "status" },
        last
          ? ["Now showing: ", h("bdi", last.label)]
          : "Each goes to the dashboard and the overlay.",
      ),
      h(
        ".show-next.stack.tight",
        { tabindex: 0, role: "group", "aria-label": "The next secret" },
        next
          ? [
              h("h3", overtaken ? "Already revealed elsewhere" : place),
              next.surprise && h("p", next.surprise.words),
              warning && h("p.detail.warning", warning),
              h("div", { key: next.id }, next.card()),
            ]
          : h("p.empty", theEnd(secrets.length, skipped.length)),
      ),
      h(
        ".dialog-foot",
        button(
          "Back",
          andMoveOn(() => skipped.pop()),
          { disabled: revealing || !skipped.length, title: "Back to the last one that you kept" },
        ),
        button(
          "Keep secret",
          andMoveOn(() => next && skipped.push(next)),
          { disabled: revealing || overtaken || !next },
        ),
        overtaken
          ? button("Next", moveOn, { class: "primary once" })
          : button("Reveal", () => next && reveal(next), {
              class: "primary once",
              disabled: !next,
            }),
      ),
    ];
  }
  const dialog = openDialog("The closing show", view, { source: table });
}

/** @param {number} all @param {number} kept */
function theEnd(all, kept) {
  if (!all) return "No secret is ready: each still waits for a roll, or never had one.";
  return kept ? `That is the show. You kept ${counted(kept, "secret")}.` : "That is the show.";
}

/** A call that still waits is left out: a reveal would give its difficulty away. @param {Table} table @param {object} scope */
async function runningOrder(table, scope) {
  let page = await table.request("recap", scope);
  const secrets = secretsIn(table, page.secrets);
  while (page.more && secrets.length < MOST_SECRETS) {
    page = await table.request("recap", { ...scope, after: page.after });
    secrets.push(...secretsIn(table, page.secrets));
  }
  const ready = secrets.filter(({ settled }) => settled);
  return ready.sort((a, b) => leastLikelyFirst(a.surprise, b.surprise));
}

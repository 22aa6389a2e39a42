// What waits on someone: the players' proposals, and the calls that are yet to be rolled.

/**
 * @import { Call } from "../core/calls.js"
 * @import { Proposal } from "../core/protocol.js"
 * @import { Table } from "../core/table.js"
 * @import { Draft } from "./call/draft.js"
 */
import { tabStore } from "../core/stored.js";
import { storedAs } from "../party/choices.js";
import { presenceDot } from "../party/sheet-card.js";
import { button, inputOf } from "../ui/controls.js";
import { h, live } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { checkInBrief } from "./call/summaries.js";

/** @param {Table} table @param {Draft} draft @param {() => void} showForm */
export function inbox(table, draft, showForm) {
  const repliesName = storedAs(table, "replies");
  const replies = new Map(tabStore().get(repliesName, /** @type {[string, string][]} */ ([])));

  /** @param {Proposal} proposal */
  function proposalCard(proposal) {
    const { id } = proposal;
    const answer = (/** @type {boolean} */ granted) => () =>
      table.send(
        "answer",
        { proposal: id, granted, reply: replies.get(id) },
        { label: `${granted ? "Grant" : "Decline"} “${proposal.text}”` },
      );
    const setUp = () => {
      draft.answer(proposal);
      showForm();
    };
    /** @param {Event} event */
    function oninput(event) {
      replies.set(id, inputOf(event).value);
      const unanswered = [...replies].filter(([each]) => table.proposals.has(each));
      tabStore().set(repliesName, unanswered);
    }
    const small = { class: "small once" };
    return h(
      "li.proposal.stack.tight",
      { key: id },
      h("p", icon("hand"), " ", h("bdi.name", table.nameOf(proposal)), " ", h("q", proposal.text)),
      h(
        ".row.wrap",
        button("Make it a check", setUp, { class: "small primary" }),
        button(`Call now: ${checkInBrief(draft.state, table)}`, () => draft.sendAtOnce(proposal), {
          ...small,
          title: "With their words as its label, and no modifiers or note",
        }),
      ),
      h(
        ".row",
        h("input", {
          value: replies.get(id) ?? "",
          oninput,
          maxlength: 2000,
          "aria-label": "Reply",
          placeholder: "Or reply, with no roll",
        }),
        button("Grant", answer(true), small),
        button("Decline", answer(false), small),
      ),
    );
  }

  return live(draft, () => {
    const cards = [
      ...[...table.proposals.values()].map(proposalCard),
      ...table.openCalls.map((call) => waitingCard(table, call)),
    ];
    return cards.length > 0 && h("ul.inbox", { "aria-label": "Waiting" }, cards);
  });
}

/** @param {Table} table @param {Call} call */
function waitingCard(table, call) {
  const rollFor = call.waiting.map((roller) => {
    const name = table.nameOf(roller, call);
    const seat = table.characters.get(roller.character)?.seat;
    return button(
      [seat && presenceDot(table, seat), h("bdi", name), icon("die")],
      () => table.roll(call.id, roller.character),
      {
        key: roller.character,
        class: "small chip once",
        "aria-label": `Roll for ${name}`,
        title: `Roll for ${name}`,
      },
    );
  });
  const rollForAll = () =>
    Promise.all(call.waiting.map(({ character }) => table.roll(call.id, character)));
  return h(
    "li.awaited.stack.tight",
    { key: call.id },
    h(
      ".row",
      h("b.grow", call.label),
      button(call.waiting.length > 1 ? "Roll for all" : "Roll it", rollForAll, {
        class: "small quiet",
      }),
      button("Cancel", () => table.send("cancel", { call: call.id }), {
        class: "small quiet",
        "aria-label": `Cancel ${call.label}`,
      }),
    ),
    h(".row.wrap", h("span.pending", "Yet to roll"), rollFor),
  );
}

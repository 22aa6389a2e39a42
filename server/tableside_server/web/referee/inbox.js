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
  /** @type {Map<string, { proposal: Proposal, reply: string }>} Typed, and not yet sent. */
  const replies = new Map(tabStore().get(repliesName, []));

  /** @param {Proposal} proposal @param {string} reply */
  function keepReply(proposal, reply) {
    if (reply) replies.set(proposal.id, { proposal, reply });
    else replies.delete(proposal.id);
    tabStore().set(repliesName, [...replies]);
  }

  /**
   * An action that uses a reply up. It comes back if that is refused.
   * @param {Proposal} proposal
   * @param {(reply: string | undefined, restore: () => void) => unknown} send
   */
  const spendReply = (proposal, send) => async () => {
    const reply = replies.get(proposal.id)?.reply;
    function restore() {
      keepReply(proposal, reply ?? "");
      view.redraw();
    }
    keepReply(proposal, "");
    try {
      return await send(reply, restore);
    } catch (error) {
      restore();
      throw error;
    } finally {
      view.redraw();
    }
  };

  /** @param {Proposal} proposal */
  const replyInput = (proposal) =>
    h("input", {
      value: replies.get(proposal.id)?.reply ?? "",
      oninput: (/** @type {Event} */ event) => keepReply(proposal, inputOf(event).value),
      maxlength: 2000,
      "aria-label": "Reply",
      placeholder: "Or reply, with no roll",
    });

  /** @param {Proposal} proposal */
  const asked = (proposal) =>
    h("p", icon("hand"), " ", h("bdi.name", table.nameOf(proposal)), " ", h("q", proposal.text));

  /** A co-referee or a check got there first. @param {Proposal} proposal */
  function lateReplyCard(proposal) {
    const whisper = spendReply(proposal, (text, restore) =>
      table.send("say", { text, to: proposal.seat }, { restore }),
    );
    const discard = spendReply(proposal, () => {});
    return h(
      "li.proposal.stack.tight",
      { key: proposal.id },
      asked(proposal),
      h("p.detail", "It no longer waits for an answer. Your reply was not sent."),
      h(
        ".row",
        replyInput(proposal),
        button("Whisper", whisper, { class: "small once" }),
        button("Discard", discard, { class: "small quiet" }),
      ),
    );
  }

  /** @param {Proposal} proposal */
  function proposalCard(proposal) {
    const { id } = proposal;
    const answer = (/** @type {boolean} */ granted) =>
      spendReply(proposal, (reply, restore) =>
        table.send(
          "answer",
          { proposal: id, granted, reply },
          { label: `${granted ? "Grant" : "Decline"} “${proposal.text}”`, restore },
        ),
      );
    const setUp = () => {
      draft.answer(proposal);
      showForm();
    };
    const small = { class: "small once" };
    return h(
      "li.proposal.stack.tight",
      { key: id },
      asked(proposal),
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
        replyInput(proposal),
        button("Grant", answer(true), small),
        button("Decline", answer(false), small),
      ),
    );
  }

  const view = live(draft, () => {
    const typedFor = [...replies.values()].map(({ proposal }) => proposal);
    const cards = [
      ...typedFor.filter(({ id }) => !table.proposals.has(id)).map(lateReplyCard),
      ...[...table.proposals.values()].map(proposalCard),
      ...table.openCalls.map((call) => waitingCard(table, call)),
    ];
    return cards.length > 0 && h("ul.inbox", { "aria-label": "Waiting" }, cards);
  });
  return view;
}

/** @param {Table} table @param {Call} call */
function waitingCard(table, call) {
  const rollFor = call.waiting.map((roller) => {
    const name = table.nameToday(roller.character, roller.name);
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

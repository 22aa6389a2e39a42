"""Chat, whispers, notes and typed rolls. Each message's audience is decided here, once."""

import re
from collections.abc import Sequence

import attrs

from tableside_protocol import RefusedError
from tableside_protocol import messages as m
from tableside_protocol.fields import Visibility
from tableside_protocol.messages import Character, ChatStyle, Seat, Throw
from tableside_rules import RuleError
from tableside_rules.notation import Expression, is_roll_command, split_chat
from tableside_rules.notation.chat import require_one_message
from tableside_rules.notation.limits import THROWS_PER_DIE

from .. import facts
from ..addressees import addressee
from ..chat_text import Message, card_text, split_messages
from ..records import REFEREE
from .base import Context, Decision, changes_no_state, decides, require_room
from .dice import free_roll, read_dice, throw, variables_of

_WHISPERS = ("w", "whisper")
_STYLES: dict[str | None, ChatStyle] = {
    **dict.fromkeys([None, "say", "ic", "ooc"], "speech"),
    **dict.fromkeys(["me", "em", "emote"], "emote"),
}
_BACKSLASHED = re.compile(r"^\\(w|whisper|gr|gmr|gmroll|br|sr|selfroll)\s", re.I | re.MULTILINE)
"""A slip for a private command, which would be said aloud."""
_INLINE_ROLLS = 10
_MESSAGES = 20
_ROLLS_AT_ONCE = 50


@attrs.frozen
class _Audience:
    """Who gets a message: a free roll's `visibility`, or else the one player that it is `to`."""

    visibility: Visibility = "public"
    to: Seat | None = None

    @classmethod
    def of(cls, seat: Seat) -> "_Audience":
        """No visibility means one player. The narrowest stands in, and no roll is made with it."""
        return cls("referee" if seat.role == "referee" else "self", seat)

    @property
    def is_a_player(self) -> bool:
        return self.to is not None and self.to.role != "referee"

    def like(self, other: "_Audience") -> bool:
        return self == other or self.visibility == other.visibility == "referee"

    def listener(self, context: Context) -> Seat | None:
        """Whom words are whispered to. Words cannot be blind, so those go to the referee."""
        if self.to or self.visibility == "public":
            return self.to and context.numbered(self.to)
        return context.table.seats[context.reader if self.visibility == "self" else REFEREE]


@attrs.frozen
class _Sender:
    """What the controls around the text chose. A line's own private command wins over `picked`."""

    context: Context
    character: Character | None
    picked: _Audience
    addressees: Sequence[str] | None
    label: str = ""

    def read(self, text: str) -> Expression:
        return read_dice(text, self.context, variables_of(self.character, self.context))

    def said(
        self,
        audience: _Audience,
        text: str,
        parts: tuple[str, ...],
        throws: list[Throw],
        style: ChatStyle,
    ) -> facts.Said:
        return facts.Said(
            speaker=self.context.reader,
            character=self.character.id if self.character else None,
            name=self.context.name_for(self.character),
            text=text,
            to=audience.listener(self.context),
            parts=parts,
            throws=tuple(throws),
            style=style,
        )


@decides
def say(command: m.Say, context: Context) -> Decision:
    picked = _Audience(command.visibility)
    if command.to:
        if command.visibility != "public":
            raise RefusedError("invalid", "give `to` or `visibility`, not both")
        if command.to not in context.table.seats:
            raise RefusedError("not_found", "that seat is not at this table: pick someone else")
        picked = _Audience.of(context.table.seats[command.to])
    character = context.own_character(command.character) if command.character else None
    messages = split_messages(_within_limit(command.text, context))
    if not messages:
        raise RefusedError("invalid", "text: must not be blank", field="text")
    sender = _Sender(context, character, picked, command.addressees)
    return Decision(_send(messages, sender, rolls=False))


@decides
def roll_dice(command: m.RollDice, context: Context) -> Decision:
    character = context.own_character(command.character) if command.character else None
    require_one_message(command.label or "")
    picked = _Audience(command.visibility)
    sender = _Sender(context, character, picked, command.addressees, command.label or "")
    # Text that is too long for a roll is left whole, for the parser to refuse.
    fits = len(command.text) <= context.environment.limits.expression_length
    messages = split_messages(command.text, rolls=True) if fits else []
    sent = _send(messages or [Message(1, command.text)], sender, rolls=True)
    return Decision(sent, {"rolls": [each.roll for each in sent if isinstance(each, facts.Thrown)]})


def _send(messages: Sequence[Message], sender: _Sender, *, rolls: bool) -> list[facts.AnyFact]:
    """With `rolls`, the first message and any without a command are dice."""
    require_room(len(messages), _MESSAGES, "lines sent at once")
    sent: list[facts.AnyFact] = []
    throws: list[Throw] = []
    whisper = False
    for message in messages:
        try:
            if whisper and not message.command:
                # It may be the rest of the whisper, or be meant for everyone: never guess.
                raise RefusedError(
                    "invalid",
                    "this follows a whisper: start it with /w and the name to keep it private, "
                    f"or with {'/r' if rolls else '/say'} to send it as usual",
                )
            audience = sender.picked
            if rolls and not (sent and message.command):
                sent.append(_roll(message.text, audience, sender))
            else:
                audience, own = _addressed(message, sender)
                sent.append(_fact(own, audience, sender, throws))
            if isinstance(sent[-1], facts.Thrown):
                _count_dice(throws, sent[-1].throw, sender.context)
            whisper = message.command in _WHISPERS and not audience.like(sender.picked)
        except (RefusedError, RuleError) as refusal:
            if len(messages) == 1:
                raise
            code = refusal.code if isinstance(refusal, RefusedError) else "invalid"
            cause = refusal.message if isinstance(refusal, RefusedError) else refusal
            raise RefusedError(code, f"line {message.line}: {cause}") from None
    return sent


def _addressed(message: Message, sender: _Sender) -> tuple[_Audience, Message]:
    """A message's audience, and the message without its `/w NAME`."""
    if message.command not in _WHISPERS:
        return sender.picked, message
    seat, words = addressee(message.argument, sender.context.table)
    if (
        sender.addressees is not None
        and seat.role != "referee"
        and seat.id not in sender.addressees
    ):
        raise RefusedError("conflict", "that name has changed hands, so the whisper was not sent")
    return _Audience.of(seat), Message(message.line, words)


def _fact(
    message: Message, audience: _Audience, sender: _Sender, throws: list[Throw]
) -> facts.AnyFact:
    context = sender.context
    if is_roll_command(message.text) and audience.is_a_player and audience is sender.picked:
        return _roll_beside_a_player(message.text, sender, throws)
    if is_roll_command(message.text) or _is_lone_private_roll(message.text, audience, sender):
        return _roll(message.text, audience, sender)
    if message.command not in _STYLES:
        # Posting it instead would make a mistyped whisper public.
        typed, known = f"/{message.command}"[:20], "/r, /gmr, /br, /me or /w NAME"
        raise RefusedError("invalid", f"{typed} is not a command here: try {known}")
    if slip := _BACKSLASHED.search(message.text):
        raise RefusedError("invalid", f"a command starts with /, so write /{slip[1]}")
    style, text = _STYLES[message.command], message.argument if message.command else message.text
    if (card := card_text(text)) is not None:
        style, text = "card", card
    if not text:
        raise RefusedError("invalid", "there are no words to send")

    inline = split_chat(text, context.table.settings.dialect)
    if context.referee and audience.visibility != "public" and not (audience.to or inline):
        return facts.Noted(context.name_for(None), text)
    require_room(len(inline), _INLINE_ROLLS, "rolls in one chat line")
    expressions = [sender.read(each) for each in inline]
    if any(each.visibility not in (None, "public") for each in expressions):
        raise RefusedError("invalid", "a roll inside a chat line cannot be private: send it alone")
    if inline and audience.visibility == "blind" and not context.referee:
        raise RefusedError("invalid", "a roll inside a chat line cannot be blind: send it alone")
    earlier = len(throws)
    for expression in expressions:
        _count_dice(throws, throw(expression, context), context)
    return sender.said(audience, text, _around(text, inline), throws[earlier:], style)


def _is_lone_private_roll(text: str, audience: _Audience, sender: _Sender) -> bool:
    """Roll20's `/w gm [[1d6]]` and Foundry's `[[/br 1d6]]` are rolls, which can be revealed."""
    if audience.is_a_player or split_chat(text, sender.context.table.settings.dialect) != (text,):
        return False
    typed = sender.read(text).visibility
    return audience.visibility != "public" or typed not in (None, "public")


def _roll(text: str, audience: _Audience, sender: _Sender) -> facts.Thrown:
    if audience.is_a_player:
        raise RefusedError("invalid", "to whisper a roll to a player, write it like [[1d6]]")
    return free_roll(text, audience.visibility, sender.label, sender.character, sender.context)


def _roll_beside_a_player(text: str, sender: _Sender, throws: list[Throw]) -> facts.AnyFact:
    """A free roll cannot be for one player, so `/r` is whispered, after its comment."""
    context, expression = sender.context, sender.read(text)
    if expression.visibility not in (None, "public"):
        return free_roll(text, "self", "", sender.character, context)
    _count_dice(throws, throw(expression, context), context)
    words = f"{expression.comment} " if expression.comment else ""
    line = f"{words}[[{expression.text}]]"
    return sender.said(sender.picked, line, (words, ""), throws[-1:], "speech")


def _count_dice(throws: list[Throw], latest: Throw, context: Context) -> None:
    """Add a throw to those of one command, which share the limit on dice."""
    throws.append(latest)
    require_room(len(throws), _ROLLS_AT_ONCE, "rolls sent at once")
    limit = context.environment.limits.dice
    dice = [die for each in throws for term in each.terms for die in term.dice]
    asked_for = sum("added" not in die.marks and "rerolled" not in die.marks for die in dice)
    if len(throws) > 1 and (asked_for > limit or len(dice) > THROWS_PER_DIE * limit):
        raise RefusedError("invalid", f"too many dice: at most {limit:,} can be sent at once")


@decides
def add_note(command: m.AddNote, context: Context) -> Decision:
    return Decision([facts.Noted(context.name_for(None), _within_limit(command.text, context))])


def _within_limit(text: str, context: Context) -> str:
    limit = context.environment.limits.chat_length
    if len(text) > limit:
        raise RefusedError("invalid", f"text: at most {limit:,} characters, not {len(text):,}")
    return text.strip()


def _around(text: str, inline: tuple[str, ...]) -> tuple[str, ...]:
    """The words before, between and after the inline rolls."""
    parts = []
    for roll in inline:
        before, _, text = text.partition(roll)
        parts.append(before)
    return (*parts, text)


changes_no_state(facts.Said, facts.Noted)

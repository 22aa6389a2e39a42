"""What someone would sort or filter a log by, taken from any kind of event."""

from fractions import Fraction

from attrs import evolve, frozen

from tableside_protocol import messages as m

from ..words import outcome


@frozen
class Columns:
    """Empty where the event, or this view of it, does not say."""

    kind: str
    name: str = ""
    label: str = ""
    secrecy: str = ""
    dice: tuple[int, ...] = ()
    total: int | float | None = None
    outcome: str = ""
    chance: float | None = None
    proof: str = ""
    call: str = ""


def columns_of(event: m.Event) -> Columns:
    columns = Columns(
        kind=str(event.__struct_config__.tag),
        name=getattr(event, "name", None) or getattr(event, "by", None) or "",
        label=getattr(event, "label", ""),
        secrecy=getattr(event, "secrecy", None) or getattr(event, "visibility", ""),
        proof=getattr(event, "proof", ""),
        call=getattr(event, "call", ""),
    )
    if isinstance(event, m.HiddenRolled | m.Overruled):
        columns = evolve(columns, outcome=outcome(event.success))
    if isinstance(event, m.HiddenDieRolled):
        columns = evolve(columns, dice=event.dice)
    if isinstance(event, m.OpenRolled):
        columns = evolve(columns, total=event.total, chance=_decimal(event.odds))
    if isinstance(event, m.Voided):
        columns = evolve(columns, outcome="void")
    if isinstance(event, m.Concluded):
        decided = "" if event.success is None else outcome(event.success)
        columns = evolve(columns, outcome="tie" if event.tie else decided)
    if isinstance(event, m.DiceRolled):
        throw = event.throw
        total = throw.total if isinstance(throw.total, int) else _decimal(throw.total)
        columns = evolve(
            columns,
            secrecy="public" if isinstance(event, m.DiceRevealed) else columns.secrecy,
            dice=tuple(die.face for term in throw.terms for die in term.dice),
            total=total if throw.success is None else None,
            outcome=event.band or ("" if throw.success is None else outcome(throw.success)),
        )
    return columns


def _decimal(fraction: str) -> float:
    """A spreadsheet would read "1/6" as a date."""
    return round(float(Fraction(fraction)), 6)

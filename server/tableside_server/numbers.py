"""Exact numbers as JSON, the wire and the command line spell them."""

from fractions import Fraction


def exact(number: Fraction) -> int | str:
    """A whole number as itself, and any other as a fraction such as "21/2"."""
    return number.numerator if number.denominator == 1 else str(number)


def ratio(number: Fraction) -> str:
    """Always a fraction, even "1/1"."""
    return f"{number.numerator}/{number.denominator}"


def if_short(number: Fraction) -> str | None:
    """The fraction, unless it is too long for anyone to read."""
    return str(number) if number.denominator <= 10**12 else None


def percent(chance: Fraction | float, places: int = 1) -> str:
    """Rounded, but never to a certainty that is not one."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    rounded, least = f"{float(chance):.{places}%}", 10**-places
    if float(rounded[:-1]) == 0:
        return f"<{least:g}%"
    return f">{100 - least:g}%" if float(rounded[:-1]) == 100 else rounded

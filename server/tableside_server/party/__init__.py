"""A party's characters, read from the files that people keep them in and written back out."""

from .member import Member
from .reading import read_party
from .roster import Ascending, Party
from .writing import PartyFormat, write_party

__all__ = ["Ascending", "Member", "Party", "PartyFormat", "read_party", "write_party"]

"""Party files, in and out."""

from base64 import b64encode

from msgspec import msgpack

from tableside_protocol import RefusedError
from tableside_protocol import messages as m

from ...armour import ascending_attack
from ...files import FileError
from ...party import Ascending, Member, read_party, write_party
from ...table.sheets import namesakes_of, updated
from ...words.characters import changes_in_words
from ..session import Session, handles
from ..uploads import receive


@handles
async def preview_party(command: m.ReadParty, session: Session) -> m.PartyPreview:
    data = receive(command, session, session.service.limits.import_bytes)
    if data is None:
        return {}
    async with session.table() as table:
        ascending = _ascending(table.settings)
    most = session.service.limits.characters
    try:
        party = await session.service.workers.run(
            session.room.id, read_party, data, command.encoding, most, ascending
        )
    except FileError as error:
        raise RefusedError("invalid", str(error)) from None
    sheets = [member.sheet() for member in party.members]
    async with session.table() as table:
        known = namesakes_of(sheets, command.npc, table)
    return m.PartyPreview(
        characters=sheets,
        updates=[
            changes_in_words(before, updated(before, sheet)) if before else None
            for before, sheet in zip(known, sheets, strict=True)
        ],
        left_out=party.left_out,
        warnings=party.warnings,
        encoding=party.encoding,
    )


@handles
async def export_party(command: m.ExportParty, session: Session) -> m.File:
    async with session.table() as table:
        party = [each for each in table.characters.values() if not each.npc and not each.retired]
        ascending = _ascending(table.settings)
    # Encoded here, since pickling a large party would hold the interpreter lock for long.
    encoded = msgpack.encode(party)
    data = await session.service.workers.run(table.id, _write, encoded, command, ascending)
    return m.File(data=data)


def _ascending(settings: m.Settings) -> Ascending | None:
    attack = ascending_attack(settings.rules)
    return Ascending(attack.number) if attack else None


def _write(party: bytes, command: m.ExportParty, ascending: Ascending | None) -> str:
    members = [Member.of(each) for each in msgpack.decode(party, type=list[m.Character])]
    return b64encode(write_party(members, command.format, ascending)).decode()

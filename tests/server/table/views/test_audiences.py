"""Who may have each kind of event and each field. A new one fails until it is listed here."""

from msgspec import inspect

from tableside_protocol.messages import RefereeState, State
from tableside_protocol.schema import EVENT_TYPES
from tests.support.rigged import rigged_server
from tests.support.script import EVERYTHING, Script

ENVELOPE = "type kind cursor at words"
CALL = "call label secrecy attempt terms_seal characters rollers by"
ROLL = "call character name label secrecy proxy entered proof nonce"
RULE = "rule rule_name ability verdict opponents"
FREE = "roll seat character name label visibility proof"
RULING = "call character name label"

# For each kind: who hears of it, and then the fields that they get. Those under "hidden" need a
# call that is hidden or open, those under "open" an open one, and those under "referee" a referee.
KINDS = {
    "called": (
        "everyone",
        {
            "": CALL,
            "hidden": RULE,
            "open": "check salt group",
            "referee": "note lacking headlines on_success on_failure",
        },
    ),
    "rolled": (
        "everyone",
        {"": ROLL, "hidden": "success dice sides dropped blow", "open": "total odds text seed"},
    ),
    "revealed": ("everyone", {"": f"{CALL} {RULE} check salt group was rolls waiting"}),
    "cancelled": ("everyone", {"": "call label characters names excused"}),
    "concluded": (
        "everyone",
        {"hidden": "call label secrecy verdict characters passed of headline success tie withheld"},
    ),
    "told": ("author", {"": f"{RULING} text"}),
    "unvoided": ("everyone", {"": RULING, "hidden": "ruling"}),
    "voided": ("everyone", {"": RULING}),
    "overruled": ("everyone", {"": RULING, "hidden": "success blow"}),
    "dice_rolled": (
        "everyone",
        {"": f"{FREE} expression", "open": "throw band", "referee": "turn alert draws meeting"},
    ),
    "dice_revealed": ("everyone", {"": f"{FREE} throw band"}),
    "said": ("everyone", {"": "seat character name text to parts throws style"}),
    "character_added": ("everyone", {"": "character sheet by dice known_as player"}),
    "character_changed": ("everyone", {"": "character known_as sheet before by player"}),
    "character_removed": ("everyone", {"": "character name by"}),
    "settings_changed": ("everyone", {"": "settings changed"}),
    "seat_changed": ("everyone", {"": "seat was"}),
    "seat_removed": ("everyone", {"": "seat"}),
    "clock_changed": ("everyone", {"": "clock change lights bearers timers"}),
    "foes_changed": ("everyone", {"": "change foes concerned", "referee": "roll"}),
    "round_began": ("everyone", {"": "initiative"}),
    "evening_started": ("everyone", {"": "evening"}),
    "evening_ended": ("everyone", {"": "evening"}),
    "proposed": ("author", {"": "proposal"}),
    "answered": ("author", {"": "proposal verdict reply"}),
    "roll_saved": ("author", {"": "character name saved"}),
    "noted": ("referee", {"": "by text"}),
    "prepared_changed": ("referee", {"": "item label prepared filed"}),
    "seat_requested": ("referee", {"": "request"}),
    "seat_request_closed": ("referee", {"": "request verdict"}),
    "roster_changed": ("referee", {"": "roster change name"}),
    "library_changed": ("referee", {"": "edition change count names"}),
    "link_replaced": ("referee", {"": "link name"}),
    "webhook_changed": ("referee", {"": "status"}),
}

# Whoever gets a field that holds one of these gets all of it.
WHOLES = {
    "Roller": "character name seed_seal",
    "OpenRoller": "character name seed_seal terms odds",
    "RevealedRoll": f"{ROLL} success dice sides dropped total odds text seed ruling blow",
    "Check": "rule ability score difficulty asked dice sides explode base modifiers "
    "roll_high naturals id name against goal keep hidden_shows",
    "PoolCheck": "ability difficulty explode modifiers",
    "D6Check": "ability chance race class topics races skill modifiers",
    "Target5Check": "ability chance race class topics races skill modifiers",
    "D20Check": "ability modifiers",
    "DoorCheck": "modifiers",
    "DefinedCheck": "id against ability modifiers",
    "Lacking": "character name reason",
    "Headlines": "success failure",
    "Weapon": "name damage bonus missile",
    "Rule": "id name dice sides roll_high target number number_name default against_name ability "
    "keep naturals hidden_shows kind short secrecy",
    "GivenModifier": "name value",
    "Modifier": "name value",
    "Character": "id name race class scores seat npc retired rolls level numbers class_numbers "
    "armour_class weapons",
    "Roster": "groups sitting_out",
    "NamedGroup": "name characters",
    "SeatRoll": "character name text visibility",
    "SavedRoll": "name text",
    "SeatRequest": "id seat name code",
    "Seat": "id name role",
    "Settings": "name explode d6_rule ladder topics dialect physical_dice sheets_locked locked "
    "turn_minutes rest_every lights rules",
    "Rung": "name dice fits",
    "LightSource": "name turns",
    "Clock": "turn since_rest rest_due lights timers undoable",
    "Light": "id name turns left bearer",
    "Timer": "id name turns left",
    "VisibleFoe": "id name number",
    "RefereeFoe": "id name number armour_class attack attacks damage morale",
    "Initiative": "round party foes first",
    "SideRoll": "face modifier total",
    "Blow": "foe target weapon damage throw bonus",
    "Evening": "id name",
    "Proposal": "id seat character name text",
    "Throw": "expression meaning warnings terms total success rarity",
    "Rarity": "chance tail",
    "Term": "notation label dice",
    "Die": "sides face fate marks",
    "SavedCheck": "name "
    "label secrecy check note verdict headlines on_success on_failure adjustments",
    "Adjustment": "steps race class modifiers ability",
    "SavedTable": "label dice modifier bands visibility sides score every_turns encounter note",
    "Band": "up_to label from",
    "Draw": "label throw result",
    "Meeting": "foes rolls",
    "Foe": "name number armour_class attack attacks damage morale",
}
STATE = "table settings seats characters calls proposals clock evening seat_rolls foes initiative"


def fields_of(info):
    return {field.encode_name for field in info.fields}


def nested(info):
    """Every record type inside a type."""
    inner = [field.type for field in getattr(info, "fields", ())] + [*getattr(info, "types", ())]
    inner += [getattr(info, name) for name in ("item_type", "value_type") if hasattr(info, name)]
    for each in inner:
        if hasattr(each, "fields"):
            yield each
        yield from nested(each)


def allowed(kind, *levels):
    return set(
        " ".join([ENVELOPE, *(KINDS[kind][1].get(each, "") for each in ("", *levels))]).split()
    )


def test_every_kind_and_field_has_a_stated_audience():
    found, wholes = {}, {}
    for info in map(inspect.type_info, EVENT_TYPES):
        found.setdefault(info.tag, {"kind"}).update(fields_of(info))
        wholes |= {each.cls.__name__: fields_of(each) for each in nested(info)}
    assert found == {kind: allowed(kind, "hidden", "open", "referee") for kind in KINDS}
    assert wholes == {name: set(fields.split()) for name, fields in WHOLES.items()}
    assert State.__struct_fields__ == tuple(STATE.split())
    assert RefereeState.__struct_fields__ == (
        *STATE.split(),
        "prepared",
        "webhook",
        "roster",
        "library",
        "alerts",
        "seat_requests",
        "put_up",
    )


async def test_a_whole_game_keeps_to_them(tmp_path):
    async with rigged_server(tmp_path / "db") as rig, Script(rig) as game:
        await game.run(EVERYTHING)
        assert {event["kind"] for event in await game.referee.events()} == set(KINDS)
        for wire, hears in ((game.bob, {"everyone", "author"}), (game.spectator, {"everyone"})):
            secrecy = {}
            for event in await wire.events():
                secrecy[event.get("call")] = event.get("secrecy") or secrecy.get(event.get("call"))
                level = event.get("visibility") or secrecy[event.get("call")]
                levels = {"blind": [], "hidden": ["hidden"]}.get(level, ["hidden", "open"])
                assert KINDS[event["kind"]][0] in hears
                assert set(event) <= allowed(event["kind"], *levels)
                assert all(
                    ("terms" in each) == (level == "open") for each in event.get("rollers", ())
                )

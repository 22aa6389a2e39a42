"""The preparation file: TOML that a person can read and edit, or the same as JSON."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import attrs
import tomli_w
from msgspec import NODEFAULT, UNSET, Struct, ValidationError, convert, structs

from tableside_protocol import messages as m
from tableside_protocol.complaints import in_plain_words

from .bands import as_lines, from_lines
from .found import PrepError

FORMAT = "tableside-preparation"
VERSION = 1
SETTINGS = [
    "explode",
    "d6_rule",
    "ladder",
    "topics",
    "dialect",
    "physical_dice",
    "sheets_locked",
    "turn_minutes",
    "rest_every",
    "lights",
]
"""Those that a file carries. A table's name, lock and groups of characters are its own."""

_MARK = re.compile(rf"""^\s*format\s*=\s*["']{FORMAT}["']""", re.MULTILINE)
_PARTS = ("format", "version", "name", "ascending", "settings", "rules", "npcs", "prepared")
COUNTED_EITHER_WAY = ("armour_class", "attack")

T = TypeVar("T")


@attrs.frozen
class Filed:
    """An item, and its folder. A blank one keeps it at hand."""

    folder: str
    item: m.Item
    unstated: tuple[str, ...] = ()
    """Those of a foe's numbers that the file leaves to the table's way of counting."""


@attrs.frozen
class Preparation:
    name: str | None = None
    settings: Mapping[str, Any] = attrs.Factory(dict)
    rules: Sequence[m.Rule] = ()
    npcs: Sequence[m.Sheet] = ()
    prepared: Sequence[Filed] = ()
    ascending: bool | None = None
    """Whether its foes' and NPCs' armour classes count up, if the file says."""


def is_toml_document(text: str) -> bool:
    return FORMAT in text and bool(_MARK.search(text))


def read_toml(text: str) -> Preparation:
    try:
        return read_document(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise PrepError(f"this preparation file is not valid TOML: {error}") from None
    except RecursionError:
        raise PrepError("this preparation file is nested too deeply") from None


def read_document(document: Mapping[str, Any]) -> Preparation:
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise PrepError(f"a preparation file needs the line “version = {VERSION}”")
    if version > VERSION:
        raise PrepError(
            f"this file is of version {version}, from a newer Tableside: upgrade this one"
        )
    _require_known(document, _PARTS, "the file")
    settings = document.get("settings", {})
    _require_known(_converted(settings, dict[str, Any], "settings"), SETTINGS, "settings")
    configure = _converted({"id": "-", **settings}, m.Configure, "settings")
    return Preparation(
        name=_converted(document.get("name", ""), str, "name")[:200],
        settings={
            name: value for name in SETTINGS if (value := getattr(configure, name)) is not None
        },
        rules=_each(document, "rules", lambda fields: convert(fields, m.Rule)),
        npcs=_each(document, "npcs", lambda fields: convert({"scores": {}, **fields}, m.Sheet)),
        prepared=_each(document, "prepared", _filed),
        ascending=_converted(document.get("ascending"), bool | None, "ascending"),
    )


def write_document(preparation: Preparation) -> bytes:
    """Defaults are left out, but for those that another table might read the other way round."""
    parts = {
        "settings": _plain(dict(preparation.settings)),
        "rules": _plain(preparation.rules),
        "npcs": _plain(preparation.npcs),
        "prepared": [_written(each) for each in preparation.prepared],
    }
    heading = {"format": FORMAT, "version": VERSION, "name": preparation.name or ""}
    if preparation.ascending is not None:
        heading["ascending"] = preparation.ascending
    document = heading | {name: part for name, part in parts.items() if part}
    return tomli_w.dumps(document, multiline_strings=True).encode()


def _filed(fields: dict[str, Any]) -> Filed:
    folder = _converted(fields.pop("folder", ""), m.Folder, "folder")
    if fields.get("kind") not in ("check", "table", "foe"):
        raise PrepError('it needs a kind: "check", "table" or "foe"')
    if fields["kind"] == "check":
        fields.setdefault("secrecy", "hidden")
    if fields["kind"] == "foe":
        unstated = tuple(name for name in COUNTED_EITHER_WAY if name not in fields)
        return Filed(folder, convert(fields, m.SavedFoe), unstated)
    if "rows" not in fields or fields["kind"] != "table":
        return Filed(folder, convert(fields, m.Item))
    rows = fields.pop("rows")
    lines = rows.splitlines() if isinstance(rows, str) else _converted(rows, list[str], "rows")
    bands = from_lines([line for line in lines if line.strip()])
    if len(bands) > m.MOST_BANDS:
        raise PrepError(f"it has {len(bands):,} rows; the limit is {m.MOST_BANDS:,}")
    return Filed(folder, structs.replace(convert(fields, m.SavedTable), bands=bands))


def _written(filed: Filed) -> dict[str, Any]:
    item = filed.item
    rows = as_lines(item.bands) if isinstance(item, m.SavedTable) else []
    if isinstance(item, m.SavedTable):
        item = structs.replace(item, bands=())
    elif isinstance(item, m.SavedCheck):
        item = structs.replace(item, adjustments={})  # They are for this table's characters.
    fields = _plain(item)
    if isinstance(item, m.SavedFoe):
        fields |= {name: getattr(item, name) for name in COUNTED_EITHER_WAY}
    extras = {"folder": filed.folder, "rows": rows}
    return {**fields, **{name: value for name, value in extras.items() if value}}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if not isinstance(value, Struct):
        return value
    config = value.__struct_config__
    fields = {config.tag_field: config.tag} if config.tag_field else {}
    for field in structs.fields(value):
        given = getattr(value, field.name)
        default = field.default if field.default_factory is NODEFAULT else field.default_factory()
        if given is not None and given is not UNSET and given != default:
            fields[field.encode_name] = _plain(given)
    return fields


def _each(document: Mapping[str, Any], part: str, read: Callable[[dict[str, Any]], T]) -> list[T]:
    things = []
    for number, fields in enumerate(
        _converted(document.get(part, []), list[dict[str, Any]], part), 1
    ):
        name = str(fields.get("name") or fields.get("label") or "")[:60]
        place = f"[[{part}]] number {number}" + (f", “{name}”" if name else "")
        try:
            things.append(read(fields))
        except (ValidationError, PrepError) as error:
            raise PrepError(f"{place}: {_in_plain_words(error)}") from None
    return things


def _converted(value: Any, type: Any, place: str) -> Any:
    try:
        return convert(value, type)
    except ValidationError as error:
        raise PrepError(f"{place}: {_in_plain_words(error)}") from None


def _require_known(fields: Mapping[str, Any], known: Sequence[str], place: str) -> None:
    if unknown := [name for name in fields if name not in known]:
        raise PrepError(f"{place} has no part “{unknown[0][:40]}”: there are {', '.join(known)}")


def _in_plain_words(error: Exception) -> str:
    return in_plain_words(str(error))[0]

"""Settings and the webhook."""

from tableside_protocol import messages as m

from .base import describes, listed

_SETTINGS = {
    "name": "the table's name",
    "d6_rule": "the d6 rule",
    "dialect": "the dice dialect",
    "turn_minutes": "the length of a turn",
    "rest_every": "how often to rest",
}
_SWITCHES = {
    "explode": ("turned exploding sixes off", "turned exploding sixes on"),
    "physical_dice": ("stopped players rolling real dice", "let players roll real dice"),
    "sheets_locked": ("unlocked the sheets", "locked the sheets"),
    "locked": ("unlocked the table", "locked the table"),
}


@describes
def _settings_changed(event: m.SettingsChanged) -> str:
    if not event.changed:
        return f"{event.settings.name} is open."
    switched = [name for name in event.changed if name in _SWITCHES]
    deeds = [_SWITCHES[name][getattr(event.settings, name)] for name in switched]
    if others := [name for name in event.changed if name not in _SWITCHES]:
        named = (_SETTINGS.get(name, f"the {name.replace('_', ' ')}") for name in others)
        deeds.append(f"changed {listed(named)}")
    return f"The referee {listed(deeds)}."


@describes
def _webhook_changed(event: m.WebhookChanged) -> str:
    return {
        "on": "Results are now posted to Discord.",
        "off": "Results are no longer posted to Discord.",
        "failing": "Discord is not taking the posts, so results are late or missing there",
        "dead": "Discord refused the webhook, so posting has stopped.",
    }[event.status]

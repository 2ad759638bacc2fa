"""Colours. They only repeat what words and brackets say, and all reach 7:1 on their page."""

import os

from ...settings import Theme

_PLAIN = {"own": "bold", "label": "bold", "typed": "bold", "chosen": "bold reverse"}

# From the fixed part of the 256-colour table, which a terminal's own palette cannot dim.
PAGES = {
    "dark": {"page": "#000000", "text": "#ffffff", "own": "#ffff00", "label": "#00ffff"},
    "light": {"page": "#ffffff", "text": "#000000", "own": "#0000af", "label": "#5f0087"},
}


def theme_in_force(theme: Theme) -> Theme:
    return "plain" if os.environ.get("NO_COLOR") else theme


def style_rules(theme: Theme) -> dict[str, str]:
    if theme == "plain":
        return _PLAIN
    colours = PAGES[theme]
    rules = {name: f"{style} {colours.get(name, '')}" for name, style in _PLAIN.items()}
    return {"page": f"bg:{colours['page']} {colours['text']}"} | rules

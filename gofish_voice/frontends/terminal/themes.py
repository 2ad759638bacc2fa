"""Colours. They only repeat what words and brackets say, and all reach 7:1 on their page."""

#: prompt_toolkit's style rules, in which a theme's name is the class of the page. The colours are
#: from the fixed part of the 256-colour table, which a terminal's own palette cannot dim.
STYLES = {
    "own": "bold",
    "label": "bold",
    "typed": "bold",
    "chosen": "bold reverse",
    "dark": "bg:#000000 #ffffff",
    "dark own": "#ffff00",
    "dark label": "#00ffff",
    "light": "bg:#ffffff #000000",
    "light own": "#0000af",
    "light label": "#5f0087",
}

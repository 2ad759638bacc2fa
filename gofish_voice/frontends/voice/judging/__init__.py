"""From what a recognizer made of an utterance to a verdict: act, confirm or ignore.

`evidence` pools wordings by meaning and measures each; a `calibration` turns the measures into
probabilities; the `clues` of the table shift those; and the `verdict` is the cheapest thing to do.
"""

from .calibration import Calibration
from .clues import NO_CLUES, Clues
from .verdict import Heard, judge

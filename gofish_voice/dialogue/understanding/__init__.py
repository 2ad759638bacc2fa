"""Words to intents. Stateless: the same words in the same context always mean the same."""

from .context import Context, Expecting
from .decisions import Decision, decide
from .names import check_names
from .parser import is_question, understand
from .phrasebook import in_dictionary, known_words, usual_phrases, usual_wording, usual_words

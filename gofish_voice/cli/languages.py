"""`gofish languages [CODE]`: the languages that the game has, or all that one of them lacks."""

import argparse

from ..language import Language, language_codes, load_language
from ..language.gaps import gaps


def run(args: argparse.Namespace) -> int:
    """Exits 1 if anything is lacking."""
    reader: Language = args.language
    complete = True
    for code in [args.code] if args.code else language_codes():
        language = load_language(code)
        lacking = list(gaps(language))
        complete &= not lacking
        if args.code and lacking:
            print(*map(reader.tell, lacking), sep="\n")
        else:
            key = "languages.lacking" if lacking else "languages.whole"
            print(
                reader.text(key, code=code, name=language.text("language.name"), count=len(lacking))
            )
    return 0 if complete else 1

"""Fills in the form of who plays and how, from one sentence that may add to or correct any part.

The sentence's phrases are read from left to right, each by the method that is named after its
kind. `[setup.phrases]` in the grammar file shows what each kind looks like.
"""

from collections.abc import Iterable
from itertools import takewhile

import jellyfish

from ...engine import MAX_SEATS
from ..intents import Lineup, Naming
from .context import Context, Expecting
from .setup_phrases import Phrase
from .words import as_name, fold

_ALIKE = 0.7  # The Jaro-Winkler likeness from which a name may be another, misheard.
_SPEAKER = ""  # In place of a name that has not been said yet. Other people's are numbers.
_NOTHING = Phrase("end", [])
# Kinds of phrase.
_IDLE = {"filler", "lead"}
_OF_A_LIST = _IDLE | {"name", "me", "only", "no", "join", "absent"}
_OF_A_REMARK = _IDLE | {"name", "unknown", "no", "also"}
_OF_PEOPLE = {"role", "human", "also", "no", "i_am", "rename"}
_OF_CORRECTIONS = {"rename", "alias", "sound", "i_am", "age"}
_READ_AS = {"same_age": "age", "nobody": "no_computers"}
_READ_AS |= dict.fromkeys(("deck", "with_deck", "playing"), "rule")


class Filler:
    """Reads one sentence. `filled` gives the form, and leaves any `settings` and `namings`."""

    def __init__(self, context: Context, phrases: list[Phrase], spoken: bool) -> None:
        self.known, self.phrases, self.spoken = context.grammar, phrases, spoken
        self.form = form = context.form or Lineup()
        self.asked_opponents = context.expecting == Expecting.OPPONENTS
        self.kinds = {phrase.kind for phrase in phrases}
        self.people, self.ages = list(form.people), dict(form.ages)
        self.teams = [] if "no_teams" in self.kinds else list(form.teams)
        self.changes = dict(form.changes)
        self.speaker, self.doubtful = form.speaker, list(form.doubtful)
        self.computers = None if form.computers is None else list(form.computers)
        # Computers that nobody named got their names at the deal.
        dealt = [each.name for each in context.players if each.is_computer and form.computers]
        self.computer_names = dealt or [name or "" for name, _ in form.computers or ()]
        # What this sentence has said so far.
        self.before, self.at = "", 0
        self.named: list[str] = []
        self.sides: list[list[str]] = [[], []] if self.asked_opponents else [[]]
        self.awaited: list[str] = []  # People whose names should come next: "my two kids".
        self.leaving: list[str] = []
        self.new_computers: list[tuple[str | None, str | None]] | None = None
        self.settings = dict(c for p in phrases if p.kind == "setting" for c in p.changes)
        self.namings: list[Naming] = []

    def filled(self) -> Lineup:
        for at, phrase in enumerate(self.phrases):
            self.at = at
            if handler := getattr(self, f"_read_{_READ_AS.get(phrase.kind, phrase.kind)}", None):
                handler(phrase)
            is_aside = phrase.kind == "only" and self.before != "unknown"
            if not (phrase.kind in ("filler", "also") or is_aside or self._says_who(phrase)):
                self.before = phrase.kind
        self._settle_sides()
        if self._lists_everyone():
            self.leaving += [name for name in self.people if name not in self.named]
        self.people = [name for name in self.people if name not in self.leaving]
        headcount = max((p.amount for p in self.phrases if p.kind == "headcount"), default=0)
        self._add_unnamed(headcount - len(self.people))
        # The "no" of "no, her name is Rosie" refuses no computer.
        corrects = self.kinds & _OF_CORRECTIONS or self.people != list(self.form.people)
        if self.new_computers is not None:
            kept = self.computers or [] if "also" in self.kinds else []
            self.computers = [*kept, *self.new_computers]
        elif self.asked_opponents and "yes" in self.kinds:
            self.computers = [(None, None)]
        elif self.asked_opponents and "no" in self.kinds and not corrects:
            self.computers = []
        teams = (tuple(n for n in team or self.people if n in self.people) for team in self.teams)
        return Lineup(
            tuple(self.people),
            None if self.computers is None else tuple(self.computers),
            ages=tuple((name, self.ages[name]) for name in self.people if name in self.ages),
            teams=tuple(team for team in teams if team[1:]),
            changes=tuple(self.changes.items()),
            speaker=self.speaker if self.speaker in self.people else None,
            doubtful=tuple(name for name in self.doubtful if name in self.people),
        )

    def _says_who(self, phrase: Phrase) -> bool:
        """More about the same person: "me, it's Ann", "I'm their aunt", "Bo, he's a friend"."""
        is_described = self.before == "name" and self._ahead(1).kind == "role"
        is_link = self.before == "me" or (is_described and phrase.has("<verb>"))
        return is_link if phrase.kind == "lead" else (self.before, phrase.kind) == ("i_am", "role")

    def _lists_everyone(self) -> bool:
        """ "Just Abby and Cal", "no, Tom and Ann", or all the names again when one was missing."""
        kinds = self.kinds
        if "against" in kinds and not self.sides[-1]:  # The rest is about computers.
            kinds = {each.kind for each in takewhile(lambda p: p.kind != "against", self.phrases)}
        is_again = self.form.unnamed and self.people == list(self.form.people) and self.named[1:]
        is_afresh = kinds & {"no", "rename"} and self.named[1:] and "absent" not in self.kinds
        is_all = is_again or is_afresh or "only" in kinds
        return bool(is_all and self.named and kinds - {"rename"} <= _OF_A_LIST)

    # People.

    def _read_name(self, phrase: Phrase) -> None:
        token = phrase.tokens[0]
        name, is_new = str(token.person), token.person not in self.people
        level, computers = self._ahead(1).level, self.computers or []
        if level and name in self.computer_names[: len(computers)] and "against" not in self.kinds:
            seat = self.computer_names.index(name)  # "Maya on expert".
            computers[seat], self.phrases[self.at + 1] = (computers[seat][0], level), _NOTHING
            return
        if any(name == own for own, _ in computers) and "human" not in self.kinds:
            self.sides[-1].append(name)
            return
        if name in self.named[:1] and self.before in ("no", "rename"):
            self.named = []  # "Sam and Ellie, I mean Sam and Evie".
        old = self._replaced_by(name, "<spelt>" in token.kinds)
        if old is not None:
            self._rename(old, name)
            if self.spoken and "<spelt>" in token.kinds and old[:1].isalpha() and old != name:
                self.namings.append(Naming(name, nickname=old))  # It will be heard that way again.
        elif is_new or (name in self.named and self.kinds <= {"name", "join"}):
            self.people.append(name)
        is_given = self.before in ("i_am", "rename", "role") and token.written[0].isupper()
        is_stated = any(each.denies or each.has("<verb>") for each in self.phrases)
        may_be_talk = is_new or (is_stated and self.kinds <= _OF_A_REMARK)
        if not is_given and (not token.sure or (may_be_talk and self._is_in_talk(phrase))):
            self.doubtful.append(name)
        if self.before == "i_am":
            self.speaker = name
        if self.before == "first" and not token.after_stop:
            self.changes["first"] = name
        self.named.append(name)
        if not is_new and name in self.sides[-1] and self._ahead(1).kind in ("name", "join"):
            self.sides[-1] = []  # Some of those just listed are listed again.
        if not any(name in side for side in self.sides):
            self.sides[-1].append(name)

    def _read_alias(self, phrase: Phrase) -> None:
        self._read_name(phrase)
        self._rename(phrase.names[0], phrase.names[-1])

    def _is_in_talk(self, name: Phrase) -> bool:
        """Words that were not understood may say that this is no player: "Bob is making tea"."""
        rest = (p for p in self.phrases[self.at + 1 :] if p.after_stop or p.kind not in _IDLE)
        after = next(rest, _NOTHING)
        is_apart = name.after_stop and after.kind in ("name", "join", "age", "against", "end")
        is_followed = after.kind == "unknown" and not after.after_stop
        # "Namaste, it's Ravi", and "Hello, Sam, I'm Ravi".
        is_greeted = self.phrases[self.at - 1].has("<greeting>") and self._ahead(1).kind == "i_am"
        is_cry = not self.named and (is_greeted or self._ahead(1).has("<introducing>"))
        return is_followed or is_cry or (self.before == "unknown" and not is_apart)

    def _replaced_by(self, name: str, is_spelt: bool) -> str | None:
        """Whose name this gives or corrects, if it is not a newcomer's."""
        is_listed = self._ahead(1 + (self._ahead(1).kind == "join")).kind == "name" or self.awaited
        is_me = self.before == "i_am" or (self.before == "me" and not is_listed)
        is_alone = [each.kind for each in self.phrases if each.kind != "filler"] == ["name"]
        nameless = (_SPEAKER, self.known.language.text("wording.words.nameless"))
        if (is_me or is_alone) and (own := [each for each in self.people if each in nameless]):
            return own[0]
        if name in self.people:
            return None
        listed = [each.names[0] for each in self.phrases if each.kind == "name"]
        others = [each for each in self.people if each not in (*self.named, *listed)]
        is_titled = self.before == "rename" and any(map(self._is_relative, self.named[-1:]))
        if self.named and (is_spelt or is_titled):
            return self.named[-1]
        if self.awaited or (self.leaving and self.before in ("absent", "i_am", "rename")):
            return (self.awaited or self.leaving).pop(0)
        if self.before == "i_am" and self.speaker in others:
            return self.speaker
        unnamed = [each for each in others if each in self.form.unnamed]
        if unnamed and "also" not in self.kinds:
            return unnamed[0]
        alike = {each: jellyfish.jaro_winkler_similarity(fold(each), fold(name)) for each in others}
        is_renamed = is_spelt or self.before == "rename" or {"no", "i_am"} <= self.kinds
        is_certain = is_renamed or self._mends_a_name(listed)
        may_be = self.before == "i_am" or ("no" in self.kinds and "also" not in self.kinds)
        meant = [each for each in others if is_certain or (may_be and alike[each] >= _ALIKE)]
        # A title such as Dad is seldom what was misheard.
        return max(meant, key=lambda each: alike[each] - self._is_relative(each) / 5, default=None)

    def _mends_a_name(self, listed: list[str]) -> bool:
        """ "No, it's Winston", or the whole list again with one name changed."""
        new, people = {*listed} - {*self.form.people}, self.form.people
        is_whole = len(listed) == len(people) > 1 or (len(listed) == 1 and "lead" in self.kinds)
        return "no" in self.kinds and self.kinds <= _OF_A_LIST and is_whole and len(new) == 1

    def _ahead(self, steps: int) -> Phrase:
        return next(iter(self.phrases[self.at + steps :]), _NOTHING)

    def _rename(self, old: str, new: str) -> None:
        def renamed(names: Iterable[str]) -> list[str]:
            return list(dict.fromkeys(new if name == old else name for name in names))

        self.people, self.named = renamed(self.people), renamed(self.named)
        self.sides = [renamed(side) for side in self.sides]
        self.teams = [tuple(renamed(team)) for team in self.teams]
        self.ages = {new if name == old else name: age for name, age in self.ages.items()}
        self.changes = {key: new if value == old else value for key, value in self.changes.items()}
        self.speaker = new if old in (self.speaker, _SPEAKER) else self.speaker

    def _seat(self, phrase: Phrase) -> list[str]:
        """The people that a longer phrase names, who are all playing."""
        for token in (token for token in phrase.tokens if token.person):
            self._read_name(Phrase("name", [token]))
        return phrase.names

    def _add_unnamed(self, count: int) -> list[str]:
        numbers = (str(n) for n in range(2 * MAX_SEATS**2) if str(n) not in self.people)
        added = [next(numbers) for _ in range(min(count, MAX_SEATS))]
        self.people += added
        return added

    def _read_me(self, phrase: Phrase) -> None:
        if self.before == "unknown" and not phrase.after_stop:
            return
        if self.speaker is None and _SPEAKER not in self.people and not self.form.people:
            self.people.append(_SPEAKER)
        self.named.append(self.speaker or _SPEAKER)
        self.sides[-1].append(self.speaker or _SPEAKER)

    def _read_role(self, phrase: Phrase) -> None:
        """ "My two kids" or "my son", whose names may follow."""
        is_plural = phrase.has("<people>")
        name, after = self._ahead(1), self._ahead(2)
        is_list = name.after_stop and after.kind == "join" and not after.after_stop
        is_apart = self.before != "join" and name.kind != "name"
        if phrase.names and (name.kind != "name" or is_list):
            self._seat(phrase)  # "My dad" is Dad, unless it is "my dad, Frank".
        elif self.before == "i_am" or (self.named and is_apart and self._is_in_talk(phrase)):
            return  # Nobody else: "just Joy, as her brother is at a party".
        elif self.before != "name" or name.kind == "name" or phrase.has("<subject>"):
            self.awaited = self._add_unnamed(next(iter(phrase.numbers), 2) if is_plural else 1)
            self.named += self.awaited
            self.sides[-1] += self.awaited
        if phrase.amount > 1 and not is_plural:
            self.ages[self.named[-1]] = phrase.numbers[0]  # "My eight-year-old".

    def _read_join(self, phrase: Phrase) -> None:
        if self.before == "role" and not self.awaited[1:]:
            self.awaited = []  # "My son and Tom" are two people.

    def _read_absent(self, phrase: Phrase) -> None:
        is_pronoun = self.phrases[self.at - 1].has("<opponent>")
        is_subject = is_pronoun or self.before in ("name", "role", "lead", "age")
        for name in phrase.names or self.named[-1:] * is_subject:
            if name in self.people:
                self.leaving.append(name)
            elif self.computers and name in self.known.characters:
                own = (each for each in self.computers if each[0] == name)
                self.computers.remove(next(own, self.computers[-1]))
        self.awaited = []

    def _read_human(self, phrase: Phrase) -> None:
        """ "They're my children": computers that were given names are people after all."""
        named = [name for name, _ in self.computers or () if name]
        people = [name for name in named if name in self.named or not self.named]
        self.people += [name for name in people if name not in self.people]
        if people:
            self.computers = [each for each in self.computers or () if each[0] not in people]

    def _read_age(self, phrase: Phrase) -> None:
        ages, named = [age for age in phrase.numbers if age > 1], self._seat(phrase)
        ages = list(self.ages.values())[-1:] if phrase.kind == "same_age" else ages
        ages = ages[:1] if phrase.has("<fraction>") else ages
        is_shared = any(each.kind == "both" or each.has("<both>") for each in self.phrases)
        ages *= 2 if is_shared and not ages[1:] and self.ages == dict(self.form.ages) else 1
        # In "me and my son, he's six" the age is that of someone who has no name yet.
        skipped = self.awaited if self.before == "name" or is_shared else [self.speaker or _SPEAKER]
        recent = [name for name in self.named if name not in skipped] or self.named
        in_order = reversed(dict.fromkeys(reversed(recent or self.people)))
        children = [name for name in in_order if not self._is_relative(name)]
        ageless = [name for name in children if name not in self.ages]
        next_up = self.awaited[: len(ages)] if self.before != "name" else []
        is_of_latest = self.named or self.kinds & {"no", "rename"}
        whose = named or next_up or (children if is_of_latest else ageless or children)
        self.ages |= dict(zip(reversed(whose), reversed(ages), strict=False))

    def _read_my_age(self, phrase: Phrase) -> None:
        self.people = self.people or [_SPEAKER]
        speaker = self.speaker or (_SPEAKER if _SPEAKER in self.people else self.people[0])
        self.ages[speaker] = phrase.numbers[0]

    def _read_number(self, phrase: Phrase) -> None:
        if self.sides[1:] == [[]] and not self.kinds & {"computers", "unknown"}:
            self._read_computers(phrase)
        elif self.before in ("no", "rename") and not self.named:
            (self._read_count if self.computers and not self.ages else self._read_age)(phrase)
        elif self.before == "name" or (self.before in ("no", "rename") and "age" in self.kinds):
            self._read_age(phrase)

    def _read_nickname(self, phrase: Phrase) -> None:
        *whose, token = [each for each in phrase.tokens if each.person or each == phrase.tokens[-1]]
        if phrase.has("<opponent>") and not self.named:
            return  # "They call him Buster" is about someone else.
        if not token.person and (self.spoken or token.word in self.known.table_words):
            return  # "Call me later".
        if any(self.people):
            name = whose[0].person if whose else next(reversed(self.named), self.speaker)
            self.namings.append(Naming(name, nickname=as_name(token.written, self.known.language)))
        else:
            self.kinds.add("name")
            self.people = [_SPEAKER]
            self._rename(_SPEAKER, as_name(token.written, self.known.language))

    def _read_sound(self, phrase: Phrase) -> None:
        names = [*self.named, *phrase.names]
        words = self._ahead(1).tokens
        # "Say it like you mean it" gives no sound.
        if any(token.word not in self.known.table_words for token in words):
            sound = " ".join(token.written for token in words)
            self.namings.append(Naming(names[-1] if names else None, sound=sound))

    # Teams and computers.

    def _read_against(self, phrase: Phrase) -> None:
        self.sides.append([])
        self.awaited = []

    def _read_team(self, phrase: Phrase) -> None:
        """Of those that it names, or else of the names just before it, or of everyone."""
        team = tuple(self._seat(phrase) or self.sides[-1])
        if team[1:]:
            self.teams = [*(each for each in self.teams if each and not {*each} & {*team}), team]
        elif self.teams == list(self.form.teams):
            self.teams = [()]  # Everyone, of whom some may be named later.
        self.sides[-1] = []

    def _read_pair(self, phrase: Phrase) -> None:
        """ "Dad with Mia" is a team only beside another."""
        is_team = sum(each.kind in ("pair", "team") for each in self.phrases) > 1
        (self._read_team if is_team else self._seat)(phrase)

    def _read_my_team(self, phrase: Phrase) -> None:
        """A speaker who has not said who they are is taken to be the first one listed."""
        mates = self.named[-1:]
        others = [name for name in self.people if name not in mates]
        self.sides[-1] = [*([self.speaker] if self.speaker in others else others[:1]), *mates]
        self._read_team(phrase)

    def _read_swap(self, phrase: Phrase) -> None:
        other = dict(zip(phrase.names, reversed(phrase.names), strict=True))
        self.people = [other.get(name, name) for name in self.people]
        self.teams = [tuple(other.get(name, name) for name in team) for team in self.teams]

    def _settle_sides(self) -> None:
        """People against people are teams. The game's own characters are its computers."""
        theirs, sides = self._opponents(), [tuple(side) for side in self.sides if side]
        has_one_side = self.form.people or self.teams
        if theirs and set(theirs) <= self.known.characters:
            self._make_computers(theirs, None)
        elif "against" in self.kinds and self.sides[-1] and (sides[1:] or has_one_side):
            self.teams = [*(team for team in self.teams if not sides[1:]), *sides]
            self.computers = self.computers or []

    def _opponents(self) -> list[str]:
        """Only newcomers of whom nothing human was said can be computers."""
        human = {*self.form.people, *self.ages, *(self.named if self.kinds & _OF_PEOPLE else ())}
        names = self.sides[-1] if self.sides[1:] else []
        return [each for each in names if each not in human and not self._is_relative(each)]

    def _is_relative(self, name: str) -> bool:
        return fold(name) in self.known.relatives

    def _make_computers(self, names: list[str], level: str | None) -> None:
        self.new_computers = [*(self.new_computers or ()), *((name, level) for name in names)]
        self.leaving += names
        self.sides[-1] = [name for name in self.sides[-1] if name not in names]

    def _read_computers(self, phrase: Phrase) -> None:
        count, level = phrase.amount, phrase.level
        if names := self._seat(phrase):
            self._make_computers(names, level)
            return
        if phrase.has("<more>") and not self.new_computers:
            self.kinds.add("also")
        so_far = self.new_computers or []
        if level and not phrase.has("<machine>"):
            # "Two robots, one easy and one hard" are still two.
            blank = [at for at, each in enumerate(so_far) if each == (None, None)][:count]
            so_far = [each for at, each in enumerate(so_far) if at not in blank]
        self.new_computers = [*so_far, *[(None, level)] * min(count, MAX_SEATS)]

    def _read_anyone(self, phrase: Phrase) -> None:
        """ "You" is the computer, but not in talk: "have you got your shoes on?"."""
        is_answer = self.before in ("against", "join") or "unknown" not in self.kinds
        if self.sides[1:] and not self.new_computers and is_answer:
            self._read_computers(phrase)

    def _read_no_computers(self, phrase: Phrase) -> None:
        if phrase.kind != "nobody" or self.sides[1:] or self.kinds == {"nobody"}:
            self.new_computers, self.computers = [], []

    def _read_count(self, phrase: Phrase) -> None:
        """ "Make it two", or "take one away"."""
        so_far = self.new_computers or self.computers or [(None, None)]
        more = [(None, so_far[-1][1])] * MAX_SEATS
        count = max(len(so_far) - phrase.amount, 0) if phrase.has("<fewer>") else phrase.amount
        self.new_computers = [*so_far, *more][: min(count, MAX_SEATS)]

    def _read_level(self, phrase: Phrase) -> None:
        level = phrase.level
        is_character = self.named[1:] and self.named[-1] in self.known.characters
        is_of_opponent = self._opponents() or (is_character and not phrase.after_stop)
        if self.before == "name" and is_of_opponent:
            self._make_computers(self._opponents() or self.named[-1:], level)
        elif computers := self.new_computers or self.computers:
            keeps_own = self.new_computers and "no" not in self.kinds
            computers[:] = [(name, own if keeps_own and own else level) for name, own in computers]
        elif self.sides[1:]:
            self._read_computers(phrase)
        else:
            self.changes["level"] = level

    # The deck and the rules.

    def _read_rule(self, phrase: Phrase) -> None:
        changes = dict(phrase.changes)
        if "standard" in changes:
            self.changes = {"kids": False}
        if "animals" in changes:
            self.changes.pop("cards", None)
        self._seat(phrase)
        self.changes |= changes

    def _read_first(self, phrase: Phrase) -> None:
        """Whoever is described, or was just named: "the youngest starts", "let her start"."""
        by_age = sorted(self.ages, key=self.ages.__getitem__)
        own = [name for name in self.people if name in (self.speaker, _SPEAKER)]
        called = {"<youngest>": by_age[:1], "<oldest>": by_age[-1:], "<self>": own}
        is_pronoun = any(p.has("<opponent>") and p.kind != "computers" for p in self.phrases)
        children = [name for name in self.people if is_pronoun and not self._is_relative(name)]
        meant = next((called[k] for k in called if phrase.has(k)), self.named[-1:] or children)
        if len(meant) == 1:
            self.changes["first"] = meant[0]
        else:
            self.kinds.add("unknown")

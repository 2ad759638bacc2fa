"""Fills in the form of who plays and how, from one sentence that may add to or correct any part.

The sentence's phrases are read from left to right, each by the method that is named after its
kind. `[setup.phrases]` in the grammar file shows what each kind looks like.
"""

from collections.abc import Iterable
from typing import Any

import jellyfish

from ...engine import MAX_SEATS
from ..intents import Lineup, Naming
from .context import Context, Expecting
from .setup_phrases import Phrase
from .words import as_name, fold

_ALIKE = 0.7  # The Jaro-Winkler likeness from which a name may be another, misheard.
_SPEAKER = ""  # In place of a name that has not been said yet. Other people's are numbers.
_OF_A_LIST = frozenset({"name", "me", "only", "no", "join", "filler", "lead", "absent"})
_OF_PEOPLE = frozenset({"role", "human", "also", "no", "i_am", "rename"})


class Filler:
    """Reads one sentence. `filled` gives the form, and leaves any `settings` and `namings`."""

    def __init__(self, context: Context, phrases: list[Phrase], spoken: bool) -> None:
        self.known, self.phrases, self.spoken = context.grammar, phrases, spoken
        self.form = form = context.form or Lineup()
        self.asked_opponents = context.expecting == Expecting.OPPONENTS
        self.kinds = {phrase.kind for phrase in phrases}
        self.people, self.ages = list(form.people), dict(form.ages)
        self.teams, self.changes = list(form.teams), dict(form.changes)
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
        self.headcount, self.said_yes = 0, False
        self.settings: dict[str, Any] = {}
        self.namings: list[Naming] = []

    def filled(self) -> Lineup:
        for at, phrase in enumerate(self.phrases):
            self.at = at
            if handler := getattr(self, f"_read_{phrase.kind}", None):
                handler(phrase)
            is_between = phrase.kind == "lead" and self.before == "me"
            is_aside = phrase.kind == "only" and self.before != "unknown"
            if phrase.kind not in ("filler", "also") and not (is_between or is_aside):
                self.before = phrase.kind
        self._settle_sides()
        if self._lists_everyone():
            self.leaving += [name for name in self.form.people if name not in self.named]
        self.people = [name for name in self.people if name not in self.leaving]
        self._add_unnamed(self.headcount - len(self.people))
        # The "no" of "no, her name is Rosie" refuses no computer.
        corrects = self.kinds & {"rename", "i_am", "age"} or self.people != list(self.form.people)
        if self.new_computers is not None:
            kept = self.computers or [] if "also" in self.kinds else []
            self.computers = [*kept, *self.new_computers]
        elif self.asked_opponents and self.said_yes:
            self.computers = [(None, None)]
        elif self.asked_opponents and "no" in self.kinds and not corrects:
            self.computers = []
        teams = (tuple(name for name in team if name in self.people) for team in self.teams)
        return Lineup(
            tuple(self.people),
            None if self.computers is None else tuple(self.computers),
            ages=tuple((name, self.ages[name]) for name in self.people if name in self.ages),
            teams=tuple(team for team in teams if team[1:]),
            changes=tuple(self.changes.items()),
            speaker=self.speaker if self.speaker in self.people else None,
            doubtful=tuple(name for name in self.doubtful if name in self.people),
        )

    def _read_yes(self, phrase: Phrase) -> None:
        self.said_yes |= self.before != "name" or phrase.after_stop  # Not "pero Diana sí".

    def _lists_everyone(self) -> bool:
        """ "Just Abby and Cal", "no, Tom and Ann", or all the names again when one was missing."""
        is_again = self.form.unnamed and self.people == list(self.form.people) and self.named[1:]
        is_afresh = "no" in self.kinds and self.named[1:] and "absent" not in self.kinds
        is_all = is_again or is_afresh or "only" in self.kinds
        return bool(is_all and self.named and self.kinds <= _OF_A_LIST)

    # People.

    def _read_name(self, phrase: Phrase) -> None:
        token = phrase.tokens[0]
        name, is_new = str(token.person), token.person not in self.people
        is_computer = any(name == own for own, _ in self.computers or ())
        if (is_computer or self._sets_own_level(self.at)) and "human" not in self.kinds:
            self.sides[-1].append(name)
            return
        old = self._replaced_by(name, "<spelt>" in token.kinds)
        if old is not None:
            self._rename(old, name)
            if self.spoken and "<spelt>" in token.kinds and old[:1].isalpha() and old != name:
                self.namings.append(Naming(name, nickname=old))  # It will be heard that way again.
        elif is_new or (name in self.named and self.kinds <= {"name", "join"}):
            self.people.append(name)
        is_given = self.before in ("i_am", "rename", "role") and token.written[0].isupper()
        if is_new and not is_given and (not token.sure or self._is_in_talk(phrase)):
            self.doubtful.append(name)
        if self.before == "i_am":
            self.speaker = name
        if self.before == "first" and not token.after_stop:
            self.changes["first"] = name
        self.named.append(name)
        if old is None or name not in self.sides[-1]:
            self.sides[-1].append(name)

    def _read_rename(self, phrase: Phrase) -> None:
        if self._ahead(1).kind == "name":
            self.leaving += self._seat(phrase)  # "Cal is called Callum".

    def _is_in_talk(self, name: Phrase) -> bool:
        """Words that were not understood may say that this is no player: "Bob is making tea"."""
        after = self._ahead(1)
        is_apart = name.after_stop and after.kind in ("name", "join", "age", "against", "end")
        return (self.before == "unknown" and not is_apart) or (
            after.kind == "unknown" and not after.after_stop
        )

    def _replaced_by(self, name: str, is_spelt: bool) -> str | None:
        """Whose name this gives or corrects, if it is not a newcomer's."""
        is_listed = self._ahead(1 + (self._ahead(1).kind == "join")).kind == "name" or self.awaited
        is_me = self.before == "i_am" or (self.before == "me" and not is_listed)
        is_alone = [each.kind for each in self.phrases if each.kind != "filler"] == ["name"]
        if _SPEAKER in self.people and (is_me or is_alone):
            return _SPEAKER
        if name in self.people:
            return None
        listed = [each.names[0] for each in self.phrases if each.kind == "name"]
        others = [each for each in self.people if each not in (*self.named, *listed)]
        if is_spelt and self.named:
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
        return next(iter(self.phrases[self.at + steps :]), Phrase("end", []))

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
        if phrase.names and (name.kind != "name" or is_list):
            self._seat(phrase)  # "My dad" is Dad, unless it is "my dad, Frank".
        elif self.before != "name" or name.kind == "name" or phrase.has("<subject>"):
            self.awaited = self._add_unnamed(next(iter(phrase.numbers), 2) if is_plural else 1)
            self.named += self.awaited
            self.sides[-1] += self.awaited
        if phrase.numbers and not is_plural:
            self.ages[self.named[-1]] = phrase.numbers[0]  # "My eight-year-old".

    def _read_join(self, phrase: Phrase) -> None:
        if self.before == "role" and not self.awaited[1:]:
            self.awaited = []  # "My son and Tom" are two people.

    def _read_headcount(self, phrase: Phrase) -> None:
        self.headcount = phrase.amount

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
        ages, named = phrase.numbers, self._seat(phrase)
        is_shared = any(each.kind == "both" or each.has("<both>") for each in self.phrases)
        ages *= 2 if is_shared and not ages[1:] else 1
        # In "me and my son, he's six" the age is that of someone who has no name yet.
        skipped = self.awaited if self.before == "name" or is_shared else [self.speaker or _SPEAKER]
        recent = [name for name in self.named if name not in skipped] or self.named
        in_order = reversed(dict.fromkeys(reversed(recent or self.people)))
        children = [name for name in in_order if not self._is_relative(name)]
        ageless = [name for name in children if name not in self.ages]
        whose = named or (
            children if self.named or self.kinds & {"no", "rename"} else ageless or children
        )
        self.ages |= dict(zip(reversed(whose), reversed(ages), strict=False))

    def _read_my_age(self, phrase: Phrase) -> None:
        if not self.people:
            self.people.append(_SPEAKER)
        speaker = self.speaker or (_SPEAKER if _SPEAKER in self.people else self.people[0])
        self.ages[speaker] = phrase.numbers[0]

    def _read_number(self, phrase: Phrase) -> None:
        if self.asked_opponents and not self.named:
            self._read_computers(phrase)
        elif self.before in ("no", "rename") and not self.named:
            (self._read_count if self.computers and not self.ages else self._read_age)(phrase)
        elif self.before == "name" and phrase.numbers[0] > 1:
            self._read_age(phrase)

    def _read_nickname(self, phrase: Phrase) -> None:
        *whose, token = [each for each in phrase.tokens if each.person or each == phrase.tokens[-1]]
        if phrase.has("<opponent>") and not self.named:
            return  # "They call him Buster" is about someone else.
        if not token.person and (self.spoken or token.word in self.known.table_words):
            return  # "Call me later".
        if self.people:
            name = whose[0].person if whose else next(reversed(self.named), self.speaker)
            self.namings.append(Naming(name, nickname=as_name(token.written, self.known.language)))
        else:
            self.kinds.add("name")
            self.speaker = as_name(token.written, self.known.language)
            self.people.append(self.speaker)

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
        side = self.sides[-1]
        again = [at for at, name in enumerate(side) if name in side[:at]]
        team = tuple(self._seat(phrase) or side[again[0] if again else 0 :])
        team = team if team[1:] else tuple(self.people)
        self.teams = [*(each for each in self.teams if set(each).isdisjoint(team)), team]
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

    def _read_no_teams(self, phrase: Phrase) -> None:
        self.teams = []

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
        count, level = phrase.amount, phrase.level(self.known)
        if self._sets_own_level(self.at - 1):
            self._read_level(phrase)  # "Make Leo a master".
            return
        if names := self._seat(phrase):
            self._make_computers(names, level)
            return
        so_far = self.new_computers or []
        if level and not phrase.has("<machine>"):
            # "Two robots, one easy and one hard" are still two.
            blank = [at for at, each in enumerate(so_far) if each == (None, None)][:count]
            so_far = [each for at, each in enumerate(so_far) if at not in blank]
        self.new_computers = [*so_far, *[(None, level)] * min(count, MAX_SEATS)]

    def _read_anyone(self, phrase: Phrase) -> None:
        if self.sides[1:] and not self.new_computers:
            self._read_computers(phrase)

    def _read_nobody(self, phrase: Phrase) -> None:
        if self.sides[1:] or self.kinds == {"nobody"}:
            self._read_no_computers(phrase)

    def _read_no_computers(self, phrase: Phrase) -> None:
        self.new_computers, self.computers = [], []

    def _read_count(self, phrase: Phrase) -> None:
        """ "Make it two"."""
        so_far = self.new_computers or self.computers or [(None, None)]
        more = [(None, so_far[-1][1])] * MAX_SEATS
        self.new_computers = [*so_far, *more][: min(phrase.amount, MAX_SEATS)]

    def _sets_own_level(self, at: int) -> bool:
        """Whether the phrases from `at` are "Maya on expert", of a computer at the table."""
        name, after = self._ahead(at - self.at), self._ahead(at - self.at + 1)
        is_pair = at >= 0 and name.kind == "name" and after.level(self.known)
        seated = self.computer_names[: len(self.computers or ())]
        return bool(is_pair) and name.names[0] in seated and "against" not in self.kinds

    def _read_level(self, phrase: Phrase) -> None:
        level = phrase.level(self.known)
        is_character = self.named[1:] and self.named[-1] in self.known.characters
        is_of_opponent = self._opponents() or (is_character and not phrase.after_stop)
        if self.computers and self._sets_own_level(self.at - 1):
            seat = self.computer_names.index(self.phrases[self.at - 1].names[0])
            self.computers[seat] = (self.computers[seat][0], level)
        elif self.before == "name" and is_of_opponent:
            self._make_computers(self._opponents() or self.named[-1:], level)
        elif self.new_computers:
            self.new_computers = [
                (name, level if "no" in self.kinds else own or level)
                for name, own in self.new_computers
            ]
        elif self.computers:
            self.computers = [(name, level) for name, _ in self.computers]
        elif self.sides[1:]:
            self._read_computers(phrase)
        else:
            self.changes["level"] = level

    # The deck and the rules.

    def _read_deck(self, phrase: Phrase) -> None:
        self.changes["cards"] = next(token.deck for token in phrase.tokens if token.deck)

    _read_with_deck = _read_deck  # Unlike a title alone, it is no talk after a deal.

    def _read_rule(self, phrase: Phrase) -> None:
        changes = dict(phrase.changes)
        if "standard" in changes:
            self.changes = {"kids": False}
        if "animals" in changes:
            self.changes.pop("cards", None)
        self._seat(phrase)
        self.changes |= changes

    def _read_first(self, phrase: Phrase) -> None:
        """Whoever was just named starts: "Kate wants to go first", "let her start"."""
        if self.named:
            self.changes["first"] = self.named[-1]

    def _read_setting(self, phrase: Phrase) -> None:
        self.settings.update(phrase.changes)

"""How much like an ask some words are.

An ask is sure only when every word is accounted for. Talk that merely holds a rank ("dinner is
at six") has words that no ask has, and that is how it is told apart.
"""

from dataclasses import dataclass

from .grammar import Grammar
from .tokens import is_soft, symbols_of
from .vocabulary import Token

_MOST_STRANGERS = 2


@dataclass(frozen=True, slots=True)
class Shape:
    """The part that each position plays: a name or card, a frame, a correction, or the rest."""

    known: Grammar
    tokens: list[Token]
    mentions: list[int]
    frames: set[str]
    framed: set[int]
    markers: set[int]
    rest: list[int]

    @property
    def strangers(self) -> list[int]:
        return [at for at in self.rest if self.tokens[at].word not in self.known.carriers]

    @property
    def is_bare(self) -> bool:
        return all(self.tokens[at].word in self.known.bare for at in self.rest)

    @property
    def is_named(self) -> bool:
        return any(self.tokens[at].seat is not None for at in self.mentions)

    @property
    def ranks(self) -> list[int]:
        return [at for at in self.mentions if self.tokens[at].rank is not None]

    @property
    def requests_rank(self) -> bool:
        """Whether a frame leads straight to a rank: "have any nines", not "want to go at six"."""
        for at in self.ranks:
            before = at
            while before not in self.framed and before > 0 and self._leads_on(before - 1):
                before -= 1
            if {before, before - 1} & self.framed and not self._counts_something(at):
                return True
        return False

    @property
    def is_talk(self) -> bool:
        """Whether there is too little of an ask here even to check it."""
        strangers, ranks = self.strangers, self.ranks
        is_named = self.is_named
        of_cards = any(self.tokens[at].is_of_cards for at in ranks)
        if not strangers:
            doubtful = bool(ranks) and not (is_named or of_cards or self._is_request)
            return doubtful or not (ranks or self.framed or (self.is_bare and len(self.rest) < 2))
        if any("<owner>" in self.tokens[at].kinds and at + 1 in strangers for at in ranks):
            return True
        if of_cards and self._sounds_like_asking:
            return self._says_what_for
        if len(strangers) > _MOST_STRANGERS or not ranks:
            return True
        if "ask" not in self.frames and any("<family>" in self.tokens[a].kinds for a in strangers):
            return True
        if not self.requests_rank:
            # One strange word may describe the card: "do you have the cheeky monkey?"
            is_described = strangers == [ranks[0] - 1] == [len(self.tokens) - 2]
            return not (is_described and "ask" in self.frames and min(self.framed) < strangers[0])
        if strangers[-1] > ranks[-1]:
            is_needed = self.tokens[strangers[-1] - 1].word in self.known.unfinished
            return not of_cards and (is_needed or "ask" not in self.frames)
        return not (of_cards or is_named or "ask" in self.frames)

    @property
    def _says_what_for(self) -> bool:
        """Whether words that the game never uses go with the card: "any tens in your wallet?"."""
        words = [token.word for token in self.tokens]
        return any(
            words[at] not in self.known.words and words[at - 1] in self.known.unfinished
            for at in self.strangers
            if at > self.ranks[-1] and not self.tokens[at].after_stop
        )

    @property
    def _sounds_like_asking(self) -> bool:
        """ "How are you fixed for queens?", but not "he took my queens"."""
        words = [token.word for token in self.tokens]
        card, strangers = self.ranks[-1], self.strangers
        if not self.known.telling.isdisjoint(words):
            return False
        if self.known.asking.isdisjoint(words[:card]):
            return len(self.rest) == 1 and len(self.mentions) == 1
        return len(strangers) <= 2 * _MOST_STRANGERS

    def is_sure(self, answering: bool) -> bool:
        if self.strangers or "doubt" in self.frames:
            return False
        if not all(self.tokens[at].sure for at in self.mentions):
            return False
        if self.markers and self.mentions:
            # "Any fives? No, wait." is on its way to being something else.
            trails_off = max(self.markers) > self.mentions[-1]
            if trails_off and self.tokens[-1].word not in self.known.closing_corrections:
                return False
            # "No, fives" is a request only as a correction, when the game has asked something.
            if min(self.markers) < self.mentions[0] and not (self.framed or answering):
                return False
        return self._is_request

    @property
    def _is_request(self) -> bool:
        if not self.framed:
            return self.is_bare and not any(map(self._counts_something, self.ranks))
        return not self.ranks or self.ranks[0] < min(self.framed) or self.requests_rank

    def _leads_on(self, at: int) -> bool:
        token = self.tokens[at]
        return not token.is_plain or token.word in self.known.bare or at not in self.rest

    def _counts_something(self, at: int) -> bool:
        """ "Five dollars", "two more" and "can I have three" are amounts."""
        token = self.tokens[at]
        if token.is_of_cards:
            return False
        if at + 1 in self.strangers:
            return True
        following = self.tokens[at + 1 : at + 3]
        if token.number is None or any(each.suit for each in following):
            return False
        if (following and following[0].word in self.known.amounts) or (
            not self.framed and len(self.rest) > 1
        ):
            return True
        has_article = at > 0 and self.tokens[at - 1].word in self.known.before_rank
        return self.frames == {"wish"} and len(self.mentions) == 1 and not has_article


def read_shape(tokens: list[Token], known: Grammar) -> Shape | None:
    """None for a statement, a denial, or words with nothing of an ask in them."""
    tokens = [token for token in tokens if not is_soft(token)]
    symbols = symbols_of(tokens)
    last_card = max((at for at, t in enumerate(tokens) if t.rank is not None), default=len(tokens))
    tags = {at for at in known.tags.covered(symbols) if at > last_card}
    found = [f for f in known.frames.find(symbols) if tags or f.meaning != "tagged"]
    # "You have a duck" may be telling, but not after "do", nor before "don't you".
    inside = {at for frame in found if frame.meaning == "ask" for at in frame.span[1:]}
    found = [f for f in found if f.meaning != "doubt" or not (tags or f.start in inside)]
    if not found and all(token.is_plain for token in tokens):
        return None
    framed = {at for frame in found for at in frame.span if at not in tags}
    # "You wouldn't have a king, would you?" denies nothing.
    polite = tags.union(*(f.span for f in found if f.meaning in ("ask", "tagged")))
    for statement in known.statements.find(symbols):
        if not polite.issuperset(statement.span) and not known.unless.find(symbols):
            return None
    markers = known.corrections.covered(symbols) - tags
    # Where one word means both "no" and "not", only a comma after it says which.
    twofold = {at for at in markers if tokens[at].word in known.negations}
    corrects = {at for at in twofold if any(token.after_stop for token in tokens[at + 1 : at + 2])}
    refused = _refused(tokens, polite | corrects, known)
    if refused is None:
        return None
    mentions = [at for at, t in enumerate(tokens) if not t.is_plain and at not in refused]
    explained = framed | markers | refused | tags
    rest = [at for at, token in enumerate(tokens) if token.is_plain and at not in explained]
    frames = {"ask" if f.meaning == "tagged" else f.meaning for f in found if f.start not in tags}
    frames |= {"doubt"} if twofold - corrects - polite else set()
    return Shape(known, tokens, mentions, frames, framed, markers, rest)


def frames_of(tokens: list[Token], known: Grammar) -> set[str]:
    """The kinds of request that the words make, as the grammar file sorts them."""
    shape = read_shape(tokens, known)
    return shape.frames if shape else set()


def _refused(tokens: list[Token], polite: set[int], known: Grammar) -> set[int] | None:
    """The positions of "not the monkey". None if something else is denied."""
    refused: set[int] = set()
    for at, token in enumerate(tokens):
        if token.word in known.negations and at not in polite:
            end = at + 1
            while end < len(tokens) and tokens[end].is_plain and tokens[end].word in known.bare:
                end += 1
            if end == len(tokens) or tokens[end].is_plain:
                return None
            # "Not the red duck" refuses one whole card.
            is_whole = tokens[end].suit and end + 1 < len(tokens) and tokens[end + 1].rank
            refused.update(range(at, end + 1 + bool(is_whole)))
    return refused

"""How much like an ask some words are.

An ask is sure only when every word is accounted for. Talk that merely holds a rank ("dinner is
at six") has words that no ask has, and that is how it is told apart.
"""

from .grammar import Grammar
from .templates import Found
from .words import Token

_MOST_STRANGERS = 2


class Shape:
    """The part that each position plays: a name or card, a frame, a correction, or the rest."""

    def __init__(self, tokens: list[Token], found: list[Found[str]], known: Grammar) -> None:
        self.tokens, self.known = tokens, known
        tags = self._read_frames(found)
        self.markers = known.phrases["corrections"].covered(tokens) - tags
        self.refusals = [self._refusal(at) for at in self._read_denials()]
        refused = {at for span in self.refusals for at in span}

        self.mentions = [at for at, t in enumerate(tokens) if not t.is_plain and at not in refused]
        self.ranks = [at for at in self.mentions if tokens[at].rank is not None]
        self.is_named = any(tokens[at].seat is not None for at in self.mentions)

        explained = self.framed | self.markers | refused | tags
        self.rest = [at for at, t in enumerate(tokens) if t.is_plain and at not in explained]
        self.strangers = [at for at in self.rest if tokens[at].word not in known["carriers"]]
        self.is_bare = all(tokens[at].word in known["bare"] for at in self.rest)

    def _read_frames(self, found: list[Found[str]]) -> set[int]:
        """Returns the positions of a tag, such as the "would you" after the card."""
        cards = (at for at, token in enumerate(self.tokens) if token.rank)
        last_card = max(cards, default=len(self.tokens))
        tags = {at for at in self.known.phrases["tags"].covered(self.tokens) if at > last_card}
        if tags:
            found = [f._replace(meaning="ask") if f.meaning == "tagged" else f for f in found]
        asks = [frame for frame in found if frame.meaning == "ask"]
        # "You have a duck" may be telling, but not after "do", nor before "don't you".
        inside = {at for frame in asks for at in frame.span[1:]}
        found = [f for f in found if f.meaning != "doubt" or not (tags or f.start in inside)]
        found = [frame for frame in found if frame.meaning != "tagged"]
        self.frames = {frame.meaning for frame in found if frame.start not in tags}
        self.framed = {at for frame in found for at in frame.span} - tags
        # "You wouldn't have a king, would you?" denies nothing.
        self.polite = tags.union(*(frame.span for frame in asks))
        return tags

    def _read_denials(self) -> set[int]:
        denials = {at for at, t in enumerate(self.tokens) if t.word in self.known["negations"]}
        # Where one word means both "no" and "not", only a comma after it says which.
        corrections = self.markers & {at - 1 for at, t in enumerate(self.tokens) if t.after_stop}
        denials -= self.polite | corrections
        if denials & self.markers:
            self.frames.add("doubt")
        return denials

    def _refusal(self, start: int) -> range:
        """The positions of "not the monkey". There are none if something else is denied."""
        for at, token in enumerate(self.tokens[start + 1 :], start + 1):
            if not token.is_plain:
                # "Not the red duck" refuses one whole card.
                is_whole = token.suit and any(each.rank for each in self.tokens[at + 1 : at + 2])
                return range(start, at + 1 + bool(is_whole))
            if token.word not in self.known["bare"]:
                break
        return range(0)

    @property
    def requests_rank(self) -> bool:
        """Whether a frame leads straight to a rank: "have any nines", not "want to go at six"."""
        blocked = {at for at in self.rest if self.tokens[at].word not in self.known["bare"]}
        return any(
            blocked.isdisjoint(range(frame, at)) and not self._counts_something(at)
            for at in self.ranks
            for frame in self.framed
            if frame <= at
        )

    @property
    def is_talk(self) -> bool:
        """Whether there is too little of an ask here even to check it."""
        strangers, ranks = self.strangers, self.ranks
        of_cards = any(self.tokens[at].is_of_cards for at in ranks)
        if not strangers:
            doubtful = bool(ranks) and not (self.is_named or of_cards or self._is_request)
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
            is_needed = self.tokens[strangers[-1] - 1].word in self.known["unfinished"]
            return not of_cards and (is_needed or "ask" not in self.frames)
        return not (of_cards or self.is_named or "ask" in self.frames)

    @property
    def _says_what_for(self) -> bool:
        """Whether words that the game never uses go with the card: "any tens in your wallet?"."""
        words = [token.word for token in self.tokens]
        return any(
            words[at] not in self.known.words and words[at - 1] in self.known["unfinished"]
            for at in self.strangers
            if at > self.ranks[-1] and not self.tokens[at].after_stop
        )

    @property
    def _sounds_like_asking(self) -> bool:
        """ "How are you fixed for queens?", but not "he took my queens"."""
        words = [token.word for token in self.tokens]
        card, strangers = self.ranks[-1], self.strangers
        if not self.known["telling"].isdisjoint(words):
            return False
        if self.known["asking"].isdisjoint(words[:card]):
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
            if trails_off and self.tokens[-1].word not in self.known["closing_corrections"]:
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
        if following and following[0].word in self.known["amounts"]:
            return True
        has_article = at > 0 and self.tokens[at - 1].word in self.known["before_rank"]
        if not self.framed:
            return len(self.rest) > 1 or (at - 1 in self.rest and not has_article)
        return self.frames == {"wish"} and len(self.mentions) == 1 and not has_article


def read_shape(tokens: list[Token], known: Grammar) -> Shape | None:
    """None for a statement, a denial, or words with nothing of an ask in them."""
    tokens = [token for token in tokens if not token.is_soft]
    found = known.phrases["frames"].find(tokens)
    if not found and all(token.is_plain for token in tokens):
        return None
    shape = Shape(tokens, found, known)
    tells = known.phrases["statements"].covered(tokens) - shape.polite
    if (tells and not known.phrases["unless"].find(tokens)) or not all(shape.refusals):
        return None
    return shape


def frames_of(tokens: list[Token], known: Grammar) -> set[str]:
    """The kinds of request that the words make, as the grammar file sorts them."""
    shape = read_shape(tokens, known)
    return shape.frames if shape else set()

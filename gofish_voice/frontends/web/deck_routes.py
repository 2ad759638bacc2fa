"""Decks over HTTP: their pictures for every page, and the shelf for this computer's own."""

import asyncio
from collections.abc import Callable
from functools import partial

from aiohttp import web

from ...decks import keep_deck, own_decks, picture_of, remove_deck
from ...engine import SetupError
from ...language import built_in_decks, load_deck
from ...message import Message
from ...table import Table
from .guards import MAX_UPLOAD, is_local, refusal
from .outbound import shelved_json

# A page fetches all of a deck's pictures at once, and never again, so no request tells of a hand.
_KEPT_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}


class DeckRoutes:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._changing = asyncio.Lock()

    @property
    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/pictures/{picture}", self._picture),
            web.get("/decks", self._list),
            web.post("/decks", self._make),
            web.delete("/decks", self._remove),
        ]

    async def _picture(self, request: web.Request) -> web.Response:
        """A photo's id is a digest of its bytes, which only a page that was sent it can know."""
        picture = await asyncio.to_thread(picture_of, request.match_info["picture"])
        if not picture:
            raise web.HTTPNotFound(text=self._tell(refusal("not_found").reason))
        return web.Response(
            body=picture.data, content_type=picture.media_type, headers=_KEPT_FOR_GOOD
        )

    async def _list(self, request: web.Request) -> web.Response:
        self._admit(request)
        language = self._table.language
        own = await asyncio.to_thread(own_decks)
        decks = (load_deck(language, "playing"), *built_in_decks(language).values(), *own)
        return web.json_response([shelved_json(deck) for deck in decks])

    async def _make(self, request: web.Request) -> web.Response:
        """The form has a `name`, the typed `words`, and a `caption` for each `photo`."""
        self._admit(request)
        too_big = self._tell(refusal("big_upload", megabytes=MAX_UPLOAD // 10**6).reason)
        if (request.content_length or 0) > MAX_UPLOAD:
            raise web.HTTPRequestEntityTooLarge(MAX_UPLOAD, MAX_UPLOAD, text=too_big)
        try:
            form = await request.clone(client_max_size=MAX_UPLOAD).post()
            name, words = str(form["name"]), str(form["words"])
            captioned = zip(form.getall("caption", []), form.getall("photo", []), strict=True)
            files = [(str(word), photo) for word, photo in captioned]
        except (KeyError, ValueError):
            raise web.HTTPBadRequest(text=self._tell(refusal("malformed").reason)) from None
        photos = ((word, _contents(photo)) for word, photo in files)
        await self._change(partial(keep_deck, name, words, photos, self._table.language))
        return await self._list(request)

    async def _remove(self, request: web.Request) -> web.Response:
        self._admit(request)
        await self._change(partial(remove_deck, request.query.get("name", "")))
        return await self._list(request)

    async def _change(self, change: Callable[[], object]) -> None:
        try:
            async with self._changing:
                await asyncio.to_thread(change)
        except SetupError as error:
            raise web.HTTPBadRequest(text=self._tell(error)) from None
        self._table.offer_decks()

    def _admit(self, request: web.Request) -> None:
        if not is_local(request):
            raise web.HTTPForbidden(text=self._tell(refusal("not_allowed").reason))

    def _tell(self, reason: Message) -> str:
        return self._table.language.tell(reason)


def _contents(field: object) -> bytes:
    if not isinstance(field, web.FileField):
        return b""
    with field.file as file:
        return file.read()

"""Decks over HTTP: pictures for every page, and the shelf and editor for this computer's own."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import msgspec
from aiohttp import web

from ...decks import Decks, packaged_decks
from ...storage import Store
from ...storage.decks.entries import MAX_CARDS, MAX_LIST_BYTES, MAX_PHOTO_BYTES, tidy
from ...storage.decks.exports import counts_csv
from ...storage.decks.shelf import photo_id
from ...table import Table
from .deck_drafts import Draft, editable_json
from .guards import RefusedError
from .outbound import shelved_json

T = TypeVar("T")

# A page fetches all of a deck's pictures at once, and never again, so no request tells of a hand.
_KEPT_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}


class DeckRoutes:
    def __init__(self, table: Table) -> None:
        self._table, self._decks = table, Decks(table.notify)
        self._working = asyncio.Lock()
        self._unsaved_photos: dict[str, bytes] = {}  # Nothing is stored until a deck is saved.

    @property
    def routes(self) -> list[web.RouteDef]:
        """The guard keeps all that is under /decks for this computer."""
        return [
            web.get("/pictures/{picture}", self._picture),
            web.get("/decks", self._list),
            web.post("/decks", self._save),
            web.delete("/decks", self._remove),
            web.post("/decks/draft", self._preview),
            web.post("/decks/photo", self._take_photo),
            web.get("/decks/word-counts.csv", self._counts),
        ]

    async def _picture(self, request: web.Request) -> web.Response:
        """A photo's id is a digest of its bytes, which only a page that was sent it can know."""
        name = request.match_info["picture"]
        picture = await asyncio.to_thread(self._decks.picture, name, self._unsaved_photos)
        if not picture:
            raise RefusedError("not_found", 404)
        return web.Response(
            body=picture.data, content_type=picture.media_type, headers=_KEPT_FOR_GOOD
        )

    async def _list(self, request: web.Request) -> web.Response:
        own = await asyncio.to_thread(self._decks.own)
        decks = (*packaged_decks(self._table.language), *own)
        return web.json_response([shelved_json(deck) | editable_json(deck) for deck in decks])

    async def _preview(self, request: web.Request) -> web.Response:
        draft = await _draft_in(request)
        return web.json_response(await self._work(draft.preview, self._table.language))

    async def _save(self, request: web.Request) -> web.Response:
        draft = await _draft_in(request)
        await self._work(draft.save, self._decks, self._table.language, dict(self._unsaved_photos))
        self._table.offer_decks()
        return await self._list(request)

    async def _remove(self, request: web.Request) -> web.Response:
        await self._work(self._decks.remove, request.query.get("name", ""))
        self._table.offer_decks()
        self._unsaved_photos.clear()
        return await self._list(request)

    async def _take_photo(self, request: web.Request) -> web.Response:
        from ...storage.decks.photos import reencoded

        name = tidy(request.query.get("name", ""))[:80]
        photo = await self._work(reencoded, await _body(request, MAX_PHOTO_BYTES), name)
        newest = [*self._unsaved_photos.items(), (photo_id(photo), photo)][-3 * MAX_CARDS :]
        self._unsaved_photos = dict(newest)
        return web.json_response(photo_id(photo))

    async def _counts(self, request: web.Request) -> web.Response:
        table = await asyncio.to_thread(lambda: counts_csv(Store().results(), self._table.language))
        return web.Response(body=table, content_type="text/csv", charset="utf-8")

    async def _work(self, job: Callable[..., T], *arguments: object) -> T:
        async with self._working:
            return await asyncio.to_thread(job, *arguments)


async def _body(request: web.Request, most: int) -> bytes:
    if (request.content_length or 0) > most:
        raise RefusedError("big_upload", 413, megabytes=most // 10**6)
    return await request.clone(client_max_size=most + 1).read()


async def _draft_in(request: web.Request) -> Draft:
    try:
        return msgspec.json.decode(await _body(request, 5 * MAX_LIST_BYTES), type=Draft)
    except ValueError:
        raise RefusedError("malformed") from None

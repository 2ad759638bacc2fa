"""What the server refuses: other web sites, and too much from one device or from all of them."""

import math
import time
from collections import deque
from collections.abc import Callable, Collection

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from ...language import Language
from ...message import MessageError
from .addresses import LOOPBACK

MAX_MESSAGE = 4096  # Bytes.
MAX_PAGES = 64
MAX_PAGES_EACH = 16
MESSAGES_A_SECOND = 40
WRONG_CODES_A_MINUTE = 10
WRONG_CODES_A_MINUTE_EACH = 5
LINES_KEPT = 300
MAX_SPOKEN = 1000  # Characters in a line to be spoken.
CLIPS_AT_ONCE = 4
MAX_SOUND = 64_000  # Bytes in one request, which is two seconds.
SOUND_BACKLOG_SECONDS = 10  # Apart from this much, sound may come no faster than real time.
PRESS_SECONDS = 8  # To begin speaking in.
HANDS_FREE_SECONDS = 60

_HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; media-src data:; connect-src 'self' https://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class RefusedError(MessageError):
    """A request that changes nothing. The reason goes to the player who sent it."""

    def __init__(self, key: str, status: int = 400, **details: object) -> None:
        super().__init__(f"page.refusals.{key}", **details)
        self.status = status


class Allowance:
    """At most `count` uses in any stretch of `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self._seconds, self._uses = seconds, deque([-math.inf] * count, count)

    @property
    def is_spent(self) -> bool:
        return time.monotonic() - self._uses[0] < self._seconds

    def use(self) -> None:
        self._uses.append(time.monotonic())


def is_local(request: web.Request) -> bool:
    """Judged by the socket that was reached, which no header can fake."""
    return bool(request.get_extra_info("sockname", ("",))[0] == LOOPBACK)


def is_in_clear(request: web.Request) -> bool:
    """Whether it crossed the network unencrypted."""
    return not (request.secure or is_local(request))


def guard(hosts: Collection[str], encrypts: bool, language: Callable[[], Language]) -> Middleware:
    """Refuse a Host that is not ours (DNS rebinding) and a request made by another site's page.

    If the server `encrypts`, only files go in clear. Only this computer may touch the decks.
    Any handler's MessageError becomes a response with the reason as its text.
    """

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host, headers = request.headers.get("Host", "").lower(), request.headers
        try:
            if host.partition(":")[0] not in hosts:
                raise RefusedError("wrong_host", 403)
            is_foreign = headers.get("Origin") not in (None, f"{request.scheme}://{host}")
            # A browser names no origin in a GET, but may say that it came from elsewhere.
            from_elsewhere = headers.get("Sec-Fetch-Site", "").endswith("-site")
            if is_foreign or (from_elsewhere and request.path not in ("/", "/trusted")):
                raise RefusedError("wrong_origin", 403)
            if encrypts and is_in_clear(request) and request.match_info.route.name != "file":
                raise RefusedError("not_encrypted", 403)
            if request.path.startswith("/decks") and not is_local(request):
                raise RefusedError("not_allowed", 403)
            return await handler(request)
        except MessageError as error:
            status = error.status if isinstance(error, RefusedError) else 400
            return web.Response(status=status, text=language().tell(error))

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    policy = {"Content-Security-Policy": _POLICY.format(host=request.host)}
    for name, value in (_HEADERS | policy).items():
        response.headers.setdefault(name, value)

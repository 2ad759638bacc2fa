"""Keeps other web sites out: they can make a browser call this server, but not by its own name."""

from collections.abc import Callable, Collection

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from ...language import Language
from .addresses import LOOPBACK

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "font-src 'self'; media-src 'self' data:; "
    # Safari before 15.4 does not count a WebSocket as 'self'.
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def is_local(request: web.Request) -> bool:
    """Judged by the socket that was reached, which no header can fake."""
    return bool(request.get_extra_info("sockname", ("",))[0] == LOOPBACK)


def guard(hosts: Collection[str], language: Callable[[], Language]) -> Middleware:
    """Refuse a Host that is not ours (DNS rebinding), and an Origin that is not that Host."""

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        origin = request.headers.get("Origin")
        if host not in hosts:
            raise web.HTTPForbidden(text=language().text("page.refusals.wrong_host"))
        # Browsers name the origin of every WebSocket, but not of a page that is opened.
        if origin != f"http://{host}" and (origin or "Upgrade" in request.headers):
            raise web.HTTPForbidden(text=language().text("page.refusals.wrong_origin"))
        response = await handler(request)
        if not response.prepared:
            response.headers.update(_HEADERS)
            response.headers.setdefault("Cache-Control", "no-cache")
            response.headers["Content-Security-Policy"] = _POLICY.format(host=host)
        return response

    return check

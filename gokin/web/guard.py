"""What every request passes first: the Host check and the size limit. It also adds the safety headers."""

from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gokin.limits import MB, size_text
from gokin.web.problems import log_failure, refusal

REQUEST_BYTES = 16 * MB
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_UNKNOWN_HOST = "this server does not answer to that name; start it as `gokin web --allow-host NAME`"
_HEADERS = {
    # SVG files style their shapes inline.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def host_name(host: str) -> str:
    """Without the port, or the brackets of an IPv6 address."""
    if host.startswith("["):
        return host[1:].partition("]")[0].lower()
    return (host.partition(":")[0] if host.count(":") == 1 else host).lower()


class Guard:
    """The Host check stops a page on another site from reaching this server under a name of its own."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app, self._hosts = app, {*LOOPBACK, *map(host_name, hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        async def received() -> Message:
            return unread.pop() if unread else await receive()

        app = self._app
        if host_name(Headers(scope=scope).get("host", "")) not in self._hosts:
            app = refusal(400, _UNKNOWN_HOST)
        elif (body := await _body(receive)) is None:
            app = refusal(413, f"the request is larger than the limit of {size_text(REQUEST_BYTES)}")
        else:
            unread = [{"type": "http.request", "body": body}]
        try:
            await app(scope, received, send_with_headers)
        except Exception as error:
            log_failure(error)
            await refusal(500, "something went wrong in the server")(scope, receive, send_with_headers)


async def _body(receive: Receive) -> bytes | None:
    """None if it is too large. Bytes are counted as they come, as a request need not state its length."""
    body, more = bytearray(), True
    while more:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > REQUEST_BYTES:
            return None
        more = message.get("more_body", False)
    return bytes(body)

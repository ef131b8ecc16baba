"""Who may talk to the studio: its own page, on this computer, with the token."""

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    """The token leads every path. A cookie would also be sent to any other server on this computer."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app, self.token = app, token
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
                MutableHeaders(scope=message).setdefault("Cache-Control", "no-cache")
            await send(message)

        await (self._own_answer(HTTPConnection(scope)) or self.app)(scope, receive, send_with_headers)

    def _own_answer(self, request: HTTPConnection) -> Response | None:
        host, path = request.headers.get("host"), request.scope["path"]
        if host not in self.hosts or request.headers.get("origin") not in (None, f"http://{host}"):
            return PlainTextResponse("The studio answers only its own page.", 403)
        given = request.query_params.get("token", "") if path == "/" else path.removeprefix("/").partition("/")[0]
        if not compare_digest(given.encode(), self.token.encode()):
            return PlainTextResponse("Open the whole address that `mazepipe studio` printed.", 403)
        return RedirectResponse(f"/{self.token}/") if path == "/" else None

"""Middleware that keeps web sites and strangers from driving a server."""

import secrets
from base64 import b64encode
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

USER = "aspectra"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass
class SameSite:
    """Refuses what another site's page asks for, other than following a link."""

    app: ASGIApp
    local: bool  # no password guards it, so a site must not reach it under a name of its own

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        foreign = scope["type"] != "lifespan" and self._is_foreign(Headers(scope=scope))
        refusal = PlainTextResponse("Requests from other sites are refused.", 403)
        await (_refuse(scope, refusal) if foreign else self.app)(scope, receive, send)

    def _is_foreign(self, headers: Headers) -> bool:
        address = headers.get("host", "")
        name, _, port = address.rpartition(":")
        if self.local and not is_loopback(name if port.isdigit() else address):
            return True
        if "origin" in headers and headers["origin"].partition("://")[2] != address:
            return True
        embedded = headers.get("sec-fetch-dest") != "document"
        return embedded and headers.get("sec-fetch-site") in ("cross-site", "same-site")


@dataclass
class Login:
    """HTTP basic authentication, for all but the health check."""

    app: ASGIApp
    password: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        allowed = scope["type"] == "lifespan" or scope["path"] == "/health" or self._knows(scope)
        challenge = {"WWW-Authenticate": 'Basic realm="Aspectra", charset="UTF-8"'}
        refusal = PlainTextResponse(f"Log in as {USER}.", 401, challenge)
        await (self.app if allowed else _refuse(scope, refusal))(scope, receive, send)

    def _knows(self, scope: Scope) -> bool:
        given = Headers(scope=scope).get("authorization", "").encode()
        return secrets.compare_digest(
            given, b"Basic " + b64encode(f"{USER}:{self.password}".encode())
        )


def _refuse(scope: Scope, response: Response) -> ASGIApp:
    return WebSocketClose(1008) if scope["type"] == "websocket" else response

"""Who may reach the server, and under which names."""

import hmac
import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from modeling.errors import FactscribeError

SHORTEST_TOKEN = 16
_HOST_HEADER = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d+)?")
_ADDRESS = re.compile(rf"https?://{_HOST_HEADER.pattern}/?")


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    """The address that it listens on."""
    token: str | None = None
    names: tuple[str, ...] = ()
    """Further host names, such as a proxy's."""
    address: str | None = None
    """The URL at which other people reach it. It answers to that name too."""

    def __post_init__(self) -> None:
        if self.address is not None and not _ADDRESS.fullmatch(self.address):
            raise FactscribeError(
                f"--address must be like https://rate.example.org, not {self.address!r:.80}"
            )
        if self.token is None and not self.is_local:
            name = (*self.known_names, self.host)[0]
            raise FactscribeError(
                f"{name} is open to other machines, so it needs a token: "
                "set FACTSCRIBE_TOKEN, for instance to the output of `openssl rand -hex 16`"
            )
        if self.token is not None and not re.fullmatch(f"[!-~]{{{SHORTEST_TOKEN},}}", self.token):
            raise FactscribeError(
                f"the token needs at least {SHORTEST_TOKEN} ASCII characters, and no spaces"
            )
        if odd := [name for name in self.names if not re.fullmatch(r"[\w.-]+", name)]:
            raise FactscribeError(f"give a host name with no scheme or port, not {odd[0]!r}")

    @property
    def known_names(self) -> tuple[str, ...]:
        return (*filter(None, [urlsplit(self.address or "").hostname]), *self.names)

    @property
    def is_local(self) -> bool:
        return is_loopback(self.host) and not self.known_names

    def answers_to(self, host_header: str) -> bool:
        """Another site can point its own name at this server, and then read its pages."""
        if not (found := _HOST_HEADER.fullmatch(host_header.lower())):
            return False
        name = found[1] or found[2]
        if self.is_local:
            return is_loopback(name)
        known = ("localhost", self.host, socket.gethostname(), *self.known_names)
        return _address(name) is not None or name in map(str.lower, known)

    @property
    def session(self) -> str:
        """What a signed-in browser keeps in place of the token."""
        return hmac.new((self.token or "").encode(), b"session", "sha256").hexdigest()

    def is_token(self, given: str) -> bool:
        return self.token is None or _same(given.strip(), self.token)

    def admits(self, authorization: str, session: str) -> bool:
        scheme, _, token = authorization.partition(" ")
        bearer = token if scheme.lower() == "bearer" else ""
        return self.is_token(bearer) or _same(session, self.session)


def _same(given: str, secret: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, secret)


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"

"""The providers that the operator has set. Reading them makes no network call."""

from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from mafia_site.environment import SetupError, text

DISCOVERY = "/.well-known/openid-configuration"
LONGEST_NAME = 40
LONGEST_ISSUER = 200  # allauth's column


@dataclass(frozen=True)
class Provider:
    slug: str  # in our routes
    name: str
    # Stored with each linked account. For OpenID Connect it is the address, so that if the operator
    # changes provider, the new one's user 1 cannot sign in as the old one's.
    issuer: str
    client_id: str
    secret: str = field(repr=False)


def from_environment() -> dict[str, Provider]:
    return {each.slug: each for each in (_discord(), _openid_connect()) if each}


def is_private_line(address: str) -> bool:
    """Whether nobody on the network can read or change what is sent there."""
    with suppress(ValueError):
        url = urlsplit(address)
        if url.hostname and url.port != 0 and address.isprintable() and " " not in address:
            return url.scheme == "https" or (
                url.scheme == "http"
                and (url.hostname == "localhost" or ip_address(url.hostname).is_loopback)
            )
    return False


def _discord() -> Provider | None:
    values = _all_or_none("MAFIA_DISCORD_CLIENT_ID", "MAFIA_DISCORD_CLIENT_SECRET")
    if not values:
        return None
    client_id, secret = values
    if not client_id.isdecimal():
        raise SetupError("MAFIA_DISCORD_CLIENT_ID must be the number that Discord calls Client ID.")
    return Provider("discord", "Discord", "discord", client_id, secret)


def _openid_connect() -> Provider | None:
    values = _all_or_none("MAFIA_OIDC_URL", "MAFIA_OIDC_CLIENT_ID", "MAFIA_OIDC_CLIENT_SECRET")
    name = " ".join(text("MAFIA_OIDC_NAME").split())
    if not values:
        if name:
            raise SetupError("MAFIA_OIDC_URL must be set too, since MAFIA_OIDC_NAME is.")
        return None
    address, client_id, secret = values
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise SetupError(f"MAFIA_OIDC_NAME must be plain text of up to {LONGEST_NAME} characters.")
    issuer = _issuer(address)
    return Provider("oidc", name or urlsplit(issuer).hostname or "", issuer, client_id, secret)


def _issuer(address: str) -> str:
    """One spelling, whether it was given with a final slash or as its discovery document."""
    address = address.rstrip("/").removesuffix(DISCOVERY).rstrip("/")
    if not is_private_line(address) or set(address) & set("?#@") or len(address) > LONGEST_ISSUER:
        raise SetupError(
            "MAFIA_OIDC_URL must be the provider's issuer, like https://id.example.org/realms/town "
            "(http is only for localhost)."
        )
    url = urlsplit(address)
    return f"{url.scheme}://{url.netloc.lower()}{url.path}"


def _all_or_none(*names: str) -> list[str]:
    given = [name for name in names if text(name)]
    for name in names if given else ():
        if name not in given:
            raise SetupError(f"{name} must be set too, since {given[0]} is.")
        if not (text(name).isascii() and text(name).isprintable()):
            raise SetupError(f"{name} must be one line of ASCII, as the provider gives it.")
    return [text(name) for name in given]

"""A URL's public part, and the owner-only files that keep the rest.

Any part of a query may be a secret. A database therefore records `https://host/path?…#1a2b3c4d`, and the
label after `#` names the file that holds the whole URL on the machine that loaded it.
"""

import os
import re
from pathlib import Path

from gokin.errors import GokinError
from gokin.folders import data_folder

# The second form is a password with an unescaped / ? or # in it.
_USER_INFO = re.compile(r"(?<=://)(?:[^/?#]*@|[^/:?#\[]*:(?!\d*(?:[/?#]|$)).*@)")
_RECORDED = re.compile(r"[^?#]*(?:\?…)?#([0-9a-f]{8})")


def is_url(text: str) -> bool:
    return re.match(r"[a-z][a-z0-9+.-]+://", text, re.IGNORECASE) is not None


def public_url(url: str) -> str:
    """The URL without a user name, a password, a query or a fragment."""
    address, *parameters = re.split(r"[?;]", _USER_INFO.sub("", url, count=1).partition("#")[0], maxsplit=1)
    return f"{address}?…" if any(parameters) else address


def file_name(location: str) -> str:
    """The last part of a path or of a URL's path."""
    path = public_url(location).removesuffix("?…") if is_url(location) else location
    return re.split(r"[/\\]", path)[-1]


def is_public(location: str) -> bool:
    """Whether a location may be stored and shown as it is."""
    if not is_url(location):
        return True
    public = location.rpartition("#")[0] if _RECORDED.fullmatch(location) else location
    return public == public_url(public)


def recorded(location: str) -> str:
    """The form of a location that a database may hold. On one machine, a URL always gets the same."""
    if is_public(location):
        return location
    content = os.fsencode(location)
    try:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        file = next((one for one in sorted(_folder().glob("?" * 8)) if one.read_bytes() == content), None)
        if file is None:
            file = _folder() / os.urandom(4).hex()
            file.touch(mode=0o600, exist_ok=False)
            file.write_bytes(content)
    except OSError as error:
        raise GokinError(
            f"cannot keep the address of {public_url(location)} in {_folder()}: {error.strerror}; "
            "set GOKIN_HOME to a folder that you may write to"
        ) from None
    return f"{public_url(location)}#{file.name}"


def whole(location: str) -> str | None:
    """Undo `recorded`, or return None if this user on this machine does not have the URL."""
    label = _RECORDED.fullmatch(location) if is_url(location) else None
    if label is None:
        return location
    try:
        url = os.fsdecode((_folder() / label[1]).read_bytes())
    except OSError:
        return None
    return url if f"{public_url(url)}#{label[1]}" == location else None


def _folder() -> Path:
    return data_folder() / "private-urls"

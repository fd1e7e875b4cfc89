"""What is kept in the user's data folder."""

import hmac
import os
from pathlib import Path

from platformdirs import user_data_path

from ..tables.credentials import DEVICE_KEY, new_device_key


def data_folder() -> Path:
    return Path(os.environ.get("SKIPBO_DATA_DIR") or user_data_path("skipbo", appauthor=False))


def usual_database() -> Path:
    return data_folder() / "skipbo.sqlite3"


def device_key(server: str | None = None) -> str:
    """This user's key to their own games, or else a key of its own for somebody else's `server`."""
    file = data_folder() / "device.key"
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        file.touch(0o600)
    if not DEVICE_KEY.fullmatch(key := file.read_text("ascii", "replace").strip()):
        file.write_text(key := new_device_key(), "ascii")
    if server is None:
        return key
    return f"dev-{hmac.new(key.encode(), server.encode(), 'sha256').hexdigest()}"

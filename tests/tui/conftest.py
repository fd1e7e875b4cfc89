import pytest

from skipbo.tui import sitting, words
from skipbo.tui.preferences import PACES, Preferences


@pytest.fixture(autouse=True)
def usual_terminal(monkeypatch, tmp_path):
    """English, in colour, with a data folder of its own, and waiting for no clock."""
    monkeypatch.setenv("SKIPBO_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sitting, "HOLD_SECONDS", 600)
    Preferences(speed=len(PACES)).save()
    words.language.cache_clear()

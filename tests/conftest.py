import pytest


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server process, for all the tests that do not stop it or change its options."""
    from tests.servers import Server

    with Server(tmp_path_factory.mktemp("server") / "skipbo.sqlite3") as running:
        yield running
        assert "Traceback" not in running.output, running.output

"""Requests generated from the server's own description, well formed and not."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from skipbo.tables.credentials import new_device_key
from tests.players import Player

EXAMPLES = int(os.environ.get("SKIPBO_TEST_REQUESTS", "10"))


@pytest.fixture(scope="module")
def operations(server):
    # Opening the shared server to the home network would change the other tests' links.
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json")
    found = schema.exclude(method="POST", path="/api/network").get_all_operations()
    return [operation.ok() for operation in found]


def try_out(operation, own, victim):
    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
    def call(case):
        checks = [not_a_server_error, response_schema_conformance]
        case.call_and_validate(headers=own.headers, checks=checks)
        for table_id in [victim.id, own.id] if case.path.startswith("/api/tables/") else []:
            case.path_parameters["id"] = table_id
            case.call_and_validate(headers=own.headers, checks=checks)

    call()


def test_no_request_is_a_server_error_or_changes_another_persons_game(server, operations):
    victim, other = Player.pair(server.url)
    # The sockets keep both present. Their pings would use `random`, which Hypothesis watches.
    with victim.socket(ping_interval=None), other.socket(ping_interval=None):
        before, device = victim.state(), new_device_key()
        for operation in operations:
            try_out(operation, Player.create(server.url, "human", "greedy", device=device), victim)
        assert victim.state() == before
    assert len(operations) > 20

import re

import pytest

from tests.players import client


def files_of(server, path):
    page = client().get(server.url + path).text
    return set(re.findall(r'(?:src|href)="(/static/[^"]+)"', page))


@pytest.mark.parametrize("path", ["/", "/t/any", "/rules"])
def test_a_pages_files_are_there_and_may_be_kept(server, path):
    files = files_of(server, path)
    assert len(files) > 3
    for file in files:
        response = client().get(server.url + file, headers={"Accept-Encoding": "identity"})
        assert response.status_code == 200, file
        assert "content-encoding" not in response.headers
        assert response.headers["cache-control"] == "max-age=31536000"


def test_a_page_from_before_an_upgrade_gets_files_that_it_may_not_keep(server):
    response = client().get(f"{server.url}/static/00000000/js/site.js")
    assert (response.status_code, response.headers["cache-control"]) == (200, "no-store")
    assert response.headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    "path",
    ["js/none.js", "..%2Fpages.py", "css/base+none.css", "js", f"css/{'base+' * 50}base.css"],
)
def test_nothing_else_is_served(server, path):
    assert client().get(f"{server.url}/static/0/{path}").status_code == 404


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({}, "en"),
        ({"Accept-Language": "fr-CH, de;q=0.8, en;q=0.5"}, "de"),
        ({"Accept-Language": "de", "Cookie": "language=en"}, "en"),
        ({"Cookie": 'language=../x; theme="><b'}, "en"),
    ],
)
def test_the_language_is_the_chosen_one_or_else_the_browsers(server, headers, language):
    page = client().get(server.url, headers=headers).text
    assert f'<html lang="{language}" data-theme="auto">' in page


@pytest.mark.parametrize("folder", ["t", "pads"])
@pytest.mark.parametrize("pasted", ["abcdefgh23456789).", "ABCDEFGH23456789%E2%80%9C"])
def test_a_link_may_bring_punctuation_from_its_sentence(server, folder, pasted):
    response = client().get(f"{server.url}/{folder}/{pasted}", follow_redirects=False)
    assert response.headers["location"] == f"/{folder}/abcdefgh23456789"

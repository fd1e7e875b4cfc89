"""A score pad, kept through the HTTP API."""

from skipbo.tables.credentials import new_device_key
from tests.players import answer, client


class Pad:
    """`now` is the pad as it was last written."""

    def __init__(self, server, *names, rounds=(), key=None, **heading):
        self.url, self.key = server.url, key or new_device_key()
        self.now = answer(self._request("POST", "", json={"names": names, **heading}))
        for cards_left in rounds:
            self.write("/rounds", cards_left=cards_left)

    @property
    def page(self):
        return f"{self.url}/pads/{self.now['id']}"

    def _request(self, method, path, language="en", **options):
        headers = {"Authorization": f"Bearer {self.key}", "Accept-Language": language}
        return client().request(method, f"{self.url}/api/pads{path}", headers=headers, **options)

    def send(self, method, path="", **options):
        return self._request(method, f"/{self.now['id']}{path}", **options)

    def get(self, path="", **options):
        return self.send("GET", path, **options)

    def post(self, path, **body):
        return self.send("POST", path, json={"version": self.now["version"], **body})

    def write(self, path, **body):
        self.now = answer(self.post(path, **body))

    def listed(self, **query):
        return answer(self._request("GET", "", params=query))["pads"]

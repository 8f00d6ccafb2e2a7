"""What a run and an experiment on a server have in common."""

from typing import ClassVar

from xcs_dashboard.client.connection import Connection


class Remote:
    _collection: ClassVar[str]

    def __init__(self, connection: Connection, id: str) -> None:
        self._connection = connection
        self._path = f"/{self._collection}/{id}"
        self.id = id
        self.url = f"{connection.url}/#{self._path}"
        """Its page in the dashboard."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {self.url}>"

    def pause(self) -> None:
        self._connection.post(f"{self._path}/pause")

    def resume(self) -> None:
        self._connection.post(f"{self._path}/resume")

    def stop(self) -> None:
        self._connection.post(f"{self._path}/stop")

    def delete(self) -> None:
        self._connection.call("DELETE", self._path)

"""What the dashboard refuses and why. Each error's text is written for the user."""


class DashboardError(Exception):
    """The root of the dashboard's errors. `status` is the HTTP status that reports it."""

    status = 400


class UnauthorizedError(DashboardError):
    """The server needs a token and the request has no valid one."""

    status = 401


class ForbiddenError(DashboardError):
    """The request comes from another site, or would change something through a read-only link."""

    status = 403


class NotFoundError(DashboardError):
    """No run, experiment or table has that id."""

    status = 404


class ConflictError(DashboardError):
    """The status of a run does not allow the action."""

    status = 409


class TooLargeError(DashboardError):
    """A stated limit would be passed."""

    status = 413


class InvalidError(DashboardError, ValueError):
    """One field of the input is wrong."""

    status = 422

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field
        self.message = message


class BusyError(DashboardError):
    """Too much costly reading is waiting already."""

    status = 429


class StorageError(DashboardError):
    """The store cannot be written, most often because the disk is full."""

    status = 507


class StartupError(DashboardError):
    """The data directory, the port or the cluster cannot be used."""


class UnusableStoreError(StartupError):
    """The store cannot be opened. The command knows how another can be chosen."""


class InUseError(UnusableStoreError):
    """Another process has the store open."""


class FolderTakenError(DashboardError):
    """A folder for results holds something else than earlier work of the same spec."""

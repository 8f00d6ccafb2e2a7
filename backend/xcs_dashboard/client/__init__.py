"""Drive a running dashboard from a script or a notebook.

```python
client = Client("http://127.0.0.1:8000")
run = client.start_run({"environment": {"kind": "woods", "map": "woods2"}})
run.wait()
run.figure()
```
"""

from xcs_dashboard.client.client import Client
from xcs_dashboard.client.connection import ClientError, RefusedError, RunFailedError
from xcs_dashboard.client.experiments import RemoteExperiment
from xcs_dashboard.client.runs import RemoteRun

__all__ = [
    "Client",
    "ClientError",
    "RefusedError",
    "RemoteExperiment",
    "RemoteRun",
    "RunFailedError",
]

"""Prints the OpenAPI document, from which the frontend's types are generated."""

import json

from xcs_dashboard.server.access.policy import AccessPolicy
from xcs_dashboard.server.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app(AccessPolicy()).openapi(), indent=2))

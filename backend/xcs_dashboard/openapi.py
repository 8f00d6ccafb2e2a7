"""Prints the OpenAPI document, from which the frontend's types are generated."""

import json

from xcs_dashboard.app import create_app
from xcs_dashboard.security import Policy

if __name__ == "__main__":
    print(json.dumps(create_app(Policy()).openapi(), indent=2))

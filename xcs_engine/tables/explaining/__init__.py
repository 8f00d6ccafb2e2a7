"""Why a new row gets its class or its number."""

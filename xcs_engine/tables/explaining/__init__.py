"""Why a new row gets its class."""

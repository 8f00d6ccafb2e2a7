"""The SQLite store: `database` opens it, and each other module holds one table's queries."""

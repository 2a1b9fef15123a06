"""Write results to a folder, a database file or a schema, and load them again."""

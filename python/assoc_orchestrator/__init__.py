"""Association-rule mining in SQL, where the data already is."""

__version__ = "0.1.0"

"""Connections to the engines that run the SQL."""

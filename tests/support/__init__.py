"""What the tests share: oracles, engines, servers and sample data."""

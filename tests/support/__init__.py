"""What the tests share: oracles, engines, servers and sample data."""

import pytest

pytest.register_assert_rewrite("support.dbt_models", "support.tables")

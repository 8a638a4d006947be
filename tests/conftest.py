import os

import pytest
from hypothesis import settings

import gdlib

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def engel():
    income, food = gdlib.datasets.engel()
    return gdlib.design_matrix(income / 1000), food / 1000


@pytest.fixture(scope="session")
def require():
    """Skip for want of a program, except in CI, where that is a failure."""

    def need(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not on PATH")

    return need

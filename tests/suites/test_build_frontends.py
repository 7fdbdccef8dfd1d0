"""The build backend works under every frontend and over every backend, isolated or not."""

import pytest

from backend.building import BACKENDS
from backend.frontends import check_editable, check_wheel

pytestmark = [
    pytest.mark.parametrize("backend", BACKENDS),
    pytest.mark.parametrize("is_isolated", [True, False], ids=["isolated", "shared"]),
]


@pytest.mark.parametrize("frontend", ["pip", "build", "uv"])
def test_wheel(python, frontend, backend, is_isolated, tmp_path):
    check_wheel(python, frontend, backend, is_isolated, tmp_path)


@pytest.mark.parametrize("frontend", ["pip", "uv"])
def test_editable(python, frontend, backend, is_isolated, tmp_path):
    check_editable(python, frontend, backend, is_isolated, tmp_path)

import pytest

from tests.support.endgames import TINY


@pytest.fixture
def tiny_file(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    return tmp_path / "tiny.toml"

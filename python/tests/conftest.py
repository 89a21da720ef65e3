import pytest


@pytest.fixture(autouse=True, scope="session")
def tables_of_our_own(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILEBASE_DB_DIR", str(tmp_path_factory.mktemp("tables")))
        yield

import pytest
import pytest_lsp
from pytest_lsp import LanguageClient

from tests.editor.desk import SERVER, Desk, start


@pytest_lsp.fixture(config=SERVER, scope="session", loop_scope="session")
async def client(lsp_client: LanguageClient):
    await start(lsp_client, "visual-studio-code")
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
async def desk(client, tmp_path):
    desk = Desk(client, tmp_path)
    yield desk
    await desk.close()

from chesslangc.loading import LIBRARY
from tests.support import ROOT

EXAMPLES = sorted((ROOT / "examples").glob("*.cl"))
GAMES = [*EXAMPLES, *sorted(LIBRARY.glob("*.cl"))]

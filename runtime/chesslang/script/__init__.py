"""What a generated module with a script may use, besides `chesslang.kit`.

That covers the names here and the members of `Realm` that `chesslang.abi` lists.
"""

from chesslang.abi.version_1 import Engine as ScriptedEngine
from chesslang.script.hooks import Script
from chesslang.script.realm import Realm
from chesslang.script.values import UNDEFINED

__all__ = ["UNDEFINED", "Realm", "Script", "ScriptedEngine"]

"""What a generated module with a script may use, besides `chesslang.kit`.

That covers the names here and the members of `Realm` that `chesslang.abi` lists.
"""

from chesslang.script.quick import ScriptedEngine
from chesslang.script.realm import Realm, Script
from chesslang.script.values import UNDEFINED

__all__ = ["UNDEFINED", "Realm", "Script", "ScriptedEngine"]

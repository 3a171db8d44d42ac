"""What a generated module with a script may use, besides `chesslang.kit`.

That covers the names here and the members of `Realm` that modules touch. `Realm` is the top of a
stack of layers: values, operators, calls, properties, realm.
"""

from chesslang.script.quick import ScriptedEngine
from chesslang.script.realm import Realm, Script
from chesslang.script.values import UNDEFINED

__all__ = ["UNDEFINED", "Realm", "Script", "ScriptedEngine"]

"""Supplies Py4J's exceptions to the scripts that catch them, and gives way to a real Py4J."""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

_others = [entry for entry in sys.path if os.path.basename(entry) != "stand_ins"]
_real = PathFinder.find_spec("py4j", _others)
if _real is not None and _real.origin is not None and _real.loader is not None:
    sys.modules["py4j"] = module_from_spec(_real)
    _real.loader.exec_module(sys.modules["py4j"])

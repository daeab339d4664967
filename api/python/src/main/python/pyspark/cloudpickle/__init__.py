"""The name of PySpark's own copy of cloudpickle, which its pickle files mention."""

import importlib
import sys

_cloudpickle = importlib.import_module("cloudpickle")
_implementation = importlib.import_module("cloudpickle.cloudpickle")

sys.modules[f"{__name__}.cloudpickle"] = _implementation
sys.modules[f"{__name__}.cloudpickle_fast"] = sys.modules.get("cloudpickle.cloudpickle_fast", _implementation)


def __getattr__(name: str) -> object:
    return getattr(_cloudpickle, name)

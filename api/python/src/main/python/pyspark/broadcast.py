"""An earlier place of these names."""

from pyspark.core.broadcast import Broadcast

__all__ = ["Broadcast"]

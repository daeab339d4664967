"""An application's settings."""

from collections.abc import Iterable

from pyspark.driver import bridge
from pyspark.errors import PySparkRuntimeError


class SparkConf:
    """With `loadDefaults` it begins with what spark-submit was given. Setters return the object itself."""

    def __init__(self, loadDefaults: bool = True) -> None:
        self._loads_defaults = loadDefaults
        self._values: dict[str, str] = {}
        if loadDefaults and bridge.is_open():
            self._values.update(bridge.request("context.defaults"))

    def set(self, key: str, value: object) -> "SparkConf":
        self._values[key] = str(value)
        return self

    def setIfMissing(self, key: str, value: object) -> "SparkConf":
        return self if key in self._values else self.set(key, value)

    def setMaster(self, value: str) -> "SparkConf":
        return self.set("spark.master", value)

    def setAppName(self, value: str) -> "SparkConf":
        return self.set("spark.app.name", value)

    def setSparkHome(self, value: str) -> "SparkConf":
        return self.set("spark.home", value)

    def setExecutorEnv(
        self, key: str | None = None, value: str | None = None, pairs: Iterable[tuple[str, str]] | None = None
    ) -> "SparkConf":
        if (key is None) == (pairs is None):
            raise PySparkRuntimeError("Give setExecutorEnv either a key and a value, or pairs.")
        given = [(key, value)] if pairs is None else pairs
        return self.setAll((f"spark.executorEnv.{name}", each) for name, each in given)

    def setAll(self, pairs: Iterable[tuple[str, object]]) -> "SparkConf":
        for key, value in pairs:
            self.set(key, value)
        return self

    def get(self, key: str, defaultValue: str | None = None) -> str | None:
        return self._values.get(key, defaultValue)

    def getAll(self) -> list[tuple[str, str]]:
        return list(self._values.items())

    def contains(self, key: str) -> bool:
        return key in self._values

    def toDebugString(self) -> str:
        return "\n".join(f"{key}={value}" for key, value in sorted(self._values.items()))

"""The one private corner of PySpark that many scripts use, `sc._jsc.hadoopConfiguration()`."""

from typing import NoReturn

from pyspark.driver import bridge


class NoGateway:
    """Stands where PySpark has a Py4J object."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, member: str) -> NoReturn:
        raise AttributeError(
            f"Bulti has no Py4J gateway, so {self._name}.{member} does not exist. Only"
            " sc._jsc.hadoopConfiguration() does. Use sc.setLogLevel and Python's logging for logs,"
            " spark.hadoop.* settings for Hadoop, and `hadoop fs` or pyarrow.fs for its files."
        )


class JavaContext(NoGateway):
    def __init__(self) -> None:
        super().__init__("sc._jsc")

    def hadoopConfiguration(self) -> "HadoopConfiguration":
        return HadoopConfiguration("hadoopConfiguration()")


class HadoopConfiguration(NoGateway):
    def get(self, name: str, default: str | None = None) -> str | None:
        value = bridge.request("context.getHadoop", name)
        return default if value is None else value

    def getInt(self, name: str, default: int) -> int:
        return int(self.get(name) or default)

    def getBoolean(self, name: str, default: bool) -> bool:
        return (self.get(name) or str(default)).strip().lower() == "true"

    def set(self, name: str, value: object) -> None:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        bridge.request("context.setHadoop", name, text)

    def setIfUnset(self, name: str, value: object) -> None:
        if self.get(name) is None:
            self.set(name, value)

    def unset(self, name: str) -> None:
        bridge.request("context.unsetHadoop", name)

    getLong = getInt
    setInt = setLong = setBoolean = setFloat = setDouble = set

"""A session's temporary views. There are no databases and no lasting tables."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyspark.sql import _engine
from pyspark.storagelevel import StorageLevel

if TYPE_CHECKING:
    from pyspark.sql.session import SparkSession


class Catalog:
    """What ``spark.catalog`` gives."""

    def __init__(self, session: SparkSession) -> None:
        self._session = session

    def tableExists(self, tableName: str) -> bool:
        return bool(_engine.request("session.hasView", self._session, tableName))

    def dropTempView(self, viewName: str) -> bool:
        return bool(_engine.request("session.dropView", self._session, viewName))

    def isCached(self, tableName: str) -> bool:
        return self._session.table(tableName).is_cached

    def cacheTable(self, tableName: str, storageLevel: StorageLevel | None = None) -> None:
        self._session.table(tableName).persist(storageLevel or StorageLevel.MEMORY_AND_DISK_DESER)

    def uncacheTable(self, tableName: str) -> None:
        self._session.table(tableName).unpersist()

    def clearCache(self) -> None:
        _engine.request("session.clearCache", self._session)

    def __getattr__(self, name: str) -> Any:
        raise _engine.no_attribute("Catalog", name)

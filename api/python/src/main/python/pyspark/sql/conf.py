"""A session's settings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pyspark.errors import SparkNoSuchElementException
from pyspark.sql import _engine

if TYPE_CHECKING:
    from pyspark.sql.session import SparkSession

_NO_DEFAULT: Any = object()


class RuntimeConfig:
    """What ``spark.conf`` gives. The settings begin as the context's."""

    def __init__(self, session: SparkSession) -> None:
        self._session = session

    def set(self, key: str, value: str | int | bool) -> None:
        _engine.request("session.set", self._session, key, _engine.setting(value))

    def unset(self, key: str) -> None:
        _engine.request("session.unset", self._session, key)

    def get(self, key: str, default: str | None = _NO_DEFAULT) -> str | None:
        if default is not _NO_DEFAULT:
            return self.getAll.get(key, default)
        value = _engine.request("session.get", self._session, key)
        if value is None:
            raise SparkNoSuchElementException(f"[SQL_CONF_NOT_FOUND] {key} is not set.")
        return str(value)

    @property
    def getAll(self) -> dict[str, str]:
        return dict(_engine.request("session.settings", self._session))

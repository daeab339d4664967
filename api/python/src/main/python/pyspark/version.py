"""The version of Spark whose API this is."""

__version__ = "4.2.1"

"""The RDD API."""

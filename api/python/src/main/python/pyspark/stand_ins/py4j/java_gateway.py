raise ImportError(
    "Bulti has no Py4J gateway, so py4j.java_gateway does not exist. Of the JVM, only"
    " sc._jsc.hadoopConfiguration() is there."
)

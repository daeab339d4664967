"""What runs only on the driver: the bridge to the JVM, and the plans that are sent over it."""

class Py4JError(Exception):
    pass


class Py4JNetworkError(Py4JError):
    pass


class Py4JJavaError(Py4JError):
    pass

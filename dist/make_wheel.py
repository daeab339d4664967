"""make_wheel.py HOME VERSION FOLDER: packs an installed layout as a wheel, and prints its path.

The package's own folder becomes the installation, with `bin`, `conf` and `jars` in it.
"""

import base64
import hashlib
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

SCRIPTS = ("bulti-cache.sh", "bulti-env.sh", "pyspark", "spark-submit")

METADATA = """\
Metadata-Version: 2.1
Name: bulti
Version: {version}
Summary: PySpark's RDD API on Bulti's engine, locally or on Hadoop YARN. It needs Java 17 or later.
License: Apache-2.0
Requires-Python: >=3.10
Requires-Dist: cloudpickle>=2.2
"""

WHEEL = """\
Wheel-Version: 1.0
Generator: bulti
Root-Is-Purelib: true
Tag: py3-none-any
"""

ENTRY_POINTS = """\
[console_scripts]
pyspark = pyspark.driver.launch:run_command
spark-submit = pyspark.driver.launch:run_command
"""


def contents(home: Path, version: str) -> Iterator[tuple[str, bytes]]:
    package = home / "python"
    for file in sorted(package.rglob("*")):
        if file.is_file() and "__pycache__" not in file.parts:
            yield file.relative_to(package).as_posix(), file.read_bytes()
    installed = [*(home / "bin" / name for name in SCRIPTS), *home.glob("conf/*.template"), *home.glob("jars/*.jar")]
    for file in sorted(installed):
        yield f"pyspark/{file.relative_to(home).as_posix()}", file.read_bytes()
    # A script may import py4j before pyspark.
    yield "bulti.pth", b"pyspark/stand_ins\n"
    info = f"bulti-{version}.dist-info"
    yield f"{info}/LICENSE", (home / "LICENSE").read_bytes()
    yield f"{info}/METADATA", METADATA.format(version=version).encode()
    yield f"{info}/WHEEL", WHEEL.encode()
    yield f"{info}/entry_points.txt", ENTRY_POINTS.encode()


def add(wheel: zipfile.ZipFile, name: str, content: bytes) -> None:
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (0o100755 if name.startswith("pyspark/bin/") else 0o100644) << 16
    wheel.writestr(entry, content, zipfile.ZIP_STORED if name.endswith(".jar") else zipfile.ZIP_DEFLATED)


def main(home: str, maven_version: str, folder: str) -> None:
    version = maven_version.replace("-SNAPSHOT", ".dev0")
    target = Path(folder, f"bulti-{version}-py3-none-any.whl")
    record = f"bulti-{version}.dist-info/RECORD"
    rows = []
    with zipfile.ZipFile(target, "w") as wheel:
        for name, content in contents(Path(home), version):
            add(wheel, name, content)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
            rows.append(f"{name},sha256={digest},{len(content)}\n")
        add(wheel, record, "".join([*rows, f"{record},,\n"]).encode())
    print(target)


if __name__ == "__main__":
    main(*sys.argv[1:])

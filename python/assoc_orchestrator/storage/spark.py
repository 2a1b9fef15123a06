"""A folder at any path that Spark can reach. Each table is a folder of part files there."""

import errno
import io
from collections.abc import Iterator
from typing import Any, Self

from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.interrupts import interruptible
from assoc_orchestrator.storage.files import CODECS, text_cells
from assoc_orchestrator.storage.folder import Folder


class HadoopPath:
    """A path of Hadoop's FileSystem, in the manner of pathlib."""

    def __init__(self, session: Any, location: str) -> None:
        self._session = session
        path = session._jvm.org.apache.hadoop.fs.Path(location)
        self._system = path.getFileSystem(session._jsparkSession.sessionState().newHadoopConf())
        self._path = self._system.makeQualified(path)

    def __str__(self) -> str:
        return str(self._path.toString())

    def __truediv__(self, name: str) -> Self:
        return type(self)(self._session, f"{self}/{name}")

    @property
    def name(self) -> str:
        return str(self._path.getName())

    @property
    def parent(self) -> Self:
        return type(self)(self._session, self._path.getParent().toString())

    def exists(self) -> bool:
        return bool(self._system.exists(self._path))

    def is_dir(self) -> bool:
        return bool(self._system.isDirectory(self._path))

    def iterdir(self) -> Iterator[Self]:
        for status in self._system.listStatus(self._path) if self.is_dir() else ():
            yield type(self)(self._session, status.getPath().toString())

    def open(self, mode: str) -> io.BytesIO:
        return io.BytesIO(self.read_bytes())

    def mkdir(self, *, parents: bool, exist_ok: bool) -> None:
        _check(self._system.mkdirs(self._path))

    def read_bytes(self) -> bytes:
        if not self.exists():
            raise FileNotFoundError
        stream = self._system.open(self._path)
        try:
            return bytes(stream.readAllBytes())
        finally:
            stream.close()

    def write_bytes(self, data: bytes) -> None:
        stream = self._system.create(self._path)
        stream.write(bytearray(data))
        stream.close()

    def rename(self, target: Self) -> None:
        _check(self._system.rename(self._path, target._path))

    def copy_permissions(self, target: Self) -> None:
        permissions = self._system.getFileStatus(self._path).getPermission()
        self._system.setPermission(target._path, permissions)

    def unlink(self, *, missing_ok: bool) -> None:
        self._system.delete(self._path, False)

    def rmdir(self) -> None:
        if not any(self.iterdir()):
            self._system.delete(self._path, False)

    def remove(self) -> None:
        self._system.delete(self._path, True)


def _check(succeeded: bool) -> None:
    if not succeeded:
        raise OSError(errno.EACCES, "the file system refuses")


class SparkFolder(Folder):
    def _folder(self, engine: Any) -> HadoopPath:
        if "connect" in type(engine.session).__module__:
            raise AssocError("Spark Connect cannot move files into place; use `out_schema`.")
        return HadoopPath(engine.session, self.location)

    def check(self, driver: Driver) -> None:
        with driver.engine.plain_errors():
            self.check_folder(self._folder(driver.engine))

    def write(self, driver: Driver, tables: dict[str, str]) -> None:
        with driver.engine.plain_errors():
            self.write_folder(driver, self._folder(driver.engine), tables)

    def write_table(self, driver: Driver, name: str, relation: str, place: HadoopPath) -> None:
        engine: Any = driver.engine
        cells = "*" if self.format == "parquet" else text_cells(driver, relation)
        codec = CODECS[self.format][self.compression]
        options = {
            "sep": "\t" if self.format == "tsv" else ",",
            "header": True,
            "escape": '"',
            # Spark trims by default, but in a table the spaces belong to the item.
            "ignoreLeadingWhiteSpace": False,
            "ignoreTrailingWhiteSpace": False,
        }

        def save() -> None:
            with engine.plain_errors():
                writer = engine.session.sql(f"select {cells} from {relation} as result").write
                if self.format == "parquet":
                    writer.parquet(str(place), compression=codec)
                else:
                    writer.csv(str(place), compression=codec, **options)

        interruptible(save, engine.cancel)

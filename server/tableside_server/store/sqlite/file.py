"""Creates, validates, opens and locks SQLite files."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from ..base import StoreError
from . import schema

BUSY_SECONDS = 5.0
"""How long a write waits for another process's."""

# On macOS a plain fsync leaves the data in the drive's cache. Elsewhere `fullfsync` does nothing.
DURABLE_SETTINGS = ("synchronous = FULL", "fullfsync = ON")

_WRITER_SETTINGS = (
    "journal_mode = WAL",
    *DURABLE_SETTINGS,
    "secure_delete = ON",
    "temp_store = MEMORY",
    # Small, because SQLite walks the whole cache after most commits that split a page.
    "cache_size = -4096",
    # The same few pages change in commit after commit, and a checkpoint copies each only once.
    "wal_autocheckpoint = 4000",
    f"journal_size_limit = {32 * 2**20}",
)


def file_uri(path: PurePath) -> str:
    """`Path.as_uri` puts a Windows share's server in the URI's authority, which SQLite refuses."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{name}" if name.startswith("/") else f"file:///{name}"


def connect(path: Path, mode: str = "rw", timeout: float = BUSY_SECONDS) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{file_uri(path)}?mode={mode}",
        uri=True,
        timeout=timeout,
        isolation_level=None,
        check_same_thread=False,
    )


@contextmanager
def explained(action: str, path: Path) -> Iterator[None]:
    """Turn a failure into one line, such as `Cannot open PATH: Permission denied.`"""
    try:
        yield
    except OSError as error:
        raise StoreError(f"Cannot {action} {path}: {error.strerror}.") from error
    except sqlite3.Error as error:
        if _code(error) == sqlite3.SQLITE_NOTADB:
            raise StoreError(f"{path} is not a Tableside database.") from error
        raise StoreError(f"Cannot {action} {path}: {error}.") from error


@contextmanager
def open_for_writing(path: Path, *, exclusive: bool, create: bool) -> Iterator[sqlite3.Connection]:
    """A connection to a migrated file. Only one process at a time may have it `exclusive`."""
    with ExitStack() as opened:
        with explained("open", path):
            if create:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                create_private(path)
            is_new = _inspect(path, may_be_empty=create) == 0
            if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
                raise StoreError(f"Cannot open {path}: it or its folder is not writable.")
            if exclusive:
                opened.enter_context(_server_lock(path))
            if is_new:
                path.chmod(0o600)
            db = opened.enter_context(closing(connect(path)))
            for setting in _WRITER_SETTINGS:
                db.execute(f"PRAGMA {setting}")
            schema.migrate(db, path)
        yield db


@contextmanager
def open_for_reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that changes nothing: an older file is migrated in a temporary copy."""
    with ExitStack() as opened:
        with explained("read", path):
            _inspect(path, may_be_empty=False)
            db = opened.enter_context(closing(_connect_to_inspect(path)))
            if not schema.is_current(db, path):
                copy = opened.enter_context(closing(sqlite3.connect("", isolation_level=None)))
                db.backup(copy)
                schema.migrate(copy, path)
                db = copy
        yield db


def _inspect(path: Path, *, may_be_empty: bool) -> int:
    if not path.exists():
        raise StoreError(f"There is no database at {path}.")
    if not path.is_file():
        raise StoreError(f"{path} is not a file.")
    with closing(_connect_to_inspect(path)) as db:
        version = schema.version_of(db, path)
    if version == 0 and not may_be_empty:
        raise StoreError(f"{path} is not a Tableside database: it is empty.")
    return version


def _connect_to_inspect(path: Path) -> sqlite3.Connection:
    # Leave the files as they are: on closing, `rw` checkpoints a WAL, and `ro` leaves a new one.
    return connect(path, "ro" if Path(f"{path}-wal").exists() else "rw")


def create_private(path: Path) -> None:
    # Never open a file that exists: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))


@contextmanager
def exclusive_lock(path: Path) -> Iterator[None]:
    """Hold SQLite's own lock on an empty file: it works everywhere, and dies with the process."""
    create_private(path)
    with closing(connect(path, timeout=0.25)) as lock:
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def _server_lock(path: Path) -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(exclusive_lock(Path(f"{path}-lock")))
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY:
                raise
            raise StoreError(
                f"{path} is in use by another Tableside server. Stop that one first; "
                "only PostgreSQL can be shared."
            ) from None
        yield


def _code(error: sqlite3.Error) -> int | None:
    return getattr(error, "sqlite_errorcode", None)

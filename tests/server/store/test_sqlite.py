import asyncio
import os
import random
import resource
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tableside_server.admin import name_and_size
from tableside_server.store import ConflictError, StoreError, UnavailableError, open_store
from tableside_server.store.sqlite import schema
from tableside_server.store.sqlite.writer import Writer
from tests.server.store.logs import batch, head, whole_log


@pytest.fixture
def database(tmp_path):
    return tmp_path / "new folder #1?" / "tableside.db"


def sql(path, script):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def contents(folder):
    """Read by another process, since closing a file here would drop SQLite's locks on it."""
    return subprocess.check_output(["cat", *sorted(folder.iterdir())])


async def assert_refused_untouched(path, reason):
    before = sorted(path.parent.iterdir()), contents(path.parent), path.stat().st_mode
    with pytest.raises(StoreError, match=reason):
        await open_store(str(path), serving=True)
    assert (sorted(path.parent.iterdir()), contents(path.parent), path.stat().st_mode) == before


async def test_the_files_are_private(store, database):
    await store.append(batch("crypt"))
    assert {stat.S_IMODE(file.stat().st_mode) for file in database.parent.iterdir()} == {0o600}


async def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("The chest bites.\n" * 100)
    await assert_refused_untouched(tmp_path / "notes.txt", "not a Tableside database")


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
async def test_another_programs_database_is_refused(database, journal):
    sql(database, f"PRAGMA journal_mode = {journal}; CREATE TABLE events (title)")
    await assert_refused_untouched(database, "belongs to another program")


async def test_a_newer_database_is_refused(store, database):
    await store.close()
    sql(database, "PRAGMA user_version = 99")
    await assert_refused_untouched(database, "newer Tableside")


async def test_a_read_only_database_is_refused(store, database, monkeypatch):
    await store.close()
    database.chmod(0o400)
    if os.access(database, os.W_OK):  # Root may write anything.
        monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(StoreError, match="not writable"):
        await open_store(str(database))


async def test_places_that_cannot_hold_a_database(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="is not a file"):
        await open_store(str(tmp_path))
    with pytest.raises(StoreError, match="Cannot open"):
        await open_store(str(tmp_path / "file/folder/tableside.db"))
    with pytest.raises(StoreError, match="There is no database"):
        await open_store(str(tmp_path / "typo.db"), create=False)
    assert os.listdir(tmp_path) == ["file"]


async def test_a_second_server_is_refused_until_the_first_dies(tmp_path, opened):
    path = tmp_path / "tableside.db"
    (tmp_path / "alias.db").symlink_to(path)
    program = (
        "import asyncio, sys; from tableside_server.store import open_store;"
        "store = asyncio.run(open_store(sys.argv[1], serving=True)); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as first:
        assert first.stdout.readline() == b"\n"
        with pytest.raises(StoreError, match="in use by another Tableside server"):
            await opened(tmp_path / "alias.db", serving=True)
        first.kill()
    await opened(path, serving=True)


async def test_a_migration_is_all_or_nothing(store, database, opened, monkeypatch):
    await store.append(batch("crypt"))
    await store.close()
    released = schema.MIGRATIONS
    step = ["UPDATE events SET format = format + 1"]

    monkeypatch.setattr(schema, "MIGRATIONS", [*released, step, ["DROP TABLE missing"]])
    await assert_refused_untouched(database, "no such table")

    monkeypatch.setattr(schema, "MIGRATIONS", [*released, step])
    for _ in range(2):
        assert (await whole_log(await opened(database), "crypt"))[0].format == 2


async def test_reads_do_not_wait_for_a_commit(store, database):
    await store.append(batch("crypt"))
    with closing(sqlite3.connect(database)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        append = asyncio.create_task(store.append(batch("crypt", 1)))
        for _ in range(20):
            assert await store.tables() == {"crypt": head(1)}
        assert not append.done()
    await append


@pytest.mark.parametrize("count", [16, 17, 128, 255, 300])
async def test_a_batch_that_takes_several_statements_is_all_or_nothing(store, count):
    await store.append(batch("crypt", command=b"roll", receipt=b"done"))
    with pytest.raises(ConflictError):
        await store.append(batch("crypt", 1, count, command=b"roll", receipt=b"again"))
    assert await store.tables() == {"crypt": head(1)}

    await store.append(long := batch("crypt", 1, count))
    assert (await whole_log(store, "crypt"))[1:] == long.rows


async def test_after_a_failed_write_the_check_tries_one(store, database):
    sql(database, "ALTER TABLE probes RENAME TO a; ALTER TABLE snapshots RENAME TO b")
    await store.check()
    with pytest.raises(UnavailableError):
        await store.append(batch("crypt", snapshot=b"state"))
    with pytest.raises(UnavailableError):
        await store.check()

    sql(database, "PRAGMA legacy_alter_table = ON; ALTER TABLE a RENAME TO probes")
    await store.check()


async def test_a_deleted_table_leaves_none_of_its_words_in_the_files(store, database):
    chance = random.Random(1)
    tables = [f"table{number}" for number in range(8)]

    def words(table):
        return f"<{table}'s secret>".encode() * chance.choice([1, 3, 10, 20, 400])

    for after in range(150):
        await asyncio.gather(
            *(store.append(batch(t, after, snapshot=words(t), body=words(t))) for t in tables)
        )
    for table in tables:
        secret = f"<{table}'s secret>".encode()
        assert contents(database.parent).count(secret) > 0
        await store.delete(table)
        assert contents(database.parent).count(secret) == 0


async def test_erasing_is_finished_once_a_backup_lets_go(store, database):
    await store.append(batch("crypt", body=b"the chest bites"))
    with closing(sqlite3.connect(database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM events").fetchall()
        await store.delete("crypt")
        assert contents(database.parent).count(b"the chest bites") > 0
    await store.stale({})
    assert contents(database.parent).count(b"the chest bites") == 0


async def test_on_a_full_disk_a_deletion_goes_in_steps_and_spends_the_reserve(store, database):
    await store.append(batch("crypt", count=300))
    for after in range(300, 600):
        await store.append(batch("crypt", after, body=b"x" * 16_000))
    reserve = Path(f"{database}-reserve")
    assert reserve.stat().st_size + database.stat().st_size > 300 * 16_000 + 2**21

    # No file may outgrow the database, and the WAL has already used much of that.
    sql(database, "PRAGMA wal_checkpoint(TRUNCATE)")
    for after in range(150):
        await store.append(batch("tower", after))
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (database.stat().st_size + 2**16, before[1]))
    try:
        await store.delete("crypt")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (await store.tables(), reserve.exists()) == ({"tower": head(150)}, False)


async def test_a_deletion_that_was_cut_short_shows_nothing_and_is_finished(
    store, database, opened, monkeypatch
):
    await store.append(batch("crypt", count=350, snapshot=b"state"))
    first_step = Writer.delete_some
    with monkeypatch.context() as killed:
        killed.setattr(Writer, "delete_some", lambda *arguments: first_step(*arguments) or True)
        await store.delete("crypt")
    await store.close()

    again = await opened(database, serving=True)
    assert (await again.tables(), await again.snapshot("crypt")) == ({}, None)
    assert await name_and_size(again, "crypt") == ("-", 0)
    for after in (0, 350):
        with pytest.raises(ConflictError):
            await again.append(batch("crypt", after))
    assert await whole_log(again, "crypt")
    for _ in range(3):
        await again.stale({})
    assert await whole_log(again, "crypt") == []

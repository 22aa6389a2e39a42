"""One node against two, on PostgreSQL: python -m tests.bench.nodes"""

import asyncio
import os
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from tests.bench.compare import beside, rounded
from tests.bench.harness import LOAD_CORE, SERVER_CORE, install_peers, measure, started
from tests.faults.club import Club
from tests.support.nginx import nginx_before
from tests.support.postgres import PostgresServer

LAYOUTS = {
    "One node": (lambda new: [new()], True),
    "Two, routed by table": (lambda new: [new()] * 2, True),
    "Two, with a database each": (lambda new: [new(), new()], True),
    "Two, every table on both": (lambda new: [new()] * 2, False),
}
"""Each node's database, and whether a table stays on one node."""


@click.command(help=__doc__)
@click.option("--rounds", default=3)
@click.option("--tables", default=200)
@click.option("--seconds", default=3.0, help="To warm up, and then to measure.")
@click.option("--kills", default=1, help="How often to time the killing of a node.")
@click.option("--tls", is_flag=True, help="For the kill. All clients' handshakes share one core.")
def main(rounds, tables, seconds, kills, tls):
    install_peers()
    os.sched_setaffinity(0, [SERVER_CORE])  # PostgreSQL inherits it, and shares the nodes' core.
    with PostgresServer(durable=True) as postgres:
        runs = defaultdict(list)
        for _ in range(rounds):
            for title, (databases, routed) in LAYOUTS.items():
                options = {"count": tables, "warmUp": seconds, "seconds": seconds, "routed": routed}
                options["databases"] = databases(postgres.new_database)
                figures = measure("msgpack", "tables", databasePids=[postgres.pid], **options)
                runs[title].append(figures)
        alone = [each["slowest_node"] for each in runs["One node"]]
        for title, figures in runs.items():
            medians = {name: median(each[name] for each in figures) for name in figures[0]}
            print(f"{title}:", *(f"{name}={rounded(n)}" for name, n in medians.items() if n))
            if medians["slowest_node"]:
                print("  slower node:", beside([each["slowest_node"] for each in figures], alone))

        os.sched_setaffinity(0, [LOAD_CORE])
        for _ in range(kills):
            database = postgres.new_database()
            with (
                started("msgpack", database) as doomed,
                started("msgpack", database) as survivor,
                TemporaryDirectory() as folder,
                nginx_before([doomed, survivor], Path(folder), tls=tls) as nginx,
            ):
                os.environ["SSL_CERT_FILE"] = nginx.certificate
                asyncio.run(fail_over(nginx.url, doomed, tables))


async def fail_over(address, doomed, tables):
    """Until every seat and spectator has been answered again, while the tables go on playing."""
    async with Club(address, seed=1, tables=tables, longest_pause=4) as club:
        clients = [witness.client for table in club.tables for witness in table.witnesses]
        doomed.kill()
        killed = time.monotonic()
        await asyncio.gather(*(client.send("ping") for client in clients))
        seconds = time.monotonic() - killed
        await club.plays_on(2)
        await club.audit()
        print(
            f"One killed, behind nginx: all {len(clients)} clients are back after {seconds:.1f} s; "
            f"of {club.acknowledged:,} commands none is lost or repeated"
        )


if __name__ == "__main__":
    main()

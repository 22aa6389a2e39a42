"""Starting the servers and the load, each on its own core. Linux only."""

import json
import os
import resource
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.server import Process, ServerProcess, environment

HERE = Path(__file__).parent
CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, LOAD_CORE = CORES[0], CORES[-1]
CODECS = ("msgpack", "json")
NODE, SAME_JOB, PYTHON = "Socket.IO", "Socket.IO, same job", "python-socketio"

PYTHON_PEERS = HERE / ".peers"


def install_peers():
    if not (HERE / "node_modules/libsql").exists():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=HERE, check=True)
    if not (PYTHON_PEERS / "cattrs").exists():
        install = [sys.executable, "-m", "pip", "install", "-q", "--target", PYTHON_PEERS]
        subprocess.run([*install, "-r", HERE / "peers/requirements.txt"], check=True)


def allow_many_sockets():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def pinned_to(core):
    def pin():
        os.sched_setaffinity(0, [core])
        allow_many_sockets()

    return {"preexec_fn": pin}


@contextmanager
def started(target, database=None, checkout=None):
    """A fresh server: Tableside if `target` is a codec, or else that peer.

    With a `checkout`, it is the Tableside in that folder.
    """
    # In the checkout, since the system's temporary folder may be in memory, where a sync is free.
    with TemporaryDirectory(prefix=".data-", dir=HERE) as folder:
        pin = pinned_to(SERVER_CORE)
        if target == NODE:
            server = Process(["node", HERE / "peers/relay.mjs"], environment(), **pin)
        elif target == SAME_JOB:
            command = ["node", HERE / "peers/same-job.mjs", Path(folder) / "bench.db"]
            server = Process(command, environment(), **pin)
        elif target == PYTHON:
            env = environment(PYTHONPATH=str(PYTHON_PEERS))
            server = Process([sys.executable, HERE / "peers/relay.py"], env, **pin)
        else:
            paths = [f"{checkout}/{each}" for each in ("rules", "client_protocol", "server")]
            env = {"PYTHONPATH": os.pathsep.join(paths)} if checkout else {}
            server = ServerProcess(database=database or Path(folder) / "bench.db", env=env, **pin)
        try:
            yield server.start()
        finally:
            server.kill()


def measure(target, workload, *, databases=(None,), checkout=None, **options):
    """With a node for each of `databases`."""
    with ExitStack() as stack:
        servers = [stack.enter_context(started(target, each, checkout)) for each in databases]
        options |= {
            "workload": workload,
            "codec": target if target in CODECS else None,
            "urls": [server.ws_url.removesuffix("/ws") for server in servers],
            "pids": [server.process.pid for server in servers],
        }
        load = ["node", HERE / "load/main.mjs", json.dumps(options)]
        return json.loads(subprocess.check_output(load, **pinned_to(LOAD_CORE)))

"""What the processes of test_interruptions.py run: the real API, with a kill set off at a chosen step.

All that they need is imported here, once, by the server that forks them.
"""

import hashlib
import itertools
import os
import pickle
import signal
import threading
from pathlib import Path

import ladybug
import neo4j
import pandas  # noqa: F401

import gokin
import gokin.api.dataset
import gokin.store.embedded.writer
import gokin.store.graph_arrays
import gokin.store.neo4j.writer
import gokin.store.releases.loading
import gokin.store.releases.operations
import gokin.store.releases.refreshing
from gokin.store.embedded import editor as embedded_editor
from gokin.store.embedded import reader as embedded_reader
from gokin.store.neo4j import staging as neo4j_staging
from tests.storage.small import SMALL_BUFFER_POOL

embedded_reader.BUFFER_POOL = SMALL_BUFFER_POOL

# Sees every term, and every relationship into one, whatever its other end is labelled.
EVERY_TERM = (
    "MATCH (t:Term) OPTIONAL MATCH (t)<-[r]-() "
    "RETURN t.id AS id, t.name AS name, count(r) AS links ORDER BY id"
)
QUESTIONS = {
    "status": lambda db: db.status(),
    "cypher": lambda db: db.cypher(EVERY_TERM),
    "descendants": lambda db: db.descendants("GO:0008150"),
    "ic": lambda db: db.dataset().ic(),
}
# A writer's steps: everything by which it reaches the database or the disk.
STEPS = [
    (ladybug.Connection, "execute"),
    (ladybug.Database, "close"),
    (neo4j.Session, "run"),
    (neo4j.Transaction, "run"),
    (neo4j.Transaction, "_commit"),
    (Path, "replace"),
    (Path, "unlink"),
    (os, "fsync"),
]


def answer(db, question):
    try:
        return hashlib.sha256(QUESTIONS[question](db).to_csv().encode()).hexdigest()
    except gokin.InputError as error:
        if "nothing is loaded" not in str(error):
            raise
        return None


def answers(address):
    with gokin.connect(address) as db:
        return {question: answer(db, question) for question in QUESTIONS}


def write(environment, address, method, arguments, record, kill_at=(), delay=0.0, victim=None):
    """Call a method of the database, and send its steps to `record`.

    `delay` seconds into the first step that is in `kill_at`, kill `victim` or this process. Steps go by
    name, not by number, since a batch that deadlocks is tried again and shifts every later number.
    """
    os.environ.update(environment)
    if environment.get("AS_LARGE_CHANGE"):
        neo4j_staging.MOST_CHANGES_IN_PLACE = embedded_editor.MOST_CHANGES_IN_PLACE = 0
    steps, pending, lock, latest = [], set(kill_at), threading.Lock(), threading.local()

    def kill():
        os.kill(victim or os.getpid(), signal.SIGKILL)

    def watched(function, name):
        def step(*positional, **named):
            if name in ("execute", "run"):
                latest.statement = str(positional[1])
            action = (name, getattr(latest, "statement", ""))
            with lock:
                steps.append((action, sum(earlier == action for earlier, _ in steps)))
                if steps[-1] in pending:
                    pending.clear()
                    threading.Timer(delay, kill).start() if delay else kill()
            return function(*positional, **named)

        return step

    for owner, name in STEPS:
        setattr(owner, name, watched(getattr(owner, name), name))
    try:
        with gokin.connect(address) as db:
            getattr(db, method)(**arguments)
    except gokin.GokinError as error:
        if victim is None or "Neo4j at" not in str(error):
            raise
    assert not pending
    record.write_bytes(pickle.dumps(steps))


def keep_reading(environment, address, first_question, ready, stop, seen):
    os.environ.update(environment)
    found = []
    with gokin.connect(address) as db:
        for question in itertools.islice(itertools.cycle(QUESTIONS), first_question, None):
            last = stop.is_set()
            found.append((question, answer(db, question)))
            stop.wait(0.02)  # leaves the writer a core
            if len(found) == 1:
                ready.release()
            if last:
                break
    seen.put(found)

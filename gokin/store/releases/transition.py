"""The one way in which a database moves from one release to another."""

from collections.abc import Callable
from dataclasses import replace

from gokin import progress
from gokin.notices import log
from gokin.store.difference import Difference, combined, difference
from gokin.store.reader import State, Store
from gokin.store.releases.archive import Archive, file_names
from gokin.store.releases.changes import Changes
from gokin.store.releases.manifest import Release
from gokin.store.releases.origin import Origin
from gokin.store.releases.plan import Plan, Proposal, make_plan, refuse_mishaps, whole_graph
from gokin.store.writer import AlteredGraphError, Switch, Writer, writing

ROLLBACKS = 5  # how many earlier releases keep their sources


def move(
    store: Store,
    archive: Archive,
    propose: Callable[[State], Proposal],
    *,
    force: bool,
    dry_run: bool = False,
    repair: bool = False,
) -> Changes:
    """Move to the release that `propose` gives for the current state, all at once or not at all.

    The lock is taken only once there is something sound to write. If another writer got in first,
    the proposal is made again.
    """

    def prepare(state: State) -> tuple[Plan, State]:
        proposal = propose(state)
        with progress.task("Comparing releases"):
            plan = make_plan(state.release, proposal, archive)
        if not force:
            refuse_mishaps(plan, proposal.release)
        return plan, _next_state(state, proposal.release, repair)

    state = store.state()
    plan, wanted = prepare(state)
    repaired = 0
    if not dry_run and (wanted != state or store.has_leftovers()):
        with writing(store) as writer:
            if writer.state != state:
                state = writer.state
                plan, wanted = prepare(state)
            if wanted != state:
                repaired = _write(writer, wanted, plan, archive, repair)
    release = store.loaded(wanted.release)
    return Changes(
        database=store.address,
        release=release.number,
        ontology_version=release.ontology.version,
        changed=wanted.history != state.history or state.release is None or repaired > 0,
        dry_run=dry_run,
        ontology=plan.ontology,
        datasets=plan.datasets,
        repaired=repaired,
    )


def _next_state(state: State, new: Release, repair: bool) -> State:
    old = state.release
    if old is None:
        return State(new)
    if old.content() != new.content() or new.action == "rollback":
        if new.action != "rollback":
            new = replace(new, previous=old.number, undos=min(old.undos + 1, ROLLBACKS))
        return State(replace(new, number=old.number + 1), (*state.history, old))
    # The same content is the same release, though it may come from another place from now on.
    if repair:
        return replace(
            state, release=replace(old, ontology=new.ontology, datasets=new.datasets, stamp=new.stamp)
        )
    if _places(old) != _places(new):
        return replace(state, release=replace(old, ontology=new.ontology, datasets=new.datasets))
    return state


def _places(release: Release) -> dict[str, Origin]:
    origins = {"": release.ontology.origin, **{name: one.origin for name, one in release.datasets.items()}}
    return {name: replace(origin, fingerprint="") for name, origin in origins.items()}


def rollback_targets(state: State) -> list[Release]:
    """The releases that one rollback after another would return to."""
    earlier = {release.number: release for release in state.history}
    targets: list[Release] = []
    release = state.release
    undos = release.undos if release else 0
    while release and release.previous and len(targets) < undos:
        release = earlier[release.previous]
        targets.append(release)
    return targets


def _write(writer: Writer, state: State, plan: Plan, archive: Archive, repair: bool) -> int:
    """Write the plan, or else whatever the graph itself lacks. Return the size of such a repair."""
    assert state.release is not None
    files = file_names(state.release)
    kept = files.union(*map(file_names, rollback_targets(state)))

    def write(rows: Difference, outdated: list[str]) -> None:
        writer.switch(Switch(state, rows, outdated, files, archive.parquet, kept))

    outdated = [name for name, one in plan.datasets.items() if plan.ontology or one.outcome != "unchanged"]
    if not repair:
        try:
            write(combined(plan.differences), outdated)
            return 0
        except AlteredGraphError:
            log.warning("The graph is not as gokin left it, and is being repaired.")
    rows = difference(writer.stored_graph(), whole_graph(state.release, archive))
    write(rows, outdated)
    return sum(map(len, rows.values()))

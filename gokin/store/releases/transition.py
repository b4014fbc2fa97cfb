"""The one way in which a database moves from one release to another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from gokin import progress
from gokin.errors import InputError
from gokin.spelling import spelled
from gokin.store.difference import Difference, alters_scores, difference
from gokin.store.engines import writing
from gokin.store.graph_tables import Graph, kinds_of, stored_graph, stored_part
from gokin.store.kept import ROLLBACKS, files_to_keep
from gokin.store.manifest import ONTOLOGY, Release
from gokin.store.origin import Origin
from gokin.store.reader import LostSourceError, Reader, State, Store, UnreadableGraphError
from gokin.store.releases import findings
from gokin.store.releases.archive import Archive
from gokin.store.releases.changes import Changes, with_properties
from gokin.store.releases.contents import whole_graph
from gokin.store.releases.losses import Losses, find_losses
from gokin.store.releases.plan import Plan, Proposal, make_plan, part_differences, refuse_mishaps
from gokin.store.releases.survey import surveyed
from gokin.store.writer import AlteredGraphError, Switch, Writer

# These read sources, which may be the wrong files. The other actions build on what is stored.
_READING = ("load", "refresh")


def move(
    store: Store,
    archive: Archive,
    propose: Callable[[State], Proposal],
    *,
    force: bool,
    dry_run: bool = False,
    repair: bool = False,
    certain: bool = False,
) -> Changes:
    """Move to the release that `propose` gives for the current state, all at once or not at all.

    Hand edits that were not recorded yet first become a release of their own. `certain` looks for them
    even where only gokin is known to have written. The lock is taken only once there is something sound
    to write. If another writer got in first, the proposal is made again.
    """
    mover = _Mover(store, archive, propose, force, repair, certain)
    step = mover.prepare()
    if dry_run:
        losses = mover.losses(step)
        repaired = sum(map(len, mover.repairs(step, _readable_graph(store)).values())) if repair else 0
    elif step.wanted != step.recorded or repair or certain or _needs_tidying(store, step.recorded):
        with writing(store) as writer:
            if writer.state != step.recorded or mover.revision(writer.state) != step.revision:
                step = mover.prepare()
            try:
                repaired = mover.write(writer, step, losses := mover.losses(step), whole=repair)
            except AlteredGraphError:
                # The graph holds edits that were missed, or nodes of a release whose manifest was lost.
                step = mover.prepare(every_part=True)
                repaired = mover.write(writer, step, losses := mover.losses(step), whole=True)
            store.read(findings.note_own_write)
    else:
        losses, repaired = Losses(), 0
    return mover.account(step, losses, repaired, dry_run)


@dataclass(frozen=True)
class _Step:
    recorded: State
    revision: str | None
    actual: State  # with the hand edits that were not recorded
    wanted: State
    plan: Plan


@dataclass(frozen=True)
class _Mover:
    store: Store
    archive: Archive
    propose: Callable[[State], Proposal]
    force: bool
    repair: bool
    certain: bool

    def revision(self, state: State) -> str | None:
        return self.store.read(lambda reader: reader.revision) if state.release else None

    def prepare(self, every_part: bool = False) -> _Step:
        try:
            return self._prepare(every_part or self.repair)
        except LostSourceError:
            return self._prepare(every_part=True)

    def _prepare(self, every_part: bool) -> _Step:
        def look(reader: Reader) -> tuple[Reader, list[str], Release]:
            parts = reader.release.parts if every_part else self._in_doubt(reader)
            found = surveyed(reader.release, parts, lambda part: self._stored(reader, part), self.archive)
            return reader, parts, found

        recorded = actual = self.store.state()
        revision = None
        if recorded.release:
            with progress.task("Looking for hand edits"):
                reader, parts, found = self.store.read(look)
            if reader.release != recorded.release:
                return self._prepare(every_part)
            if not self.repair:
                findings.remember(reader, found, parts)
            action = "edit" if found.sources() == recorded.release.sources() else "recover"
            actual, revision = recorded.followed_by(recorded.release.amended(found, action)), reader.revision
        proposal = self.propose(actual)
        if actual.release and proposal.release.action in _READING:
            edits = {} if self.repair else actual.release.edits
            proposal = replace(proposal, release=replace(proposal.release, edits=edits))
        with progress.task("Comparing releases"):
            plan = make_plan(actual.release, proposal, self.archive)
        if not self.force and proposal.release.action in _READING:
            refuse_mishaps(plan, proposal.release)
        return _Step(recorded, revision, actual, _next_state(actual, proposal), plan)

    def _in_doubt(self, reader: Reader) -> list[str]:
        release = reader.release
        if reader.revision is None or (not self.certain and findings.is_own_write(reader)):
            return []
        return [
            part for part in release.parts if findings.remembered(reader, part) != release.edits.get(part, "")
        ]

    def _stored(self, reader: Reader, part: str) -> Graph | None:
        with suppress(*([UnreadableGraphError] if self.repair else [])):
            return stored_part(reader, part)
        return None

    def losses(self, step: _Step) -> Losses:
        """Refuses to drop a dataset with users' properties on it, which no rollback would bring back."""
        if step.recorded.release is None or step.actual.release is None:
            return Losses()
        try:
            edits = part_differences(step.recorded.release, step.actual.release, self.archive)
            rescored = {part for part, rows in edits.items() if alters_scores(rows)}
        except LostSourceError:
            rescored = {ONTOLOGY}
        rescored |= {part for part, rows in step.plan.differences.items() if alters_scores(rows)}
        losses = Losses()
        with suppress(*([UnreadableGraphError] if self.repair else [])):
            losses = self.store.read(lambda reader: find_losses(reader, rescored, step.plan.difference))
        dropped = tuple(f"{name}:" for name, one in step.plan.datasets.items() if one.outcome == "dropped")
        if not self.force and (
            lost := [one for one in losses.properties if one["source"].startswith(dropped)]
        ):
            raise InputError(
                f"this would remove {with_properties(lost)}. No rollback brings those properties back. "
                f"Nothing was written; to go ahead all the same, add {spelled('force', True)}",
                option="force",
            )
        return losses

    def repairs(self, step: _Step, stored: Graph) -> Difference:
        return difference(stored, whole_graph(self.store.loaded(step.wanted.release), self.archive))

    def write(self, writer: Writer, step: _Step, losses: Losses, whole: bool) -> int:
        """Write the plan, or with `whole` whatever the graph lacks. Return the size of such a repair."""
        rows = self.repairs(step, writer.stored_graph()) if whole else step.plan.difference
        unsaved, stale = self.archive.unsaved() & files_to_keep(step.wanted), list(losses.neighbours)
        writer.switch(Switch(step.wanted, rows, whole, stale, unsaved, self.archive.parquet))
        return sum(map(len, rows.values())) if whole else 0

    def account(self, step: _Step, losses: Losses, repaired: int, dry_run: bool) -> Changes:
        release, old = self.store.loaded(step.wanted.release), step.actual.release
        pins, old_pins = step.wanted.pins, step.recorded.pins
        moved = old is None or old.number != release.number
        gone = [part for part in old.edits if old.edits[part] != release.edits.get(part)] if old else []
        return Changes(
            database=self.store.address,
            release=release.number,
            ontology_version=release.ontology.version,
            changed=moved or step.actual != step.recorded or repaired > 0,
            dry_run=dry_run,
            ontology=step.plan.ontology,
            datasets=step.plan.datasets,
            repaired=repaired,
            edits_kept=self._edit_counts(release, list(release.edits)),
            edits_removed=self._edit_counts(old, gone) if old else {},
            neighbours_removed=losses.neighbours_by_dataset(),
            properties_removed=losses.properties,
            pinned=dict(pins.items() - old_pins.items()),
            unpinned=dict(old_pins.items() - pins.items()),
        )

    def _edit_counts(self, release: Release, parts: list[str]) -> dict[str, int]:
        counts = {}
        for part in parts:
            with suppress(LostSourceError):
                counts[part or "GO"] = sum(
                    map(len, self.archive.edits(release.edits[part], kinds_of(part)).values())
                )
        return counts


def _needs_tidying(store: Store, state: State) -> bool:
    origins = (release.record(part).origin for release in state.releases for part in release.parts)
    return store.has_leftovers() or any(origin.holds_secrets for origin in origins)


def _readable_graph(store: Store) -> Graph:
    try:
        return store.read(stored_graph)
    except UnreadableGraphError:
        return {}


def _next_state(state: State, proposal: Proposal) -> State:
    old, new = state.release, proposal.release
    state = state if proposal.pins is None else replace(state, pins=proposal.pins)
    if old is None:
        return state.followed_by(new)
    if new is old:
        return state
    if new.action == "rollback":
        return state.followed_by(replace(new, number=old.number + 1))
    if old.sources() != new.sources():
        undos = min(old.undos + 1, ROLLBACKS)
        return state.followed_by(replace(new, number=old.number + 1, previous=old.number, undos=undos))
    # The same sources may come from other places from now on.
    same = _moved(old, new) if _places(old) != _places(new) else old
    if old.edits != new.edits:
        action = "repair" if new.action in _READING else new.action
        return state.followed_by(old.amended(replace(same, edits=new.edits), action))
    return replace(state, release=same)


def _moved(old: Release, new: Release) -> Release:
    """The old release with the new one's places. It keeps the dates by which results have named it."""

    def origin(part: str) -> Origin:
        return replace(new.record(part).origin, published=old.record(part).origin.published)

    datasets = {name: replace(one, origin=origin(name)) for name, one in old.datasets.items()}
    return replace(old, ontology=replace(old.ontology, origin=origin(ONTOLOGY)), datasets=datasets)


def _places(release: Release) -> dict[str, Origin]:
    return {part: replace(release.record(part).origin, fingerprint="") for part in release.parts}

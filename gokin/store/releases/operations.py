"""Rollback, drop, copy and pins: each proposes a release from what is stored."""

import re
from dataclasses import replace

from gokin.errors import InputError
from gokin.notices import log
from gokin.spelling import spelled
from gokin.store.kept import ROLLBACKS, chosen, kept_in, pins_of, rollback_targets
from gokin.store.manifest import Release
from gokin.store.reader import State, Store
from gokin.store.releases.archive import Archive
from gokin.store.releases.changes import Changes
from gokin.store.releases.plan import Proposal
from gokin.store.releases.reading import ReleaseReader
from gokin.store.releases.transition import move

_PIN_NAME = re.compile(r"(?!\d+$)\w[\w.+-]{0,99}")


def record_edits(store: Store, *, certain: bool = False) -> Release:
    """Make any hand edits a release, and return the current one."""
    move(
        store,
        Archive(store),
        lambda state: Proposal(store.loaded(state.release)),
        force=False,
        certain=certain,
    )
    return store.loaded(store.state().release)


def rollback(store: Store, *, force: bool) -> Changes:
    def propose(state: State) -> Proposal:
        old = store.loaded(state.release)
        targets = rollback_targets(state)
        if not targets:
            raise InputError(f"there is no earlier release to go back to (the last {ROLLBACKS} are kept)")
        target = targets[0]
        # Edits stay as they are now. A dataset that returns has those that it was dropped with.
        edits = {part: (old if part in old.parts else target).edits.get(part) for part in target.parts}
        return Proposal(
            Release(
                target.ontology,
                target.datasets,
                "rollback",
                previous=target.previous,
                undos=len(targets) - 1,
                edits={part: one for part, one in edits.items() if one},
            )
        )

    return move(store, Archive(store), propose, force=force)


def drop(store: Store, dataset: str, *, force: bool) -> Changes:
    def propose(state: State) -> Proposal:
        old = store.loaded(state.release)
        dropped = old.dataset_name(dataset)
        datasets = {name: one for name, one in old.datasets.items() if name != dropped}
        return Proposal(Release(old.ontology, datasets, "drop", edits=old.with_edits(dropped, "").edits))

    return move(store, Archive(store), propose, force=force)


def copy(source: Store, target: Store, *, at: str | int | None, force: bool) -> Changes:
    reader = ReleaseReader(source)
    original, archive = reader.whole(at), Archive(target)
    archive.take_from(reader.archive, original)
    pins = pins_of(original, source.state())

    def propose(state: State) -> Proposal:
        release = Release(original.ontology, original.datasets, "copy", edits=original.edits)
        if state.release is None:
            # With its number and pins, a command that names the release works on the copy too.
            return Proposal(
                replace(release, number=original.number), pins=dict.fromkeys(pins, original.number)
            )
        if state.release.content() != original.content() and not force:
            raise InputError(
                f"{target.address} holds another release; to replace it, add {spelled('force', True)}",
                option="force",
            )
        return Proposal(release)

    changes = move(target, archive, propose, force=force)
    log.info("A copy holds that release alone: no earlier one, stored neighbours or data of your own.")
    return changes


def pin(store: Store, name: str, *, at: str | int | None) -> Changes:
    if not _PIN_NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a pin; use up to 100 letters, digits and _ . + -, not digits alone"
        )
    archive = Archive(store)

    def propose(state: State) -> Proposal:
        current = store.loaded(state.release)
        release = current if at is None else chosen(state, kept_in(state, set(store.archive_sizes())), at)
        if state.pins.get(name, release.number) != release.number:
            raise InputError(
                f"{name} already pins release {state.pins[name]}; choose another name, or unpin it first"
            )
        archive.check(release)
        return Proposal(current, pins={**state.pins, name: release.number})

    return move(store, archive, propose, force=False, certain=True)


def unpin(store: Store, name: str) -> Changes:
    def propose(state: State) -> Proposal:
        current = store.loaded(state.release)
        if name not in state.pins:
            pins = f"choose from {', '.join(state.pins)}" if state.pins else "the database has none"
            raise InputError(f"there is no pin {name!r}; {pins}")
        return Proposal(current, pins={other: one for other, one in state.pins.items() if other != name})

    return move(store, Archive(store), propose, force=False)

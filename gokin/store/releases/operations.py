"""Rollback, drop and copy: each proposes a release from what is stored."""

from gokin.errors import InputError
from gokin.notices import log
from gokin.store.reader import State, Store
from gokin.store.releases.archive import Archive
from gokin.store.releases.changes import Changes
from gokin.store.releases.manifest import Release
from gokin.store.releases.plan import Proposal
from gokin.store.releases.transition import ROLLBACKS, move, rollback_targets


def rollback(store: Store) -> Changes:
    def propose(state: State) -> Proposal:
        store.loaded(state.release)
        targets = rollback_targets(state)
        if not targets:
            raise InputError(f"there is no earlier release to go back to (the last {ROLLBACKS} are kept)")
        target = targets[0]
        return Proposal(
            Release(
                target.ontology, target.datasets, "rollback", previous=target.previous, undos=len(targets) - 1
            )
        )

    return move(store, Archive(store), propose, force=True)


def drop(store: Store, dataset: str) -> Changes:
    def propose(state: State) -> Proposal:
        old = store.loaded(state.release)
        dropped = old.dataset_name(dataset)
        return Proposal(
            Release(old.ontology, {k: one for k, one in old.datasets.items() if k != dropped}, "drop")
        )

    return move(store, Archive(store), propose, force=True)


def copy(source: Store, target: Store, *, force: bool) -> Changes:
    original = source.loaded(source.state().release)
    archive = Archive(target)
    archive.take_from(source, original)

    def propose(state: State) -> Proposal:
        if state.release and state.release.content() != original.content() and not force:
            raise InputError(f"{target.address} already holds another release; to replace it, add --force")
        return Proposal(Release(original.ontology, original.datasets, "copy"))

    changes = move(target, archive, propose, force=True)
    log.info("A copy holds the current release alone: no earlier one, stored neighbours or data of your own.")
    return changes

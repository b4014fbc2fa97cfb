"""Which releases a database keeps, and finding one by its number or pinned name."""

from gokin.errors import InputError
from gokin.store.manifest import Release
from gokin.store.reader import State, Store

ROLLBACKS = 5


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


def files_to_keep(state: State) -> set[str]:
    """Those of the latest releases, of rollbacks and of pins, and all edits that were made to any of them."""
    pinned = [release for release in state.releases if release.number in state.pins.values()]
    wanted = [*state.releases[: ROLLBACKS + 1], *rollback_targets(state), *pinned]
    sources = {name for release in wanted for name in release.source_files()}
    return {name for one in state.releases if one.source_files() <= sources for name in one.files()}


def kept_releases(store: Store) -> tuple[State, list[Release]]:
    """The state, and the releases that can be analysed, newest first."""
    state = store.state()
    store.loaded(state.release)
    return state, kept_in(state, set(store.archive_sizes()))


def kept_in(state: State, files: set[str]) -> list[Release]:
    """A pinned release counts even if a file is missing, so that reading it names that file."""
    return [
        release
        for release in state.releases
        if release is state.release or release.number in state.pins.values() or release.files() <= files
    ]


def release_at(store: Store, at: str | int | None) -> Release:
    """The recorded release with a number or a pinned name, or else the current one."""
    if at is None:
        return store.loaded(store.state().release)
    return chosen(*kept_releases(store), at)


def chosen(state: State, kept: list[Release], at: str | int) -> Release:
    text = str(at).strip()
    number = int(text) if text.isdecimal() and len(text) < 20 else state.pins.get(text)
    for release in kept:
        if release.number == number:
            return release
    if number is None:
        fault = f"no release is pinned as {text!r}"
    elif any(release.number == number for release in state.history):
        fault = f"release {number} is no longer kept"
    else:
        fault = f"there is no release {number}"
    listed = ", ".join(_described(release, state) for release in kept)
    raise InputError(f"{fault}; these are kept: {listed}", option="at")


def pins_of(release: Release, state: State) -> list[str]:
    return [name for name, number in state.pins.items() if number == release.number]


def _described(release: Release, state: State) -> str:
    notes = [
        f"GO {release.ontology.version or 'undated'}",
        *(f"pinned as {one}" for one in pins_of(release, state)),
    ]
    return f"{release.number} ({'; '.join(notes)})"

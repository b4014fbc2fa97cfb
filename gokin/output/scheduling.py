"""Run a function on tiles, here or on a Dask cluster."""

import pickle
from collections.abc import Callable, Iterator

from gokin import progress
from gokin.analytics.similarity.tiles import Comparison, Corner
from gokin.analytics.workers import Workers
from gokin.errors import GokinError
from gokin.notices import log
from gokin.spelling import spelled
from gokin.version import __version__

type TileTask[T] = Callable[[Comparison, Corner, Workers], T]
_CONNECT_SECONDS = 5


def run_tiles[T](
    task: TileTask[T],
    comparison: Comparison,
    corners: list[Corner],
    threads: int | None,
    scheduler: str | None,
) -> Iterator[tuple[Corner, T]]:
    """Yield each tile's result as it is ready."""
    if done := len(comparison.corners()) - len(corners):
        log.info("Resuming: %d of %d tiles are finished.", done, done + len(corners))
    workers = Workers(threads)
    here = ((corner, task(comparison, corner, workers)) for corner in corners)
    with progress.task("Scoring", len(corners)) as advance:
        for result in _on_cluster(task, comparison, corners, scheduler) if scheduler else here:
            yield result
            advance(1)


def _unpack(version: str, packed: bytes) -> Comparison:
    if version != __version__:
        raise GokinError(f"a worker has gokin {__version__}, and this run needs {version}")
    return pickle.loads(packed)


def _run[T](task: TileTask[T], comparison: Comparison, corner: Corner) -> tuple[Corner, T]:
    return corner, task(comparison, corner, Workers(1))


def _on_cluster[T](
    task: TileTask[T], comparison: Comparison, corners: list[Corner], address: str
) -> Iterator[tuple[Corner, T]]:
    try:
        import dask
        from distributed import Client, KilledWorker, as_completed
        from distributed.client import FutureCancelledError
    except ImportError:
        raise GokinError(
            f"{spelled('scheduler')} needs the dask extra; add it with: pip install distributed zarr"
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GokinError(f"no Dask scheduler answers at {address}: {error}") from None
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"}):
        if not client.nthreads():
            log.warning("The scheduler at %s has no worker yet; waiting for one.", address)
        # Unlike scattered data, a task's result is made again when the worker that held it dies.
        shared = client.submit(_unpack, __version__, pickle.dumps(comparison), pure=False)
        futures = as_completed(
            [client.submit(_run, task, shared, one, pure=False) for one in corners], loop=client.loop
        )
        try:
            for future in futures:
                yield future.result()
        except (KilledWorker, FutureCancelledError) as error:
            raise GokinError(
                f"the cluster failed; the same command resumes from the finished tiles: {error}"
            ) from None

"""Run a function over batches of posts, on this machine or on a Ray cluster."""

import functools
import os
import socket
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from content_market.common.errors import UserError

Batch = TypeVar("Batch")
Result = TypeVar("Result")


def map_batches(
    function: Callable[[Batch], Result],
    batches: Iterable[Batch],
    *,
    ray_address: str | None,
    needs_gpu: bool = False,
) -> Iterator[Result]:
    """`function` of each batch, in order, reading only a few batches ahead.

    Workers share no disk with us, so `function` must hold its data and not a path to it: use a
    `functools.partial` or an object. It is sent once, and keeps its state between batches.
    """
    if ray_address is None:
        return map(function, batches)
    return _map_on_ray(function, batches, ray_address, "GPU" if needs_gpu else "CPU")


def _map_on_ray(
    function: Callable[[Batch], Result], batches: Iterable[Batch], address: str, resource: str
) -> Iterator[Result]:
    ray = _connect(address)
    # Ray runs a dead worker's batches again elsewhere. `max_calls=0` keeps GPU workers alive.
    task = ray.remote(num_gpus=int(resource == "GPU"), max_retries=10, max_calls=0)(_run)
    sent = ray.put(function)
    running: deque[Any] = deque()
    try:
        for batch in batches:
            # Ray would unpack a bare reference for every batch, but leaves one in a tuple alone.
            running.append(task.remote((sent,), batch))
            while len(running) > 2 * ray.cluster_resources().get(resource, 0):
                yield ray.get(running.popleft())
        while running:
            yield ray.get(running.popleft())
    except ray.exceptions.RayTaskError as error:
        if isinstance(error.cause, UserError | ImportError):
            raise UserError(f"On a Ray worker: {error.cause}") from error
        raise
    finally:
        for batch_in_hand in running:
            ray.cancel(batch_in_hand)


def _run(sent: tuple[Any], batch: Any) -> Any:
    return _receive(sent[0])(batch)


@functools.lru_cache(maxsize=1)
def _receive(sent: Any) -> Callable[[Any], Any]:
    import ray

    return ray.get(sent)


def _connect(address: str) -> Any:
    # Ray finds its own address by asking for the route to a public name server. This switch
    # stops that; the process then takes the address of the cluster's node on this machine.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    try:
        import ray
    except ImportError:
        raise UserError("ray_address needs Ray: install this package's `ray` extra.") from None
    if not ray.is_initialized():
        host, _, port = address.rpartition(":")
        try:
            # Ray itself would try a closed port for many minutes.
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
            ray.init(address, logging_level="ERROR", log_to_driver=False)
        except (OSError, RuntimeError, ray.exceptions.RayError) as error:
            raise UserError(
                f"ray_address: could not join a Ray cluster at {address} ({error}). Check that it"
                " is running, and that this machine is one of its nodes (`ray start --address`)."
            ) from error
    return ray

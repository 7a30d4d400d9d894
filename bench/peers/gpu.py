"""Times Python's GPU libraries on the jobs of `clove bench stencil` and `clove bench imaging`.

It needs JAX, PyTorch and CuPy with CUDA. Each time is that of the best batch of calls, after a warm-up.
"""

import os
import time
from collections.abc import Callable

# JAX would otherwise take most of the card's memory at its first call.
os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"

import cupy
import cupyx.scipy.ndimage as ndimage
import jax
import torch

GRID = (514, 514, 514)
SIDE = 8192
BATCHES = 8
CALLS = 20


def report(name: str, start: Callable[[], object], wait: Callable[[object], object]) -> None:
    """`start` queues the job, and `wait` takes what the last one gave."""
    times = []
    for _ in range(BATCHES):
        began = time.perf_counter()
        for _ in range(CALLS):
            result = start()
        wait(result)
        times.append((time.perf_counter() - began) / CALLS)
    print(f"{name:48} {1000 * min(times):8.3f} ms", flush=True)


def laplacian(u):
    inner, low, high = slice(1, -1), slice(None, -2), slice(2, None)
    return (
        u[low, inner, inner] + u[high, inner, inner]
        + u[inner, low, inner] + u[inner, high, inner]
        + u[inner, inner, low] + u[inner, inner, high]
        - 6 * u[inner, inner, inner]
    )


def time_jax() -> None:
    u = jax.random.uniform(jax.random.key(0), GRID)
    compiled = jax.jit(laplacian)
    report(f"7-point, JAX {jax.__version__}", lambda: compiled(u), jax.block_until_ready)


def time_torch() -> None:
    u = torch.rand(GRID, device="cuda")
    compiled = torch.compile(laplacian)
    report(f"7-point, torch.compile {torch.__version__}", lambda: compiled(u), lambda _: torch.cuda.synchronize())


def time_cupy(layout: str, shape: tuple[int, ...], axes: tuple[int, int]) -> None:
    picture = cupy.random.random(shape, dtype=cupy.float32)

    def along_axes(value: int, otherwise: int) -> list[int]:
        return [value if axis in axes else otherwise for axis in range(len(shape))]

    jobs = {
        "Gaussian, 27 taps": lambda: ndimage.gaussian_filter(picture, along_axes(4, 0), truncate=3.25),
        "maximum, radius 4": lambda: ndimage.maximum_filter(picture, along_axes(9, 1)),
        "maximum, radius 32": lambda: ndimage.maximum_filter(picture, along_axes(65, 1)),
    }
    for name, job in jobs.items():
        report(f"{name}, CuPy {cupy.__version__}, {layout}", job, lambda _: cupy.cuda.Device().synchronize())


if __name__ == "__main__":
    print(torch.cuda.get_device_name())
    time_jax()
    time_torch()
    time_cupy("interleaved", (SIDE, SIDE, 4), (0, 1))
    time_cupy("planes", (4, SIDE, SIDE), (1, 2))

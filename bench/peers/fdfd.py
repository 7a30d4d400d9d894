"""Times an iteration of opencl_fdfd on a cube of SIDE cells: python -O fdfd.py SIDE ITERATIONS

PYOPENCL_CTX chooses the device. Two solves that differ only in their length cancel the set-up.
"""

import sys
import time

import numpy
import opencl_fdfd
import pyopencl

side, iterations = int(sys.argv[1]), int(sys.argv[2])
cells = side**3
widths = [[numpy.ones(side, dtype=complex)] * 3] * 2
epsilon = numpy.full(3 * cells, 2 + 0.01j)
current = numpy.zeros(3 * cells, dtype=complex)
current[cells // 2] = 1
context = pyopencl.create_some_context(interactive=False)


def seconds(count: int) -> float:
    start = time.perf_counter()
    opencl_fdfd.cg_solver(0.3, widths, current, epsilon, max_iters=count, err_threshold=0, context=context)
    return time.perf_counter() - start


seconds(2)
short = seconds(2)
each = (seconds(2 + iterations) - short) / iterations
print(f"{context.devices[0].name}: {1000 * each:.2f} ms, {cells / each / 1e6:.1f} million cell-iterations a second")

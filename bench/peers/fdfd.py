"""Times an iteration of opencl_fdfd on a cube of SIDE cells: python -O fdfd.py SIDE HUNDREDS

PYOPENCL_CTX chooses the device. The solver logs its error once in a hundred iterations, and so many of
those intervals are timed. The process then ends, since the solver's last check takes minutes.
"""

import logging
import sys

import numpy
import opencl_fdfd
import pyopencl

side, hundreds = int(sys.argv[1]), int(sys.argv[2])
cells = side**3
context = pyopencl.create_some_context(interactive=False)
moments: list[float] = []


def note(record: logging.LogRecord) -> bool:
    if record.getMessage().startswith("err "):
        moments.append(record.created)
    if len(moments) > hundreds:
        each = min(numpy.diff(moments)) / 100
        print(f"{context.devices[0].name}: {1000 * each:.2f} ms, {cells / each / 1e6:.1f} million cell-iterations/s")
        sys.exit()
    return False


log = logging.getLogger("opencl_fdfd.main")
log.setLevel(logging.DEBUG)
log.addFilter(note)
widths = [[numpy.ones(side, dtype=complex)] * 3] * 2
current = numpy.zeros(3 * cells, dtype=complex)
current[cells // 2] = 1
opencl_fdfd.cg_solver(0.3, widths, current, numpy.full(3 * cells, 2 + 0.01j), err_threshold=0, context=context)

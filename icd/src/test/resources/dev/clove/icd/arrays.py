"""PyOpenCL's arrays, reductions and scans, against NumPy."""

import numpy as np
import pyopencl as cl
import pyopencl.array as array
import pyopencl.clmath as clmath
from pyopencl.algorithm import copy_if
from pyopencl.scan import InclusiveScanKernel

context = cl.Context(cl.get_platforms()[0].get_devices())
queue = cl.CommandQueue(context)
assert queue.device.platform.name == "Clove"

host = np.random.default_rng(1).random(100_003)
x = array.to_device(queue, host)
np.testing.assert_allclose((2 * x + clmath.sin(x)).get(), 2 * host + np.sin(host), rtol=1e-14)
np.testing.assert_allclose(((x + 1j) * x).get(), (host + 1j) * host, rtol=1e-14)
np.testing.assert_allclose(array.dot(x, x).get(), host @ host, rtol=1e-12)
assert array.max(x[7:]).get() == host[7:].max()

counts = (host * 100).astype(np.int32)
sums = InclusiveScanKernel(context, np.int32, "a + b", neutral="0")(array.to_device(queue, counts))
np.testing.assert_array_equal(sums.get(), counts.cumsum())
kept, count, _ = copy_if(array.to_device(queue, counts), "ary[i] > 90")
np.testing.assert_array_equal(kept.get()[: int(count.get())], counts[counts > 90])
print("agrees")

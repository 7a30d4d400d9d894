import static org.jocl.CL.*;

import java.util.Arrays;
import org.jocl.*;

/** Adds 0 to 19 with twenty programs. JOCL pins the array during each read. */
class JoclHost {
  public static void main(String[] arguments) {
    setExceptionsEnabled(true);
    var platforms = new cl_platform_id[1];
    var devices = new cl_device_id[1];
    clGetPlatformIDs(1, platforms, null);
    clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, devices, null);
    cl_context context = clCreateContext(null, 1, devices, null, null, null);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, devices[0], null, null);
    int[] sums = {0, 1, 2, 3};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16, Pointer.to(sums), null);
    String[] source = {"kernel void add(global int *x) { x[get_global_id(0)] += TERM; }"};
    for (int term = 0; term < 20; term++) {
      cl_program program = clCreateProgramWithSource(context, 1, source, null, null);
      clBuildProgram(program, 0, null, "-DTERM=" + term, null, null);
      cl_kernel kernel = clCreateKernel(program, "add", null);
      clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(buffer));
      clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {4}, null, 0, null, null);
      clEnqueueReadBuffer(queue, buffer, true, 0, 16, Pointer.to(sums), 0, null, null);
    }
    System.out.println(Arrays.toString(sums));
  }
}

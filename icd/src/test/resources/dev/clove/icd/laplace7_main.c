/* Runs the launcher that it is linked with on the source in its argument, and checks every cell. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

int control(cl_command_queue queue, cl_kernel kernel, cl_mem out, cl_mem mesh);

int main(int count, const char **arguments) {
  const long n = 514, cells = n * n * n;
  float *mesh = malloc(cells * sizeof *mesh), *out = calloc(cells, sizeof *out);
  /* Small integers, so that the sum is exact in any order. */
  for (long i = 0; i < cells; i++) mesh[i] = (unsigned)i * 2654435761u >> 22;

  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, arguments + 1, NULL, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  cl_mem source = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, cells * sizeof *mesh, mesh, NULL);
  cl_mem target = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, cells * sizeof *out, out, NULL);
  if (control(queue, clCreateKernel(program, "kernel_0", NULL), target, source)) return 1;
  if (clEnqueueReadBuffer(queue, target, CL_TRUE, 0, cells * sizeof *out, out, 0, NULL, NULL)) return 1;

  long wrong = 0;
  for (long z = 0, i = 0; z < n; z++)
    for (long y = 0; y < n; y++)
      for (long x = 0; x < n; x++, i++) {
        int inside = x && y && z && x < n - 1 && y < n - 1 && z < n - 1;
        const float *m = mesh + i;
        wrong += out[i] != (inside ? m[-n * n] + m[-n] + m[-1] - 6 * *m + m[1] + m[n] + m[n * n] : 0);
      }
  printf("%ld of %ld cells are wrong\n", wrong, cells);
  return wrong != 0;
}

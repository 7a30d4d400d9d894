// Times a kernel from C on the first GPU, as `clove run --repeat` does: the median of the driver's event times.
// Every parameter of the file's one kernel must be a pointer, and gets a buffer of so many floats.
//
//   gcc -O2 launch.c -o launch -lOpenCL && ./launch FILE GLOBAL LOCAL FLOATS
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PLATFORMS = 16, LAUNCHES = 400, TIMED = 200 };

static void check(cl_int status, const char *what) {
  if (status != CL_SUCCESS) {
    fprintf(stderr, "cannot %s: error %d\n", what, status);
    exit(1);
  }
}

static cl_device_id first_gpu(void) {
  cl_platform_id platforms[MOST_PLATFORMS];
  cl_uint count;
  check(clGetPlatformIDs(MOST_PLATFORMS, platforms, &count), "list the platforms");
  cl_device_id device = NULL;
  cl_int status = CL_DEVICE_NOT_FOUND;
  for (cl_uint i = 0; i < count && i < MOST_PLATFORMS && status != CL_SUCCESS; i++) {
    status = clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL);
  }
  check(status, "find a GPU");
  return device;
}

static cl_kernel build(cl_context context, const char *path) {
  FILE *file = fopen(path, "r");
  char *source = NULL;
  size_t room = 0;
  if (!file || getdelim(&source, &room, '\0', file) < 0) {
    perror(path);
    exit(2);
  }
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &status);
  check(status, "make a program");
  check(clBuildProgram(program, 0, NULL, "", NULL, NULL), "build the program");
  cl_kernel kernel;
  check(clCreateKernelsInProgram(program, 1, &kernel, NULL), "take the program's one kernel");
  return kernel;
}

static void bind(cl_context context, cl_kernel kernel, size_t floats) {
  float *values = malloc(floats * sizeof *values);
  check(values ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "allocate the values");
  for (size_t i = 0; i < floats; i++) {
    values[i] = (float)drand48();
  }
  cl_uint count;
  check(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL), "count the parameters");
  for (cl_uint i = 0; i < count; i++) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, floats * sizeof *values, values, &status);
    check(status, "make a buffer");
    check(clSetKernelArg(kernel, i, sizeof buffer, &buffer), "pass a buffer");
  }
  free(values);
}

static cl_ulong nanoseconds(cl_command_queue queue, cl_kernel kernel, size_t global, size_t local) {
  cl_event event;
  cl_ulong start, end;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, &event), "launch");
  check(clWaitForEvents(1, &event), "finish a launch");
  check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL), "time a launch");
  check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL), "time a launch");
  clReleaseEvent(event);
  return end - start;
}

static int ascending(const void *a, const void *b) {
  cl_ulong x = *(const cl_ulong *)a, y = *(const cl_ulong *)b;
  return (x > y) - (x < y);
}

int main(int count, char **words) {
  if (count != 5) {
    fprintf(stderr, "usage: launch FILE GLOBAL LOCAL FLOATS\n");
    return 2;
  }
  cl_device_id device = first_gpu();
  cl_int status;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "make a context");
  cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
  check(status, "make a queue");
  cl_kernel kernel = build(context, words[1]);
  bind(context, kernel, strtoull(words[4], NULL, 10));
  cl_ulong times[TIMED];
  for (int i = 0; i < LAUNCHES; i++) {
    times[i % TIMED] = nanoseconds(queue, kernel, strtoull(words[2], NULL, 10), strtoull(words[3], NULL, 10));
  }
  qsort(times, TIMED, sizeof *times, ascending);
  printf("median %.4f ms\n", times[TIMED / 2] / 1e6);
  return 0;
}

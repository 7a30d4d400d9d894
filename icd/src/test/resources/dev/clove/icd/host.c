/* A host program of the platform. Its argument names a scenario, which ends with status 0 if all is well. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl.h>
#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define IS(actual, expected) do { long a = (long)(actual), e = (long)(expected); \
    if (a != e) { fprintf(stderr, "line %d: %s is %ld, not %ld\n", __LINE__, #actual, a, e); exit(1); } } while (0)
#define OK(call) IS(call, CL_SUCCESS)
#define MAKE(function, ...) ({ cl_int status; __auto_type made = function(__VA_ARGS__, &status); OK(status); made; })
#define REFUSED(expected, function, ...) do { cl_int status; IS(function(__VA_ARGS__, &status), 0); IS(status, expected); } while (0)
#define ASK(type, function, ...) ({ type value; OK(function(__VA_ARGS__, sizeof value, &value, NULL)); value; })
#define SAYS(expected, function, ...) do { char text[999]; OK(function(__VA_ARGS__, sizeof text, text, NULL)); \
    if (!strstr(text, expected)) { fprintf(stderr, "line %d: got '%s'\n", __LINE__, text); exit(1); } } while (0)
#define SIZES(...) (size_t[]){__VA_ARGS__}
#define NO_EVENTS 0, NULL, NULL

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static char reported[999];

static void CL_CALLBACK on_error(const char *text, const void *data, size_t size, void *target) {
  snprintf(target, sizeof reported, "%s", text);
}

static void find_device(void) {
  cl_platform_id platform;
  OK(clGetPlatformIDs(1, &platform, NULL));
  SAYS("Clove", clGetPlatformInfo, platform, CL_PLATFORM_NAME);
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
}

static void open_device(void) {
  find_device();
  context = MAKE(clCreateContext, NULL, 1, &device, on_error, reported);
  queue = MAKE(clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE);
}

static cl_program source(const char *text) { return MAKE(clCreateProgramWithSource, context, 1, &text, NULL); }
static cl_mem buffer(size_t bytes) { return MAKE(clCreateBuffer, context, 0, bytes, NULL); }
static cl_int status_of(cl_event event) { return ASK(cl_int, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS); }

static cl_kernel kernel(const char *text) {
  cl_program program = source(text);
  OK(clBuildProgram(program, 0, NULL, "-cl-kernel-arg-info", NULL, NULL));
  cl_kernel made = MAKE(clCreateKernel, program, "k");
  OK(clReleaseProgram(program));
  return made;
}

static int element(cl_mem memory, int index) {
  int value;
  OK(clEnqueueReadBuffer(queue, memory, CL_TRUE, 4 * index, 4, &value, NO_EVENTS));
  return value;
}

static int result_of(cl_kernel task) {
  cl_mem out = buffer(4);
  OK(clSetKernelArg(task, 0, sizeof out, &out));
  OK(clEnqueueTask(queue, task, NO_EVENTS));
  return element(out, 0);
}

static void buffers(void) {
  open_device();
  int host[64], part[4];
  for (int i = 0; i < 64; i++) host[i] = i;
  cl_mem whole = MAKE(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, sizeof host, host);
  cl_mem half = MAKE(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION, SIZES(128, 128));
  REFUSED(CL_MISALIGNED_SUB_BUFFER_OFFSET, clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION, SIZES(4, 4));
  IS(ASK(void *, clGetMemObjectInfo, half, CL_MEM_HOST_PTR), host + 32);
  cl_kernel negate = kernel("kernel void k(global int *x) { x[get_global_id(0)] *= -1; }");
  IS(clEnqueueTask(queue, negate, NO_EVENTS), CL_INVALID_KERNEL_ARGS);
  OK(clSetKernelArg(negate, 0, sizeof half, &half));
  OK(clEnqueueNDRangeKernel(queue, negate, 1, SIZES(1), SIZES(31), NULL, NO_EVENTS));
  int *mapped = MAKE(clEnqueueMapBuffer, queue, whole, CL_TRUE, CL_MAP_READ, 128, 8, NO_EVENTS);
  IS(mapped, host + 32);
  IS(mapped[0], 32);
  IS(mapped[1], -33);
  OK(clEnqueueUnmapMemObject(queue, whole, mapped, NO_EVENTS));
  IS(clEnqueueUnmapMemObject(queue, whole, mapped, NO_EVENTS), CL_INVALID_VALUE);

  /* The left and right halves of rows interleave without overlapping. */
  OK(clEnqueueCopyBufferRect(queue, whole, whole, SIZES(0, 0, 0), SIZES(16, 0, 0), SIZES(16, 2, 1), 32, 0, 32, 0, NO_EVENTS));
  IS(clEnqueueCopyBufferRect(queue, whole, whole, SIZES(0, 0, 0), SIZES(12, 1, 0), SIZES(16, 2, 1), 32, 0, 32, 0, NO_EVENTS), CL_MEM_COPY_OVERLAP);
  IS(clEnqueueCopyBuffer(queue, whole, half, 124, 0, 8, NO_EVENTS), CL_MEM_COPY_OVERLAP);
  OK(clEnqueueReadBufferRect(queue, whole, CL_TRUE, SIZES(12, 0, 0), SIZES(0, 0, 0), SIZES(8, 2, 1), 32, 0, 0, 0, part, NO_EVENTS));
  IS(memcmp(part, (int[]){3, 0, 11, 8}, sizeof part), 0);
  OK(clEnqueueReadBuffer(queue, whole, CL_TRUE, 256, 0, part, NO_EVENTS));
  IS(clEnqueueReadBuffer(queue, whole, CL_TRUE, -4, 8, part, NO_EVENTS), CL_INVALID_VALUE);
  IS(clEnqueueReadBufferRect(queue, whole, CL_TRUE, SIZES(0, 1L << 59, 0), SIZES(0, 0, 0), SIZES(4, 1, 1), 32, 0, 0, 0, part, NO_EVENTS), CL_INVALID_VALUE);

  cl_mem large = buffer(1000008);
  OK(clEnqueueFillBuffer(queue, large, (int[]){5, 6}, 8, 8, 999992, NO_EVENTS));
  IS(element(large, 1), 0);
  IS(element(large, 2), 5);
  IS(element(large, 249999), 6);
  IS(element(large, 250000), 0);
}

static void images(void) {
  open_device();
  cl_uchar host[3][5][4] = {[1][2] = {10, 20, 30, 40}}, pixel[4];
  cl_image_format bgra = {CL_BGRA, CL_UNORM_INT8};
  cl_mem padded = MAKE(clCreateImage2D, context, CL_MEM_USE_HOST_PTR, &bgra, 4, 3, 20, host);
  cl_mem layers = MAKE(clCreateImage, context, 0, &bgra, &(cl_image_desc){CL_MEM_OBJECT_IMAGE1D_ARRAY, 4, .image_array_size = 2}, NULL);
  cl_sampler sampler = MAKE(clCreateSampler, context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
  cl_kernel move = kernel("kernel void k(read_only image2d_t a, sampler_t s, write_only image1d_array_t b) {"
                          "  write_imagef(b, (int2)(3, 1), read_imagef(a, s, (int2)(2, 1)).zyxw); }");
  IS(clSetKernelArg(move, 0, sizeof layers, &layers), CL_INVALID_MEM_OBJECT);
  IS(clSetKernelArg(move, 0, sizeof layers, NULL), CL_INVALID_MEM_OBJECT);
  IS(clSetKernelArg(move, 1, sizeof sampler, NULL), CL_INVALID_SAMPLER);
  OK(clSetKernelArg(move, 0, sizeof padded, &padded));
  OK(clSetKernelArg(move, 1, sizeof sampler, &sampler));
  OK(clSetKernelArg(move, 2, sizeof layers, &layers));
  OK(clEnqueueTask(queue, move, NO_EVENTS));
  OK(clEnqueueReadImage(queue, layers, CL_TRUE, SIZES(3, 1, 0), SIZES(1, 1, 1), 0, 0, pixel, NO_EVENTS));
  IS(memcmp(pixel, (cl_uchar[]){30, 20, 10, 40}, 4), 0);
  IS(clEnqueueReadImage(queue, layers, CL_TRUE, SIZES(3, 2, 0), SIZES(1, 1, 1), 0, 0, pixel, NO_EVENTS), CL_INVALID_VALUE);
  IS(clEnqueueReadImage(queue, padded, CL_TRUE, SIZES(0, 0, 0), SIZES(1, 1, 1), 4, 4, pixel, NO_EVENTS), CL_INVALID_VALUE);

  OK(clEnqueueFillImage(queue, padded, (float[]){2, 0.5f, -1, 0.2f}, SIZES(1, 1, 0), SIZES(3, 2, 1), NO_EVENTS));
  size_t pitch;
  cl_uchar *mapped = MAKE(clEnqueueMapImage, queue, padded, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, SIZES(0, 2, 0), SIZES(4, 1, 1), &pitch, NULL, NO_EVENTS);
  IS(mapped, host[2]);
  IS(pitch, 20);
  IS(memcmp(host[2][3], (cl_uchar[]){0, 128, 255, 51, 0, 0, 0, 0}, 8), 0);
  mapped[0] = 77;
  OK(clEnqueueUnmapMemObject(queue, padded, mapped, NO_EVENTS));
  cl_mem flat = buffer(48);
  OK(clEnqueueCopyImageToBuffer(queue, padded, flat, SIZES(0, 0, 0), SIZES(4, 3, 1), 0, NO_EVENTS));
  IS(element(flat, 8), 77);
  cl_mem row = MAKE(clCreateImage, context, 0, &bgra, &(cl_image_desc){CL_MEM_OBJECT_IMAGE1D_BUFFER, 12, .buffer = flat}, NULL);
  OK(clEnqueueCopyImage(queue, layers, row, SIZES(3, 1, 0), SIZES(0, 0, 0), SIZES(1, 1, 1), NO_EVENTS));
  IS(element(flat, 0), 0x280a141e);
}

static void CL_CALLBACK on_event(cl_event event, cl_int status, void *done) { OK(clSetUserEventStatus(done, status)); }
static void CL_CALLBACK on_destroy(cl_mem memory, void *letter) { strcat(reported, letter); }

static void events(void) {
  open_device();
  cl_mem memory = buffer(4);
  cl_event gate = MAKE(clCreateUserEvent, context), called = MAKE(clCreateUserEvent, context), fill, marker, free_fill;
  OK(clEnqueueFillBuffer(queue, memory, (int[]){1}, 4, 0, 4, 1, &gate, &fill));
  OK(clSetEventCallback(fill, CL_COMPLETE, on_event, called));
  OK(clSetMemObjectDestructorCallback(memory, on_destroy, "a"));
  OK(clSetMemObjectDestructorCallback(memory, on_destroy, "b"));
  OK(clReleaseMemObject(memory));
  IS(clReleaseMemObject(memory), CL_INVALID_MEM_OBJECT);
  IS(clRetainMemObject((cl_mem)gate), CL_INVALID_MEM_OBJECT);

  cl_command_queue loose = MAKE(clCreateCommandQueue, context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_mem other = buffer(8);
  OK(clEnqueueFillBuffer(loose, other, (int[]){2}, 4, 0, 4, 1, &fill, NULL));
  OK(clEnqueueFillBuffer(loose, other, (int[]){3}, 4, 0, 8, 0, NULL, &free_fill));
  OK(clEnqueueBarrierWithWaitList(loose, NO_EVENTS));
  OK(clEnqueueCopyBuffer(loose, other, other, 0, 4, 4, 0, NULL, &marker));
  OK(clWaitForEvents(1, &free_fill));
  IS(status_of(fill), CL_QUEUED);
  IS(status_of(marker), CL_QUEUED);
  IS(strlen(reported), 0);

  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  IS(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
  OK(clWaitForEvents(2, (cl_event[]){called, marker}));
  IS(strcmp(reported, "ba"), 0);
  IS(element(other, 1), 2);
  IS(ASK(cl_ulong, clGetEventProfilingInfo, fill, CL_PROFILING_COMMAND_END) >= ASK(cl_ulong, clGetEventProfilingInfo, fill, CL_PROFILING_COMMAND_START), 1);
  IS(clGetEventProfilingInfo(marker, CL_PROFILING_COMMAND_END, 0, NULL, NULL), CL_PROFILING_INFO_NOT_AVAILABLE);

  cl_event veto = MAKE(clCreateUserEvent, context);
  OK(clEnqueueFillBuffer(queue, other, (int[]){9}, 4, 0, 8, 1, &veto, &fill));
  OK(clSetUserEventStatus(veto, -1));
  IS(clWaitForEvents(1, &fill), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  IS(element(other, 1), 2);
}

static cl_program reloaded(cl_program program) {
  size_t size = ASK(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  unsigned char *bytes = malloc(size);
  const unsigned char *binary = bytes;
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, NULL));
  cl_program copy = MAKE(clCreateProgramWithBinary, context, 1, &device, &size, &binary, NULL);
  REFUSED(CL_INVALID_BINARY, clCreateProgramWithBinary, context, 1, &device, SIZES(size - 1), &binary, NULL);
  bytes[size / 2] ^= 1;
  REFUSED(CL_INVALID_BINARY, clCreateProgramWithBinary, context, 1, &device, &size, &binary, NULL);
  return copy;
}

static void programs(void) {
  open_device();
  cl_program header = source("static int own(void) { return N; } int other(void);");
  cl_program user = source("#include \"my/own.h\"\nkernel void k(global int *x) { *x = own() + other(); }");
  cl_program helper = source("#include <my/own.h>\nint other(void) { return own(); }");
  OK(clCompileProgram(user, 0, NULL, "-DN=2", 1, &header, (const char *[]){"my/own.h"}, NULL, NULL));
  OK(clCompileProgram(helper, 0, NULL, "-DN=40", 1, &header, (const char *[]){"my/own.h"}, NULL, NULL));
  cl_program library = reloaded(MAKE(clLinkProgram, context, 0, NULL, "-create-library", 1, &helper, NULL, NULL));
  cl_program whole = reloaded(MAKE(clLinkProgram, context, 0, NULL, NULL, 2, (cl_program[]){user, library}, NULL, NULL));
  OK(clBuildProgram(whole, 0, NULL, NULL, NULL, NULL));
  IS(result_of(MAKE(clCreateKernel, whole, "k")), 42);
  IS(clBuildProgram(whole, 0, NULL, NULL, NULL, NULL), CL_INVALID_OPERATION);

  cl_int status;
  cl_program lacking = clLinkProgram(context, 0, NULL, NULL, 1, &user, NULL, NULL, &status);
  IS(status, CL_LINK_PROGRAM_FAILURE);
  SAYS("'other' is declared but never defined", clGetProgramBuildInfo, lacking, device, CL_PROGRAM_BUILD_LOG);
  IS(clUnloadPlatformCompiler((cl_platform_id)context), CL_INVALID_PLATFORM);
  cl_program wrong = source("kernel void k() { nothing = 1; }");
  IS(clBuildProgram(wrong, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
  SAYS("nothing", clGetProgramBuildInfo, wrong, device, CL_PROGRAM_BUILD_LOG);

  cl_kernel described = kernel("typedef float real; kernel __attribute__((vec_type_hint(float4)))"
                               " void k(global const real *restrict x, local int *y) { local int z[5]; }");
  OK(clSetKernelArg(described, 1, 100, NULL));
  SAYS("real*", clGetKernelArgInfo, described, 0, CL_KERNEL_ARG_TYPE_NAME);
  SAYS("vec_type_hint(float4)", clGetKernelInfo, described, CL_KERNEL_ATTRIBUTES);
  IS(ASK(cl_ulong, clGetKernelArgInfo, described, 0, CL_KERNEL_ARG_TYPE_QUALIFIER), CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
  IS(ASK(cl_ulong, clGetKernelWorkGroupInfo, described, NULL, CL_KERNEL_LOCAL_MEM_SIZE), 120);
}

/* Fails as its kernel does, and carries on. */
static void fail_with(const char *text) {
  open_device();
  cl_kernel faulty = kernel(text);
  cl_mem memory = buffer(16);
  cl_event launch;
  int value;
  OK(clSetKernelArg(faulty, 0, sizeof memory, &memory));
  OK(clEnqueueNDRangeKernel(queue, faulty, 1, NULL, SIZES(8), SIZES(8), 0, NULL, &launch));
  IS(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, 4, &value, NO_EVENTS), CL_OUT_OF_RESOURCES);
  OK(clFinish(queue));
  IS(status_of(launch), CL_OUT_OF_RESOURCES);
  OK(clEnqueueNDRangeKernel(queue, faulty, 1, NULL, SIZES(8), SIZES(8), NO_EVENTS));
  IS(clFinish(queue), CL_OUT_OF_RESOURCES);
  IS(result_of(kernel("kernel void k(global int *x) { *x = 7; }")), 7);
  printf("callback: %s\n", reported);
}

static void fault(void) { fail_with("kernel void k(global int *cells) { cells[get_global_id(0) % 5] = 1; }"); }
static void race(void) { fail_with("kernel void k(global int *cells) { cells[0] = get_global_id(0); }"); }

static void *count_up(void *counter) {
  cl_kernel add = kernel("kernel void k(global int *x) { atomic_inc(x); }");
  cl_command_queue own = MAKE(clCreateCommandQueue, context, device, 0);
  OK(clSetKernelArg(add, 0, sizeof counter, &counter));
  for (int i = 0; i < 50; i++) OK(clEnqueueTask(i % 2 ? own : queue, add, NO_EVENTS));
  OK(clFinish(own));
  OK(clReleaseCommandQueue(own));
  return NULL;
}

static void threads(void) {
  open_device();
  cl_mem counter = buffer(4);
  pthread_t all[4];
  for (int i = 0; i < 4; i++) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (i % 2) pthread_attr_setstacksize(&attributes, 128 << 10);
    OK(pthread_create(all + i, &attributes, count_up, counter));
  }
  for (int i = 0; i < 4; i++) pthread_join(all[i], NULL);
  IS(element(counter, 0), 200);
}

static void at_exit(void) {
  OK(clReleaseCommandQueue(queue));
  puts("last");
}

static int deep(int levels) {
  volatile char page[4096] = {1};
  return levels ? deep(levels - 1) + page[0] : result_of(kernel("kernel void k(global int *x) { *x = printf(\"kernel\\n\"); }"));
}

static void manners(void) {
  find_device();
  IS(dlopen("libjvm.so", RTLD_NOW | RTLD_NOLOAD), 0);
  int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ}, status;
  struct sigaction before[6], after;
  for (int i = 0; i < 6; i++) sigaction(signals[i], NULL, before + i);
  atexit(at_exit);
  puts("first");
  open_device();
  IS(dlopen("libjvm.so", RTLD_NOW | RTLD_NOLOAD) != NULL, 1);
  for (int i = 0; i < 6; i++) IS((sigaction(signals[i], NULL, &after), after.sa_handler), before[i].sa_handler);
  IS(strcmp(setlocale(LC_ALL, NULL), "C"), 0);
  IS(deep(1000), 1000);
  if (!fork()) _exit(close(2) + (clFinish(queue) != CL_OUT_OF_RESOURCES));
  wait(&status);
  IS(status, 0);
}

static void crash(void) {
  open_device();
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  *(volatile int *)NULL = 1;
}

int main(int count, char **arguments) {
#define SCENARIO(name) if (!strcmp(arguments[1], #name)) return name(), 0;
  SCENARIO(buffers) SCENARIO(images) SCENARIO(events) SCENARIO(programs) SCENARIO(fault)
  SCENARIO(race) SCENARIO(threads) SCENARIO(manners) SCENARIO(crash)
  return 2;
}

// The part of a stencil's launcher that is the same for every stencil: the command line, .npy files
// and OpenCL 1.2. It needs a little-endian host.

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Cell (i, j, ...) is element origin + i * stride[0] + j * stride[1] + ... of the buffer.
typedef struct {
  const char *name;
  enum { GRID, RESULT, SCRATCH } role;
  size_t bytes;  // of a cell
  int rank;
  size_t shape[4], stride[4], origin, length;
  const char *initial;  // beside kernels.cl, or NULL for zeros
  int is_output;
  const char *input, *output;  // from the command line
  cl_mem buffer;
} Store;

typedef struct {
  const char *name;
  double value;
} Scalar;

// Each table ends with an entry that has no name.
typedef struct {
  Store *stores;
  Scalar *scalars;
  const char **kernel_names;
  cl_kernel *kernels;
  const char *folders[3];
  long long steps;
} Stencil;

static cl_context context;
static cl_command_queue queue;
static cl_uint next_argument;

static _Noreturn void fail(int status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("launcher: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(status);
}

static void check(cl_int status, const char *what) {
  if (status != CL_SUCCESS) fail(1, "%s failed with OpenCL error %d", what, status);
}

static void *zeroed(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (!memory) fail(1, "out of memory");
  return memory;
}

// Kernels

static inline void pass_store(cl_kernel kernel, const Store *store) {
  check(clSetKernelArg(kernel, next_argument++, sizeof(cl_mem), &store->buffer), store->name);
}

static inline void pass_float(cl_kernel kernel, float value) {
  check(clSetKernelArg(kernel, next_argument++, sizeof value, &value), "passing a scalar");
}

static inline void pass_double(cl_kernel kernel, double value) {
  check(clSetKernelArg(kernel, next_argument++, sizeof value, &value), "passing a scalar");
}

static inline void launch(cl_kernel kernel, cl_uint rank, const size_t *global, const size_t *local) {
  check(clEnqueueNDRangeKernel(queue, kernel, rank, NULL, global, local, 0, NULL, NULL), "a launch");
  next_argument = 0;
}

static inline void swap(Store *first, Store *second) {
  cl_mem buffer = first->buffer;
  first->buffer = second->buffer;
  second->buffer = buffer;
}

// Files

// Opens one of the launcher's own files. Each folder is given as the path of a file in it.
static FILE *open_own(const Stencil *stencil, const char *name) {
  for (int i = 0; i < 3; i++) {
    const char *slash = strrchr(stencil->folders[i], '/');
    char path[4096];
    int length = slash ? (int)(slash + 1 - stencil->folders[i]) : 0;
    snprintf(path, sizeof path, "%.*s%s", length, stencil->folders[i], name);
    FILE *file = fopen(path, "rb");
    if (file) return file;
  }
  fail(2, "%s is not beside the launcher or in the working directory", name);
}

static size_t rows(const Store *store) {
  size_t count = 1;
  for (int axis = 0; axis < store->rank - 1; axis++) count *= store->shape[axis];
  return count;
}

static char *row_start(const Store *store, char *padded, size_t row) {
  size_t start = store->origin;
  for (int axis = store->rank - 2; axis >= 0; row /= store->shape[axis--]) {
    start += row % store->shape[axis] * store->stride[axis];
  }
  return padded + start * store->bytes;
}

// The header that NumPy writes for a grid, without its padding.
static void describe(const Store *store, char header[256]) {
  header += sprintf(header, "{'descr': '<f%zu', 'fortran_order': False, 'shape': (", store->bytes);
  for (int axis = 0; axis < store->rank; axis++) {
    header += sprintf(header, axis ? ", %zu" : "%zu", store->shape[axis]);
  }
  strcpy(header, store->rank == 1 ? ",)" : ")");
}

static void read_npy(const Store *store, FILE *file, const char *path, char *padded) {
  char wanted[256], header[256] = "";
  unsigned char start[10];
  describe(store, wanted);
  if (fread(start, 10, 1, file) != 1 || memcmp(start, "\x93NUMPY\1", 7) ||
      fread(header, strlen(wanted), 1, file) != 1 || strcmp(header, wanted) ||
      fseek(file, 10 + start[8] + 256 * start[9], SEEK_SET)) {
    fail(2, "%s: '%s' needs a .npy file with %s}", path, store->name, wanted);
  }
  for (size_t row = 0; row < rows(store); row++) {
    if (fread(row_start(store, padded, row), store->bytes * store->shape[store->rank - 1], 1, file) != 1) {
      fail(2, "%s is cut short", path);
    }
  }
  fclose(file);
}

static void write_npy(const Store *store, char *padded) {
  char header[256], partial[4096];
  describe(store, header);
  strcat(header, ", }");
  snprintf(partial, sizeof partial, "%s.part", store->output);
  FILE *file = fopen(partial, "wb");
  if (!file) fail(1, "cannot write %s", store->output);
  fprintf(file, "\x93NUMPY%c%c%c%c%-245s\n", 1, 0, 246, 0, header);
  for (size_t row = 0; row < rows(store); row++) {
    fwrite(row_start(store, padded, row), store->bytes, store->shape[store->rank - 1], file);
  }
  int failed = ferror(file);
  if (fclose(file) || failed || rename(partial, store->output)) {
    remove(partial);
    fail(1, "cannot write %s", store->output);
  }
}

// Starting and ending

static int is_named(const char *word, const char *name) {
  return !strncmp(word, name, strlen(name)) && word[strlen(name)] == '=';
}

static Store *find_grid(const Stencil *stencil, const char *word) {
  for (Store *store = stencil->stores; store->name; store++) {
    if (store->role == GRID && is_named(word, store->name)) return store;
  }
  fail(2, "cannot use '%s'\nusage: launcher [GRID=FILE.npy] [SCALAR=NUMBER] [--steps N] "
          "[--save GRID=FILE.npy] [--device TEXT]", word);
}

static void bind_name(Stencil *stencil, const char *word) {
  for (Scalar *scalar = stencil->scalars; scalar->name; scalar++) {
    if (is_named(word, scalar->name)) {
      char *text = strchr(word, '=') + 1, *end;
      scalar->value = strtod(text, &end);
      if (*end || end == text) fail(2, "'%s' needs a number, not '%s'", scalar->name, text);
      return;
    }
  }
  Store *store = find_grid(stencil, word);
  store->input = strchr(word, '=') + 1;
}

// The first GPU, else the first device, whose own or platform's name contains the text.
static cl_device_id find_device(const char *text) {
  cl_platform_id platforms[16];
  cl_uint platform_count = 0;
  clGetPlatformIDs(16, platforms, &platform_count);
  for (int any = 0; any < 2; any++) {
    for (cl_uint p = 0; p < platform_count && p < 16; p++) {
      cl_device_id devices[16];
      cl_uint count = 0;
      char platform[256] = "", name[256] = "";
      clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform, platform, NULL);
      clGetDeviceIDs(platforms[p], any ? CL_DEVICE_TYPE_ALL : CL_DEVICE_TYPE_GPU, 16, devices, &count);
      for (cl_uint d = 0; d < count && d < 16; d++) {
        clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);
        if (strstr(platform, text) || strstr(name, text)) return devices[d];
      }
    }
  }
  fail(2, *text ? "no OpenCL device's name contains '%s'" : "there is no OpenCL device", text);
}

static void build(Stencil *stencil, cl_device_id device) {
  FILE *file = open_own(stencil, "kernels.cl");
  fseek(file, 0, SEEK_END);
  size_t size = (size_t)ftell(file);
  char *source = zeroed(size + 1, 1);
  rewind(file);
  if (fread(source, 1, size, file) != size) fail(2, "cannot read kernels.cl");
  fclose(file);
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &status);
  check(status, "creating the program");
  free(source);
  if (clBuildProgram(program, 1, &device, "", NULL, NULL) != CL_SUCCESS) {
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = zeroed(size + 1, 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    fail(1, "kernels.cl does not compile:\n%s", log);
  }
  for (int i = 0; stencil->kernel_names[i]; i++) {
    stencil->kernels[i] = clCreateKernel(program, stencil->kernel_names[i], &status);
    check(status, stencil->kernel_names[i]);
  }
}

static void allocate(const Stencil *stencil, Store *store) {
  char *padded = zeroed(store->length, store->bytes);
  if (store->input) {
    FILE *file = fopen(store->input, "rb");
    if (!file) fail(2, "cannot read %s", store->input);
    read_npy(store, file, store->input, padded);
  } else if (store->initial) {
    read_npy(store, open_own(stencil, store->initial), store->initial, padded);
  }
  cl_int status;
  store->buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, store->length * store->bytes, padded, &status);
  check(status, "allocating a grid");
  free(padded);
}

static void start(Stencil *stencil, int count, char **words) {
  const char *wanted = "";
  for (int i = 1; i < count; i++) {
    if (i + 1 < count && !strcmp(words[i], "--steps")) {
      char *end;
      stencil->steps = strtoll(words[++i], &end, 10);
      if (*end || end == words[i] || stencil->steps < 0) fail(2, "there cannot be '%s' steps", words[i]);
    } else if (i + 1 < count && !strcmp(words[i], "--save")) {
      Store *store = find_grid(stencil, words[++i]);
      store->output = strchr(words[i], '=') + 1;
    } else if (i + 1 < count && !strcmp(words[i], "--device")) {
      wanted = words[++i];
    } else {
      bind_name(stencil, words[i]);
    }
  }
  cl_device_id device = find_device(wanted);
  cl_int status;
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "creating a context");
  queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "creating a queue");
  if (stencil->kernel_names[0]) build(stencil, device);
  for (Store *store = stencil->stores; store->name; store++) allocate(stencil, store);
}

// Prints each result, and the sum of each grid that has changed, and saves what was asked for.
static void report(const Stencil *stencil) {
  check(clFinish(queue), "running the kernels");
  for (const Store *store = stencil->stores; store->name; store++) {
    if (store->role != RESULT && !store->is_output && !store->output) continue;
    char *padded = zeroed(store->length, store->bytes);
    check(clEnqueueReadBuffer(queue, store->buffer, CL_TRUE, 0, store->length * store->bytes, padded, 0, NULL, NULL),
          "reading a grid");
    double sum = 0;
    for (size_t row = 0; row < rows(store); row++) {
      void *cells = row_start(store, padded, row);
      for (size_t x = 0; x < store->shape[store->rank - 1]; x++) {
        sum += store->bytes == sizeof(float) ? ((float *)cells)[x] : ((double *)cells)[x];
      }
    }
    printf(store->role == RESULT ? "%s = %.17g\n" : "sum(%s) = %.17g\n", store->name, sum);
    if (store->output) write_npy(store, padded);
    free(padded);
  }
}

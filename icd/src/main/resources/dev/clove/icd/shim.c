/* The library that the OpenCL loader opens. It lists the platform and its device by itself, since
   loaders ask for those in every process. Any other call goes to Java, which the first one starts. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <jni.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* On 64-bit Linux every argument and result of the API takes one word. */
typedef intptr_t word;
enum result { STATUS, OBJECT, ADDRESS };
enum { NOT_FOUND = -1, OUT_OF_RESOURCES = -5, INVALID_VALUE = -30, INVALID_TYPE = -31, INVALID_PLATFORM = -32 };
enum { TYPE_DEFAULT = 1, TYPE_CPU = 2, KNOWN_TYPES = 31 };
enum { STACK_NEEDED = 512 << 10, STACK_GIVEN = 16 << 20 };

static word forward(int function, enum result result, int count, word *arguments);
static int32_t clGetPlatformIDs(uint32_t room, void **platforms, uint32_t *count);
EXPORT int32_t clGetPlatformInfo(void *handle, uint32_t name, size_t room, void *value, size_t *size);
static int32_t clGetDeviceIDs(void *handle, uint64_t type, uint32_t room, void **devices, uint32_t *count);
EXPORT void *clGetExtensionFunctionAddress(const char *name);
static void *clGetExtensionFunctionAddressForPlatform(void *handle, const char *name);

/* libjvm, class_path, platform_texts, dispatch, and a function for each of its other entries. */
#include "generated.h"

static const void *platform = dispatch, *device = dispatch;
static word (*upcall)(word function, word *arguments);

static int32_t list(void *only, uint32_t room, void **handles, uint32_t *count) {
  if (handles ? room == 0 : !count) return INVALID_VALUE;
  if (handles && only) *handles = only;
  if (count) *count = only != NULL;
  return only ? 0 : NOT_FOUND;
}

static int32_t clGetPlatformIDs(uint32_t room, void **platforms, uint32_t *count) {
  return list(&platform, room, platforms, count);
}

static int32_t clGetDeviceIDs(void *handle, uint64_t type, uint32_t room, void **devices, uint32_t *count) {
  if (handle && handle != &platform) return INVALID_PLATFORM;
  if ((uint32_t)type != UINT32_MAX && (!type || type & ~(uint64_t)KNOWN_TYPES)) return INVALID_TYPE;
  return list(type & (TYPE_DEFAULT | TYPE_CPU) ? &device : NULL, room, devices, count);
}

int32_t clGetPlatformInfo(void *handle, uint32_t name, size_t room, void *value, size_t *size) {
  if (handle && handle != &platform) return INVALID_PLATFORM;
  for (size_t i = 0; i < COUNT(platform_texts); i++) {
    size_t bytes = strlen(platform_texts[i].text) + 1;
    if (platform_texts[i].name != name || (value && room < bytes)) continue;
    if (value) memcpy(value, platform_texts[i].text, bytes);
    if (size) *size = bytes;
    return 0;
  }
  return INVALID_VALUE;
}

void *clGetExtensionFunctionAddress(const char *name) {
  return name && !strcmp(name, "clIcdGetPlatformIDsKHR") ? clGetPlatformIDs : NULL;
}

static void *clGetExtensionFunctionAddressForPlatform(void *handle, const char *name) {
  return handle == &platform ? clGetExtensionFunctionAddress(name) : NULL;
}

/* Kernels print through the host's stream, so that their text keeps its place among the host's. */
static void print(const char *text, size_t bytes) {
  fwrite(text, 1, bytes, stdout);
  fflush(stdout);
}

/* The JVM announces the Vector API on standard error, and no option stops it. So what is written
   there while it starts is held, and passed on without that line. */
static int real_stderr = -1, held_stderr = -1;

static void hold_stderr(void) {
  held_stderr = memfd_create("stderr", MFD_CLOEXEC);
  if (held_stderr >= 0 && (real_stderr = dup(2)) >= 0) dup2(held_stderr, 2);
}

static void release_stderr(void) {
  if (real_stderr < 0) return;
  dup2(real_stderr, 2);
  close(real_stderr);
  real_stderr = -1;
  FILE *held = fdopen(held_stderr, "r");
  if (!held) return;
  rewind(held);
  char *line = NULL;
  size_t room = 0;
  for (ssize_t bytes; (bytes = getline(&line, &room, held)) > 0;)
    if (strcmp(line, "WARNING: Using incubator modules: jdk.incubator.vector\n")) fwrite(line, 1, bytes, stderr);
  free(line);
  fclose(held);
}

/* The JVM passes a fault that is not its own to the handler that it replaced. With none, it would
   report the host's crash as its own. */
static void die_of(int number) {
  signal(number, SIG_DFL);
  raise(number);
}

static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};

static JavaVM *create_jvm(void) {
  void *library = dlopen(libjvm, RTLD_NOW | RTLD_GLOBAL);
  if (!library) {
    fprintf(stderr, "clove: %s; run 'clove icd' again\n", dlerror());
    return NULL;
  }
  /* The JVM takes the main thread's stack to be as large as -Xss says. */
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  char stack_option[32];
  snprintf(stack_option, sizeof stack_option, "-Xss%dk",
           stack.rlim_cur > 1 << 30 ? 1 << 20 : stack.rlim_cur < 1 << 20 ? 1 << 10 : (int)(stack.rlim_cur >> 10));
  char *fixed[] = {"--add-modules=jdk.incubator.vector", "--enable-native-access=ALL-UNNAMED", "-Xrs", stack_option,
                   "-XX:+UnlockExperimentalVMOptions", "-XX:+DisablePrimordialThreadGuardPages", "-XX:-MaxFDLimit",
                   "-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-XX:+UseSerialGC", "-Xms32m"};
  JavaVMOption options[256] = {{"abort", release_stderr}};
  JavaVMInitArgs arguments = {JNI_VERSION_21, 1, options, JNI_FALSE};
  for (size_t i = 0; i < COUNT(fixed); i++) options[arguments.nOptions++].optionString = fixed[i];
  char *more = strdup(getenv("CLOVE_JAVA_OPTS") ?: ""), *rest = more, *option;
  while (arguments.nOptions < (int)COUNT(options) && (option = strsep(&rest, " \t\n")))
    if (*option) options[arguments.nOptions++].optionString = option;

  struct sigaction old, old_pipe, old_size;
  for (size_t i = 0; i < COUNT(faults); i++)
    if (!sigaction(faults[i], NULL, &old) && old.sa_handler == SIG_DFL) signal(faults[i], die_of);
  sigaction(SIGPIPE, NULL, &old_pipe);
  sigaction(SIGXFSZ, NULL, &old_size);
  char *locale = strdup(setlocale(LC_ALL, NULL));
  hold_stderr();

  JavaVM *jvm;
  void *env;
  jint (*create)(JavaVM **, void **, void *) = dlsym(library, "JNI_CreateJavaVM");
  jint status = create(&jvm, &env, &arguments);

  release_stderr();
  setlocale(LC_ALL, locale);
  sigaction(SIGPIPE, &old_pipe, NULL);
  sigaction(SIGXFSZ, &old_size, NULL);
  free(locale);
  free(more);
  return status == JNI_OK ? jvm : NULL;
}

static JavaVM *running_jvm(void) {
  void *library = dlopen("libjvm.so", RTLD_NOW | RTLD_NOLOAD);
  jint (*created)(JavaVM **, jsize, jsize *) = library ? dlsym(library, "JNI_GetCreatedJavaVMs") : NULL;
  JavaVM *jvm;
  jsize count = 0;
  return created && created(&jvm, 1, &count) == JNI_OK && count ? jvm : NULL;
}

#define JAVA(function, ...) ({ \
    __auto_type result = (*env)->function(env, __VA_ARGS__); \
    if ((*env)->ExceptionCheck(env)) return; \
    result; \
  })

/* Clove gets a class loader of its own, so a host JVM's class path does not matter. */
static void load_clove(JNIEnv *env, jboolean host_is_java) {
  jclass url = JAVA(FindClass, "java/net/URL"), loader = JAVA(FindClass, "java/net/URLClassLoader");
  jobjectArray urls = JAVA(NewObjectArray, COUNT(class_path), url, NULL);
  jmethodID new_url = JAVA(GetMethodID, url, "<init>", "(Ljava/lang/String;)V");
  for (size_t i = 0; i < COUNT(class_path); i++) {
    jstring text = JAVA(NewStringUTF, class_path[i]);
    jobject element = JAVA(NewObject, url, new_url, text);
    (*env)->SetObjectArrayElement(env, urls, i, element);
  }
  jmethodID get_parent = JAVA(GetStaticMethodID, loader, "getPlatformClassLoader", "()Ljava/lang/ClassLoader;");
  jmethodID new_loader = JAVA(GetMethodID, loader, "<init>", "([Ljava/net/URL;Ljava/lang/ClassLoader;)V");
  jmethodID load = JAVA(GetMethodID, loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
  jobject parent = JAVA(CallStaticObjectMethod, loader, get_parent);
  jobject clove = JAVA(NewObject, loader, new_loader, urls, parent);
  jstring name = JAVA(NewStringUTF, "dev.clove.icd.Entry");
  jclass entry = JAVA(CallObjectMethod, clove, load, name);
  jmethodID start = JAVA(GetStaticMethodID, entry, "start", "(JJJJZ)J");
  upcall = (void *)JAVA(CallStaticLongMethod, entry, start, (jlong)dispatch, (jlong)&platform, (jlong)&device,
                        (jlong)print, host_is_java);
}

static void *start_java(void *unused) {
  /* The JVM's threads inherit this mask, so the host's signals go to the host's threads. */
  sigset_t mask;
  sigfillset(&mask);
  for (size_t i = 0; i < COUNT(faults); i++) sigdelset(&mask, faults[i]);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  JavaVM *hosts = running_jvm(), *jvm = hosts ?: create_jvm();
  JNIEnv *env;
  if (jvm && (*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL) == JNI_OK) {
    load_clove(env, hosts != NULL);
    if ((*env)->ExceptionCheck(env)) {
      fputs("clove: cannot load the OpenCL platform, which needs Java 25 and the files of 'clove icd':\n", stderr);
      (*env)->ExceptionDescribe(env);
    }
    (*jvm)->DetachCurrentThread(jvm);
  }
  return unused;
}

static void run_on_new_thread(void *(*routine)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_GIVEN);
  if (!pthread_create(&thread, &attributes, routine, argument)) pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
}

/* A child of fork has none of the JVM's threads, and would wait for them for ever. */
static int forked;

static void after_fork(void) {
  forked = 1;
  upcall = NULL;
}

static void start(void) {
  run_on_new_thread(start_java, NULL);
  pthread_atfork(NULL, NULL, after_fork);
}

/* Java needs more stack than some threads have, and cannot run on a coroutine's. */
static int stack_suits_java(void) {
  static __thread char *low;
  static __thread size_t size;
  pthread_attr_t attributes;
  if (!size && !pthread_getattr_np(pthread_self(), &attributes)) {
    pthread_attr_getstack(&attributes, (void **)&low, &size);
    pthread_attr_destroy(&attributes);
  }
  size_t left = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)low;
  return left >= STACK_NEEDED && left < size;
}

struct call { word function, *arguments, value; int made; };

static void *make(void *pointer) {
  struct call *call = pointer;
  call->value = upcall(call->function, call->arguments);
  call->made = 1;
  return NULL;
}

static word forward(int function, enum result result, int count, word *arguments) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
  struct call call = {function, arguments, 0, 0};
  if (upcall && stack_suits_java()) make(&call);
  else if (upcall) run_on_new_thread(make, &call);
  if (call.made) return call.value;
  if (forked == 1 && forked++) fputs("clove: OpenCL cannot be used after a fork from a process that used it\n", stderr);
  if (result == OBJECT && arguments[count - 1]) *(int32_t *)arguments[count - 1] = OUT_OF_RESOURCES;
  return result == STATUS ? OUT_OF_RESOURCES : 0;
}

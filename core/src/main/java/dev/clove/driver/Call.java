package dev.clove.driver;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;

/**
 * The functions of OpenCL that Clove calls. In a shape, the result comes first; {@code i} is 32
 * bits, {@code l} is a {@code size_t} or a bit field, and {@code p} is a pointer or a handle.
 */
enum Call {
  GET_PLATFORM_IDS("clGetPlatformIDs", "i ipp"),
  GET_PLATFORM_INFO("clGetPlatformInfo", "i pilpp"),
  GET_DEVICE_IDS("clGetDeviceIDs", "i plipp"),
  GET_DEVICE_INFO("clGetDeviceInfo", "i pilpp"),
  CREATE_CONTEXT("clCreateContext", "p pipppp"),
  RELEASE_CONTEXT("clReleaseContext", "i p"),
  CREATE_QUEUE("clCreateCommandQueue", "p pplp"),
  RELEASE_QUEUE("clReleaseCommandQueue", "i p"),
  FLUSH("clFlush", "i p"),
  FINISH("clFinish", "i p"),
  CREATE_BUFFER("clCreateBuffer", "p pllpp"),
  CREATE_SUB_BUFFER("clCreateSubBuffer", "p plipp"),
  CREATE_IMAGE("clCreateImage", "p plpppp"),
  RELEASE_MEMORY("clReleaseMemObject", "i p"),
  CREATE_SAMPLER("clCreateSampler", "p piiip"),
  RELEASE_SAMPLER("clReleaseSampler", "i p"),
  CREATE_PROGRAM("clCreateProgramWithSource", "p pippp"),
  BUILD_PROGRAM("clBuildProgram", "i pipppp"),
  GET_PROGRAM_INFO("clGetProgramInfo", "i pilpp"),
  GET_BUILD_INFO("clGetProgramBuildInfo", "i ppilpp"),
  RELEASE_PROGRAM("clReleaseProgram", "i p"),
  CREATE_KERNEL("clCreateKernel", "p ppp"),
  GET_KERNEL_INFO("clGetKernelInfo", "i pilpp"),
  GET_ARGUMENT_INFO("clGetKernelArgInfo", "i piilpp"),
  GET_GROUP_INFO("clGetKernelWorkGroupInfo", "i ppilpp"),
  SET_ARGUMENT("clSetKernelArg", "i pilp"),
  RELEASE_KERNEL("clReleaseKernel", "i p"),
  LAUNCH("clEnqueueNDRangeKernel", "i ppipppipp"),
  READ_BUFFER("clEnqueueReadBuffer", "i ppillpipp"),
  WRITE_BUFFER("clEnqueueWriteBuffer", "i ppillpipp"),
  FILL_BUFFER("clEnqueueFillBuffer", "i ppplllipp"),
  COPY_BUFFER("clEnqueueCopyBuffer", "i ppplllipp"),
  READ_IMAGE("clEnqueueReadImage", "i ppippllpipp"),
  WRITE_IMAGE("clEnqueueWriteImage", "i ppippllpipp"),
  FILL_IMAGE("clEnqueueFillImage", "i pppppipp"),
  COPY_IMAGE_TO_BUFFER("clEnqueueCopyImageToBuffer", "i ppppplipp"),
  COPY_BUFFER_TO_IMAGE("clEnqueueCopyBufferToImage", "i ppplppipp"),
  BARRIER("clEnqueueBarrierWithWaitList", "i pipp"),
  WAIT_FOR_EVENTS("clWaitForEvents", "i ip"),
  GET_EVENT_INFO("clGetEventInfo", "i pilpp"),
  GET_PROFILING_INFO("clGetEventProfilingInfo", "i pilpp"),
  RETAIN_EVENT("clRetainEvent", "i p"),
  RELEASE_EVENT("clReleaseEvent", "i p");

  private final String symbol;
  private final String shape;

  Call(String symbol, String shape) {
    this.symbol = symbol;
    this.shape = shape;
  }

  String symbol() {
    return symbol;
  }

  String shape() {
    return shape;
  }

  static FunctionDescriptor descriptor(String shape) {
    return FunctionDescriptor.of(
        layout(shape.charAt(0)),
        shape.chars().skip(2).mapToObj(Call::layout).toArray(MemoryLayout[]::new));
  }

  private static MemoryLayout layout(int letter) {
    return letter == 'i' ? JAVA_INT : letter == 'l' ? JAVA_LONG : ADDRESS;
  }
}

package dev.clove.icd;

import dev.clove.ImageShape;
import java.util.List;

/** Hands each function of the API to the class of its noun. */
final class Dispatcher {
  private Dispatcher() {}

  /** Gives the function's object, if it makes one, and throws {@link Refusal} for any error. */
  static long run(ApiFunction function, Call call) {
    if (function.result() == ApiFunction.Result.OBJECT) {
      return create(function.name(), call);
    }
    perform(function.name(), call);
    return 0;
  }

  private static long create(String name, Call call) {
    return switch (name) {
      case "clCreateContext" -> ClContext.create(call);
      case "clCreateContextFromType" -> ClContext.createFromType(call);
      case "clCreateCommandQueue" -> ClQueue.create(call);
      case "clCreateCommandQueueWithProperties" -> ClQueue.createWithProperties(call);
      case "clCreateUserEvent" -> ClEvent.createForUser(call);
      case "clCreateBuffer" -> ClBuffer.create(call);
      case "clCreateSubBuffer" -> ClBuffer.createPart(call);
      case "clCreateImage" -> ClImage.create(call);
      case "clCreateImage2D" -> ClImage.create(call, ImageShape.Kind.IMAGE_2D);
      case "clCreateImage3D" -> ClImage.create(call, ImageShape.Kind.IMAGE_3D);
      case "clCreateSampler" -> ClSampler.create(call);
      case "clCreateProgramWithSource" -> ClProgram.createWithSource(call);
      case "clCreateProgramWithBinary" -> ClProgram.createWithBinary(call);
      case "clCreateProgramWithBuiltInKernels" -> ClProgram.createWithBuiltInKernels(call);
      case "clLinkProgram" -> ClProgram.link(call);
      case "clCreateKernel" -> ClKernel.create(call);
      case "clEnqueueMapBuffer" -> BufferCommands.map(call);
      case "clEnqueueMapImage" -> ImageCommands.map(call);
      default -> throw new Refusal(Cl.INVALID_OPERATION);
    };
  }

  private static void perform(String name, Call call) {
    switch (name) {
      case "clGetDeviceInfo" -> call.answer(call.device().info(call.integer()));
      case "clRetainDevice", "clReleaseDevice" -> call.device();
      case "clCreateSubDevices" -> {
        call.device();
        throw new Refusal(Cl.INVALID_VALUE); // It supports no way of partitioning.
      }
      case "clUnloadCompiler" -> {}
      case "clUnloadPlatformCompiler" ->
          Refusal.require(call.word() == call.platform.handle, Cl.INVALID_PLATFORM);

      case "clRetainContext" -> call.context().retain();
      case "clReleaseContext" -> call.context().release();
      case "clGetContextInfo" -> call.answer(call.context().info(call.integer()));

      case "clRetainCommandQueue" -> call.queue().retain();
      case "clReleaseCommandQueue" -> call.queue().release();
      case "clGetCommandQueueInfo" -> call.answer(call.queue().info(call.integer()));
      case "clFlush" -> call.queue(); // Commands start as soon as they can.
      case "clFinish" -> call.queue().finish();
      case "clEnqueueMarker" -> call.queue().marker(call.word());
      case "clEnqueueBarrier" -> call.queue().barrier(List.of());
      case "clEnqueueWaitForEvents" -> call.queue().waitForEvents(call);
      case "clEnqueueMarkerWithWaitList" ->
          call.queue().enqueue(call, Command.empty(Cl.COMMAND_MARKER), false);
      case "clEnqueueBarrierWithWaitList" ->
          call.queue().enqueue(call, Command.empty(Cl.COMMAND_BARRIER), false);

      case "clRetainEvent" -> call.event().retain();
      case "clReleaseEvent" -> call.event().release();
      case "clGetEventInfo" -> call.answer(call.event().info(call.integer()));
      case "clGetEventProfilingInfo" -> call.answer(call.event().profile(call.integer()));
      case "clWaitForEvents" -> ClEvent.awaitAll(call);
      case "clSetUserEventStatus" -> call.event().setByUser(call.integer());
      case "clSetEventCallback" -> call.event().addCallback(call.integer(), call.callback());

      case "clRetainMemObject" -> call.memory().retain();
      case "clReleaseMemObject" -> call.memory().release();
      case "clGetMemObjectInfo" -> call.answer(call.memory().info(call.integer()));
      case "clSetMemObjectDestructorCallback" -> call.memory().addDestructor(call.callback());
      case "clEnqueueUnmapMemObject" -> ClMemory.unmap(call);
      case "clEnqueueMigrateMemObjects" -> ClMemory.migrate(call);
      case "clEnqueueReadBuffer" -> BufferCommands.transfer(call, Transfer.READ);
      case "clEnqueueWriteBuffer" -> BufferCommands.transfer(call, Transfer.WRITE);
      case "clEnqueueReadBufferRect" -> BufferCommands.transferRectangle(call, Transfer.READ);
      case "clEnqueueWriteBufferRect" -> BufferCommands.transferRectangle(call, Transfer.WRITE);
      case "clEnqueueCopyBuffer" -> BufferCommands.copy(call);
      case "clEnqueueCopyBufferRect" -> BufferCommands.copyRectangle(call);
      case "clEnqueueFillBuffer" -> BufferCommands.fill(call);

      case "clGetSupportedImageFormats" -> Formats.list(call);
      case "clGetImageInfo" -> call.answer(call.image().imageInfo(call.integer()));
      case "clEnqueueReadImage" -> ImageCommands.transfer(call, Transfer.READ);
      case "clEnqueueWriteImage" -> ImageCommands.transfer(call, Transfer.WRITE);
      case "clEnqueueCopyImage" -> ImageCommands.copy(call);
      case "clEnqueueCopyImageToBuffer" -> ImageCommands.copyToBuffer(call);
      case "clEnqueueCopyBufferToImage" -> ImageCommands.copyFromBuffer(call);
      case "clEnqueueFillImage" -> ImageCommands.fill(call);

      case "clRetainSampler" -> call.sampler().retain();
      case "clReleaseSampler" -> call.sampler().release();
      case "clGetSamplerInfo" -> call.answer(call.sampler().info(call.integer()));

      case "clRetainProgram" -> call.program().retain();
      case "clReleaseProgram" -> call.program().release();
      case "clBuildProgram" -> call.program().build(call);
      case "clCompileProgram" -> call.program().compile(call);
      case "clGetProgramInfo" -> call.program().answer(call);
      case "clGetProgramBuildInfo" ->
          call.answer(call.program().buildInfo(call.word(), call.integer()));

      case "clCreateKernelsInProgram" -> ClKernel.createAll(call);
      case "clRetainKernel" -> call.kernel().retain();
      case "clReleaseKernel" -> call.kernel().release();
      case "clSetKernelArg" -> call.kernel().setArgument(call.integer(), call.word(), call.word());
      case "clGetKernelInfo" -> call.answer(call.kernel().info(call.integer()));
      case "clGetKernelArgInfo" ->
          call.answer(call.kernel().argumentInfo(call.integer(), call.integer()));
      case "clGetKernelWorkGroupInfo" ->
          call.answer(call.kernel().groupInfo(call.word(), call.integer()));
      case "clEnqueueNDRangeKernel" -> KernelCommands.launch(call);
      case "clEnqueueTask" -> KernelCommands.task(call);

      default -> throw new Refusal(Cl.INVALID_OPERATION);
    }
  }
}

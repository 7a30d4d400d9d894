package dev.clove.driver;

import java.util.List;

/** OpenCL's error codes. */
final class Status {
  static final int SUCCESS = 0;
  static final int DEVICE_NOT_FOUND = -1;
  static final int MEM_OBJECT_ALLOCATION_FAILURE = -4;
  static final int OUT_OF_RESOURCES = -5;
  static final int OUT_OF_HOST_MEMORY = -6;
  static final int BUILD_PROGRAM_FAILURE = -11;
  static final int INVALID_BUILD_OPTIONS = -43;
  static final int INVALID_ARG_SIZE = -51;
  static final int INVALID_WORK_GROUP_SIZE = -54;
  static final int INVALID_WORK_ITEM_SIZE = -55;
  static final int INVALID_GLOBAL_OFFSET = -56;
  static final int INVALID_BUFFER_SIZE = -61;
  static final int INVALID_GLOBAL_WORK_SIZE = -63;
  static final int PLATFORM_NOT_FOUND = -1001;

  /** From 0 down. */
  private static final List<String> FAILURES =
      words(
          """
          SUCCESS DEVICE_NOT_FOUND DEVICE_NOT_AVAILABLE COMPILER_NOT_AVAILABLE
          MEM_OBJECT_ALLOCATION_FAILURE OUT_OF_RESOURCES OUT_OF_HOST_MEMORY
          PROFILING_INFO_NOT_AVAILABLE MEM_COPY_OVERLAP IMAGE_FORMAT_MISMATCH
          IMAGE_FORMAT_NOT_SUPPORTED BUILD_PROGRAM_FAILURE MAP_FAILURE MISALIGNED_SUB_BUFFER_OFFSET
          EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST COMPILE_PROGRAM_FAILURE LINKER_NOT_AVAILABLE
          LINK_PROGRAM_FAILURE DEVICE_PARTITION_FAILED KERNEL_ARG_INFO_NOT_AVAILABLE
          """);

  private static final int FIRST_INVALID = -30;

  /** From {@link #FIRST_INVALID} down. */
  private static final List<String> INVALID =
      words(
          """
          VALUE DEVICE_TYPE PLATFORM DEVICE CONTEXT QUEUE_PROPERTIES COMMAND_QUEUE HOST_PTR
          MEM_OBJECT IMAGE_FORMAT_DESCRIPTOR IMAGE_SIZE SAMPLER BINARY BUILD_OPTIONS PROGRAM
          PROGRAM_EXECUTABLE KERNEL_NAME KERNEL_DEFINITION KERNEL ARG_INDEX ARG_VALUE ARG_SIZE
          KERNEL_ARGS WORK_DIMENSION WORK_GROUP_SIZE WORK_ITEM_SIZE GLOBAL_OFFSET EVENT_WAIT_LIST
          EVENT OPERATION GL_OBJECT BUFFER_SIZE MIP_LEVEL GLOBAL_WORK_SIZE PROPERTY
          IMAGE_DESCRIPTOR COMPILER_OPTIONS LINKER_OPTIONS DEVICE_PARTITION_COUNT
          """);

  private Status() {}

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+", -1));
  }

  static String name(int status) {
    if (status <= 0 && status > -FAILURES.size()) {
      return "CL_" + FAILURES.get(-status);
    }
    if (status <= FIRST_INVALID && status > FIRST_INVALID - INVALID.size()) {
      return "CL_INVALID_" + INVALID.get(FIRST_INVALID - status);
    }
    return "error " + status;
  }

  static boolean isOutOfMemory(int status) {
    return status == MEM_OBJECT_ALLOCATION_FAILURE
        || status == OUT_OF_HOST_MEMORY
        || status == INVALID_BUFFER_SIZE;
  }
}

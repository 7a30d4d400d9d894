package dev.clove.compiler.check;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows the names that other OpenCL implementations have and this one does not. */
final class Unsupported {
  private static final Set<String> LATER_NAMES =
      Set.of(
          "ctz",
          "to_global",
          "to_local",
          "to_private",
          "get_fence",
          "get_global_linear_id",
          "get_local_linear_id",
          "get_enqueued_local_size",
          "enqueue_kernel",
          "enqueue_marker",
          "get_default_queue",
          "queue_t",
          "clk_event_t",
          "reserve_id_t",
          "pipe",
          "generic",
          "read_pipe",
          "write_pipe",
          "atomic_init",
          "atomic_int",
          "atomic_uint",
          "atomic_long",
          "atomic_ulong",
          "atomic_float",
          "atomic_double",
          "atomic_work_item_fence",
          "image2d_depth_t",
          "image2d_array_depth_t");

  private static final List<String> LATER_PREFIXES =
      List.of(
          "work_group_",
          "sub_group_",
          "get_sub_group_",
          "get_num_sub_groups",
          "get_max_sub_group",
          "atomic_load",
          "atomic_store",
          "atomic_fetch_",
          "atomic_exchange",
          "atomic_compare_",
          "atomic_flag",
          "memory_order",
          "memory_scope",
          "ndrange_",
          "reserve_read_",
          "reserve_write_");

  private static final List<String> VENDOR_PREFIXES =
      List.of("amd_", "intel_", "arm_", "qcom_", "__builtin_", "__gen_ocl_", "__nv", "__sync_");

  private Unsupported() {}

  /** Why the name is missing, or null if it is simply unknown. */
  static @Nullable String reason(String name) {
    if (LATER_NAMES.contains(name) || LATER_PREFIXES.stream().anyMatch(name::startsWith)) {
      return "it needs OpenCL 2.0 or later";
    }
    if (VENDOR_PREFIXES.stream().anyMatch(name::startsWith) || name.equals("asm")) {
      return "it is a vendor's extension";
    }
    return null;
  }
}

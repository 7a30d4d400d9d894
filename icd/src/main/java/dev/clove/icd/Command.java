package dev.clove.icd;

import java.util.List;

/**
 * Work for a queue: its {@code cl_command_type}, the objects that must outlive it, and the deed.
 */
record Command(int type, List<? extends Counted> uses, Runnable work) {
  static Command empty(int type) {
    return new Command(type, List.of(), () -> {});
  }
}

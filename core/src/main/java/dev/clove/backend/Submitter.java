package dev.clove.backend;

/** A device's side of an in-order queue. One thread at a time submits to it. */
public interface Submitter {
  Command submit(Work work);

  /** Starts to end every command, and tells whether it could end any. Any thread may call it. */
  default boolean cancel() {
    return false;
  }

  Failures failures();

  /** Called once, when every command is done. */
  void close();
}

package dev.clove.cpu.jvm;

/** What a generated class implements. */
public interface Entry {
  /** Runs one phase over the batches from the frame's first item to its end, at least one. */
  void run(int phase, Frame frame);

  /** Calls a routine of {@link Tier#OPTIMISED} code without a frame, for {@link Probes}. */
  void probe(int routine);
}

package dev.clove;

import java.io.Serializable;
import java.util.List;

/**
 * A fault that the {@code check} device found at one place in a kernel.
 *
 * @param kind what sort of fault it is
 * @param kernel the kernel's name
 * @param variable the variable or parameter that it concerns, or empty if there is none
 * @param workItem the global id of the first work-item at fault, one number for each dimension
 * @param count how often it happened there in the launch
 * @param diagnostic the place, and what happened there the first time
 * @param notes the other places that have a part in it, such as the other access of a race
 */
public record Finding(
    Kind kind,
    String kernel,
    String variable,
    List<Long> workItem,
    long count,
    Diagnostic diagnostic,
    List<Diagnostic> notes)
    implements Serializable {

  /** The sorts of fault. More may be added. */
  public enum Kind {
    /** An access outside an object, an inner array or an image, or through a null pointer. */
    OUT_OF_BOUNDS,
    /** An access at an address that its type's alignment does not divide. */
    MISALIGNED,
    /** A write to constant memory, or to a buffer that the kernel takes as {@code const}. */
    READ_ONLY,
    /** Two accesses that nothing orders, of which one writes and one is not atomic. */
    DATA_RACE,
    /** A barrier that the work-items of a group do not all reach alike. */
    BARRIER_DIVERGENCE,
    /** An asynchronous copy that work-items do not all start alike, or a wait that is wrong. */
    ASYNC_COPY,
    /** An uninitialised value that has an effect. */
    UNINITIALISED
  }

  /** Copies the lists. */
  public Finding {
    workItem = List.copyOf(workItem);
    notes = List.copyOf(notes);
  }

  /** The finding as a compiler prints an error: each place with its source line and a caret. */
  @Override
  public String toString() {
    var text =
        new StringBuilder(
            new Diagnostic(
                    diagnostic.severity(),
                    diagnostic.file(),
                    diagnostic.line(),
                    diagnostic.column(),
                    diagnostic.message() + (count == 1 ? "" : " [" + count + " times]"),
                    diagnostic.lineText())
                .toString());
    notes.forEach(note -> text.append('\n').append(note));
    return text.toString();
  }
}

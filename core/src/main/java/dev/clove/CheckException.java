package dev.clove;

import java.io.Serial;
import java.util.List;
import java.util.stream.Collectors;

/** The {@code check} device found faults in a launch. Its file and line are the first one's. */
public final class CheckException extends KernelException {
  @Serial private static final long serialVersionUID = 1L;

  private final Finding[] findings;

  /** The findings of one launch, of which there is at least one. */
  public CheckException(List<Finding> findings) {
    super(
        message(findings),
        findings.getFirst().kernel(),
        findings.getFirst().diagnostic().file(),
        findings.getFirst().diagnostic().line());
    this.findings = findings.toArray(Finding[]::new);
  }

  private static String message(List<Finding> findings) {
    return findings.stream().map(finding -> finding + "\n").collect(Collectors.joining())
        + "%s %s in kernel '%s'"
            .formatted(
                findings.size(),
                findings.size() == 1 ? "finding" : "findings",
                findings.getFirst().kernel());
  }

  /** One finding for each faulty place, in the order in which they first happened. */
  public List<Finding> findings() {
    return List.of(findings);
  }
}

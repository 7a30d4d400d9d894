package dev.clove.spark;

import java.util.Comparator;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;

/** Keeps the classes named {@code *ClusterTest} together, so that each session starts once. */
public final class ClusterTestsLast implements ClassOrderer {
  @Override
  public void orderClasses(ClassOrdererContext context) {
    context
        .getClassDescriptors()
        .sort(Comparator.comparing(each -> each.getTestClass().getName().endsWith("ClusterTest")));
  }
}

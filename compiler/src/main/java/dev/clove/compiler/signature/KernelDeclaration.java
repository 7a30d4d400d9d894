package dev.clove.compiler.signature;

import java.util.List;

/**
 * What a kernel's source says of it that does not affect how it is called.
 *
 * @param attributes OpenCL's own, such as {@code work_group_size_hint(8,8,1)}
 * @param localBytes the size of the {@code local} variables that it declares
 */
public record KernelDeclaration(
    List<String> attributes, List<Written> parameters, long localBytes) {
  /** A parameter's type by its own name, such as {@code real*}, and the qualifiers of a pointer. */
  public record Written(String typeName, boolean isRestrict, boolean isVolatile) {}
}

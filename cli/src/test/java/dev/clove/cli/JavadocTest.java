package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a module exports has Javadoc, and is in a package that japicmp compares. */
class JavadocTest {
  private static final Pattern EXPORT = Pattern.compile("exports ([\\w.]+);");

  @ParameterizedTest
  @ValueSource(strings = {"core", "formats", "stencil", "imaging", "fdfd", "icd", "bench"})
  void everyExportedMemberHasAComment(String module) throws IOException {
    Path sources = Outcome.PROJECT.resolve(module).resolve("src/main/java");
    List<String> packages =
        EXPORT
            .matcher(Files.readString(sources.resolve("module-info.java")))
            .results()
            .map(export -> export.group(1))
            .toList();
    String compared = Files.readString(Outcome.PROJECT.resolve("pom.xml"));
    assertThat(packages)
        .isNotEmpty()
        .allMatch(name -> compared.contains("<include>" + name + "</include>"));
    var files = new ArrayList<Path>();
    for (String name : packages) {
      try (Stream<Path> listed = Files.list(sources.resolve(name.replace('.', '/')))) {
        listed.filter(file -> file.toString().endsWith(".java")).forEach(files::add);
      }
    }
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, null)) {
      var task =
          (JavacTask)
              compiler.getTask(
                  null,
                  manager,
                  null,
                  List.of("-proc:none", "-nowarn", "--add-modules=jdk.incubator.vector"),
                  null,
                  manager.getJavaFileObjectsFromPaths(files));
      Elements elements = task.getElements();

      assertThat(
              packages.stream().flatMap(name -> bare(elements.getPackageElement(name), elements)))
          .isEmpty();
    }
  }

  private static Stream<String> bare(Element element, Elements elements) {
    Stream<String> inner =
        element.getEnclosedElements().stream()
            // Tests' classes in the same package are seen as class files.
            .filter(
                member -> elements.getFileObjectOf(member).getKind() == JavaFileObject.Kind.SOURCE)
            .filter(
                member ->
                    member.getModifiers().contains(Modifier.PUBLIC)
                        || member.getModifiers().contains(Modifier.PROTECTED))
            .flatMap(member -> bare(member, elements));
    return elements.getDocComment(element) != null || speaksForItself(element, elements)
        ? inner
        : Stream.concat(Stream.of(element.getEnclosingElement() + " " + element), inner);
  }

  /** Inherited comments, the parts of a record, and what the compiler adds. */
  private static boolean speaksForItself(Element element, Elements elements) {
    Element owner = element.getEnclosingElement();
    String name = element.getSimpleName().toString();
    return element.getAnnotation(Override.class) != null
        || elements.getOrigin(element) != Elements.Origin.EXPLICIT
        || element.getKind() == ElementKind.RECORD_COMPONENT
        || (owner.getKind() == ElementKind.ENUM && name.matches("values|valueOf"))
        || (owner.getKind() == ElementKind.RECORD
            && (name.matches("toString|hashCode|equals")
                || owner.getEnclosedElements().stream()
                    .anyMatch(
                        part ->
                            part.getKind() == ElementKind.RECORD_COMPONENT
                                && part.getSimpleName().contentEquals(name))));
  }
}

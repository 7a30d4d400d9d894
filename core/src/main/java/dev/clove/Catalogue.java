package dev.clove;

import dev.clove.backend.Candidate;
import dev.clove.backend.Settings;
import dev.clove.driver.Drivers;
import dev.clove.host.CheckCandidate;
import dev.clove.host.CpuCandidate;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The devices of this machine, looked up by name. Drivers start only if a name needs them. */
final class Catalogue {
  private final Candidate cpu;
  private final Candidate check;
  private final Supplier<Drivers> drivers;

  Catalogue(Candidate cpu, Candidate check, Supplier<Drivers> drivers) {
    this.cpu = cpu;
    this.check = check;
    this.drivers = drivers;
  }

  static Catalogue ofSystem(Settings settings) {
    return new Catalogue(new CpuCandidate(settings), new CheckCandidate(settings), Drivers::system);
  }

  List<Candidate> all() {
    return Stream.of(List.of(cpu), drivers.get().devices(), List.of(check))
        .flatMap(List::stream)
        .toList();
  }

  /** The devices that answer to a name, best first. */
  List<Candidate> matching(DeviceName name) {
    return switch (name) {
      case DeviceName.Plain.CPU -> List.of(cpu);
      case DeviceName.Plain.CHECK -> List.of(check);
      case DeviceName.Plain.GPU -> bestGpus().toList();
      case DeviceName.Plain.AUTO -> Stream.concat(bestGpus(), Stream.of(cpu)).toList();
      case DeviceName.Gpu(int number) -> gpus().skip(number).limit(1).toList();
      case DeviceName.Index(int index) when index < 0 -> List.of();
      case DeviceName.Index(int index) when index == 0 -> List.of(cpu);
      case DeviceName.Index(int index) -> all().stream().skip(index).limit(1).toList();
      case DeviceName.Driver(String text) -> ofDrivers(text.toLowerCase(Locale.ROOT));
    };
  }

  private Stream<Candidate> gpus() {
    return drivers.get().devices().stream()
        .filter(candidate -> candidate.info().type() == DeviceInfo.Type.GPU);
  }

  private Stream<Candidate> bestGpus() {
    return gpus().sorted(Comparator.comparingDouble(Candidate::power).reversed());
  }

  /** A whole name counts most, then a platform's: PoCL on an Intel processor is not "intel". */
  private List<Candidate> ofDrivers(String text) {
    return Stream.of(
            drivers.get().devices().stream()
                .filter(candidate -> candidate.info().name().equalsIgnoreCase(text))
                .toList(),
            containing(text, candidate -> candidate.info().platform()),
            containing(text, candidate -> candidate.info().name()),
            containing(text, Candidate::aliases))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  private List<Candidate> containing(String text, Function<Candidate, String> label) {
    return drivers.get().devices().stream()
        .filter(candidate -> label.apply(candidate).toLowerCase(Locale.ROOT).contains(text))
        .toList();
  }

  /** What there is, for a user who asked for something else. */
  String summary() {
    String devices =
        all().stream().map(found -> found.info().toString()).collect(Collectors.joining(", "));
    return Stream.concat(Stream.of("this machine has " + devices), drivers.get().notes().stream())
        .collect(Collectors.joining("; "));
  }
}

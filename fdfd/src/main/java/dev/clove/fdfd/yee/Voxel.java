package dev.clove.fdfd.yee;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Measures the materials in a box that an interface crosses. The box is cut at every flat face, so
 * those are exact. Curved ones are sampled, each sample with the share that their tangent plane
 * covers. The normal comes from how much the materials change along each axis.
 */
final class Voxel {
  private static final int SAMPLES = 6;
  private static final double NEGLIGIBLE = 1e-9;

  /** A place along one axis. Those on the box's faces have a size but no weight. */
  private record Sample(double at, double size, double weight) {}

  private final List<Solid> solids;
  private final int[] materials;
  private final List<List<Sample>> samples;
  private final int[] strides;

  /** {@code solids} lie over the material {@code base}, the last on top. */
  Voxel(double[][] stretches, int base, List<Solid> solids) {
    this.solids = solids;
    materials =
        IntStream.concat(IntStream.of(base), solids.stream().mapToInt(Solid::material))
            .distinct()
            .toArray();
    samples =
        IntStream.range(0, 3).mapToObj(axis -> samples(axis, stretches[axis], solids)).toList();
    strides = new int[] {samples.get(1).size() * samples.get(2).size(), samples.get(2).size(), 1};
  }

  private static List<Sample> samples(int axis, double[] stretches, List<Solid> solids) {
    if (stretches[0] == stretches[1]) {
      return List.of(new Sample(stretches[0], 0, 1));
    }
    boolean curved = solids.stream().anyMatch(solid -> solid.isCurvedAlong(axis));
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < stretches.length; i += 2) {
      double low = stretches[i];
      double high = stretches[i + 1];
      double margin = NEGLIGIBLE * (high - low);
      double[] cuts =
          DoubleStream.concat(
                  DoubleStream.of(low, high),
                  solids.stream()
                      .map(solid -> solid.bounds(axis))
                      .flatMapToDouble(span -> DoubleStream.of(span.from(), span.to()))
                      .filter(cut -> cut > low + margin && cut < high - margin))
              .sorted()
              .distinct()
              .toArray();
      for (int piece = 1; piece < cuts.length; piece++) {
        double length = cuts[piece] - cuts[piece - 1];
        int count =
            curved ? (int) Math.ceil(SAMPLES * length / (high - low) * (1 - NEGLIGIBLE)) : 1;
        for (int n = 0; n < count; n++) {
          samples.add(
              new Sample(
                  cuts[piece - 1] + (n + 0.5) * length / count, length / count, length / count));
        }
      }
    }
    if (curved) {
      Sample first = samples.getFirst();
      Sample last = samples.getLast();
      samples.addFirst(new Sample(first.at - 0.499 * first.size, first.size, 0));
      samples.addLast(new Sample(last.at + 0.499 * last.size, last.size, 0));
    }
    return samples;
  }

  /**
   * The mixture for a component of E. The material {@code ignored} counts only where it is alone.
   */
  Mixture mixture(int component, int ignored) {
    double[][] contents = new double[samples.getFirst().size() * strides[0]][];
    double[] volumes = new double[materials.length];
    double[] change = new double[3];
    double[] centre = new double[3];
    double[] size = new double[3];
    double[] weight = new double[3];
    for (int point = 0; point < contents.length; point++) {
      for (int axis = 0; axis < 3; axis++) {
        Sample sample = samples.get(axis).get(place(point, axis));
        centre[axis] = sample.at;
        size[axis] = sample.size;
        weight[axis] = sample.weight;
      }
      contents[point] = content(centre, size);
      for (int m = 0; m < materials.length; m++) {
        volumes[m] += contents[point][m] * weight[0] * weight[1] * weight[2];
        for (int axis = 0; axis < 3; axis++) {
          if (place(point, axis) > 0) {
            change[axis] +=
                Math.abs(contents[point][m] - contents[point - strides[axis]][m])
                    * weight[(axis + 1) % 3]
                    * weight[(axis + 2) % 3];
          }
        }
      }
    }
    double whole = Arrays.stream(volumes).sum();
    int[] present =
        IntStream.range(0, materials.length)
            .filter(m -> materials[m] != ignored && volumes[m] > NEGLIGIBLE * whole)
            .toArray();
    if (present.length <= 1) {
      return Mixture.pure(present.length == 0 ? ignored : materials[present[0]]);
    }
    double counted = Arrays.stream(present).mapToDouble(m -> volumes[m]).sum();
    double square = Arrays.stream(change).map(each -> each * each).sum();
    return new Mixture(
        Arrays.stream(present)
            .boxed()
            .collect(Collectors.toUnmodifiableMap(m -> materials[m], m -> volumes[m] / counted)),
        square == 0 ? 0 : change[component] * change[component] / square);
  }

  private int place(int point, int axis) {
    return point / strides[axis] % samples.get(axis).size();
  }

  private double[] content(double[] centre, double[] size) {
    double[] shares = new double[materials.length];
    shares[0] = 1;
    for (Solid solid : solids) {
      double cover = solid.cover(centre, size);
      for (int m = 0; m < materials.length; m++) {
        shares[m] += cover * ((materials[m] == solid.material() ? 1 : 0) - shares[m]);
      }
    }
    return shares;
  }
}

package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;

/**
 * Integrals of E × H over faces. H is interpolated on to the face, and samples on its rim count
 * half. With those weights the grid obeys Poynting's and Lorentz's theorems exactly.
 */
final class Flux {
  private Flux() {}

  /** The mean power that crosses a face the way it faces. */
  static double power(Medium medium, Face face, Field field) {
    return cross(medium, face, (component, cell) -> field.at(component, cell).conjugate(), field)
            .re()
        / 2;
  }

  /** ∫ (E₁ × H₂ − E₂ × H₁), which of two modes is zero unless they are one mode, run both ways. */
  static Complex reaction(Medium medium, Face face, Field one, Field other) {
    return cross(medium, face, one, other).minus(cross(medium, face, other, one));
  }

  private static Complex cross(Medium medium, Face face, Field electric, Field ofMagnetic) {
    return product(medium, face, face.u(), face.v(), electric, ofMagnetic)
        .minus(product(medium, face, face.v(), face.u(), electric, ofMagnetic))
        .times(face.sign());
  }

  /** ∫ E_a H_b. Both lie at the centres of cells along a, and on nodes along b. */
  private static Complex product(
      Medium medium, Face face, int a, int b, Field electric, Field ofMagnetic) {
    Ruler normal = medium.mesh().ruler(face.normal());
    double behind = normal.width(face.node()) / (2 * normal.dual(face.node()));
    Ruler alongA = medium.mesh().ruler(a);
    Ruler alongB = medium.mesh().ruler(b);
    Block block = face.block();
    Complex sum = Complex.ZERO;
    for (int i = block.end(a, -1); i < block.end(a, 1); i++) {
      for (int j = block.end(b, -1); j <= block.end(b, 1); j++) {
        Cell cell = block.low().with(a, i).with(b, j);
        double length =
            (j > block.end(b, -1) ? alongB.width(j - 1) : 0)
                + (j < block.end(b, 1) ? alongB.width(j) : 0);
        Complex magnetic =
            medium
                .magnetic(ofMagnetic, b, cell)
                .times(1 - behind)
                .plus(medium.magnetic(ofMagnetic, b, cell.moved(face.normal(), -1)).times(behind));
        sum = sum.plus(electric.at(a, cell).times(magnetic).times(alongA.width(i) * length / 2));
      }
    }
    return sum;
  }
}

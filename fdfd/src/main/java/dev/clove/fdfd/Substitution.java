package dev.clove.fdfd;

/** A change of variables between the equation that was asked for and the one that is iterated. */
sealed interface Substitution {
  Complex toDevice(Complex value, long index);

  Complex toHost(Complex value, long index);

  /** None. */
  record Identity() implements Substitution {
    @Override
    public Complex toDevice(Complex value, long index) {
      return value;
    }

    @Override
    public Complex toHost(Complex value, long index) {
      return value;
    }
  }

  /**
   * Aᴴy = b is (W⁻¹AᵀW) u = W⁻¹b̄ with ȳ = Wu, and W⁻¹AᵀW is A with the opposite Bloch phases. So
   * the adjoint needs no kernel of its own.
   */
  record Adjoint(Metric metric) implements Substitution {
    @Override
    public Complex toDevice(Complex value, long index) {
      return value.isZero() ? value : value.conjugate().dividedBy(metric.weight(index));
    }

    @Override
    public Complex toHost(Complex value, long index) {
      return value.times(metric.weight(index)).conjugate();
    }
  }
}

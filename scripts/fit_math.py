#!/usr/bin/env python3
"""Fits the polynomials of the math built-ins and rewrites their coefficients.cl. Needs mpmath.

Each fit minimises the greatest relative error of the built-in that it serves, by Lawson's
reweighted least squares. Coefficients are then rounded one at a time, and the rest fitted again.
"""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mpmath import mp, mpf

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "compiler/src/main/resources/dev/clove/compiler/builtin/math/coefficients.cl"
ITERATIONS = 25
mp.dps = 90

Curve = Callable[[mpf], mpf]


@dataclass(frozen=True)
class Fit:
    """`target` on [low, high] as P(v), or as P(v) / (1 + v Q(v)) if Q has terms."""

    name: str
    meaning: str
    low: mpf
    high: mpf
    target: Curve
    weight: Curve  # turns an error in the target into the built-in's relative error
    terms: int
    denominator_terms: int = 0
    leading: tuple[mpf, ...] = ()  # the first coefficients of P, where they must be exact


def fits(double: bool) -> Iterator[Fit]:
    def pick(for_float: float, for_double: float) -> float:
        return for_double if double else for_float

    def terms(for_float: int, for_double: int) -> int:
        return for_double if double else for_float

    def of_root(curve: Curve) -> Curve:
        return lambda z: curve(mp.sqrt(z))

    def odd(name: str, meaning: str, high: mpf, curve: Curve, terms: int) -> Fit:
        """curve(r) = r + r^3 P(r^2)"""
        target = of_root(lambda r: (curve(r) - r) / r**3)
        return Fit(name, meaning, zero, high**2, target, of_root(lambda r: r**3 / curve(r)), terms)

    def power(name: str, base: str, rate: mpf, count: int) -> Fit:
        high = half_ln2 / rate
        return Fit(name, f"{base}^r = 1 + r P(r)", -high, high, lambda r: mp.expm1(rate * r) / r,
                   lambda r: r / mp.exp(rate * r), count)

    def log_ratio(s: mpf) -> mpf:
        return mp.log((2 + s) / (2 - s))

    def erfcx(a: mpf) -> mpf:
        return mp.exp(a * a) * mp.erfc(a)

    zero, one = mpf(0), mpf(1)
    half_ln2 = mp.ln2 / 2 * mpf("1.0002")
    root2 = mp.sqrt(2)
    most_s = 2 * (root2 - 1) / (root2 + 1)

    yield power("EXP", "e", one, terms(5, 11))
    yield power("EXP2", "2", +mp.ln2, terms(5, 11))
    yield power("EXP10", "10", +mp.ln10, terms(6, 11))
    yield Fit("EXPM1", "e^r - 1 = r + r^2 P(r)", -half_ln2, half_ln2,
              lambda r: (mp.expm1(r) - r) / r**2, lambda r: r**2 / mp.expm1(r), terms(5, 10))
    yield odd("SINH", "sinh r = r + r z P(z), z = r^2", half_ln2, mp.sinh, terms(2, 5))
    yield Fit("COSH", "cosh r = 1 + z P(z), z = r^2", zero, half_ln2**2,
              of_root(lambda r: (mp.cosh(r) - 1) / r**2), lambda z: z, terms(3, 5))
    if double:
        yield odd("LOG", "log((2 + s) / (2 - s)) = s + s z P(z), z = s^2", most_s, log_ratio, 7)
        yield Fit("POW_LOG", "log((2 + s) / (2 - s)) = s + s z / 12 + s z^2 P(z), z = s^2", zero,
                  most_s**2, of_root(lambda s: (log_ratio(s) - s - s**3 / 12) / s**5),
                  lambda z: z * z, 7)
    else:
        yield Fit("LOG", "log(1 + f) = f + f^2 P(f)", root2 / 2 - 1, root2 - 1,
                  lambda f: (mp.log1p(f) - f) / f**2, lambda f: f**2 / mp.log1p(f), 8)
        yield odd("POW_LOG", "log((2 + s) / (2 - s)) = s + s z P(z), z = s^2", most_s, log_ratio, 3)
    # The margins cover an n that was rounded the wrong way. With this one the float sine peaks at
    # exactly 1, as the tests check.
    yield odd("SIN", "sin r = r + r z P(z), z = r^2", mp.pi / 2 + pick(0.05, 0.0005), mp.sin,
              terms(4, 8))
    yield Fit("TAN", "tan r = r P(z) / Q(z), z = r^2", zero, (mp.pi / 4 + pick(0.025, 0.0005)) ** 2,
              of_root(lambda r: mp.tan(r) / r), of_root(lambda r: r / mp.tan(r)),
              terms(2, 4), terms(2, 4), (one,))
    yield odd("ASIN", "asin s = s + s z P(z), z = s^2", one / 2, mp.asin, terms(5, 12))
    yield odd("ATAN", "atan t = t + t z P(z), z = t^2", one, mp.atan, terms(8, 19))
    yield Fit("ERF", "erf a = 1 - e^(-a P(a) / Q(a))" if double else "erf a = 1 - e^(-a P(a))",
              zero, mpf(pick(4, 6)), lambda a: -mp.log(mp.erfc(a)) / a,
              lambda a: a * mp.erfc(a) / mp.erf(a), terms(8, 9), terms(0, 7))
    yield Fit("ERFC", "erfc a = e^(-a^2) P(a) / Q(a)", zero, mpf(pick(10.25, 27.5)), erfcx,
              lambda a: 1 / erfcx(a), terms(5, 10), terms(5, 10), (one,))
    yield Fit("GAMMA", "1 / gamma(1 + f) = 1 + f P(f)", -one / 2, one / 2,
              lambda f: (mp.rgamma(1 + f) - 1) / f, lambda _: one, terms(8, 16))
    yield Fit("STIRLING", "log gamma x = (x - 1/2) log x - x + log(2 pi) / 2 + P(1 / x^2) / x",
              zero, one / 64,
              of_root(lambda u: (mp.loggamma(1 / u) + (1 / u - 0.5) * mp.log(u) + 1 / u
                                 - mp.log(2 * mp.pi) / 2) / u),
              of_root(lambda u: u / mp.loggamma(1 / u)), terms(2, 5))


def solve(fit: Fit, bits: int) -> tuple[list[mpf], list[mpf], mpf]:
    """The coefficients of P and Q, lowest first, and the greatest weighted error."""
    count = fit.terms + fit.denominator_terms
    size = 16 * count
    middle, radius = (fit.high + fit.low) / 2, (fit.high - fit.low) / 2
    points = [middle + radius * mp.cospi((i + mpf(0.5)) / size) for i in range(size)]
    targets = [fit.target(v) for v in points]
    weights = [abs(fit.weight(v)) for v in points]
    # P - target v Q = target is linear in the coefficients.
    columns = [[v**k for v in points] for k in range(fit.terms)]
    columns += [[-t * v ** (k + 1) for v, t in zip(points, targets)]
                for k in range(fit.denominator_terms)]
    emphasis = [mpf(1)] * size
    denominators = [mpf(1)] * size
    fixed = dict(enumerate(fit.leading))

    def least_squares() -> list[mpf]:
        scales = [mp.sqrt(e) * w / d for e, w, d in zip(emphasis, weights, denominators)]
        free = [k for k in range(count) if k not in fixed]
        scaled = [[s * c for s, c in zip(scales, columns[k])] for k in free]
        rest = [s * (targets[i] - sum(c * columns[k][i] for k, c in fixed.items()))
                for i, s in enumerate(scales)]
        normal = mp.matrix([[mp.fdot(a, b) for b in scaled] for a in scaled])
        solved = fixed | dict(zip(free, mp.lu_solve(normal, [mp.fdot(a, rest) for a in scaled])))
        return [solved[k] for k in range(count)]

    def errors(values: list[mpf]) -> list[mpf]:
        p, q = values[: fit.terms], [mpf(1), *values[fit.terms :]]
        denominators[:] = [mp.polyval(q[::-1], v) for v in points]
        return [abs(w * (mp.polyval(p[::-1], v) / d - t))
                for v, t, w, d in zip(points, targets, weights, denominators)]

    for iteration in range(ITERATIONS):
        current = errors(least_squares())
        if iteration >= 3:  # the first rounds only settle the denominator
            worst = max(current)
            emphasis[:] = [e * error / worst for e, error in zip(emphasis, current)]
    # By power of v, since the low ones matter most.
    for k in sorted(range(count), key=lambda k: k if k < fit.terms else k - fit.terms + 1.5):
        if k not in fixed:
            value = least_squares()[k]
            with mp.workprec(bits):
                fixed[k] = +value
    values = [fixed[k] for k in range(count)]
    return values[: fit.terms], values[fit.terms :], max(errors(values))


def macro(name: str, coefficients: list[mpf], double: bool) -> str:
    digits = [float(c).hex().split("p") for c in coefficients]
    literals = [f"{m.rstrip('0')}p{int(e)}{'' if double else 'f'}" for m, e in digits]
    text = f"#define {name}(v) HORNER{len(literals)}(v, {', '.join(literals)})"
    return " \\\n".join(textwrap.wrap(text, 98, subsequent_indent="    ", break_on_hyphens=False))


def section(double: bool) -> Iterator[str]:
    for fit in fits(double):
        p, q, error = solve(fit, 53 if double else 24)
        yield f"\n// {fit.meaning}, within 2^{float(mp.log(error, 2)):.1f}"
        yield macro(f"{fit.name}_P", p[len(fit.leading) :], double)
        if q:
            yield macro(f"{fit.name}_Q", q, double)


def main() -> None:
    lines = [
        "// Written by scripts/fit_math.py. Coefficients come lowest first. In a quotient, a",
        "// polynomial that starts with exactly 1 is given without it, divided by its variable.",
        "\n#if DOUBLE", *section(True), "\n#else", *section(False), "\n#endif\n",
    ]
    OUTPUT.write_text("\n".join(lines))


if __name__ == "__main__":
    main()

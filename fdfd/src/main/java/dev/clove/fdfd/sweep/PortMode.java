package dev.clove.fdfd.sweep;

import dev.clove.fdfd.scene.Port;

/**
 * The mode that a port carries at one wavelength.
 *
 * @param port whose mode it is
 * @param n the effective index
 * @param k the effective extinction, positive for a mode that is absorbed
 * @param teShare the share of the transverse |E|² that lies along the layers: 1 for pure TE
 */
public record PortMode(Port port, double n, double k, double teShare) {}

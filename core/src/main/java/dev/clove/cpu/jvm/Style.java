package dev.clove.cpu.jvm;

import java.util.Map;

/**
 * How a program is to be printed.
 *
 * @param alarm what its loops poll
 * @param located whether it checks bounds itself and goes through {@link AllMemory}
 * @param small whether every object is under 2 GiB
 * @param knownBytes the sizes of the writable objects that are the same in every launch
 * @param groupItems the items of a work-group, padding included, or 0 for a kernel without groups
 */
public record Style(
    Tier tier,
    Alarm alarm,
    boolean located,
    boolean small,
    Map<Integer, Long> knownBytes,
    int groupItems) {}

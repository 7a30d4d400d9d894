package dev.clove.bench;

import java.time.Duration;

/**
 * One workload's times on one device, as the caller sees them.
 *
 * @param cold the build and the first launch
 * @param settled the build and the launches before the first that took at most 1.25 times {@code
 *     warm}, and at least {@code cold}
 * @param warm the best launch, once the times are steady
 * @param heapBytes what all threads allocate on the Java heap during one warm launch
 * @param agrees whether the results, both cold and warm, are those of the first device in the race
 */
public record Measurement(
    Duration cold, Duration settled, Duration warm, long heapBytes, boolean agrees) {}

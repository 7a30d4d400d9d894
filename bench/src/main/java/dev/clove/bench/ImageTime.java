package dev.clove.bench;

import java.time.Duration;
import java.util.Optional;

/**
 * How long one library took over a job of {@link Images}.
 *
 * @param library Clove, or a peer with its version
 * @param warm the best run from memory to memory, once the times are steady
 * @param whole the best run from a TIFF to a TIFF, start-up included, if any was made
 * @param difference from the result of {@code cpu}: the mean over a sample of rows
 * @param correct whether that is as small as the library's method explains
 */
public record ImageTime(
    String library, Duration warm, Optional<Duration> whole, double difference, boolean correct) {}

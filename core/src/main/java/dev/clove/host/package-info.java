/**
 * Puts the CPU engine and the checking engine behind the API: memory in the host's own arenas, and
 * queues whose commands run on a worker thread, or on a caller that would otherwise wait for them.
 */
@NullMarked
package dev.clove.host;

import org.jspecify.annotations.NullMarked;

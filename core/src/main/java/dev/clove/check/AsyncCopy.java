package dev.clove.check;

/**
 * An asynchronous copy, as one work-item starts it.
 *
 * @param inwards whether it goes from global to local memory
 * @param stride in elements, of the global side
 */
record AsyncCopy(
    int site,
    boolean inwards,
    long event,
    long local,
    long global,
    long count,
    long elementBytes,
    long stride) {}

package dev.clove.cpu;

import java.util.List;

/**
 * How a kernel runs.
 *
 * @param lanes the work-items that run side by side: 1 on the scalar path
 * @param dimension the dimension along which they are neighbours
 * @param reason why the kernel takes this path
 * @param laneByLane the operations of a vectorised kernel that take one work-item at a time, each
 *     with its source position
 */
public record Plan(int lanes, int dimension, String reason, List<String> laneByLane) {}

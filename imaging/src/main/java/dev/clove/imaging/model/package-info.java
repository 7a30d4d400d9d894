/**
 * What an operation is made of: its properties, its family, and the planes of pixels that it builds
 * from OpenCL C. Nothing here touches a device.
 */
@NullMarked
package dev.clove.imaging.model;

import org.jspecify.annotations.NullMarked;

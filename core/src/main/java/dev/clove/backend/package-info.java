/**
 * What a device implements to stand behind the public API. The API has checked arguments, sizes,
 * ownership and lifetimes before anything here is called.
 */
@NullMarked
package dev.clove.backend;

import org.jspecify.annotations.NullMarked;

/** {@code clove bench}: one class a suite, which shows what the {@code bench} module measures. */
@NullMarked
package dev.clove.cli.bench;

import org.jspecify.annotations.NullMarked;

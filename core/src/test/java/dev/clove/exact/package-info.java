/** Tests of results that are defined to the bit, against arithmetic of unlimited precision. */
package dev.clove.exact;

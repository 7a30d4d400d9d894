package dev.clove.formats;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What can be carried from one picture's file to another's: its ICC profile and EXIF data. */
public final class PictureMetadata {
  /** Neither a profile nor EXIF data. */
  public static final PictureMetadata NONE = new PictureMetadata(null, null);

  private final byte @Nullable [] profile;
  private final byte @Nullable [] exif;

  PictureMetadata(byte @Nullable [] profile, byte @Nullable [] exif) {
    this.profile = profile;
    this.exif = exif;
  }

  /** A copy of the embedded ICC profile. */
  public Optional<byte[]> profile() {
    return Optional.ofNullable(profile).map(byte[]::clone);
  }

  /** A copy of the EXIF data, from its TIFF header on. */
  public Optional<byte[]> exif() {
    return Optional.ofNullable(exif).map(byte[]::clone);
  }
}

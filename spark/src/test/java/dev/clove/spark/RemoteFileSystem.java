package dev.clove.spark;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.sql.SparkSession;

/** This machine's files as {@code remote://host/PATH}, which only Hadoop can reach. */
public final class RemoteFileSystem extends RawLocalFileSystem {
  /** The URL of a path, for this session. */
  public static String url(SparkSession spark, java.nio.file.Path path) {
    spark
        .sparkContext()
        .hadoopConfiguration()
        .set("fs.remote.impl", RemoteFileSystem.class.getName());
    return "remote://host" + path.toAbsolutePath();
  }

  @Override
  public URI getUri() {
    return URI.create("remote://host");
  }

  @Override
  public String getScheme() {
    return "remote";
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus local = super.getFileStatus(path);
    return new FileStatus(
        local.getLen(),
        local.isDirectory(),
        1,
        local.getBlockSize(),
        local.getModificationTime(),
        makeQualified(path));
  }

  @Override
  public File pathToFile(Path path) {
    return new File(path.toUri().getPath());
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {
    // It would start a process for each file.
  }
}

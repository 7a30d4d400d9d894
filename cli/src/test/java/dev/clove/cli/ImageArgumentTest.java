package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.Pictures;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImageArgumentTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    Files.writeString(
        folder.resolve("k.cl"),
        """
        kernel void middle(read_only image2d_t in, sampler_t s, write_only image2d_t out) {
          write_imagef(out, (int2)(1, 0), read_imagef(in, s, (float2)(0.5f, 0.5f)));
        }
        kernel void bytes(read_only image2d_t in, global uint4 *out) {
          *out = read_imageui(in, (int2)(1, 0));
        }
        """);
    var pixels = MemorySegment.ofArray(new byte[] {0, 0, 0, -1, -1, 0, -1, -1});
    Pictures.write(folder.resolve("two.png"), HostArray.of(ElementType.UINT8, pixels, 1, 2, 4));
  }

  private Outcome run(String words) {
    List<DeviceInfo> devices =
        Device.list().stream()
            .filter(DeviceInfo::usesDriver)
            .filter(DeviceInfo::supportsImages)
            .toList();
    assumeFalse(devices.isEmpty(), "no driver with images is installed");
    return Outcome.of(
        folder,
        "run @k.cl --global 1 " + words + " --device " + devices.getFirst().id().split(" ", 2)[0]);
  }

  @Test
  void picturesAreSampled() throws IOException {
    run("middle in=@two.png s=linear,normalised out=zeros:1,2 --save out=@out.npy").succeeded();
    HostArray result = Npy.read(folder.resolve("out.npy"));
    assertThat(result).hasToString("float32[1, 2, 4]");
    assertThat(result.toFloatArray()).containsExactly(0, 0, 0, 0, 0.5f, 0, 0.5f, 1);
  }

  @Test
  void aSuffixChoosesTheChannelType() throws IOException {
    run("bytes in=@two.png:uchar out=zeros:1 --save out=@out.npy").succeeded();
    assertThat(Npy.read(folder.resolve("out.npy")).toFloatArray())
        .containsExactly(255, 0, 255, 255);
  }

  @Test
  void wrongImagesAndSamplersAreRefused() {
    run("middle in=@two.png s=cubic out=zeros:1,2").refused("parameter 's'", "'cubic'");
    run("middle in=@two.png s=linear out=zeros:2").refused("parameter 'out'", "needs 2 axes");
  }
}

import dev.clove.Device;
import dev.clove.Range;
import dev.clove.Source;

/** Computes y = a x + y on the best device. docs/install.md says how to run it. */
void main() {
  var source =
      Source.of(
          """
          kernel void saxpy(float a, global const float *x, global float *y) {
            size_t i = get_global_id(0);
            y[i] += a * x[i];
          }
          """);
  try (var device = Device.open();
      var x = device.buffer(new float[] {1, 2, 3});
      var y = device.buffer(new float[] {10, 20, 30})) {
    device.compile(source).kernel("saxpy").launch(Range.of(3), 2f, x, y);
    IO.println(Arrays.toString(y.toFloatArray()));
  }
}

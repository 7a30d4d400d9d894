package dev.clove;

import dev.clove.backend.Backend;
import dev.clove.backend.Binding;
import dev.clove.backend.Candidate;
import dev.clove.backend.Memory;
import dev.clove.backend.Settings;
import dev.clove.backend.Translation;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * An open device: it compiles programs, holds buffers and images, and runs commands from queues.
 *
 * {@snippet :
 * try (var device = Device.open();
 *      var x = device.buffer(new float[] {1, 2, 3});
 *      var y = device.buffer(Scalar.FLOAT, 3)) {
 *   Program program = device.compile(Source.resource(MyApp.class, "scale.cl"), define("N", 3));
 *   program.kernel("scale").launch(Range.of(3), x, y, 2f);
 *   float[] result = y.toFloatArray();
 * }
 * }
 */
public final class Device implements AutoCloseable {
  private final DeviceInfo info;
  private final Backend backend;
  private final Gate gate = new Gate("the device");
  private final Set<Allocation> allocations = ConcurrentHashMap.newKeySet();
  private final Set<CommandQueue> queues = ConcurrentHashMap.newKeySet();
  private final CommandQueue defaultQueue;

  private Device(DeviceInfo info, Backend backend) {
    this.info = info;
    this.backend = backend;
    this.defaultQueue = newQueue();
  }

  /** Opens the device that {@code CLOVE_DEVICE} names: by default the best GPU, else the CPU. */
  public static Device open() {
    return open(DeviceChoice.standard());
  }

  /** Opens the device of this name, as {@link DeviceChoice#named} reads it. */
  public static Device open(String name) {
    return open(DeviceChoice.named(name));
  }

  /**
   * Opens the best device that fits a choice.
   *
   * @throws DeviceException if there is none
   */
  public static Device open(DeviceChoice choice) {
    Candidate chosen = choice.choose(Catalogue.ofSystem(choice.settings()));
    return new Device(chosen.info(), chosen.open());
  }

  /**
   * The devices of this machine: {@code cpu} first, those of its drivers if any, and {@code check}.
   */
  public static List<DeviceInfo> list() {
    return Catalogue.ofSystem(Settings.from(System.getenv())).all().stream()
        .map(Candidate::info)
        .toList();
  }

  /** What this device is and can do. */
  public DeviceInfo info() {
    return info;
  }

  /**
   * How long launches have run so far in code that {@code cpu} may yet replace by faster code,
   * added up over its threads. Work during which this rose was not timed at its full speed. On
   * other devices it is zero.
   */
  public Duration coldTime() {
    return Duration.ofNanos(backend.coldNanos());
  }

  /**
   * Repeats a job until it runs at full speed, and gives its best time. That is when, for {@code
   * patience} and for three runs, it has not become 3% faster, and {@linkplain #coldTime cold time}
   * has been under 3% of each run.
   *
   * @param job does the work once, waits for it, and gives its time, as {@link Event#duration} does
   * @param patience how long the time must have stood still
   * @param limit the time after which no further run starts. The first always does.
   */
  public Duration warmUp(Supplier<Duration> job, Duration patience, Duration limit) {
    return new WarmUp(backend::coldNanos, System::nanoTime).run(job, patience, limit);
  }

  /**
   * Compiles OpenCL C.
   *
   * @throws BuildException if the source has errors
   * @throws IllegalArgumentException if the device does not know an option
   */
  public Program compile(Source source, BuildOption... options) {
    return compile(source, List.of(options));
  }

  /** Compiles OpenCL C, as {@link #compile(Source, BuildOption...)} does. */
  public Program compile(Source source, List<BuildOption> options) {
    return new Program(
        this, source.name(), whileOpen(() -> backend.build(source.translation(options))));
  }

  /**
   * Joins units into a program, as a C linker does. Each has its own macros, types and {@code
   * static} names, and may declare functions and constants that another defines.
   *
   * @throws BuildException if a unit has errors, or a name is undefined, defined twice, or declared
   *     with another type than its definition has
   * @throws IllegalArgumentException if there are no units
   * @throws DeviceException if there are several units and this is a driver's device
   */
  public Program link(List<TranslationUnit> units) {
    if (units.isEmpty()) {
      throw new IllegalArgumentException("there are no units to link");
    }
    if (units.size() > 1 && info.usesDriver()) {
      throw new DeviceException("only the built-in devices link several units, not " + info.id());
    }
    Translation program = units.getFirst().linkedWith(units.subList(1, units.size()));
    return new Program(this, program.name(), whileOpen(() -> backend.build(program)));
  }

  /**
   * A new buffer of {@code length} elements, all zero.
   *
   * @throws DeviceException if the device has no room for it
   */
  public Buffer buffer(DataType type, long length) {
    long bytes = Buffer.bytesOf(type, length);
    return new Buffer(allocate("the buffer", () -> backend.allocate(bytes)), type, length);
  }

  /** A new buffer with a copy of these bytes, which are whole elements of {@code type}. */
  public Buffer buffer(DataType type, MemorySegment content) {
    long length = Buffer.lengthOf(type, content.byteSize());
    return new Buffer(allocate("the buffer", () -> backend.copyOf(content)), type, length);
  }

  /** A new buffer of {@code char} with a copy of these values. */
  public Buffer buffer(byte[] values) {
    return buffer(Scalar.CHAR, MemorySegment.ofArray(values));
  }

  /** A new buffer of {@code short} with a copy of these values. */
  public Buffer buffer(short[] values) {
    return buffer(Scalar.SHORT, MemorySegment.ofArray(values));
  }

  /** A new buffer of {@code int} with a copy of these values. */
  public Buffer buffer(int[] values) {
    return buffer(Scalar.INT, MemorySegment.ofArray(values));
  }

  /** A new buffer of {@code long} with a copy of these values. */
  public Buffer buffer(long[] values) {
    return buffer(Scalar.LONG, MemorySegment.ofArray(values));
  }

  /** A new buffer of {@code float} with a copy of these values. */
  public Buffer buffer(float[] values) {
    return buffer(Scalar.FLOAT, MemorySegment.ofArray(values));
  }

  /** A new buffer of {@code double} with a copy of these values. */
  public Buffer buffer(double[] values) {
    return buffer(Scalar.DOUBLE, MemorySegment.ofArray(values));
  }

  /**
   * A buffer over the caller's memory. A command sees what the memory holds when it starts, and has
   * left its results there when it is done. A device that cannot work in that memory copies it for
   * each command, and first waits for those before it in the queue. Close the buffer before the
   * memory's arena.
   *
   * @param memory native, writable, and not confined to one thread
   */
  public Buffer wrap(DataType type, MemorySegment memory) {
    long length = Buffer.lengthOf(type, memory.byteSize());
    return new Buffer(wrap("the buffer", memory), type, length);
  }

  /**
   * An image whose pixels are the caller's memory, with no gap between rows. The memory is as for
   * {@link #wrap(DataType, MemorySegment)}.
   *
   * @throws DeviceException on a driver's device, whose images have a layout of their own
   */
  public Image wrap(ImageFormat format, ImageShape shape, MemorySegment pixels) {
    Image.checkOwnsPixels(shape);
    if (info.usesDriver()) {
      throw new DeviceException(
          "only the built-in devices wrap memory as an image, not " + info.id());
    }
    Image.checkSize(format, shape, pixels.byteSize());
    return new Image(wrap("the image", pixels), format, shape);
  }

  private Allocation wrap(String noun, MemorySegment memory) {
    if (!memory.isNative()
        || memory.isReadOnly()
        || !memory.isAccessibleBy(Thread.ofPlatform().unstarted(() -> {}))) {
      throw new IllegalArgumentException(
          "only native, writable memory that every thread may use can be wrapped,"
              + " such as that of Arena.ofShared()");
    }
    return allocate(noun, () -> backend.wrap(memory));
  }

  /**
   * A new image, all zero.
   *
   * @throws DeviceException if the device has no such images, or no room
   */
  public Image image(ImageFormat format, ImageShape shape) {
    Image.checkOwnsPixels(shape);
    return new Image(allocate("the image", () -> backend.allocate(format, shape)), format, shape);
  }

  /** A new image with a copy of these pixels, laid out as {@link Image#write} takes them. */
  public Image image(ImageFormat format, ImageShape shape, MemorySegment pixels) {
    Image.checkSize(format, shape, pixels.byteSize());
    Image image = image(format, shape);
    try {
      image.write(pixels);
    } catch (RuntimeException unreadable) {
      image.close();
      throw unreadable;
    }
    return image;
  }

  /**
   * An {@code image1d_buffer_t} whose pixels are the bytes of a buffer. It is a view, as a slice
   * is.
   */
  public Image image(ImageFormat format, Buffer pixels) {
    pixels.allocation().checkOwner(this);
    long width = pixels.bytes() / format.pixelBytes();
    if (width < 1 || width > Integer.MAX_VALUE || pixels.bytes() % format.pixelBytes() != 0) {
      throw new IllegalArgumentException(pixels + " is not a row of " + format + " pixels");
    }
    var shape = new ImageShape(ImageShape.Kind.IMAGE_1D_BUFFER, (int) width, 1, 1, 1);
    return new Image(pixels.allocation(), new Binding.Pixels(pixels.region(), format, shape));
  }

  private Allocation allocate(String noun, Supplier<Memory> memory) {
    return whileOpen(
        () -> {
          var allocation = new Allocation(this, noun, memory.get());
          allocations.add(allocation);
          return allocation;
        });
  }

  /** The queue of {@link Kernel#launch}, {@link Buffer#fill} and {@link Buffer#copyTo}. */
  public CommandQueue queue() {
    return defaultQueue;
  }

  /** A new queue, whose commands run independently of those in other queues. */
  public CommandQueue newQueue() {
    return whileOpen(
        () -> {
          var queue = new CommandQueue(this, backend.newQueue());
          queues.add(queue);
          return queue;
        });
  }

  /**
   * Waits for the commands in every queue.
   *
   * @throws CloveException if one of them failed
   */
  public void finish() {
    gate.check();
    CommandQueue.finishAll(List.copyOf(queues));
  }

  /**
   * Cancels the commands now in every queue, as {@link Event#cancel} does. It also ends another
   * thread's wait in {@link #close}.
   *
   * @return whether any was cancelled
   */
  public boolean cancel() {
    boolean any = false;
    for (CommandQueue queue : queues) {
      any |= queue.cancel();
    }
    return any;
  }

  /**
   * Waits for every command, then frees all buffers, images, programs and queues.
   *
   * @throws CloveException if a command failed and no read or finish has reported it
   */
  @Override
  public void close() {
    if (!gate.close()) {
      return;
    }
    List<CommandQueue> open = List.copyOf(queues);
    open.forEach(CommandQueue::shutDown);
    List.copyOf(allocations).forEach(Allocation::close);
    backend.close();
    CommandQueue.reportFailures(open);
  }

  /** Does something that closing the device waits for. */
  <T> T whileOpen(Supplier<T> action) {
    gate.enter();
    try {
      return action.get();
    } finally {
      gate.leave();
    }
  }

  void checkOpen() {
    gate.check();
  }

  void forget(Allocation allocation) {
    allocations.remove(allocation);
  }

  void forget(CommandQueue queue) {
    queues.remove(queue);
  }

  @Override
  public String toString() {
    return info.toString();
  }
}

package dev.clove.stencil.generate;

import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The cells that a work-item has loaded, in one block of code. Each is loaded once, by itself or as
 * part of an aligned vector, until its store is written.
 */
final class Registers {
  /** What one load fetches: {@code width} cells from an address. */
  record Slot(Address address, int width) {
    Slot at(long offset) {
      return new Slot(address.at(offset), width);
    }

    String type() {
      return address.store().layout().type() + (width == 1 ? "" : "" + width);
    }
  }

  private final KernelText kernel;
  private final Function<Address, Slot> slots;
  private final Map<String, String> bases;
  private final Map<Slot, String> loaded;

  /** {@code slots} tells which load fetches a cell. */
  Registers(KernelText kernel, Function<Address, Slot> slots) {
    this(kernel, slots, Map.of(), Map.of());
  }

  private Registers(
      KernelText kernel,
      Function<Address, Slot> slots,
      Map<String, String> bases,
      Map<Slot, String> loaded) {
    this.kernel = kernel;
    this.slots = slots;
    this.bases = new HashMap<>(bases);
    this.loaded = new HashMap<>(loaded);
  }

  /** For code that loads each cell by itself. */
  static Registers scalar(KernelText kernel) {
    return new Registers(kernel, address -> new Slot(address, 1));
  }

  /** For a block within this one, whose declarations end with it. */
  Registers inner() {
    return new Registers(kernel, slots, bases, loaded);
  }

  /** The name of a cell's value, which is loaded now if need be. */
  String cell(Address address) {
    Slot slot = slots.apply(address);
    String name = loaded.get(slot);
    if (name == null) {
      name = load(slot, "const ");
      loaded.put(slot, name);
    }
    return slot.width() == 1 ? name : name + ".s" + (address.offset() - slot.address().offset());
  }

  /** Declares a variable, and loads it. */
  String load(Slot slot, String qualifier) {
    String source = memory(slot, "const ");
    String name = kernel.local("v");
    kernel.body().line(qualifier + slot.type() + " " + name + " = " + source + ";");
    return name;
  }

  /** The load that fetches a cell. */
  Slot slot(Address cell) {
    return slots.apply(cell);
  }

  /**
   * Loads each of these cells of a slot under its condition, if it has one, and leaves the others
   * zero. A vector is loaded at once where {@code whole} holds.
   */
  void loadGuarded(Slot slot, Map<Address, String> guards, List<String> whole) {
    Code code = kernel.body();
    String source = memory(slot, "const ");
    String name = kernel.local("v");
    holds(slot, name);
    if (slot.width() == 1) {
      String guard = guards.get(slot.address());
      code.line("const %s %s = %s ? %s : 0;".formatted(slot.type(), name, guard, source));
      return;
    }
    code.line(slot.type() + " " + name + " = 0;");
    code.when(whole, () -> code.line(name + " = " + source + ";"));
    code.block(
        "else",
        () ->
            guards.forEach(
                (cell, guard) ->
                    code.line(
                        (guard.isEmpty() ? "" : "if (" + guard + ") ")
                            + (cell(cell) + " = " + memory(new Slot(cell, 1), "") + ";"))));
  }

  /** Says that a variable already holds a slot. */
  void holds(Slot slot, String name) {
    loaded.put(slot, name);
  }

  void forget(Store store) {
    loaded.keySet().removeIf(slot -> slot.address().store().equals(store));
  }

  /** A slot in memory, to read or to assign to. Its base is declared now if need be. */
  String memory(Slot slot, String qualifier) {
    Address address = slot.address();
    String pointer = kernel.pointer(address.store());
    String base = address.base("");
    if (!base.isEmpty() && !bases.containsKey(base)) {
      String name = kernel.local("at");
      bases.put(base, name);
      kernel.base(name, address);
    }
    String index = Code.plus(bases.getOrDefault(base, ""), address.offset());
    return slot.width() == 1
        ? pointer + "[" + index + "]"
        : "*(global " + qualifier + slot.type() + " *)&" + pointer + "[" + index + "]";
  }

  /** The point of a box that lies {@code ahead} of the counters. */
  Expressions.Point point(Box box, List<Long> ahead) {
    return new Expressions.Point() {
      @Override
      public String load(Value.Load load) {
        return cell(Address.of(load, box, ahead));
      }

      @Override
      public String coordinate(int axis) {
        return Address.coordinate(box, axis, ahead.get(axis));
      }
    };
  }
}

package dev.clove.spark.internal;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.DeviceException;
import dev.clove.DeviceInfo;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Decides which device a task gets. */
public final class DeviceRule {
  /** The setting that names the executors' device. */
  public static final String KEY = "spark.clove.device";

  private DeviceRule() {}

  /** The name that a session asks for, checked. */
  public static String wanted(SparkSession spark) {
    return DeviceChoice.named(spark.conf().get(KEY, "auto")).toString();
  }

  /** The name that opens this task's device. */
  static String nameFor(TaskContext task) {
    String local = task.getLocalProperty(KEY);
    String wanted =
        DeviceChoice.named(local != null ? local : SparkEnv.get().conf().get(KEY, "auto"))
            .toString();
    ResourceInformation gpus = task.resourcesJMap().get("gpu");
    if (gpus != null
        && gpus.addresses().length > 0
        && (wanted.equals("auto") || wanted.equals("gpu"))) {
      return ofAddress(gpus.addresses()[0], Device.list(), System.getenv());
    }
    return withoutGpu(wanted);
  }

  /** The name for a task to which Spark has assigned no GPU. */
  static String withoutGpu(String wanted) {
    return wanted.equals("auto") ? "cpu" : wanted;
  }

  /**
   * An address is whatever the cluster's discovery script printed: usually a card's number in the
   * vendor's tool. OpenCL shows only the cards that the vendor's variable lists, in that order, and
   * other vendors' GPUs besides.
   */
  static String ofAddress(
      String address, List<DeviceInfo> devices, Map<String, String> environment) {
    if (address.startsWith("gpu:") || address.startsWith("driver:")) {
      return address;
    }
    List<DeviceInfo> cards = gpus(devices, "NVIDIA");
    String variable = "CUDA_VISIBLE_DEVICES";
    if (cards.isEmpty()) {
      cards = gpus(devices, "AMD");
      variable = "ROCR_VISIBLE_DEVICES";
    }
    String visible = cards.isEmpty() ? null : environment.get(variable);
    if (cards.isEmpty()) {
      cards = gpus(devices, "");
    }
    int index = position(address, visible, cards.size());
    if (index < 0 || index >= cards.size()) {
      throw new DeviceException(
          "Spark assigned the GPU '%s', but OpenCL on this executor has %s%s"
              .formatted(
                  address,
                  cards.isEmpty() ? "no GPU" : cards.stream().map(DeviceInfo::id).toList(),
                  visible == null ? "" : " with " + variable + "=" + visible));
    }
    return cards.get(index).id();
  }

  private static int position(String address, @Nullable String visible, int cards) {
    int listed =
        visible == null
            ? -1
            : Arrays.stream(visible.split(",", -1)).map(String::strip).toList().indexOf(address);
    if (listed >= 0) {
      return listed;
    }
    if (address.matches("[0-9]{1,9}")) {
      return Integer.parseInt(address);
    }
    return cards == 1 && visible == null ? 0 : -1;
  }

  private static List<DeviceInfo> gpus(List<DeviceInfo> devices, String vendor) {
    return devices.stream()
        .filter(each -> each.type() == DeviceInfo.Type.GPU && each.platform().contains(vendor))
        .toList();
  }
}

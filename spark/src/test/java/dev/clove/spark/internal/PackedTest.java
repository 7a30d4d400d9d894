package dev.clove.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import scala.reflect.ClassTag;

class PackedTest {
  @Test
  void recordsPassThroughKryo() {
    SerializerInstance kryo = new KryoSerializer(new SparkConf()).newInstance();
    Object sent = new Packed<>(List.of(Location.parse("remote://host/a")));
    ClassTag<Object> tag = ClassTag.apply(Object.class);
    assertThat(kryo.deserialize(kryo.serialize(sent, tag), tag)).isEqualTo(sent);
  }
}

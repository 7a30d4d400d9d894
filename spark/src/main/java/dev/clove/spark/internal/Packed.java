package dev.clove.spark.internal;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;

/**
 * A value in an RDD or a task's result. It travels by Java's serialisation even where a session has
 * chosen Kryo, which cannot take a record apart.
 */
@DefaultSerializer(JavaSerializer.class)
public record Packed<T>(T value) implements Serializable {}

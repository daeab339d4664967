package bulti.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** Converts to and from Scala's types, whose classes load only when this one is used. */
public final class ScalaValues {
  private ScalaValues() {}

  public static <T> ClassTag<T> tag(Class<?> type) {
    return ClassTag$.MODULE$.apply(type);
  }

  public static <T> Seq<T> sequence(List<T> items) {
    return CollectionConverters.asScala(items).toList();
  }

  public static <T> List<T> list(scala.collection.IterableOnce<T> items) {
    List<T> list = new ArrayList<>();
    CollectionConverters.asJava(items.iterator()).forEachRemaining(list::add);
    return list;
  }

  public static <K, V> scala.collection.Map<K, V> scalaMap(Map<K, V> entries) {
    return CollectionConverters.asScala(entries);
  }

  public static <K, V> Map<K, V> map(scala.collection.Map<K, V> entries) {
    return CollectionConverters.asJava(entries);
  }
}

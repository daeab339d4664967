package bulti.core.module;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which part of Spark a program reached for that Bulti does not have, and what to do. */
public final class MissingFeatures {
  private static final String SPARK = "org.apache.spark.";
  private static final String USE_SPARK = "run this program on Apache Spark";
  private static final String BARRIERS = "barrier execution";
  private static final String RESOURCES = "scheduling by resource profiles and GPUs";

  /** What follows {@link #SPARK} in a name. The first match counts. */
  private static final List<Part> PARTS =
      List.of(
          absent("sql.streaming.", "Structured Streaming"),
          absent("sql.hive.", "Spark's support for Hive"),
          new Part(
              "sql.",
              new Lack(
                  "a part of Spark SQL that Bulti lacks",
                  "do this step with RDDs, or " + USE_SPARK)),
          absent("streaming.", "Spark Streaming"),
          absent("ml.", "MLlib"),
          absent("Barrier", BARRIERS),
          absent("rdd.RDDBarrier", BARRIERS),
          absent("resource.", RESOURCES),
          absent("api.plugin.", "Spark's system of plug-ins"),
          absent("metrics.", "Spark's system of metrics sources and sinks"),
          new Part(
              "mllib.",
              new Lack(
                  "MLlib, which Bulti runs in part but does not bring",
                  "add --packages org.apache.spark:spark-mllib_2.13:4.2.1,"
                      + "org.json4s:json4s-jackson_2.13:4.0.7")),
          new Part(
              "graphx.",
              new Lack(
                  "GraphX, which Bulti runs but does not bring",
                  "add --packages org.apache.spark:spark-graphx_2.13:4.2.1")),
          new Part(
              "",
              new Lack(
                  "a part of Spark that Bulti lacks",
                  "compile the program for Spark 4.2 if it was built for another version, or else"
                      + " run it on Apache Spark")));

  private static final Lack OTHER_SCALA =
      new Lack(
          "another Scala than 2.13, which is Bulti's as it is Spark 4's",
          "compile the program and its libraries for Scala 2.13");

  private MissingFeatures() {}

  /** Marks an empty type that was made up for a missing class, which only a signature needed. */
  public interface StandIn {}

  /** Where something missing belongs, and what the user can do about it. */
  public record Lack(String home, String advice) {
    /** The sentence for one class or member. */
    public String sentence(String name) {
      return name + " belongs to " + home + ": " + advice + ".";
    }
  }

  private record Part(String prefix, Lack lack) {}

  /** Why this class is missing; null if Spark would not have provided it either. */
  public static @Nullable Lack ofClass(String name) {
    for (Part part : PARTS) {
      if (name.startsWith(SPARK + part.prefix)) {
        return part.lack;
      }
    }
    String library = ProvidedLibraries.coordinatesOf(name);
    if (library != null) {
      return new Lack(
          "a library that Spark brings and Bulti does not", "add --packages " + library);
    }
    return ofMember(name);
  }

  /** As {@link #ofMember(String)}, but it knows the methods that Bulti leaves out on purpose. */
  public static @Nullable Lack ofMethod(String owner, String name) {
    if (!owner.startsWith(SPARK) || owner.startsWith(SPARK + "sql.")) {
      return ofMember(owner);
    }
    return switch (name) {
      case "barrier" -> lacking(BARRIERS);
      case "withResources", "getResourceProfile", "resources", "resourcesJMap" ->
          lacking(RESOURCES);
      case "requestExecutors", "requestTotalExecutors", "killExecutor", "killExecutors" ->
          new Lack(
              "the control of executors by hand, which Bulti lacks",
              "set spark.dynamicAllocation.enabled to true instead, or " + USE_SPARK);
      default -> ofMember(owner);
    };
  }

  /** Why a class that is there lacks a member; null if that is not for Bulti to say. */
  public static @Nullable Lack ofMember(String owner) {
    if (owner.startsWith(SPARK)) {
      boolean isAdded = owner.startsWith(SPARK + "graphx.") || owner.startsWith(SPARK + "mllib.");
      return ofClass(isAdded ? SPARK : owner);
    }
    // Modules that nobody provides have packages of their own, such as scala.async.
    boolean isStandard =
        owner.matches(
            "scala\\.([A-Z]|(collection(?!\\.compat)|runtime|math|concurrent|reflect|sys|io|util)\\.).*");
    return isStandard ? OTHER_SCALA : null;
  }

  /** The sentence for any class that was not found. */
  public static String sentenceForClass(String name) {
    Lack lack = ofClass(name);
    return lack != null
        ? lack.sentence(name)
        : "The class "
            + name
            + " is not in the application's jars. Add the jar that has it with --jars.";
  }

  /** The class in a name as the JVM reports it: with slashes, or as a field's descriptor. */
  public static String className(String reported) {
    return reported.replace('/', '.').replaceFirst("^\\[*L(.*);$", "$1");
  }

  private static Part absent(String prefix, String feature) {
    return new Part(prefix, lacking(feature));
  }

  private static Lack lacking(String feature) {
    return new Lack(feature + ", which Bulti lacks", USE_SPARK);
  }
}

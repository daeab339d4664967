package bulti.core.jvm;

import bulti.core.module.EngineModule;
import java.util.ArrayList;
import java.util.List;

/**
 * Options that spare the optimizing compiler work. On a few cores it competes with the tasks, which
 * run slow code until it is done.
 */
public final class CompilerOptions {
  private CompilerOptions() {}

  /** An option that comes later replaces one of these. */
  static List<String> defaults() {
    List<String> options = new ArrayList<>();
    // Twenty times the JVM's own, which code for each record still reaches in a moment, and code
    // for each task or message seldom does.
    options.add("-XX:Tier4InvocationThreshold=100000");
    options.add("-XX:Tier4MinInvocationThreshold=12000");
    options.add("-XX:Tier4CompileThreshold=300000");
    options.add("-XX:Tier4BackEdgeThreshold=300000");
    // A large method that is compiled already is called, and not compiled again in each caller.
    options.add("-XX:InlineSmallCode=1000");
    // Such a guess fails when a loop meets its second function, and the loop is compiled again.
    options.add("-XX:-UseProfiledLoopPredicate");
    // Two tasks whose objects lie close together would otherwise fight over one line of the card
    // table.
    options.add("-XX:+UseCondCardMark");
    options.add("-XX:CompileCommand=quiet");
    for (EngineModule module : EngineModule.all()) {
      for (String method : module.neverInlined()) {
        options.add("-XX:CompileCommand=dontinline," + method);
      }
      for (String method : module.alwaysInlined()) {
        options.add("-XX:CompileCommand=inline," + method);
      }
    }
    return options;
  }
}

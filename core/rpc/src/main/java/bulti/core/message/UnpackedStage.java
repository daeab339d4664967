package bulti.core.message;

import bulti.core.closure.Closures;
import bulti.core.plan.Operator;
import bulti.core.plan.Routes;
import bulti.core.plan.StagePlan;
import bulti.core.plan.Terminal;
import bulti.core.plan.UserCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stage whose every part is as good as a copy of itself, with its code set apart in slots. */
record UnpackedStage(StagePlan plan, List<Object> code) {
  /** Null unless the stage is of that kind. */
  static @Nullable UnpackedStage of(StagePlan stage) {
    if (!(stage.terminal() instanceof Terminal.Collect collect)) {
      return null;
    }
    List<Object> code = new ArrayList<>();
    List<StagePlan.Node> nodes = new ArrayList<>();
    for (StagePlan.Node node : stage.nodes()) {
      Operator operator = node.operator();
      if (!(node.routes() instanceof Routes.Aligned)
          || (operator instanceof Operator.Read read && !read.source().isShareable())) {
        return null;
      }
      nodes.add(
          new StagePlan.Node(
              node.dataset(),
              slotted(operator, code),
              node.routes(),
              node.parents(),
              node.storage()));
    }
    Terminal terminal = new Terminal.Collect(slot(collect.function(), code));
    for (Object part : code) {
      if (!Closures.isImmutable(part)) {
        return null;
      }
    }
    return new UnpackedStage(new StagePlan(nodes, terminal, stage.repeated()), code);
  }

  private static Operator slotted(Operator operator, List<Object> code) {
    if (operator instanceof Operator.PerRecord each) {
      return new Operator.PerRecord(each.step(), slot(each.function(), code));
    } else if (operator instanceof Operator.PerPartition whole) {
      return new Operator.PerPartition(slot(whole.function(), code));
    } else if (operator instanceof Operator.ByKey byKey) {
      return new Operator.ByKey(
          slot(byKey.partitioning(), code), slot(byKey.arrangement(), code), byKey.shuffled());
    }
    return operator;
  }

  private static <T> UserCode<T> slot(UserCode<T> original, List<Object> code) {
    code.add(original.original());
    return UserCode.inSlot(code.size() - 1);
  }
}

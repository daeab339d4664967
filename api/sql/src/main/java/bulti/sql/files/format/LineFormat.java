package bulti.sql.files.format;

import bulti.core.plan.PlanNode;
import bulti.operators.ApiCall;
import bulti.sql.type.SqlStruct;

/** A format whose rows are parsed from text, which a dataset of strings can supply too. */
public interface LineFormat extends FileFormat {
  LineFiles lines(ApiCall call, DataFiles files);

  SqlStruct infer(ApiCall call, LineInput input);

  PlanNode read(ApiCall call, LineInput input, Projection projection);

  @Override
  default SqlStruct infer(ApiCall call, DataFiles files) {
    return infer(call, lines(call, files));
  }

  @Override
  default PlanNode read(ApiCall call, DataFiles files, Projection projection) {
    return read(call, lines(call, files), projection);
  }
}

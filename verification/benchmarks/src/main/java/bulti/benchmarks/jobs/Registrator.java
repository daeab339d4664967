package bulti.benchmarks.jobs;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import org.apache.spark.serializer.KryoRegistrator;

/** What an expert would tell Spark's Kryo about the jobs' classes. Bulti runs without it. */
public final class Registrator implements KryoRegistrator {
  @Override
  public void registerClasses(Kryo kryo) {
    List.of(
            ClassicJobs.Sale.class,
            ClassicJobs.Product.class,
            ClassicJobs.View.class,
            KeyJobs.Route.class,
            ValueJobs.Invoice.class,
            ValueJobs.Address.class,
            ValueJobs.Line.class,
            ValueJobs.Status.class,
            ValueJobs.Reading.class,
            ValueJobs.Alarm.class,
            OperatorJobs.Moment.class,
            OperatorJobs.Trips.class,
            ArrayList.class,
            HashSet.class,
            HashMap.class)
        .forEach(kryo::register);
    List.of(ScalaJobs.shuffledClasses()).forEach(kryo::register);
    kryo.register(KeyJobs.Cell.class, new CellSerializer());
  }

  /** Spark's Kryo cannot write a record by itself. */
  private static final class CellSerializer extends Serializer<KeyJobs.Cell> {
    @Override
    public void write(Kryo kryo, Output output, KeyJobs.Cell cell) {
      output.writeString(cell.city());
      output.writeVarInt(cell.day(), true);
    }

    @Override
    public KeyJobs.Cell read(Kryo kryo, Input input, Class<KeyJobs.Cell> type) {
      return new KeyJobs.Cell(input.readString(), input.readVarInt(true));
    }
  }
}

package bulti.appmaster.containers;

import bulti.driver.supply.ExecutorSupply.Demand;

/** What a driver asks of the ApplicationMaster. No call may block. */
public interface ContainerManagerPort {
  void demand(Demand demand);

  /** Gives back the container of an executor that is no longer needed. */
  void release(String executor);

  /** Gives back the container of an executor that is frozen or cut off, and counts a failure. */
  void abandon(String executor);

  /** An executor has hung up, so YARN will soon have news of it. */
  void expectNews();

  /** Gives back every container. */
  void disband();
}

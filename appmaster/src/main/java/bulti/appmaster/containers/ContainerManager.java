package bulti.appmaster.containers;

import bulti.appmaster.allocation.AllocationListener;
import bulti.appmaster.allocation.AllocationRules;
import bulti.appmaster.allocation.Allocator;
import bulti.appmaster.allocation.ContainerEnd;
import bulti.appmaster.launch.ContainerSize;
import bulti.appmaster.launch.NodeJava;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.settings.Settings;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;

/** The containers of one context: joins an allocator to YARN and to the driver. */
final class ContainerManager implements ContainerManagerPort {
  private static final Priority PRIORITY = Priority.newInstance(2);

  /** YARN allows no mixture of strict and relaxed requests at one priority. */
  private static final Priority STRICT_PRIORITY = Priority.newInstance(1);

  private static final Duration NEWS_WAIT = Duration.ofSeconds(10);

  private final Registration registration;
  private final AMRMClient<ContainerRequest> client;
  private final ExecutorLauncher launcher;
  private final Settings settings;
  private final AllocationListener listener;
  private final Allocator allocator;
  private Set<String> avoided = Set.of();

  ContainerManager(
      Registration registration,
      AMRMClient<ContainerRequest> client,
      ExecutorLauncher launcher,
      Settings settings,
      AllocationListener listener,
      String idPrefix) {
    this.registration = registration;
    this.client = client;
    this.launcher = launcher;
    this.settings = settings;
    this.listener = listener;
    allocator =
        new Allocator(
            AllocationRules.of(settings, idPrefix), new OnYarn(), listener, Registration::now);
  }

  @Override
  public void demand(Demand demand) {
    registration.later(() -> allocator.demand(demand));
  }

  @Override
  public void release(String executor) {
    registration.later(() -> allocator.release(executor));
  }

  @Override
  public void abandon(String executor) {
    registration.later(
        () ->
            allocator.abandon(
                executor,
                new ContainerEnd(Blame.APPLICATION, true, "it stopped answering the driver")));
  }

  @Override
  public void expectNews() {
    registration.later(() -> registration.expectNews(NEWS_WAIT));
  }

  @Override
  public void disband() {
    registration.later(
        () -> {
          allocator.end();
          avoid(Set.of());
        });
  }

  private void avoid(Set<String> hosts) {
    List<String> added = new ArrayList<>(hosts);
    added.removeAll(avoided);
    List<String> removed = new ArrayList<>(avoided);
    removed.removeAll(hosts);
    client.updateBlacklist(added, removed);
    avoided = hosts;
  }

  boolean isWaiting() {
    return allocator.isWaiting();
  }

  void reconcile() {
    allocator.reconcile();
  }

  void hear(AllocateResponse response) {
    allocator.start(response.getNumClusterNodes());
    for (NodeReport node : response.getUpdatedNodes()) {
      if (node.getNodeState().isUnusable()) {
        listener.hostLost(node.getNodeId().getHost());
      } else {
        allocator.draining(
            node.getNodeId().getHost(), node.getNodeState() == NodeState.DECOMMISSIONING);
      }
    }
    for (Container container : response.getAllocatedContainers()) {
      allocator.granted(container, STRICT_PRIORITY.equals(container.getPriority()));
    }
    for (ContainerStatus status : response.getCompletedContainersStatuses()) {
      allocator.ended(status.getContainerId(), endOf(status));
    }
  }

  private ContainerEnd endOf(ContainerStatus status) {
    String diagnostics = Objects.requireNonNullElse(status.getDiagnostics(), "");
    if (NodeJava.isWanted(diagnostics)) {
      launcher.shipJava();
      return new ContainerEnd(
          Blame.CLUSTER,
          false,
          "its node's Java is too old; the next gets the ApplicationMaster's");
    }
    return ContainerEnd.of(status.getExitStatus(), diagnostics);
  }

  private final class OnYarn implements Allocator.Actions {
    private final Map<List<String>, Deque<ContainerRequest>> open = new HashMap<>();

    @Override
    public void request(List<String> hosts, boolean strict) {
      ContainerRequest request =
          new ContainerRequest(
              ContainerSize.ofExecutor(settings).resource(),
              hosts.toArray(String[]::new),
              null,
              strict ? STRICT_PRIORITY : PRIORITY,
              !strict,
              settings.find(YarnSettings.EXECUTOR_NODE_LABEL).orElse(null));
      open.computeIfAbsent(hosts, key -> new ArrayDeque<>()).add(request);
      client.addContainerRequest(request);
      registration.changed();
    }

    @Override
    public void withdraw(List<String> hosts) {
      Deque<ContainerRequest> alike = Objects.requireNonNull(open.get(hosts));
      client.removeContainerRequest(alike.remove());
      if (alike.isEmpty()) {
        open.remove(hosts);
      }
      registration.changed();
    }

    @Override
    public void launch(String executor, Container container) {
      listener.launching(executor, container.getNodeId().getHost(), launcher.logs(container));
      launcher.launch(
          executor,
          container,
          failure ->
              registration.later(
                  () ->
                      allocator.abandon(executor, ContainerEnd.failedLaunch(failure.toString()))));
    }

    @Override
    public void release(ContainerId container) {
      client.releaseAssignedContainer(container);
      registration.changed();
    }

    @Override
    public void avoid(Set<String> hosts) {
      ContainerManager.this.avoid(hosts);
      registration.changed();
    }
  }
}

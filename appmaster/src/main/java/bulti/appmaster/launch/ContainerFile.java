package bulti.appmaster.launch;

import java.io.Serializable;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.api.records.URL;

/**
 * A file that YARN fetches for a container.
 *
 * @param link its name in the container's working folder
 * @param modified its time, which must still be the same when a node fetches it
 */
public record ContainerFile(
    String link,
    URI location,
    long size,
    long modified,
    LocalResourceType type,
    LocalResourceVisibility visibility)
    implements Serializable {
  public static ContainerFile of(
      String link, FileStatus file, LocalResourceType type, LocalResourceVisibility visibility) {
    return new ContainerFile(
        link, file.getPath().toUri(), file.getLen(), file.getModificationTime(), type, visibility);
  }

  static Map<String, LocalResource> resources(List<ContainerFile> files) {
    Map<String, LocalResource> resources = new HashMap<>();
    for (ContainerFile file : files) {
      resources.put(
          file.link,
          LocalResource.newInstance(
              URL.fromURI(file.location), file.type, file.visibility, file.size, file.modified));
    }
    return resources;
  }
}

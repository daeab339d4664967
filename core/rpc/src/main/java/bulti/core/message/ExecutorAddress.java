package bulti.core.message;

import java.io.Serializable;
import java.util.List;

/**
 * Where an executor is.
 *
 * @param port where it serves its peers; 0 in local mode
 * @param folders its scratch folders, in which a peer on the same host reads shuffle files directly
 */
public record ExecutorAddress(String id, String host, int port, List<String> folders)
    implements Serializable {}

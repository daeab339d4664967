package org.apache.spark.security;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.spark.SparkConf;
import scala.Option;

/**
 * Gets a service's delegation tokens for an application on a secure cluster. A jar lists its
 * implementations under this interface's name in {@code META-INF/services}.
 */
public interface HadoopDelegationTokenProvider {
  /** The NAME in {@code spark.security.credentials.NAME.enabled}. */
  String serviceName();

  boolean delegationTokensRequired(SparkConf sparkConf, Configuration hadoopConf);

  /**
   * Adds the current user's tokens to {@code creds}.
   *
   * @return when they must be replaced, as a {@code Long} of milliseconds since 1970, if ever
   */
  Option<Object> obtainDelegationTokens(
      Configuration hadoopConf, SparkConf sparkConf, Credentials creds);
}

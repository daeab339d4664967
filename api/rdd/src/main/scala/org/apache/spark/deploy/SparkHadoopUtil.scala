package org.apache.spark.deploy

import bulti.core.settings.Settings
import bulti.io.HadoopSetup
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.fs.{FileStatus, FileSystem, Path}
import org.apache.hadoop.mapred.JobConf
import org.apache.hadoop.security.{Credentials, UserGroupInformation}
import org.apache.spark.{ReadOnlySparkConf, SparkConf, SparkEnv}

/** Hadoop's configuration, globs and credentials, for a driver or a task. */
class SparkHadoopUtil {

  /** The site's configuration with the application's `spark.hadoop.*`, as of the first use. */
  lazy val conf: Configuration = newConfiguration(Option(SparkEnv.get).fold(new SparkConf)(_.conf))

  def newConfiguration(sparkConf: SparkConf): Configuration =
    SparkHadoopUtil.newConfiguration(sparkConf)

  def appendSparkHadoopConfigs(sparkConf: ReadOnlySparkConf, target: Configuration): Unit =
    HadoopSetup.overrides(SparkHadoopUtil.settings(sparkConf)).forEach(target.set(_, _))

  def addCredentials(job: JobConf): Unit =
    job.getCredentials.mergeAll(UserGroupInformation.getCurrentUser.getCredentials)

  def addCurrentUserCredentials(credentials: Credentials): Unit =
    UserGroupInformation.getCurrentUser.addCredentials(credentials)

  def loginUserFromKeytab(principal: String, keytab: String): Unit =
    UserGroupInformation.loginUserFromKeytab(principal, keytab)

  def isProxyUser(user: UserGroupInformation): Boolean =
    user.getAuthenticationMethod == UserGroupInformation.AuthenticationMethod.PROXY

  def isGlobPath(pattern: Path): Boolean = pattern.toString.exists("*?[]{}\\".contains(_))

  /** The matches, with scheme and authority. */
  def globPath(pattern: Path): Seq[Path] = globPath(pattern.getFileSystem(conf), pattern)

  def globPath(system: FileSystem, pattern: Path): Seq[Path] =
    Option(system.globStatus(pattern)).toSeq.flatten.map(found =>
      system.makeQualified(found.getPath))

  /** A path without wildcards stands for itself, whether or not it exists. */
  def globPathIfNecessary(pattern: Path): Seq[Path] =
    globPathIfNecessary(pattern.getFileSystem(conf), pattern)

  def globPathIfNecessary(system: FileSystem, pattern: Path): Seq[Path] =
    if (isGlobPath(pattern)) globPath(system, pattern) else Seq(pattern)

  /** Every file at or beneath the path. */
  def listLeafStatuses(system: FileSystem, root: Path): Seq[FileStatus] =
    listLeafStatuses(system, system.getFileStatus(root))

  def listLeafStatuses(system: FileSystem, root: FileStatus): Seq[FileStatus] =
    if (root.isDirectory) system.listStatus(root.getPath).toSeq.flatMap(listLeafStatuses(system, _))
    else Seq(root)
}

object SparkHadoopUtil {
  val get: SparkHadoopUtil = new SparkHadoopUtil

  def newConfiguration(sparkConf: ReadOnlySparkConf): Configuration =
    HadoopSetup.newConfiguration(settings(sparkConf))

  private def settings(sparkConf: ReadOnlySparkConf) = new Settings(sparkConf.getAllAsJavaMap)
}

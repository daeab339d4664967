package org.apache.spark

import java.util.concurrent.ConcurrentLinkedQueue

import scala.concurrent.{Await, CanAwait, ExecutionContext, Future, Promise}
import scala.concurrent.duration.Duration
import scala.jdk.CollectionConverters._
import scala.util.{Failure, Try}

import bulti.api.BackgroundAction
import bulti.operators.ApiCall
import org.apache.spark.rdd.RDD

/** An action that runs in the background. Cancelling it cancels its jobs, and so fails it. */
trait FutureAction[T] extends Future[T] {
  def cancel(reason: Option[String]): Unit

  def cancel(): Unit = cancel(None)

  def isCancelled: Boolean

  /** The jobs that the action has started so far. */
  def jobIds: Seq[Int]

  @throws[SparkException]
  def get(): T = Await.result(this, Duration.Inf)

  override def ready(atMost: Duration)(implicit permit: CanAwait): FutureAction.this.type
}

/** An action whose outcome is that of a future. */
private[spark] abstract class DelegatingFutureAction[T] extends FutureAction[T] {
  private[spark] def outcome: Future[T]

  override def isCompleted: Boolean = outcome.isCompleted

  override def value: Option[Try[T]] = outcome.value

  override def result(atMost: Duration)(implicit permit: CanAwait): T = outcome.result(atMost)

  override def onComplete[U](func: Try[T] => U)(implicit executor: ExecutionContext): Unit =
    outcome.onComplete(func)

  override def transform[S](f: Try[T] => Try[S])(implicit executor: ExecutionContext): Future[S] =
    outcome.transform(f)

  override def transformWith[S](f: Try[T] => Future[S])(implicit
      executor: ExecutionContext): Future[S] = outcome.transformWith(f)
}

/** One of the API's own actions. */
class SimpleFutureAction[T] private[spark] (call: ApiCall, action: ApiCall => T)
    extends DelegatingFutureAction[T] {
  private val promise = Promise[T]()
  private val running = new BackgroundAction[T](call, action(_))
  @volatile private var cancelled = false

  running.whenComplete { (result: T, failure: Throwable) =>
    if (failure == null) promise.success(result) else promise.failure(failure)
    ()
  }

  override def cancel(reason: Option[String]): Unit = {
    cancelled = true
    running.cancelJobs(reason.getOrElse("because its future was cancelled"))
  }

  override def isCancelled: Boolean = cancelled

  override def jobIds: Seq[Int] = running.jobIds().asScala.toList.map(_.intValue())

  override def ready(atMost: Duration)(implicit permit: CanAwait): SimpleFutureAction.this.type = {
    outcome.ready(atMost)
    this
  }

  override private[spark] def outcome: Future[T] = promise.future
}

/** Starts the jobs of a [[ComplexFutureAction]]. */
trait JobSubmitter {
  def submitJob[T, U, R](
      rdd: RDD[T],
      processPartition: Iterator[T] => U,
      partitions: Seq[Int],
      resultHandler: (Int, U) => Unit,
      resultFunc: => R): FutureAction[R]
}

/** An action of the program's own, which may take several jobs. */
class ComplexFutureAction[T](run: JobSubmitter => Future[T]) extends DelegatingFutureAction[T] {
  private val promise = Promise[T]()
  private val jobs = new ConcurrentLinkedQueue[FutureAction[_]]
  @volatile private var cancellation: Option[SparkException] = None

  promise.completeWith(run(new JobSubmitter {
    override def submitJob[A, U, R](
        rdd: RDD[A],
        processPartition: Iterator[A] => U,
        partitions: Seq[Int],
        resultHandler: (Int, U) => Unit,
        resultFunc: => R): FutureAction[R] = jobs.synchronized {
      cancellation.foreach(throw _)
      val job = rdd.context.submitJob(rdd, processPartition, partitions, resultHandler, resultFunc)
      jobs.add(job)
      job
    }
  }))

  override def cancel(reason: Option[String]): Unit = jobs.synchronized {
    val failure = new SparkException(s"The action was cancelled${reason.fold("")(": " + _)}.")
    cancellation = Some(failure)
    promise.tryComplete(Failure(failure))
    jobs.forEach(_.cancel(reason))
  }

  override def isCancelled: Boolean = cancellation.isDefined

  override def jobIds: Seq[Int] = jobs.asScala.toList.flatMap(_.jobIds)

  override def ready(atMost: Duration)(implicit permit: CanAwait): ComplexFutureAction.this.type = {
    outcome.ready(atMost)
    this
  }

  override private[spark] def outcome: Future[T] = promise.future
}

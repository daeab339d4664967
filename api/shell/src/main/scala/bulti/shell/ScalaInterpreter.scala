package bulti.shell

import java.io.PrintWriter
import java.net.URL
import java.nio.file.Path
import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.reflect.internal.util.AbstractFileClassLoader
import scala.reflect.io.AbstractFile
import scala.tools.nsc.Settings
import scala.tools.nsc.interpreter.{IMain, Results}
import scala.tools.nsc.interpreter.shell.ReplReporterImpl

/** Scala's interpreter, whose classes are rewritten and loaded by the session. */
private final class ScalaInterpreter(
    session: Session,
    settings: Settings,
    out: PrintWriter,
    onFailure: () => Unit)
    extends IMain(settings, Some(session.loader), settings, new ReplReporterImpl(settings, out)) {
  private val snippets = new ScalaSnippets
  private val published = mutable.Set.empty[String]

  nameLinesAnew()

  /** It is asked for before anything runs, and looks among the session's classes before its own. */
  override def classLoader: AbstractFileClassLoader = {
    val news = classFiles(replOutput.dir).filter(file => published.add(file.path))
    session.loader.add(snippets.rewrite(news.map(_.toByteArray).toList.asJava))
    super.classLoader
  }

  override def interpret(line: String, synthetic: Boolean): Results.Result =
    noted(super.interpret(line, synthetic))

  override def interpretFinally(line: String): Results.Result = noted(super.interpretFinally(line))

  override def addUrlsToClassPath(urls: URL*): Unit = {
    urls.foreach(url => session.addLibraries(Path.of(url.toURI).toString))
    super.addUrlsToClassPath(urls: _*)
  }

  override def reset(): Unit = {
    super.reset()
    nameLinesAnew()
  }

  /** The interpreter counts its lines from 1 again, while executors still hold the old classes. */
  private def nameLinesAnew(): Unit = {
    val generation = session.nextGeneration()
    if (generation > 0) sys.props("scala.repl.name.line") = s"$$line${generation}00000"
  }

  private def classFiles(folder: AbstractFile): Iterator[AbstractFile] =
    folder.iterator.flatMap(file =>
      if (file.isDirectory) classFiles(file) else Option.when(file.hasExtension("class"))(file))

  private def noted(result: Results.Result): Results.Result = {
    if (result == Results.Error) onFailure()
    result
  }
}

package bulti.shell

import java.io.{BufferedReader, InputStreamReader, PrintWriter}
import java.nio.charset.StandardCharsets.UTF_8
import java.nio.file.{Files, Path}
import java.util.{List => JavaList}
import java.util.concurrent.FutureTask
import org.jline.utils.Signals
import scala.io.Codec
import scala.jdk.CollectionConverters._
import scala.reflect.io.File
import scala.tools.nsc.Settings
import scala.tools.nsc.interpreter.{IMain, Results}
import scala.tools.nsc.interpreter.shell.{ILoop, ShellConfig}
import scala.util.{Properties, Try}

/**
 * Scala's own console, with a context ready. Without a terminal, standard input is a script: it
 * runs to its end, as in Spark, but the exit status tells whether a statement failed.
 */
final class ScalaConsole(session: Session, terminal: Boolean)
    extends ILoop(ScalaConsole.config(terminal)) {
  private val settings = new Settings
  settings.classpath.value = session.classPath
  settings.Yreplclassbased.value = false

  /** The first compiler starts while the application does. */
  private var warming = Option(new FutureTask[IMain](() => {
    val first = newInterpreter(settings)
    val _ = first.initializeCompiler()
    first
  }))
  warming.foreach(bulti.core.jvm.Threads.startDaemon("bulti-compiler", _))

  private var scripts = List.empty[() => Unit]
  private var failed = false
  private var quitting = false

  /** Runs the files, each behind its flag, and then standard input. Returns the exit status. */
  def converse(flagsAndFiles: JavaList[String]): Int = {
    val files = flagsAndFiles.asScala.toList
      .grouped(2)
      .map(pair => () => runFile(pair.head, Path.of(pair.last)))
    scripts = files.toList ++ Option.unless(terminal)(() => runLines(ScalaConsole.StandardInput))
    val _ = run(settings)
    if (failed && !terminal) 1 else 0
  }

  override def welcome: String =
    s"Scala ${Properties.versionNumberString}. Type :help for the commands."

  override def Repl(config: ShellConfig, settings: Settings, out: PrintWriter): IMain = {
    val interpreter = warming.fold(newInterpreter(settings))(_.get)
    warming = None
    interpreter
  }

  override protected def internalReplAutorunCode(): Seq[String] = ScalaConsole.StartUp

  override def createInterpreter(settings: Settings): Unit = {
    val isReset = intp != null
    super.createInterpreter(settings)
    if (isReset) startUp()
  }

  override def reset(): Unit = {
    super.reset()
    startUp()
  }

  /** A script reads its own lines through this too, so each is taken off the list before it runs. */
  override def readOneLine(): String = {
    val waiting = scripts
    scripts = Nil
    waiting.foreach(script => if (!quitting) script())
    if (quitting) null else interruptibly(ScalaPrompt.read(this))
  }

  override def processLine(line: String): Boolean = {
    val goesOn = Try(interruptibly(super.processLine(line)))
    failed ||= goesOn.isFailure
    quitting ||= !goesOn.get
    !quitting
  }

  /** Of a file that is missing the console only warns. */
  override def withFile[A](name: String)(action: File => A): Option[A] = {
    val result = super.withFile(name)(action)
    failed ||= result.isEmpty
    result
  }

  private def newInterpreter(settings: Settings): IMain =
    new ScalaInterpreter(session, settings, out, () => failed = true)

  private def startUp(): Unit = internalReplAutorunCode().foreach(intp.quietRun)

  /** A file that holds the console's commands is no Scala as a whole. */
  private def runFile(flag: String, file: Path): Unit = intp.reporter.withoutPrintingResults {
    val code = new String(Files.readAllBytes(file), UTF_8)
    if (flag == "-I" || code.linesIterator.exists(_.matches(":[a-z]+( .*)?")))
      runLines(File(file.toFile)(Codec.UTF8))
    else if (intp.isPackaged(code)) {
      if (!intp.compileString(code)) failed = true
    } else
      intp.withLabel(file.getFileName.toString) {
        if (interruptibly(intp.interpretFinally(code)) != Results.Success) failed = true
      }
  }

  /** Under the console's own label, an error would point at a line that was never shown. */
  private def runLines(file: File): Unit = intp.withLabel("<script>")(interpretAllFrom(file))

  override protected def echo(message: String): Unit =
    if (!message.matches("Loading .*\\.\\.\\.")) super.echo(message)

  /** In a script, Ctrl-C ends the process as usual. */
  private def interruptibly[A](body: => A): A =
    if (terminal) {
      val earlier = Signals.register("INT", () => Interrupts.raise())
      try body
      finally Signals.unregister("INT", earlier)
    } else body
}

private object ScalaConsole {
  private val StartUp = Seq(
    "val spark = org.apache.spark.sql.SparkSession.builder().getOrCreate(); val sc = spark.sparkContext",
    "import org.apache.spark.SparkContext._, spark.implicits._, spark.sql, org.apache.spark.sql.functions._"
  )

  /** The console reads a file without prompts, and lets a statement in it hold blank lines. */
  private object StandardInput extends File(new java.io.File("<stdin>"))(Codec.UTF8) {
    override def applyReader[A](read: BufferedReader => A): A =
      read(new BufferedReader(new InputStreamReader(System.in, UTF_8)))
  }

  /** Without a terminal, the console's own input is an empty batch. */
  private def config(terminal: Boolean): ShellConfig = new ShellConfig {
    override val filesToPaste: List[String] = Nil
    override val filesToLoad: List[String] = Nil
    override val batchText: String = ""
    override val batchMode: Boolean = !terminal
    override val xsource: String = ""
    override val doCompletion: Boolean = true
    override val haveInteractiveConsole: Boolean = terminal
  }
}

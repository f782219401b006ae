package org.harrow.shell.command;

import java.io.Console;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.api.url.InvalidUrlException;

/** Where a command's words go. Every line is made printable on its way. Any thread may call it. */
public record Output(PrintStream out, PrintStream err) {
    public static final int FAILED = 1;
    public static final int REFUSED = 2;
    public static final int INTERRUPTED = 130;

    /** Whether a person is at this process's standard input and output. */
    @SuppressWarnings("SystemConsoleNull") // Since Java 25 there is again no console without a terminal.
    public static boolean isTerminal() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    public void line(String text) {
        out.println(Printable.line(text));
    }

    /** For Harrow's own text, whose line breaks are meant. */
    public void lines(String text) {
        text.lines().forEach(this::line);
    }

    public void warn(String text) {
        err.println(Printable.line(text));
    }

    /** Runs the work, and turns whatever it throws into a message and an exit status. */
    public int statusOf(Callable<Integer> work) {
        try {
            return work.call();
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            return report(e);
        } finally {
            out.flush();
        }
    }

    private int report(Throwable problem) {
        if (Boolean.getBoolean("harrow.debug")) {
            problem.printStackTrace(err);
        }
        return switch (problem) {
            case Syntax.HelpWanted help -> {
                lines(help.text());
                yield 0;
            }
            case RefusedException _, InvalidUrlException _, InvalidPathException _ ->
                fail(REFUSED, String.valueOf(problem.getMessage()));
            case UncheckedIOException _, CompletionException _
            when problem.getCause() != null -> report(problem.getCause());
            case IOException e -> fail(FAILED, describe(e));
            default -> fail(FAILED, "internal error: " + problem + " (JAVA_OPTS=-Dharrow.debug=true shows more)");
        };
    }

    /** Some file exceptions give only the path, and leave the cause to their class. */
    public static String describe(IOException problem) {
        return switch (problem) {
            case NoSuchFileException e -> e.getFile() + ": no such file or folder";
            case AccessDeniedException e -> e.getFile() + ": permission denied";
            case FileAlreadyExistsException e -> e.getFile() + ": a file of that name is in the way";
            default -> Objects.requireNonNullElse(problem.getMessage(), problem.toString());
        };
    }

    private int fail(int status, String reasons) {
        reasons.lines().forEach(reason -> warn("harrow: " + reason));
        return status;
    }
}

package org.harrow.shell.attach;

import java.io.Closeable;
import java.io.IOError;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.harrow.api.control.Printable;
import org.harrow.shell.command.Output;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Line editing, history and completion at a terminal, for a process that is reached through its socket. */
public final class Prompt implements Closeable {
    /** Lines that may hold a secret stay out of the history. */
    private static final Pattern MAYBE_SECRET =
            Pattern.compile("(?i)pass(word|wd)|secret|token|auth|login|credential|headers|config-set|://\\S*@");

    private final Endpoint endpoint;
    private final Output output;
    private final Terminal terminal;
    private final LineReader reader;
    private final Thread thread = Thread.ofPlatform().name("prompt").daemon().unstarted(this::run);
    private final CompletableFuture<Integer> ended = new CompletableFuture<>();
    private volatile ShellClient client;
    private volatile boolean abandoned;

    public Prompt(Endpoint endpoint, Output output) throws IOException {
        this.endpoint = endpoint;
        this.output = output;
        client = endpoint.connect();
        // JLine looks for its terminal provider through the context class loader.
        Thread.currentThread().setContextClassLoader(Prompt.class.getClassLoader());
        terminal = TerminalBuilder.builder()
                .system(true)
                .provider("ffm")
                .dumb(true)
                .build();
        terminal.handle(Terminal.Signal.INT, _ -> abandonCommand());
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new DefaultParser().escapeChars(null))
                .completer((_, line, candidates) -> complete(line, candidates))
                .history(new DefaultHistory() {
                    @Override
                    public void add(Instant time, String line) {
                        if (!MAYBE_SECRET.matcher(line).find()) {
                            super.add(time, line);
                        }
                    }
                })
                .variable(
                        LineReader.HISTORY_FILE,
                        SocketFile.in(endpoint.folder()).folder().resolve("history"))
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.INSERT_TAB, false)
                .build();
    }

    public static boolean isExit(String line) {
        return List.of("exit", "quit").contains(line.strip());
    }

    /** Reads and runs lines on a thread of its own. The result is the exit status, once the operator has left. */
    public CompletableFuture<Integer> start() {
        thread.start();
        return ended;
    }

    /** Shows a message without disturbing what is being typed. Any thread may call it. */
    public void printAbove(String message) {
        reader.printAbove(Printable.line(message));
    }

    private void run() {
        ended.complete(output.statusOf(() -> {
            while (!ended.isDone()) {
                try {
                    String line = reader.readLine("harrow> ");
                    if (isExit(line)) {
                        break;
                    }
                    evaluate(line);
                } catch (UserInterruptException _) {
                    // Ctrl-C drops the line.
                } catch (EndOfFileException | IOError _) {
                    break;
                }
            }
            return 0;
        }));
    }

    private void evaluate(String line) throws IOException {
        try {
            client.evaluate(line, output);
        } catch (IOException e) {
            if (!abandoned) {
                throw e;
            }
        }
        if (abandoned && !ended.isDone()) {
            abandoned = false;
            output.line(" No longer waiting; what the command began goes on.");
            client = endpoint.connect();
        }
    }

    private void abandonCommand() {
        abandoned = true;
        try {
            client.close();
        } catch (IOException _) {
            // It is closed either way.
        }
    }

    private void complete(ParsedLine line, List<Candidate> candidates) {
        try {
            for (String word : client.complete(line.words().subList(0, line.wordIndex()))) {
                // Options and scoped names would crowd the list, so they are offered once they are begun.
                boolean begun = word.startsWith("-")
                        ? line.word().startsWith("-")
                        : !word.contains(":") || !line.word().isEmpty();
                if (begun) {
                    candidates.add(new Candidate(Printable.line(word)));
                }
            }
        } catch (IOException _) {
            // The next command says that the process has gone.
        }
    }

    /** Gives the terminal back as it was, even while a line is being typed. */
    @Override
    public void close() throws IOException {
        ended.complete(0);
        abandonCommand();
        thread.interrupt();
        try {
            thread.join(Duration.ofSeconds(1));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        terminal.close();
    }
}

package org.harrow.browser.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.openqa.selenium.remote.http.HttpClient;
import org.openqa.selenium.remote.http.HttpRequest;
import org.openqa.selenium.remote.http.HttpResponse;
import org.openqa.selenium.remote.http.Message;
import org.openqa.selenium.remote.http.TextMessage;
import org.openqa.selenium.remote.http.WebSocket;

/**
 * Carries Selenium's DevTools connection over Chromium's pipes, where a zero byte ends each message. Unlike a debugging
 * port, a pipe is open to no other user of the machine, and Chromium exits when it breaks.
 */
final class Pipe implements HttpClient, WebSocket {
    private static final int MAX_MESSAGE = 32 << 20;

    private final Process process;
    private final Runnable broken;

    Pipe(Process process, Runnable broken) {
        this.process = process;
        this.broken = broken;
    }

    @Override
    public WebSocket openSocket(HttpRequest request, Listener listener) {
        Thread.ofPlatform().name("harrow-chromium").daemon().start(() -> read(listener));
        return this;
    }

    @Override
    public HttpResponse execute(HttpRequest request) {
        throw new UnsupportedOperationException("a pipe carries no HTTP");
    }

    @Override
    public synchronized WebSocket send(Message message) {
        try {
            OutputStream out = process.getOutputStream();
            out.write(((TextMessage) message).text().getBytes(UTF_8));
            out.write(0);
            out.flush();
        } catch (IOException _) {
            broken.run();
        }
        return this;
    }

    /** The pipes close with the process. */
    @Override
    public void close() {}

    private void read(Listener listener) {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        byte[] bytes = new byte[1 << 16];
        try (InputStream in = process.getInputStream()) {
            for (int count = in.read(bytes); count >= 0 && message.size() < MAX_MESSAGE; count = in.read(bytes)) {
                int start = 0;
                for (int end = 0; end < count; end++) {
                    if (bytes[end] == 0) {
                        message.write(bytes, start, end - start);
                        listener.onText(message.toString(UTF_8));
                        message = new ByteArrayOutputStream();
                        start = end + 1;
                    }
                }
                message.write(bytes, start, count - start);
            }
        } catch (IOException _) {
            // The same as the end of the stream.
        } finally {
            broken.run();
        }
    }
}

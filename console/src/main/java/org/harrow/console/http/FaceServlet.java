package org.harrow.console.http;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;

/** Puts a face on the whiteboard, and gives it every request and every failure. */
public final class FaceServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    /** The API or the pages. */
    public interface Face extends Route.Handler {
        void sendProblem(Exchange exchange, HttpProblem problem) throws IOException;
    }

    private final transient Face face;

    public FaceServlet(Face face) {
        this.face = face;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        request.setCharacterEncoding("UTF-8");
        Exchange exchange = new Exchange(request, response, Map.of());
        try {
            face.handle(exchange);
        } catch (IOException | RuntimeException | LinkageError e) {
            if (response.isCommitted()) {
                throw e;
            }
            response.resetBuffer();
            response.setHeader("Content-Disposition", null);
            face.sendProblem(exchange, HttpProblem.of(e));
        }
    }
}

package org.harrow.console.http;

import org.eclipse.jetty.http.HttpException;
import org.harrow.api.control.RefusedException;
import org.harrow.api.url.InvalidUrlException;

/** A request that is answered with an error status, and the words for it. */
public final class HttpProblem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    public HttpProblem(int status, String words) {
        super(words, null, false, false);
        this.status = status;
    }

    /** What to answer when a handler has thrown. */
    public static HttpProblem of(Throwable failure) {
        if (failure instanceof HttpProblem problem) {
            return problem;
        } else if (failure instanceof RefusedException || failure instanceof InvalidUrlException) {
            return new HttpProblem(400, String.valueOf(failure.getMessage()));
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof HttpException malformed) {
                return new HttpProblem(malformed.getCode(), "the request cannot be read: " + malformed.getReason());
            }
        }
        System.getLogger(HttpProblem.class.getName()).log(System.Logger.Level.WARNING, "A request failed", failure);
        return new HttpProblem(500, "internal error: " + failure);
    }

    public int status() {
        return status;
    }

    public String words() {
        return String.valueOf(getMessage());
    }
}
